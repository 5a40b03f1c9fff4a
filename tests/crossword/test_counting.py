"""Counting fills, region by region."""

import math
import string
from collections import Counter
from itertools import islice, product
from random import Random

import pytest

from batch_crossword.grid import Grid
from batch_crossword.puzzle import WordList
from batch_crossword.search import counting
from batch_crossword.search.index import index_of
from tests.crossword.small_puzzles import brute_force, budget, search

PIECES = [["__", "##"], ["__", "_#"], ["A_", "#_"], ["__", "__"], ["___", "###"], ["_", "#"], ["AB", "##"]]


def count(grid, counts, limit):
    fills = search(grid, counts, steps=50_000).fills()
    return counting.count_fills(grid, index_of(WordList(counts)), fills, limit, budget(50_000))


def puzzle_in_pieces(seed):
    random = Random(seed)
    grid = Grid.from_rows(["#".join(rows) for rows in zip(*random.choices(PIECES, k=3), strict=True)])
    lengths = [len(slot) for slot in grid.slots for _ in range(random.randint(1, 3))]
    return grid, Counter("".join(random.choices("ABC", k=length)) for length in lengths)


@pytest.mark.parametrize("share", [0.3, 1, 2])
def test_the_count_is_that_of_brute_force_up_to_the_limit(monkeypatch, rounds, share):
    monkeypatch.setattr(counting, "_FIRST_ROUND", 1)
    for seed in range(rounds(120)):
        grid, counts = puzzle_in_pieces(seed)
        if 0 < (total := len(list(islice(brute_force(grid, grid.slots, counts), 500)))) < 500:
            limit = math.ceil(total * share)
            assert count(grid, counts, limit) == min(total, limit), seed


def test_regions_with_words_of_their_own_multiply():
    grid = Grid.from_rows(["#".join("_" * length for length in range(1, 13))])
    counts = Counter(letter * length for letter in "ABCDEFGHIJ" for length in range(1, 13))
    assert count(grid, counts, 10**15) == 10**12


def test_regions_that_share_words_never_use_one_twice():
    counts = Counter(map("".join, product(string.ascii_uppercase[:20], repeat=2)))
    assert count(Grid.from_rows(["__#__"]), counts, 10**9) == 400 * 399


def test_a_limit_is_reached_without_an_exact_count():
    assert count(Grid.from_rows(["_#" * 20]), Counter(string.ascii_uppercase), 10**20) == 10**20
