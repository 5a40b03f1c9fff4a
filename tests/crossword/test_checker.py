"""The checker at the edges of its rules."""

import pytest

from batch_crossword.checker import faults
from batch_crossword.grid import Bars, Grid
from batch_crossword.puzzle import Crossword, WordList
from batch_crossword.words import Alphabet


def found(pattern, fill, words, right=(), below=()):
    grid = Grid(len(pattern[0]), "".join(pattern), Bars(frozenset(right), frozenset(below)))
    return list(faults(Crossword(grid=grid, words=WordList(dict.fromkeys(words, 1)), listed={}), fill))


@pytest.mark.parametrize("cut", range(1, 5))
def test_a_bar_ends_a_word_across_just_where_it_stands(cut):
    words = ["ABCDE"[:cut], "ABCDE"[cut:]]
    assert found(["#####", "_____"], ["#####", "ABCDE"], words, right=[4 + cut]) == []


@pytest.mark.parametrize("cut", range(1, 5))
def test_a_bar_ends_a_word_down_just_where_it_stands(cut):
    words = ["ABCDE"[:cut], "ABCDE"[cut:]]
    assert found(["#_"] * 5, [f"#{letter}" for letter in "ABCDE"], words, below=[2 * cut - 1]) == []


def test_bars_of_both_sorts_hold_in_one_grid():
    assert found(["__", "__"], ["AB", "CD"], ["CD", "AC", "B"], right=[0], below=[1]) == []


def test_a_word_may_not_run_through_a_bar():
    assert {fault.code for fault in found(["____"], ["ABCD"], ["ABCD"], right=[1])} == {"not-a-word"}


def test_a_letter_with_marks_fills_a_free_cell():
    cells = Alphabet().cells("कुल")
    assert found(["__"], [cells], [cells]) == []


def test_a_wrong_cell_is_named_by_its_row_and_column():
    (fault,) = found(["___", "___"], ["ABC", "DE?"], [])
    assert fault.message == 'row 2, column 3 needs a letter, but holds "?"'
