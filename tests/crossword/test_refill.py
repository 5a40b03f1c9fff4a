"""`batch refill`, and the search behind it."""

import json
from collections import Counter
from itertools import product
from random import Random

import puz
import pytest

from batch._cli.main import main
from batch_crossword.grid import Grid
from batch_crossword.near_repeats import near_repeats
from batch_crossword.puzzle import WordList
from batch_crossword.search import revise
from tests.crossword.small_puzzles import brute_force, budget, small_puzzle
from tests.helpers import FRAME, FRAME_FILL, codes, crossword, game, write

CLUES = {"across": {"1": "It shines", "3": "Painting"}, "down": {"1": "Salt water", "2": "It has a shell"}}
SOLVED = crossword(solution=FRAME_FILL, clues=CLUES, title="Small")
WORDS = "ant;40\napt;60\nact;50;Do something\nsin;90\nnet;30\n"


def changes(grid, old, new):
    return sum(map(str.__ne__, grid.entries(old), grid.entries(new)))


def moves_a_word(grid, old, new):
    was = grid.entries(old)
    return any(word != before and word in was for before, word in zip(was, grid.entries(new), strict=True))


def revision(seed):
    """A small fill, a word to take out, and by brute force every fill without it."""
    grid, counts = small_puzzle(seed)
    random = Random(seed)
    counts.update("".join(random.choices("ABC", k=len(slot))) for slot in grid.slots * 2)
    fills = list(brute_force(grid, grid.slots, dict.fromkeys(counts, 1)))
    if not fills:
        return None
    old = random.choice(fills)
    word = random.choice(grid.entries(old))
    words = WordList(dict.fromkeys(counts, 1), {word: random.randrange(100) for word in counts})
    return grid, old, words, word, [fill for fill in fills if word not in grid.entries(fill)]


class TestTheSearch:
    def test_changes_the_fewest_entries_and_takes_the_best_words(self):
        cases = list(filter(None, map(revision, range(80))))
        assert sum(bool(case[-1]) for case in cases) > 20
        for grid, old, words, word, fills in cases:

            def rank(fill, grid=grid, old=old, words=words):
                return changes(grid, old, fill), -sum(map(words.scores.get, grid.entries(fill)))

            new = revise.Revision(grid, old, words, [word], {}, None).fill(budget())
            assert new in (fills or [None])
            # No entry is changed only to lend its word to a slot elsewhere.
            assert all(rank(new) <= rank(fill) for fill in fills if not moves_a_word(grid, old, fill))

    def test_finds_a_fill_by_regions_whenever_there_is_one(self, monkeypatch):
        monkeypatch.setattr(revise, "_MENDING_STEPS", 0)
        for grid, old, words, word, fills in filter(None, map(revision, range(80))):
            assert revise.Revision(grid, old, words, [word], {}, None).fill(budget()) in (fills or [None])

    @pytest.mark.parametrize("steps", [0, 1000])
    @pytest.mark.parametrize("seed", range(8))
    def test_keeps_every_rule_at_once(self, monkeypatch, seed, steps):
        monkeypatch.setattr(revise, "_MENDING_STEPS", steps)
        random, grid = Random(seed), Grid.from_rows(["____#", "_____", "_____", "_____", "#____"])
        old = "".join(cell if cell == "#" else random.choice("ABC") for cell in grid.cells)
        listed = {"".join(word): 1 for n in (4, 5) for word in product("ABC", repeat=n) if random.random() < 0.6}
        theme, *unwanted = random.sample(sorted(set(grid.entries(old))), 3)
        words = WordList({**listed, theme: 1}, no_near_repeats=True)
        new = revise.Revision(grid, old, words, unwanted, {theme: 1}, seed).fill(budget())
        entries = Counter(grid.entries(new))
        assert (theme in entries, entries.keys() & unwanted, list(near_repeats(entries))) == (True, set(), [])
        brought_in = [now for was, now in zip(grid.entries(old), grid.entries(new), strict=True) if was != now]
        assert [word for word in brought_in if word not in words.counts] == []

    def test_moves_the_theme_only_if_it_must(self):
        grid, words = Grid.from_rows(["___#___"]), WordList({"CAT": 1, "DOG": 1, "COW": 1})
        assert revise.Revision(grid, "CAT#DOG", words, ["DOG"], {"CAT": 1}, None).fill(budget()) == "CAT#COW"
        grid, words = Grid.from_rows(["___#C__"]), WordList({"CAT": 1, "DOG": 1})
        assert revise.Revision(grid, "CAT#COW", words, ["COW"], {"CAT": 1}, None).fill(budget()) == "DOG#CAT"


@pytest.fixture
def refill(tmp_path, monkeypatch, capsys):
    """The command, in this process. It gives the exit code, the document that it wrote, and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def refill(document, *flags, words=WORDS, out="b.json"):
        write(tmp_path, {"a.json": document} | ({"w.dict": words} if words else {}))
        code = main(["refill", "a.json", out, *flags, *(["--dictionary", "w.dict"] if words else [])])
        is_written = out.endswith(".json") and (tmp_path / out).exists()
        return code, json.loads((tmp_path / out).read_bytes()) if is_written else None, "".join(capsys.readouterr())

    return refill


class TestTheCommand:
    def test_writes_down_the_signs_that_flags_gave(self, refill):
        flags = "--without", "art", "--block", "X", "--free", "O"
        _, new, _ = refill(SOLVED | {"grid": ["OOO", "OXO", "OOO"]}, *flags)
        assert (new["block"], new["free"], new["solution"]) == ("X", "O", ["SUN", "E#U", "APT"])

    def test_writes_the_puzzle_with_the_best_other_word(self, refill, run):
        code, new, _ = refill(SOLVED, "--without", "Art")
        assert code == 0
        assert new == SOLVED | {
            "words": ["sun", "sea", "nut", "apt"],
            "scores": {"apt": 60},
            "without": ["art"],
            "clues": CLUES | {"across": {"1": "It shines"}},
            "solution": ["SUN", "E#U", "APT"],
        }
        result = run("b.json", new)
        assert (result.status, codes(result), result.details["score"]) == ("solved", [], 60)

    def test_shows_what_changed(self, refill):
        said = refill(SOLVED, "--without", "art")[2]
        assert " S  U  N\n E  #  U\n[A][P][T]\n" in said
        assert "3 across (row 3, column 1): APT in place of ART, score 60, needs a clue\n" in said

    def test_speaks_russian(self, refill):
        assert "APT вместо ART, оценка 60" in refill(SOLVED, "--without", "art", "--lang", "ru")[2]

    def test_gives_another_suggestion_for_each_seed_and_its_clue_from_the_list(self, refill):
        first, second = (refill(SOLVED, "--without=art", "--force", f"--seed={seed}")[1] for seed in (1, 2))
        assert (first["solution"][2], first["clues"]["across"]["3"]) == ("ACT", "Do something")
        assert second["solution"][2] == "ANT"

    def test_never_brings_a_word_back(self, refill):
        _, first, _ = refill(SOLVED, "--without", "art, nut", words=WORDS + "art;99\n")
        _, second, _ = refill(first, "--without", "apt", "--force", words=WORDS + "art;99\n")
        assert (second["solution"], second["without"]) == (["SUN", "E#E", "ACT"], ["art", "nut", "apt"])

    def test_keeps_a_clue_with_a_word_that_moves(self, refill):
        document = crossword(grid=["___#C__"], words=["cat", "cow"], solution="CAT#COW", clues={"across": {"1": "Pet"}})
        _, new, _ = refill(document, "--without", "cow", words="cat\ndog\n")
        assert (new["solution"], new["clues"]) == (["DOG#CAT"], {"across": {"2": "Pet"}})

    def test_takes_near_repeats_out_and_brings_none_in(self, refill):
        document = crossword(grid=["____#_____#_____"], words=["part", "parts", "other"], solution="PART#PARTS#OTHER")
        words = "party;99\nthird;50\nfifth;40\n"
        _, new, _ = refill(document, "--without", "other", "--no-near-repeats", words=words)
        assert (sorted(new["words"]), new["without"]) == (["fifth", "part", "third"], ["other"])

    def test_uses_the_puzzles_own_dictionary_from_any_folder(self, refill, tmp_path):
        write(tmp_path, {"own.dict": "sun\nsea\nnut\nart\nant\n"})
        document = {"kind": "crossword", "grid": FRAME, "dictionary": "own.dict", "solution": FRAME_FILL}
        _, new, _ = refill(document, "--without", "art", words=None, out="next/b.json")
        assert new == document | {"dictionary": "../own.dict", "without": ["art"], "solution": ["SUN", "E#U", "ANT"]}

    def test_prefers_the_dictionary_that_is_given(self, refill, run, tmp_path):
        write(tmp_path, {"own.dict": "sun\nsea\nnut\nart\nant\n"})
        _, new, said = refill(SOLVED | {"dictionary": "own.dict"}, "--without", "art")
        assert (run("b.json", new).details["grid"][2], "warning" in said) == ("APT", False)

    def test_revises_the_only_fill_of_a_puzzle_with_no_solution(self, refill):
        _, new, said = refill(crossword(grid=["SU_", "_#_", "___"], clues=CLUES), "--without", "art")
        assert (new["solution"], new["clues"]["down"], "warning" in said) == (
            ["SUN", "E#U", "APT"],
            CLUES["down"],
            False,
        )

    def test_reads_a_list_in_the_encoding_that_is_named(self, refill):
        document = crossword(grid=["___"], words=["кот"], solution=["КОТ"])
        flags = ["--without", "кот", "--encoding", "koi8-r", "--fold", "Ё=Е"]
        assert refill(document, *flags, words="лёд\n".encode("koi8-r"))[1]["solution"] == ["ЛЕД"]

    def test_prints_the_warnings_of_its_list(self, refill):
        assert "warning[dictionary-lines]" in refill(SOLVED, "--without", "art", words=WORDS + "c++;5\n")[2]

    def test_says_what_a_published_format_loses(self, refill, tmp_path):
        assert "leaves out some or all of: without" in refill(SOLVED, "--without", "art", out="b.puz")[2]
        assert puz.read(str(tmp_path / "b.puz")).solution == "SUNE.UAPT"

    def test_overwrites_nothing_unasked(self, refill, tmp_path):
        write(tmp_path, {"b.json": ["mine"]})
        code, kept, said = refill(SOLVED, "--without", "art")
        assert (code, kept, "--force" in said) == (2, ["mine"], True)

    @pytest.mark.parametrize(
        ("document", "flags", "code", "says"),
        [
            (SOLVED, ["--without=arts"], 2, '"arts" is not in the fill'),
            (SOLVED, ["--without=,"], 2, "names no word"),
            (SOLVED | {"theme": ["art"]}, ["--without=art"], 2, '"art" is a theme word'),
            (SOLVED | {"solution": ["SUN"]}, ["--without=sun"], 2, "wrong-shape"),
            (crossword(clues=CLUES), ["--without=art"], 2, "error[unplaced-clues]"),
            (game(["."]), ["--without=art"], 2, "only a crossword"),
            (SOLVED, ["--without=art", "--min-score=high"], 2, "--min-score"),
            (SOLVED, ["--without=art", "--min-score=70"], 1, 'no fill without "ART"'),
            (SOLVED, ["--without=art", "--timeout=1e-9"], 1, "error[timeout]"),
            (SOLVED | {"grid": ["___", "_#_", "ART"]}, ["--without=art"], 1, "typed into the grid"),
            (crossword(words=["art"]), ["--without=art"], 1, "no fill to revise"),
        ],
    )
    def test_says_why_it_writes_nothing(self, refill, document, flags, code, says):
        found, written, said = refill(document, *flags)
        assert (found, written, says in said) == (code, None, True)

    def test_needs_a_dictionary(self, refill):
        code, _, said = refill(SOLVED, "--without", "art", words=None)
        assert (code, "there is no dictionary" in said) == (2, True)


def test_a_run_keeps_out_the_words_that_were_taken_out(run):
    document = crossword(grid=["___"], words=["cat", "dog"], without=["cat"])
    assert run("a.json", document).details["grid"] == ["DOG"]
    assert "`without`" in run("a.json", document | {"solution": "CAT"}).diagnostics[0].help
