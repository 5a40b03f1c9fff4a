"""A made crossword is a fair one, and a request that cannot be met says why."""

import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from batch import Malformed, OutOfTime
from batch_crossword.make.vocabulary import Vocabulary, nouns
from batch_crossword.puzzle import WordList
from tests.crossword.make.making import from_dictionary, from_words, make, pieces
from tests.helpers import ROOT

TERMS = ["алгоритм", "массив", "рекурсия", "стек", "цикл", "функция", "строка", "память", "перебор", "шаблон"]
NOUNS = [word.lower() for word in nouns("en").words.counts]
REQUESTS = {
    "the smallest": lambda: make(size=3),
    "the default": make,
    "an even size": lambda: make(size=12),
    "a large one": lambda: make(size=30),
    "in Russian": lambda: make(language="ru", size=13),
    "a small dictionary": lambda: from_dictionary(NOUNS[::25]),
    "own words": lambda: from_words(TERMS),
    "own words of one length": lambda: from_words([word for word in NOUNS if len(word) == 5][::20]),
    "two own words": lambda: from_words(["cat", "toy"]),
}


@pytest.fixture(scope="module", params=REQUESTS)
def document(request):
    return REQUESTS[request.param]()


def entries(result):
    return [entry["word"].lower() for entry in result.details["entries"]]


def test_it_has_one_fill(run, document):
    assert run("a.json", document, count=2).details["solutions"] == 1


def test_each_word_is_used_once(run, document):
    assert Counter(entries(run("a.json", document))) == Counter(set(document["words"]))


def test_the_words_are_not_in_the_order_of_the_slots(run, document):
    assert entries(run("a.json", document)) != document["words"]


def test_it_is_in_one_piece(document):
    assert pieces(document["grid"]) == 1


def test_it_is_a_square(document):
    assert set(map(len, document["grid"])) == {len(document["grid"])}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("size", range(3, 22, 3))
def test_about_half_of_the_cells_are_free_or_more(language, size):
    assert "".join(make(size, language, size=size)["grid"]).count("_") >= 0.48 * size**2


@pytest.mark.parametrize(
    ("language", "letters"), [("en", "abcdefghijklmnopqrstuvwxyz"), ("ru", "абвгдежзийклмнопрстуфхцчшщъыьэюя")]
)
def test_the_built_in_nouns_keep_to_the_plain_alphabet(language, letters):
    assert set("".join(nouns(language).words.counts).lower()) <= set(letters)


def test_the_readers_language_chooses_the_nouns():
    assert {word.upper() for word in make(language="ru")["words"]} <= set(nouns("ru").words.counts)


def test_the_words_come_from_the_dictionary():
    assert set(from_dictionary(NOUNS[::3])["words"]) <= set(NOUNS[::3])


def test_words_with_higher_scores_are_favoured():
    vocabulary = Vocabulary(WordList({"CAT": 1, "DOG": 1}, {"CAT": 10, "DOG": 50}))
    drawn = Counter(next(vocabulary.draw("___", Random(seed), ())) for seed in range(100))
    assert drawn["DOG"] > 80


def test_all_own_words_are_laid():
    assert sorted(from_words(TERMS)["words"]) == sorted(TERMS)


def test_own_words_get_one_size_for_any_seed():
    assert len({len(from_words(TERMS, seed=seed)["grid"]) for seed in range(4)}) == 1


def test_own_words_get_the_size_that_is_asked_for():
    assert len(from_words(TERMS, size=20)["grid"]) == 20


def test_a_letter_with_a_mark_takes_one_cell(run):
    assert run("a.json", from_words(["за́мок", "кот"])).status == "solved"


def test_a_repeated_word_is_warned_of():
    warnings = []
    from_words([*TERMS, "стек"], report=warnings.append)
    assert [warning.code for warning in warnings] == ["repeated-word"]


@pytest.mark.parametrize(
    ("words", "options", "reason"),
    [
        (["cat", "toy", "puzzle"], {}, 'share no letter with the rest: "puzzle"'),
        (["cat", "toy", "a"], {}, 'one letter cannot be laid: "a"'),
        (["cat", "tomato"], {"size": 5}, 'too long for a 5×5 grid: "tomato"'),
        (["ab", "acd", "aefg"], {}, "no place was found for these words"),
        (["cat", "cot"], {}, "second fill"),
        (["cat", "toy", "c++"], {}, "line 3"),
        (NOUNS[:301], {}, "at most 300"),
        (TERMS, {"dictionaries": ("w.txt",)}, "not both"),
    ],
)
def test_own_words_that_cannot_be_laid_are_refused(words, options, reason):
    with pytest.raises(Malformed, match=reason):
        from_words(words, **options)


@pytest.mark.parametrize("words", [["cat", "toy"], [letter * 5 for letter in "abcdefghijklmnopqrstuvwxyz"]])
def test_a_dictionary_that_cannot_fill_the_grid_is_refused(words):
    with pytest.raises(Malformed, match="too few of the words fit together"):
        from_dictionary(words)


def test_a_seed_gives_the_same_crossword_in_any_version_of_python():
    assert make(size=5)["words"] == ["taxi", "jam", "ship", "alarm", "grass"]


def test_it_heeds_the_deadline():
    with pytest.raises(OutOfTime):
        make(deadline=0)


def test_a_seed_gives_the_same_puzzles_whatever_the_order_of_sets():
    script = f"from tests.crossword.make.making import *; print(ascii([make(size=15), from_words({TERMS!a}), suite()]))"
    printed = {
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(printed) == 1
