from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import FRAME_FILL, codes, crossword, places
from tests.hooks import verdict_on
from tests.mutations import examples


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("a.txt", FRAME_FILL),
        ("a.txt", "sea\nu#r\nnut"),
        ("a.txt", "3\r\n\r\nS U N \r\nE # U\r\nA R T\r\n\x1a"),
        ("a.txt", "Ответ:\n3 3\n" + FRAME_FILL),
        ("a.txt", "Вариант 5\n" + FRAME_FILL + "Других решений нет"),
        ("a.txt", "3\n" + FRAME_FILL + "sun\nsea\nnut\nart\n"),
        ("a.txt", "Grid:\n" + FRAME_FILL),
        ("a.out", FRAME_FILL.encode("utf-16")),
        ("a.json", {"Grid": FRAME_FILL.split(), "words": 7}),
        ("a.yaml", "grid: |\n  SUN\n  E#U\n  ART\n"),
        ("a.json", FRAME_FILL),
        ("a.yaml", FRAME_FILL),
        ("output", {"grid": FRAME_FILL}),
        ("output", "grid:\n- SUN\n- E#U\n- ART\n"),
    ],
)
def test_any_valid_fill_is_correct_however_it_is_written(judge, name, answer):
    assert judge(crossword(), answer, name).status == "correct"


@pytest.mark.parametrize(
    ("answer", "expected", "says"),
    [
        ("SUN\nE#U\nARM\n", [("not-a-word", 3, 1), ("not-a-word", 1, 3)], '"ARM", across from row 3, column 1'),
        ("SUN\nU#U\nNUT\n", [("word-reused", 1, 1), ("word-reused", 1, 3)], "is also used across from row 1"),
        ("SUN\nE X U\nART\n", [("wrong-cell", 2, 3)], "is a block"),
        ("S_N\nE#U\nART\n", [("wrong-cell", 1, 2)], "needs a letter"),
        ("SUN\nEU\nART\n", [("wrong-shape", 2, 1)], "row 2 has 2 cells"),
        ("SUN\nE#U\n", [("wrong-shape", None, None)], "has 2 rows"),
    ],
)
def test_feedback_names_the_rule_and_the_place(judge, answer, expected, says):
    judgement = judge(crossword(), answer)
    assert judgement.status == "wrong"
    assert sorted(places(judgement), key=str) == sorted(expected, key=str)
    assert says in judgement.text


def test_a_given_letter_must_stay(judge):
    assert codes(judge(crossword(grid=["_e_", "_#_", "___"]), FRAME_FILL)) == ["wrong-cell"]


@pytest.mark.parametrize(
    "answer", ["IMPOSSIBLE", "No solution.", "нет решений", "Решения нет", "Так нельзя", "NO_SOLUTION"]
)
def test_a_phrase_claims_that_there_is_no_fill(judge, answer):
    assert judge(crossword(), answer).status == "correct-if-unsolvable"


def test_a_fill_is_no_claim_even_if_it_holds_the_word(judge):
    puzzle = crossword(grid=["______", "_#####"], words=["нельзя", "на"])
    assert judge(puzzle, "НЕЛЬЗЯ\nА#####").status == "correct"
    assert judge(puzzle, "НЕЛЬЗЯ\nО#####").status == "wrong"


@pytest.mark.parametrize("answer", ["SUN\nE#U\nARM\nor else impossible", "not impossible"])
def test_a_hedge_is_no_claim(judge, answer):
    assert judge(crossword(), answer).status == "wrong"


def test_a_claim_is_no_fill_even_if_it_has_the_shape(judge):
    assert judge(crossword(grid="_" * 10), "impossible").status == "correct-if-unsolvable"


def test_a_first_row_of_digits_is_not_taken_for_the_size(judge):
    assert judge(crossword(grid=["_", "_"], words=["21"]), "2\n1\n").status == "correct"


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "koi8-r"])
@pytest.mark.parametrize("word", ["ФЭН", "чай"])
def test_a_wrong_guess_at_the_encoding_costs_no_mark(judge, encoding, word):
    assert judge(crossword(grid="___", words=[word]), word.encode(encoding)).status == "correct"


@pytest.mark.parametrize(
    ("name", "answer"), [("a.txt", " \n"), ("a.txt", b"\0\1"), ("a.json", '{"grid": [1'), ("a.json", {"grid": 3})]
)
def test_an_answer_that_cannot_be_read_is_not_called_wrong(judge, name, answer):
    assert judge(crossword(), answer, name).status == "unreadable"


def obeys_the_rules(pattern, words, cells):
    """For a grid of 2 by 2, written out by hand."""
    if any(cell == "#" if given == "_" else cell != given for given, cell in zip(pattern, cells, strict=True)):
        return False
    pairs = [pair for pair in [(0, 1), (2, 3), (0, 2), (1, 3)] if "#" not in (pattern[pair[0]], pattern[pair[1]])]
    alone = [cells[n] for n in range(4) if pattern[n] != "#" and not any(n in pair for pair in pairs)]
    return not Counter([cells[a] + cells[b] for a, b in pairs] + alone) - Counter(words)


@examples(30)
@given(
    pattern=st.text("___#A", min_size=3, max_size=3).map("_".__add__),
    words=st.lists(st.text("AB", min_size=1, max_size=2), min_size=4, max_size=10),
)
def test_every_valid_fill_is_correct_and_no_other_grid(pattern, words):
    puzzle = crossword(grid=[pattern[:2], pattern[2:]], words=words)
    for cells in map("".join, product("AB#", repeat=4)):
        wanted = "correct" if obeys_the_rules(pattern, words, cells) else "wrong"
        assert verdict_on(puzzle, f"{cells[:2]}\n{cells[2:]}\n").status == wanted


ARCH = crossword(grid=["___", "_#_"], words=["sun", "so", "no"])


def test_a_fill_of_one_row_takes_back_the_claim_above_it():
    assert verdict_on(crossword(grid="___"), "impossible\nsun\n").status == "correct"


def test_a_fill_stands_if_only_some_of_its_rows_are_printed_again():
    puzzle = crossword(grid=["___#", "_#_#", "___#"])
    assert verdict_on(puzzle, "SUN#\nE#U#\nART#\nE#U#\nART#\n").status == "correct"


def test_later_rows_without_blocks_are_the_answer_if_a_third_of_their_words_are_listed():
    assert verdict_on(ARCH, "SUN\nO#O\n\nSUN\nX Y\n").status == "wrong"


def test_later_rows_without_blocks_are_a_remark_if_fewer_of_their_words_are_listed():
    assert verdict_on(crossword(), FRAME_FILL + "\nSUN\nX Y\nZZZ\n").status == "correct"


def test_a_fill_is_found_in_a_grid_that_is_mostly_blocks():
    assert verdict_on(crossword(grid=["___###", *["######"] * 4]), "Done\nSUN###\n").status == "correct"


def test_two_rows_of_wrong_words_are_spoken_of_as_a_fill():
    assert set(codes(verdict_on(ARCH, "Done\nABC\nX Y\n"))) == {"not-a-word"}


def test_a_labelled_word_does_not_hide_a_later_fill_of_one_row(judge):
    assert judge(crossword(grid="___"), "grid: abc\nresult: sun\n", "output").status == "correct"


def test_a_remark_of_the_right_shape_is_not_spoken_of_as_a_fill():
    assert codes(verdict_on(ARCH, "Result: abc\nx y was not read\n")) == ["wrong-shape"]


def test_a_wrong_fill_comes_with_its_rows_for_a_picture():
    assert verdict_on(crossword(), "SUN\nE#U\nARM\n").details["grid"] == ["SUN", "E#U", "ARM"]


def test_an_empty_cell_is_underlined_alone():
    assert [each.length for each in verdict_on(crossword(), "S_N\nE#U\nART\n").diagnostics] == [1]
