"""What a program prints round and round at the end of its input is set apart from its answer."""

import pytest

from batch_grader.programs.loops import without_loop

ANSWER = b"Size: SUN\nE#U\nART\n"


@pytest.mark.parametrize("cut", [0, 1, 9])
def test_a_loop_is_cut_off_wherever_the_program_was_stopped(cut):
    output = ANSWER + b"Again?\nimpossible\n" * 999
    assert without_loop(output[: len(output) - cut])[0] == ANSWER.rstrip()


def test_an_answer_that_is_part_of_the_loop_is_kept():
    assert ANSWER in without_loop(ANSWER * 999)[1]


def test_a_loop_on_one_line_is_not_cut_inside_a_letter():
    assert without_loop(("Решения нет. " + "Ещё раз? " * 999).encode())[0].decode().startswith("Решения нет.")


@pytest.mark.parametrize("output", [b"", b"\n", ANSWER * 3, b"step\n" * 999 + ANSWER])
def test_output_that_does_not_end_in_a_loop_is_whole(output):
    assert without_loop(output) == [output]
