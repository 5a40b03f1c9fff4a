"""Barred grids, against a brute force that knows only which neighbours are joined."""

from collections import Counter
from itertools import product

from hypothesis import assume, given
from hypothesis import strategies as st

from batch_crossword.checker import faults
from batch_crossword.grid import Bars, Grid
from batch_crossword.puzzle import Crossword, WordList
from tests.helpers import codes, crossword


@st.composite
def puzzles(draw):
    """Rows, bars, and the words of one fill, perhaps with one less and a few more."""
    height, width = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    fill = [draw(st.text("AABB#", min_size=width, max_size=width)) for _ in range(height)]
    assume("".join(fill).strip("#"))
    places = st.lists(st.tuples(st.integers(1, height), st.integers(1, width)).map(list), max_size=4)
    bars = {"right": draw(places), "below": draw(places)}
    words = entries(fill, bars)[draw(st.integers(0, 1)) :] + draw(
        st.lists(st.text("AB", min_size=1, max_size=3), max_size=3)
    )
    return [row.replace("A", "_").replace("B", "_") for row in fill], bars, words


def entries(rows, bars):
    letters = {(r, c): cell for r, row in enumerate(rows, 1) for c, cell in enumerate(row, 1) if cell != "#"}
    found, crossed = [], set()
    for side, dr, dc in (("right", 0, 1), ("below", 1, 0)):
        following = {
            (r, c): (r + dr, c + dc) for r, c in letters if (r + dr, c + dc) in letters and [r, c] not in bars[side]
        }
        crossed |= {*following, *following.values()}
        for place in sorted(following.keys() - following.values()):
            word = letters[place]
            while place := following.get(place):
                word += letters[place]
            found.append(word)
    return found + [letters[place] for place in sorted(letters.keys() - crossed)]


def all_fills(rows):
    choices = [["".join(row) for row in product(*("AB" if cell == "_" else cell for cell in row))] for row in rows]
    return product(*choices)


@given(puzzle=puzzles())
def test_the_solver_counts_the_fills_that_brute_force_finds(run, puzzle):
    rows, bars, words = puzzle
    right = sum(Counter(entries(fill, bars)) <= Counter(words) for fill in all_fills(rows))
    assert run("a.json", crossword(grid=rows, bars=bars, words=words), count=1000).details["solutions"] == right


@given(puzzles())
def test_the_checker_passes_the_fills_that_brute_force_does(puzzle):
    rows, bars, words = puzzle
    width = len(rows[0])
    sides = (frozenset((r - 1) * width + c - 1 for r, c in bars[side]) for side in ("right", "below"))
    checked = Crossword(grid=Grid(width, "".join(rows), Bars(*sides)), words=WordList(Counter(words)), listed={})
    passed = [fill for fill in all_fills(rows) if not any(faults(checked, fill))]
    assert passed == [fill for fill in all_fills(rows) if Counter(entries(fill, bars)) <= Counter(words)]


def test_a_bar_outside_the_grid_is_an_error(run):
    assert codes(run("a.json", crossword(bars={"below": [[1, 4]]}))) == ["bad-bar"]


def test_a_bar_at_the_edge_or_at_a_block_divides_nothing():
    assert not Grid.from_rows(["_#_", "___"]).dividing(right=[0, 1, 2, 5], below=[1, 3])
