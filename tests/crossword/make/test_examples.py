"""A puzzle that a program fails is cut down to a small one, and its words are changed."""

from dataclasses import replace
from functools import cache, partial

import pytest

from batch import Document, Job, Value
from batch_crossword import plugin
from tests.crossword.make.beginners import MISTAKES, Solver, is_right
from tests.crossword.make.explaining import explained
from tests.crossword.make.making import context, make, suite

MOST_RUNS = 119  # fewer than the grader allows, so the search has ended by itself
NEED_A_LARGE_PUZZLE = {"SixtyFourSlots"}
CROSS = {"kind": "crossword", "grid": ["___", "#_#", "#_#"], "words": ["cat", "ape"]}


def job(document):
    (kind,) = plugin.batch_kinds()
    value = Value(Document(data=document))
    surroundings = replace(context(), options={option.name: option.default for option in plugin.batch_options()})
    return Job(kind=kind.name, puzzle=kind.parse(value, surroundings), document=value, context=surroundings)


def shrink(document):
    return list(plugin.batch_shrink(job(document)))


def disguise(document):
    return list(plugin.batch_disguise(job(document)))


def slots(document):
    return job(document).puzzle.grid.slots


def has_fill(document):
    return plugin.batch_process(replace(job(document), existence_only=True)).status == "solved"


def fails(mistake, document):
    rows, words = document["grid"], document["words"]
    return not is_right(rows, words, has_fill(document), mistake(rows, words).answer())


def cut_down(document, is_failed):
    return explained(document, is_failed, is_hidden=False).shown


@cache
def suite_documents():
    return sorted((document for _, document, _ in suite()), key=lambda document: len(slots(document)))


@cache
def first_failed(name):
    return next(document for document in suite_documents() if fails(MISTAKES[name], document))


@cache
def example(name):
    return explained(first_failed(name), partial(fails, MISTAKES[name]), is_hidden=True)


@pytest.mark.parametrize("name", sorted(MISTAKES.keys() - NEED_A_LARGE_PUZZLE))
class TestEveryMistake:
    def test_is_shown_in_four_slots(self, name):
        assert len(slots(example(name).shown)) <= 4

    def test_is_found_in_few_runs(self, name):
        assert example(name).runs <= MOST_RUNS

    def test_shows_in_a_disguise_too(self, name):
        shown = example(name).shown
        assert fails(MISTAKES[name], shown)
        assert not set(shown["words"]) & set(first_failed(name)["words"])


def test_a_mistake_that_no_trap_shows_is_cut_down_too():
    document = make(size=15)
    word = max(document["words"])
    assert cut_down(document, lambda each: word in each["words"])["words"] == [word]


def test_a_puzzle_with_no_fill_is_cut_down_too():
    document = make(size=9)
    document["words"][0] = word = "q" * len(document["words"][0])
    small = cut_down(document, lambda each: word in each["words"])
    assert (len(slots(small)), small["words"]) == (1, [word])


def test_a_puzzle_with_a_fill_gives_only_puzzles_with_one():
    assert all(map(has_fill, shrink(make())))


def test_a_puzzle_with_no_spare_word_gives_none_with_one():
    assert all(len(each["words"]) == len(slots(each)) for each in shrink(make()))


def test_a_square_gives_only_squares():
    assert all(len(each["grid"]) == len(each["grid"][0]) for each in shrink(make()))


@pytest.mark.parametrize("hook", [shrink, disguise])
def test_the_script_and_the_case_of_the_words_are_kept(hook):
    document = make(language="ru")
    document["words"] = [word.upper() for word in document["words"]]
    letters = {letter for each in hook(document) for word in each["words"] for letter in word}
    assert letters
    assert all("А" <= letter <= "Я" for letter in letters)


def test_the_smallest_puzzle_gives_nothing():
    assert shrink({"kind": "crossword", "grid": ["_"], "words": ["a"]}) == []


def test_a_barred_grid_gives_nothing():
    assert shrink(CROSS | {"bars": {"right": [[1, 1]]}}) == []


@pytest.mark.parametrize(
    "document",
    [CROSS, CROSS | {"grid": ["c__", "#_#", "#_#"]}, CROSS | {"words": ["123", "245"]}, CROSS | {"words": ["777"] * 2}],
    ids=["plain", "a given letter", "digits", "one digit"],
)
class TestADisguise:
    def test_is_offered(self, document):
        assert disguise(document)

    def test_has_a_fill_as_the_puzzle_has(self, document):
        assert all(map(has_fill, disguise(document)))

    def test_has_none_of_the_words(self, document):
        assert not {word for each in disguise(document) for word in each["words"]} & set(document["words"])


def test_a_disguise_has_no_fill_if_the_puzzle_has_none():
    assert not any(map(has_fill, disguise(CROSS | {"words": ["cat", "dog"]})))


def test_a_correct_solver_fails_no_candidate():
    assert not any(fails(Solver, each) for each in shrink(make()) + disguise(make()))
