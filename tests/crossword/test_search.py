"""The search, against brute force and on the shapes that defeat plain backtracking."""

import string
from collections import Counter
from itertools import islice, product
from random import Random

import pytest

from batch_crossword.grid import BLOCK, FREE, Grid
from batch_crossword.puzzle import WordList
from batch_crossword.search import backtracking, board, engine, index, restarts
from batch_crossword.search.budget import OutOfSteps
from batch_crossword.search.conflict import smaller_conflicts
from batch_crossword.search.engine import Search
from batch_crossword.search.index import Index, index_of, members
from batch_crossword.search.parity import odd_letters
from batch_crossword.search.typo import typos
from tests.crossword.small_puzzles import (
    MOST_FILLS,
    SEEDS,
    bricks,
    brute_force,
    budget,
    entries,
    fill_in,
    has_fill,
    search,
    small_puzzle,
)


@pytest.fixture(params=["as shipped", "restless", "lazy"])
def temper(request, monkeypatch):
    """Small puzzles never restart, forget or put off work, unless the thresholds are lowered."""
    if request.param == "restless":
        monkeypatch.setattr(restarts, "_FIRST_PATIENCE", 1)
        monkeypatch.setattr(backtracking, "_NOGOODS_KEPT", 3)
        monkeypatch.setattr(backtracking, "_MATCHING_GAP", 1)
    if request.param == "lazy":
        monkeypatch.setattr(board, "_FEW_WORDS", 1)
        monkeypatch.setattr(index, "_SHORT_LIST", 2)
        monkeypatch.setattr(index, "_MOST_TELLING", 2)


def test_the_fills_are_those_that_brute_force_finds_each_once(temper):
    sizes = Counter()
    for seed in SEEDS:
        grid, counts = small_puzzle(seed)
        expected = list(islice(brute_force(grid, grid.slots, counts), MOST_FILLS))
        found = list(islice(search(grid, counts).fills(), MOST_FILLS))
        assert len(set(found)) == len(found) == len(expected), seed
        assert len(expected) == MOST_FILLS or set(found) == set(expected), seed
        sizes[min(len(found), 2)] += 1
    assert min(sizes[0], sizes[1], sizes[2]) > 10


@pytest.mark.parametrize("seed", range(4))
def test_a_long_search_counts_every_word_square(temper, seed):
    grid = Grid.from_rows(["___"] * 3)
    counts = Counter(Random(seed).sample(["".join(word) for word in product("ABCDE", repeat=3)], 32))
    squares = [
        "".join(rows)
        for rows in product(counts, repeat=3)
        if len({*rows, *map("".join, zip(*rows, strict=True))} & counts.keys()) == 6
    ]
    assert sorted(search(grid, counts).fills()) == sorted(squares)


def test_required_words_select_exactly_the_fills_that_hold_them(temper):
    for seed in SEEDS:
        grid, counts = small_puzzle(seed)
        fills = list(islice(brute_force(grid, grid.slots, counts), MOST_FILLS))
        if 0 < len(fills) < MOST_FILLS:
            required = Counter(Random(seed).choices(list(counts.elements()), k=2)) & counts
            expected = [fill for fill in fills if required <= entries(grid, fill)]
            assert sorted(search(grid, counts, required=required).fills()) == sorted(expected), seed


def test_each_conflict_has_no_fill_and_the_last_needs_all_its_slots(temper):
    for seed in SEEDS:
        grid, counts = small_puzzle(seed)
        failed = search(grid, counts)
        if next(failed.fills(), None) is None:
            first = failed.culprits()
            conflicts = [first, *smaller_conflicts(grid, first, index_of(WordList(counts)), budget())]
            assert not any(has_fill(grid, conflict, counts) for conflict in conflicts), seed
            last = set(conflicts[-1])
            assert all(has_fill(grid, last - {slot}, counts) for slot in last), seed


@pytest.mark.parametrize("seed", range(10))
def test_a_mistyped_word_is_among_those_blamed(seed):
    grid, counts = fill_in(bricks(8), string.ascii_uppercase, seed)
    meant = Random(seed).choice([word for word in counts if len(word) > 3])
    typed = "00" + meant[2:]
    counts = counts - Counter([meant]) + Counter([typed])
    failed = search(grid, counts)
    assert next(failed.fills(), None) is None
    found = typos(grid, failed.culprits(), index_of(WordList(counts)), budget())
    patterns = [typo.pattern for typo in found if typo.word == typed]
    assert any(all(a in (FREE, b) for a, b in zip(pattern, meant, strict=True)) for pattern in patterns)


def test_letters_are_odd_only_where_there_is_no_fill():
    odd = 0
    for seed in SEEDS:
        grid = small_puzzle(seed)[0]
        counts = Counter("".join(Random(seed + n).choices("AB", k=len(slot))) for n, slot in enumerate(grid.slots))
        if odd_letters(grid, index_of(WordList(counts))):
            odd += 1
            assert not has_fill(grid, grid.slots, counts), seed
    assert odd > 5


def test_too_many_slots_for_the_words_that_fit_them_are_counted_not_tried():
    grid = Grid.from_rows(["A__#" * 20 + "___"])
    counts = Counter(first + x + x for first in "AB" for x in string.ascii_uppercase[:19])
    failed = search(grid, counts, steps=5_000)
    assert next(failed.fills(), None) is None
    assert set(failed.culprits()) >= set(grid.slots[:20])


def test_a_hopeless_region_is_not_retried_for_each_fill_of_the_others():
    grid = Grid.from_rows(["__#" * 30 + "___", "###" * 30 + "___", "###" * 30 + "___"])
    squares = ["AAB", "ABA", "BAA", "ABB", "BAB", "CCC"]
    counts = Counter([*squares, *map("".join, product("ABCDEFG", repeat=2))])
    assert next(search(grid, counts, steps=5_000).fills(), None) is None


def test_the_largest_grid_needs_no_recursion():
    grid = Grid.from_rows([("_" * 15 + BLOCK) * 16, BLOCK * 256] * 128)
    counts = fill_in(grid.rows(grid.cells), string.ascii_uppercase)[1]
    assert entries(grid, next(search(grid, counts).fills())) == counts


def test_an_alphabet_may_have_thousands_of_letters():
    grid, counts = fill_in(bricks(40), [chr(0x4E00 + number) for number in range(3000)])
    assert entries(grid, next(search(grid, counts).fills())) == counts


def test_a_spent_budget_stops_the_search():
    with pytest.raises(OutOfSteps):
        next(search(*fill_in(bricks(20), string.digits), steps=200).fills())


def scored(counts, seed=0):
    return index_of(WordList(counts, {word: Random(f"{seed}{word}").randint(1, 9) for word in counts}))


def test_a_race_with_the_plain_list_gives_the_same_fills_and_proofs(temper, monkeypatch):
    monkeypatch.setattr(engine, "_HEAD_START", 0)
    for seed in SEEDS:
        grid, counts = small_puzzle(seed)
        raced = Search(grid, grid.slots, scored(counts), budget())
        found, expected = (list(islice(each.fills(), MOST_FILLS)) for each in (raced, search(grid, counts)))
        assert len(set(found)) == len(found) == len(expected), seed
        assert len(found) == MOST_FILLS or set(found) == set(expected), seed
        assert found or not has_fill(grid, raced.culprits(), counts), seed


@pytest.mark.parametrize("seed", range(6))
def test_scores_at_most_double_the_steps_of_a_hard_grid(seed, monkeypatch):
    monkeypatch.setattr(engine, "_HEAD_START", 0)
    grid, random = Grid.from_rows(["_____"] * 5), Random(seed)
    counts = Counter({"".join(random.choices("ABCDEFG", [9, 7, 5, 3, 2, 1, 1], k=5)) for _ in range(400)})
    counts = Counter(sorted(counts))
    plain, raced = budget(), budget()
    next(Search(grid, grid.slots, index_of(WordList(counts)), plain).fills(), None)
    next(Search(grid, grid.slots, scored(counts), raced).fills(), None)
    assert raced.spent <= 2 * plain.spent + 200  # a turn ends only at a dead end


@pytest.mark.parametrize("theme", ["", "ABABA"])
def test_equal_scores_do_not_double_the_steps(theme, monkeypatch):
    monkeypatch.setattr(engine, "_HEAD_START", 0)
    grid, random = Grid.from_rows([theme or "_____", *["_____"] * 4]), Random(1)
    words = sorted({"".join(random.choices("ABCDEFG", [9, 7, 5, 3, 2, 1, 1], k=5)) for _ in range(400)} - {theme})
    counts = dict.fromkeys([theme, *words] if theme else words, 1)
    plain, level = budget(), budget()
    next(Search(grid, grid.slots, Index(WordList(counts)), plain).fills(), None)
    next(Search(grid, grid.slots, Index(WordList(counts, dict.fromkeys(words, 50) | {theme: 51})), level).fills(), None)
    assert level.spent == plain.spent


def test_earlier_puzzles_do_not_change_a_fill():
    random = Random(0)
    words = Counter("".join(random.choices("ABCDEF", k=random.randint(1, 5))) for _ in range(3000))
    shared, grid, other = index_of(WordList(words)), Grid.from_rows(bricks(9)), Grid.from_rows(bricks(7))
    next(Search(other, other.slots, shared, budget()).fills())
    assert next(Search(grid, grid.slots, shared, budget()).fills()) == next(search(grid, words).fills())


def test_a_word_list_is_indexed_once():
    words = WordList({"AB": 1})
    assert index_of(words) is index_of(words)


@pytest.mark.parametrize("size", [5, 500])
def test_the_index_finds_the_words_that_fit_a_pattern(size):
    random = Random(size)
    words = Counter("".join(random.choices("ABЖ7語", k=4)) for _ in range(size))
    shelf = index_of(WordList(words)).shelf(4)
    for pattern in map("".join, product("_AЖ語Z", repeat=4)):
        expected = {word for word in words if all(a in (FREE, b) for a, b in zip(pattern, word, strict=True))}
        assert {shelf.words[word] for word in members(shelf.fitting(pattern))} == expected
