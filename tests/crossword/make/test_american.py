"""A newspaper's grid, made around a theme."""

from itertools import product
from random import Random
from time import monotonic

import puz
import pytest
import yaml

from batch import Malformed
from batch_crossword.grid import Grid
from batch_crossword.make import american
from tests.crossword.make.making import make, pieces

# With three letters, and most of their words, any grid has a fill.
DENSE = [
    "".join(word)
    for length in range(3, 9)
    for word in product("aet", repeat=length)
    if Random(str(word)).random() < 0.8
]


def made(theme=(), words=DENSE, **options):
    files = {"w.dict": "\n".join(words), "theme.txt": "\n".join(theme)}
    flags = {"american": True, "dictionaries": ("w.dict",), "theme": theme and "theme.txt", "timeout": 60}
    return make(files=files, **flags | options)


def row_and_column(document, word):
    return next((at, row.index(word)) for at, row in enumerate(document["grid"]) if word in row)


@pytest.mark.parametrize(("seed", "size"), [(1, 3), (2, 6), (3, 7), (4, 9)])
def test_the_grid_keeps_to_the_rules_of_newspapers(run, seed, size):
    document = made(seed=seed, size=size)
    rows = document["grid"]
    grid = Grid.from_rows(rows)
    assert (len(rows), [row[::-1] for row in rows[::-1]], pieces(rows)) == (size, rows, 1)
    assert min(grid.lengths) >= 3
    assert sum(map(len, grid.slots)) == 2 * grid.cells.count("_")
    assert grid.cells.count("#") <= size**2 / 5
    assert run("a.json", document).details["grid"] == document["solution"]


def test_phrases_of_one_length_stand_opposite_each_other_and_an_odd_one_in_the_centre():
    document = made(["Eat, eat!", "# not this", "a tea tate; A clue", "tee-tat", "tat tea ate"], size=13)
    (top, left), (bottom, right) = sorted(row_and_column(document, word) for word in ("EATEAT", "TEETAT"))
    assert (top + bottom, left + right + 6) == (12, 13)
    assert row_and_column(document, "TATTEAATE") == (6, 2)
    assert document["theme"] == ["eateat", "ateatate", "teetat", "tatteaate"]
    assert list(document["clues"]["across"].values()) == ["A clue"]


def test_a_seed_gives_one_puzzle():
    assert made(size=7) == made(size=7) != made(size=7, seed=2)


def test_a_made_grid_keeps_the_scores_of_its_words(run):
    scores = {word: Random(word).randrange(100) for word in DENSE}
    document = made(words=[f"{word};{score}" for word, score in scores.items()], size=4)
    assert document["scores"] == {word: scores[word] for word in document["words"]}
    assert run("a.json", document).details["score"] == pytest.approx(
        sum(document["scores"].values()) / len(document["words"])
    )


def test_best_raises_the_score():
    scores = {word: Random(word).randrange(100) for word in DENSE}
    scored = [f"{word};{score}" for word, score in scores.items()]
    plain, best = made(words=scored, size=4), made(words=scored, size=4, best=True, timeout=3, deadline=monotonic() + 3)
    assert sum(map(scores.get, best["words"])) > sum(map(scores.get, plain["words"]))


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"theme": ["a tea at a tea"], "size": 5}, "theme-not-placed"),
        ({"theme": ["c++ code"]}, "theme-not-placed"),
        ({"theme": ["zoo"], "size": 5}, "theme-not-placed"),
        ({"theme": ["# nothing"]}, "no-words"),
        ({"theme": ["teat", "teats"], "no_near_repeats": True}, "near-repeat"),
        ({"words": ["cat", "dog"], "size": 7}, "too-few-words"),
        ({"words": ["cat", "dog", "sun", "sea", "nut", "art"], "size": 3}, "no-fill"),
        ({"size": 3, "deadline": 0}, "too-few-words"),
        ({"size": 26}, "bad-value"),
        ({"dictionaries": ()}, "bad-value"),
        ({"american": False, "theme": ["tea"]}, "bad-value"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(monkeypatch, options, code):
    monkeypatch.setattr(american, "_TRIES", 5)
    with pytest.raises(Malformed) as refusal:
        made(**options)
    assert refusal.value.diagnostics[0].code == code


def test_the_walk_from_a_theme_to_a_puz(cli):
    cli.write({"w.dict": "".join(f"{word};50;Is {word}\n" for word in DENSE), "theme.txt": "tea at\nate at\n"})
    cli(
        "make",
        "crossword",
        "--american",
        "--size",
        "7",
        "--dictionary",
        "w.dict",
        "--theme",
        "theme.txt",
        "--seed",
        "1",
        "--out",
        "draft",
    )
    assert cli("convert", "draft/crossword1.yaml", "a.puz").returncode == 0
    exported, document = puz.read(str(cli.folder / "a.puz")), yaml.safe_load(cli.read("draft/crossword1.yaml"))
    assert exported.solution == "".join(document["solution"]).replace("#", ".")
    assert set(exported.fill) <= set("-.")
    assert {f"Is {word}" for word in document["words"]} <= set(exported.clues)


def test_a_list_of_terms_and_definitions_gives_a_crossword_with_clues(cli, run):
    clues = {"атом": "Частица вещества", "молекула": "Несколько атомов", "ион": "Заряженный атом"}
    cli.write({"terms.txt": "".join(f"{word} — {clue}\r\n" for word, clue in clues.items()).encode("cp1251")})
    cli("make", "crossword", "--words", "terms.txt", "--seed", "1", "--out", "set")
    entries = run("a.yaml", cli.read("set/crossword1.yaml")).details["entries"]
    assert {entry["word"].lower(): entry["clue"] for entry in entries} == clues
