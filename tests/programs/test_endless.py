"""What a program prints round and round at the end of its input is judged without its repeats."""

import pytest

from batch_grader.programs.endless import abridged

ANSWER = b"Size: SUN\nE#U\nART\n"


@pytest.mark.parametrize("cut", [0, 1, 9])
def test_a_loop_is_shortened_wherever_the_program_was_stopped(cut):
    output = ANSWER + b"Again?\nimpossible\n" * 99_999
    output = output[: len(output) - cut]
    short = abridged(output)
    assert short.startswith(ANSWER + b"Again?\nimpossible\n")
    assert short.endswith(output[-100:])
    assert len(short) < 10_000


def test_an_answer_that_is_part_of_the_loop_is_kept():
    assert ANSWER in abridged(ANSWER * 9999)


def test_an_answer_after_a_long_search_is_kept():
    assert ANSWER in abridged(b"step\n" * 9999 + ANSWER + b"Again?\n" * 9999)


def test_a_loop_on_one_line_is_not_cut_inside_a_letter():
    assert abridged(("Решения нет. " + "Ещё раз? " * 999_999).encode()).decode().startswith("Решения нет.")


def test_counting_for_ever_never_looks_like_counting_to_some_number():
    assert b"\n...\n" in abridged(b"".join(b"%d\n" % number for number in range(99_999)))


@pytest.mark.parametrize("output", [b"", b"\n", ANSWER * 3, b"step\n" * 999 + ANSWER])
def test_a_short_output_is_whole(output):
    assert abridged(output) == output
