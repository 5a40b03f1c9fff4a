"""Raising the score of a fill."""

import time
from collections import Counter
from contextlib import suppress
from itertools import islice, pairwise, product
from random import Random

import pytest

from batch import OutOfTime
from batch_crossword.grid import Grid
from batch_crossword.puzzle import WordList
from batch_crossword.search import improve, polish
from batch_crossword.search.budget import OutOfSteps
from batch_crossword.search.engine import Search
from batch_crossword.search.index import index_of
from tests.crossword.small_puzzles import SEEDS, bricks, brute_force, budget, entries, small_puzzle

MOST_FILLS = 300


def total(grid, fill, scores):
    return sum(scores[slot.read(fill)] for slot in grid.slots)


def scored_puzzles():
    """Each with all its fills."""
    for seed in SEEDS:
        grid, counts = small_puzzle(seed)
        if 1 < len(fills := list(islice(brute_force(grid, grid.slots, counts), MOST_FILLS))) < MOST_FILLS:
            yield seed, grid, WordList(counts, {word: Random(f"{seed}{word}").randint(-5, 9) for word in counts}), fills


def improved(grid, fill, words, required=None, steps=1_000_000):
    return improve.better_fills(grid, fill, index_of(words), budget(steps), required or {}, seed=0)


@pytest.mark.parametrize("first_size", [2, 12])
def test_the_last_fill_is_the_best_that_brute_force_finds(monkeypatch, first_size):
    monkeypatch.setattr(polish, "_FIRST_SIZE", first_size)
    for seed, grid, words, fills in scored_puzzles():
        found = [fills[0], *improved(grid, fills[0], words)]
        assert set(found) <= set(fills), seed
        assert total(grid, found[-1], words.scores) == max(total(grid, fill, words.scores) for fill in fills), seed


def test_the_best_fill_keeps_the_required_words():
    for seed, grid, words, fills in scored_puzzles():
        required = Counter([min(entries(grid, fills[0]), key=words.scores.get)])
        allowed = [fill for fill in fills if required <= entries(grid, fill)]
        last = [fills[0], *improved(grid, fills[0], words, required)][-1]
        assert last in allowed, seed
        assert total(grid, last, words.scores) == max(total(grid, fill, words.scores) for fill in allowed), seed


def test_a_large_grid_gets_better_fills_until_it_is_stopped():
    random, grid = Random(0), Grid.from_rows(bricks(14))
    texts = ["".join(random.choices("ABCDEFGH", k=length)) for length in [1, 2, 2, 3, 3, 4, 4, 4, 4, 4] * 200]
    words = WordList(dict.fromkeys(texts, 2), {word: random.random() for word in texts})
    found = [next(Search(grid, grid.slots, index_of(words), budget()).fills())]
    with suppress(OutOfSteps):
        found.extend(improved(grid, found[0], words, steps=20_000))
    assert len(found) > 3
    assert all(total(grid, a, words.scores) < total(grid, b, words.scores) for a, b in pairwise(found))
    assert all(entries(grid, fill) <= Counter(words.counts) for fill in found)


@pytest.fixture
def square(tmp_path):
    """The word with the highest score is in no good fill."""
    (tmp_path / "scored.dict").write_text("ab;99\ncd;1\nac;1\nbd;1\nef;50\ngh;50\neg;50\nfh;50\n")
    return {"kind": "crossword", "grid": ["__", "__"], "dictionary": "scored.dict"}


@pytest.mark.parametrize(("options", "score"), [({}, 25.5), ({"best": True}, 50), ({"min_score": 2}, 50)])
def test_the_first_fill_is_bettered_only_on_request(run, square, options, score):
    assert run("a.json", square, **options).details["score"] == score


def test_fills_are_counted_as_well(run, square):
    assert run("a.json", square, best=True, count=9).details["solutions"] == 4


def test_the_solution_of_a_document_is_not_bettered(run, square):
    assert run("a.json", square | {"solution": ["AB", "CD"]}, best=True).details["grid"] == ["AB", "CD"]


def test_a_time_out_gives_the_best_fill_so_far(run, square, monkeypatch):
    def cut_short(*arguments):
        yield "EFGH"
        raise OutOfTime

    monkeypatch.setattr(improve, "better_fills", cut_short)
    assert run("a.json", square, best=True).details["grid"] == ["EF", "GH"]


def test_time_is_kept_back_for_handing_in_the_fill(run, square, monkeypatch):
    def nearly_late(grid, fill, index, budget, *rest):
        clock = time.monotonic
        with monkeypatch.context() as patch:
            patch.setattr(time, "monotonic", lambda: clock() + 999)
            budget.spend(1)
        yield "EFGH"

    monkeypatch.setattr(improve, "better_fills", nearly_late)
    assert run("a.json", square, best=True, timeout=1000).details["score"] == 25.5


@pytest.mark.parametrize("suffix", ["", ";50", ";1e308", ";0"])
def test_there_is_nothing_to_wait_for_when_all_words_are_worth_the_same(run, tmp_path, suffix):
    (tmp_path / "flat.dict").write_text("".join(f"{''.join(word)}{suffix}\n" for word in product("abcd", repeat=4)))
    puzzle = {"kind": "crossword", "grid": ["____"] * 4, "dictionary": "flat.dict"}
    assert run("a.json", puzzle, best=True, timeout=10**6).status == "solved"
