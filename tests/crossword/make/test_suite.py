"""A suite passes every correct solver, and catches every faulty one."""

from functools import cache
from itertools import product
from random import Random

import pytest

from batch import Malformed
from tests.crossword.make import beginners
from tests.crossword.make.beginners import MISTAKES, SLOT_ORDERS, WORD_ORDERS, Solver, is_right
from tests.crossword.make.making import pieces, suite

ORDERS = list(product(SLOT_ORDERS, WORD_ORDERS))
SUITES = [(1, "en"), (2, "ru")]
# Python holds a word against a slot in about a microsecond.
MOST_STEPS = 300_000

made = cache(suite)


def passes(solver, document, status):
    return is_right(document["grid"], document["words"], status == "solved", solver.answer())


def failed(mistake, tests, orders):
    for name, document, status in tests:
        if not passes(mistake(document["grid"], document["words"], *orders), document, status):
            yield name


def test_a_correct_solver_passes_in_any_order(rounds):
    for orders in Random(1).sample(ORDERS, rounds(len(ORDERS))):
        assert list(failed(Solver, made(*SUITES[ORDERS.index(orders) % 2]), orders)) == [], orders


@pytest.mark.parametrize("slot_order", SLOT_ORDERS)
def test_no_test_takes_a_plain_solver_long(slot_order):
    solvers = {name: Solver(each["grid"], each["words"], slot_order) for name, each, _ in made(*SUITES[0])}
    for solver in solvers.values():
        solver.answer()
    assert [name for name, solver in solvers.items() if solver.steps > MOST_STEPS] == []


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_caught_in_any_order_by_a_test_that_no_seed_changes(rounds, mistake):
    some_orders = Random(mistake).sample(ORDERS, rounds(len(ORDERS)))
    tests = [test for test in made(*SUITES[0]) if not test[0].startswith("ordinary/")]
    assert [orders for orders in some_orders if not next(failed(MISTAKES[mistake], tests, orders), None)] == []


@pytest.mark.parametrize("mistake", [beginners.WipesUnderDownWords, beginners.LooksForWordsInAString])
@pytest.mark.parametrize(
    "orders", list(product(["by first cell", "longest"], ["as listed", "backwards", "alphabetical"])), ids=", ".join
)
def test_a_mistake_that_only_some_orders_show_is_caught_in_those(mistake, orders):
    assert next(failed(mistake, [test for test in made(*SUITES[0]) if "ordinary/" not in test[0]], orders), None)


@pytest.mark.parametrize(("seed", "language"), SUITES)
class TestEveryPuzzle:
    def test_has_the_status_that_it_names(self, run, seed, language):
        tests = made(seed, language)
        assert [name for name, document, status in tests if run("a.json", document).status != status] == []

    def test_is_a_square_of_blocks_and_free_cells(self, seed, language):
        grids = {name: document["grid"] for name, document, _ in made(seed, language)}
        assert [
            name for name, rows in grids.items() if any(row.strip("#_") or len(row) != len(rows) for row in rows)
        ] == []

    def test_is_in_one_piece(self, seed, language):
        assert [name for name, document, _ in made(seed, language) if pieces(document["grid"]) != 1] == []

    def test_lists_no_word_twice(self, seed, language):
        assert [name for name, each, _ in made(seed, language) if len(set(each["words"])) < len(each["words"])] == []


def test_the_words_are_in_the_readers_language():
    assert not any(word.isascii() for _, document, _ in made(2, "ru") for word in document["words"])


def test_another_seed_gives_other_words():
    assert suite(3) != made(*SUITES[0])


@pytest.mark.parametrize("size", [9, 20, 60])
def test_the_size_is_that_of_the_largest_grid(size):
    assert max(len(document["grid"]) for _, document, _ in suite(size=size)) == size


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"size": 8}, "--size of 9"),
        ({"words": "w"}, "no --words"),
        ({"dictionaries": ("w",), "files": {"w": "cat\ndog"}}, "different letters"),
    ],
)
def test_a_suite_that_cannot_be_made_says_why(options, reason):
    with pytest.raises(Malformed, match=reason):
        suite(**options)
