"""A setter's demands, the theme and no near repeats, and what an export makes of them."""

import json
from collections import Counter
from itertools import islice, permutations
from random import Random

import puz
import pytest

from batch import Verdict
from batch._pipeline.attempt import Attempt
from batch._pipeline.inputs import Input
from batch._pipeline.options import all_options, defaults
from batch._plugins.loading import select
from batch_crossword.draw import draw
from batch_crossword.grid import Grid
from batch_crossword.puzzle import WordList
from batch_crossword.search.engine import Search
from batch_crossword.search.improve import better_fills
from batch_crossword.search.index import Index
from batch_crossword.solve import solve
from tests.crossword.formats.files import FORMATS, read
from tests.crossword.small_puzzles import brute_force, budget
from tests.helpers import FRAME, FRAME_FILL, codes, crossword, crossword_text, game, write

TWO_SLOTS = ["____#", "#####", "_____"]
SPARE = ["sun", "sea", "nut", "art", "cow", "tub", "web"]
CLUES = {"sun": "Our own star", "sea": "Salt water", "nut": "It has a shell", "art": "What a painter makes"}


def words_of(result):
    return {entry["word"] for entry in result.details["entries"]}


class TestATheme:
    @pytest.mark.parametrize("options", [{}, {"best": True, "timeout": 2}, {"seed": 3}])
    def test_is_in_the_fill_though_in_no_list(self, run, options):
        assert words_of(run("a.json", crossword(words=SPARE, theme=["cat"]), **options)) == {"CAT", "COW", "TUB", "WEB"}

    def test_is_pinned_by_its_letters(self, run):
        result = run("a.json", crossword(grid=["C__", "A#_", "T__"], words=SPARE, theme="cat"))
        assert result.details["grid"] == ["COW", "A#E", "TUB"]

    def test_takes_the_rest_from_the_flags(self, run, tmp_path):
        write(tmp_path, {"w.dict": "\n".join(SPARE)})
        document = {"kind": "crossword", "grid": FRAME, "theme": ["cat"]}
        assert run("a.json", document, dictionary=tmp_path / "w.dict", count=9).details["solutions"] == 2

    @pytest.mark.parametrize(
        ("keys", "status", "code"),
        [
            ({"theme": ["zoo"]}, "unsolvable", "theme-not-placed"),
            ({"theme": ["too long"]}, "unsolvable", "theme-not-placed"),
            ({"theme": ["cat"], "solution": "SUN\nE#U\nART"}, "rejected", "theme-not-placed"),
            ({"theme": ["zoo"], "words": ["abc", "def", "ghi", "jkl"]}, "unsolvable", "no-fill"),
        ],
    )
    def test_that_no_fill_holds_is_blamed_only_if_it_is_the_cause(self, run, keys, status, code):
        result = run("a.json", crossword(**keys))
        assert (result.status, codes(result)) == (status, [code])

    def test_is_required_of_an_answer(self, cli):
        cli.write({"p/a.json": crossword(words=SPARE, theme=["cat"]), "s/a.txt": "SUN\nE#U\nART\n"})
        assert cli("grade", "p", "s", "--single").returncode == 1
        assert "theme-not-placed" in cli.read("batch-out/grades.json")

    def test_is_not_given_away_though_other_letters_are(self, cli):
        cli.write({"a.json": crossword(grid=["CAT", "_#_", "_E_"], words=SPARE, theme=["cat"])})
        cli("convert", "a.json", "a.puz")
        cli("convert", "a.json", "a.ipuz")
        assert puz.read(str(cli.folder / "a.puz")).fill == "----.--E-"
        assert cli.read("a.ipuz").count('"value"') == 1


def has_near_repeat(words):
    return any(len(a) >= 4 and b.startswith(a) and 0 < len(b) - len(a) <= 3 for a, b in permutations(words, 2))


class TestNoNearRepeats:
    @pytest.mark.parametrize("seed", range(40))
    def test_leaves_the_fills_that_brute_force_does(self, seed):
        random = Random(seed)
        grid = Grid.from_rows(["_____", "_#_##", "____#", "_#_##", "##_##"])
        counts = Counter({"".join(random.choices("AB", k=length)): 1 for length in [4, 5] * 7})
        words = WordList(counts, {word: random.random() for word in counts}, no_near_repeats=True)
        allowed = {fill for fill in brute_force(grid, grid.slots, counts) if not has_near_repeat(grid.entries(fill))}
        found = list(Search(grid, grid.slots, Index(words), budget()).fills())
        assert sorted(found) == sorted(allowed)
        for fill in found[:1]:
            assert set(islice(better_fills(grid, fill, Index(words), budget(), {}, seed), 20)) <= allowed

    @pytest.mark.parametrize(
        ("short", "long", "status"),
        [("part", "partner", "unsolvable"), ("part", "partners", "solved"), ("par", "part", "solved")],
    )
    def test_has_its_bounds(self, run, short, long, status):
        text = crossword_text(["_" * len(short) + "#" + "_" * len(long)], [short, long])
        result = run("a.txt", text, no_near_repeats=True)
        assert (result.status, codes(result)) == (status, ["near-repeat"] * (status != "solved"))

    def test_is_a_flag_and_bears_on_the_count(self, cli):
        cli.write({"a.txt": crossword_text(TWO_SLOTS, ["part", "parts", "other", "else"])})
        cli("run", "a.txt", "--no-near-repeats", "--count", "9")
        assert json.loads(cli.read("batch-out/results.json"))["results"][0]["details"]["solutions"] == 3

    def test_rejects_a_given_solution(self, run):
        document = crossword(grid=TWO_SLOTS, words=["part", "parts"], solution="PART#\n#####\nPARTS")
        assert codes(run("a.json", document, no_near_repeats=True)) == ["near-repeat"]


class TestAnExport:
    @pytest.mark.parametrize("no_words", [{}, {"words": []}, {"words": " \n"}])
    def test_is_valid_without_the_dictionary_that_a_flag_gave(self, cli, no_words):
        puzzle = {"kind": "crossword", "grid": FRAME} | no_words
        cli.write({"a.json": puzzle, "list.dict": "sun\nsea\nnut\nart\ntea\n", "fill.txt": "SUN\nE#U\nART\n"})
        cli("convert", "a.json", "b.yaml", "--dictionary", "list.dict", "--solution", "fill.txt")
        assert cli("run", "b.yaml").returncode == 0
        assert cli.results()["b.yaml"]["details"]["grid"] == ["SUN", "E#U", "ART"]

    @pytest.mark.parametrize("fill", ["SUN\nE#U\nART\n", "\ufeffs e a\r\nu # r\r\nn u t\r\n"])
    @pytest.mark.parametrize("target", ["b.puz", "b.ipuz", "b.yaml"])
    def test_has_the_approved_fill(self, cli, run, fill, target):
        cli.write({"a.txt": crossword_text(), "fill.txt": fill})
        assert "one-of-many" not in cli("convert", "a.txt", target, "--solution", "fill.txt").stderr
        rows = run(target, (cli.folder / target).read_bytes()).details["grid"]
        assert rows == fill.strip("\ufeff").upper().replace(" ", "").split()

    @pytest.mark.parametrize(
        ("puzzle", "fill", "says"),
        [
            (crossword(), "SUN\nE#U\nANT\n", '"ANT"'),
            (crossword(), "", "has 0 rows"),
            (crossword(), None, "there is no file"),
            (game(["."]), "open 1 1", "holds no solution"),
        ],
    )
    def test_refuses_a_false_solution(self, cli, puzzle, fill, says):
        cli.write({"a.json": puzzle} | ({} if fill is None else {"fill.txt": fill}))
        done = cli("convert", "a.json", "b.json", "--solution", "fill.txt")
        assert (done.returncode, says in done.stderr, (cli.folder / "b.json").exists()) == (2, True, False)

    @pytest.mark.parametrize(("grid", "warned"), [(FRAME, True), (["SU_", "_#_", "___"], False)])
    def test_says_if_its_fill_is_one_of_many(self, cli, grid, warned):
        cli.write({"a.json": crossword(grid=grid)})
        assert ("one-of-many" in cli("convert", "a.json", "b.puz").stderr) == warned

    @pytest.mark.parametrize(
        ("grid", "flags"),
        [
            (["SU.", ".#.", "..."], []),
            (["SUO", "OXO", "OOO"], ["--block", "X", "--free", "O"]),
            (["SU#", "#*#", "###"], ["--block", "*", "--free", "#"]),
            (["S U 2", "_ # _", "13 _ _"], ["--free", "numbers"]),
        ],
    )
    @pytest.mark.parametrize("givens", [{}, {"givens": "show"}])
    def test_gives_only_the_typed_letters_whatever_the_signs(self, cli, grid, flags, givens):
        cli.write({"a.json": crossword(grid=grid) | givens})
        cli("convert", "a.json", "b.puz", *flags)
        assert puz.read(str(cli.folder / "b.puz")).fill == "SU--.----"

    def test_says_how_many_clues_are_empty(self, cli):
        cli.write({"a.json": crossword(solution=FRAME_FILL, clues={"across": {"1": "It shines", "3": ""}})})
        assert "[empty-clues]: 3 entries" in cli("convert", "a.json", "b.puz").stderr

    def test_takes_the_clues_that_the_puzzle_lacks_from_its_list(self, cli):
        document = {"kind": "crossword", "grid": ["SU_", "_#_", "___"], "clues": {"across": {"1": "Mine"}}}
        cli.write({"a.json": document, "w.dict": "".join(f"{word};{clue}\n" for word, clue in CLUES.items())})
        assert cli("convert", "a.json", "b.puz", "--dictionary", "w.dict").stderr == ""
        assert puz.read(str(cli.folder / "b.puz")).clues == ["Mine", CLUES["sea"], CLUES["nut"], CLUES["art"]]


def test_a_result_has_the_clues_of_its_list(run, tmp_path):
    write(tmp_path, {"w.dict": "".join(f"{word} - {clue}\n" for word, clue in CLUES.items())})
    entries = run("a.txt", crossword_text(words=[]), words=tmp_path / "w.dict").details["entries"]
    assert {entry["word"].lower(): entry["clue"] for entry in entries} == CLUES


class TestCluesByNumber:
    CLUED = crossword(clues={"across": {"1": "It shines"}})

    def test_are_not_exported_with_one_fill_of_several(self, cli):
        cli.write({"a.json": self.CLUED, "fill.txt": FRAME_FILL})
        done = cli("convert", "a.json", "b.puz")
        assert (done.returncode, "error[unplaced-clues]" in done.stderr) == (2, True)
        assert not (cli.folder / "b.puz").exists()
        assert cli("convert", "a.json", "b.puz", "--solution", "fill.txt").returncode == 0

    def test_stand_beside_no_word_that_may_be_another(self, run):
        result = run("a.json", self.CLUED)
        assert (codes(result), [each for each in result.details["entries"] if "clue" in each]) == (
            ["unplaced-clues"],
            [],
        )

    @pytest.mark.parametrize("keys", [{"solution": FRAME_FILL}, {"grid": ["SU_", "_#_", "___"]}])
    def test_stand_beside_the_words_of_a_settled_fill(self, run, keys):
        result = run("a.json", self.CLUED | keys)
        assert (codes(result), result.details["entries"][0]["clue"]) == ([], "It shines")


class TestTypedLetters:
    FEW, MANY = ["SU_", "_#_", "___"], ["SUN", "E#_", "A__"]
    CASES = ((FEW, {}, 2), (MANY, {}, 0), (MANY, {"givens": "show"}, 5), (FEW, {"givens": "hide"}, 0))

    @pytest.fixture
    def load(self, tmp_path):
        def load(document):
            write(tmp_path, {"a.json": document})
            setup = select()
            attempt = Attempt(setup, Input.of(tmp_path / "a.json", defaults(all_options(setup.registry))))
            return attempt.load(), attempt.findings

        return load

    @pytest.mark.parametrize("format", ["puz", "ipuz"])
    @pytest.mark.parametrize(("grid", "keys", "shown"), CASES)
    def test_are_exported_while_they_are_few(self, format, grid, keys, shown):
        document = read(f"a.{format}", FORMATS[format].write(crossword(grid=grid, solution=FRAME_FILL, **keys)))
        assert sum(map(str.isalpha, "".join(document["grid"]))) == shown
        assert read(f"a.{format}", FORMATS[format].write(document)) == document

    @pytest.mark.parametrize(("grid", "keys", "shown"), CASES)
    def test_are_on_a_sheet_with_clues_while_they_are_few(self, load, grid, keys, shown):
        job, findings = load(crossword(grid=grid, clues={"across": {"1": "It shines"}}, **keys))
        assert sum(bool(tile.text) for tile in draw(job, solve(job)).puzzle.tiles) == shown
        assert [each.code for each in findings.diagnostics] == ["givens-hidden"] * (not shown and not keys)

    def test_are_on_a_sheet_of_words_and_in_what_is_graded(self, load):
        job, _ = load(crossword(grid=self.MANY))
        assert sum(bool(tile.text) for tile in draw(job, solve(job)).puzzle.tiles) == 5
        job, _ = load(crossword(grid=self.MANY, clues={"across": {"1": "It shines"}}, givens="hide"))
        assert sum(bool(tile.text) for tile in draw(job, Verdict(status="wrong")).puzzle.tiles) == 5

    def test_are_not_hidden_in_silence(self, cli):
        cli.write({"a.json": crossword(grid=self.MANY)})
        assert "warning[givens-hidden]" in cli("convert", "a.json", "b.ipuz").stderr


@pytest.mark.parametrize("flag", ["dictionary", "words"])
@pytest.mark.parametrize("keys", [{"words": SPARE}, {"dictionary": "w.dict"}, {}])
def test_a_list_that_is_not_used_gets_a_warning(run, tmp_path, flag, keys):
    write(tmp_path, {"w.dict": "\n".join(SPARE)})
    result = run("a.json", {"kind": "crossword", "grid": FRAME} | keys, **{flag: tmp_path / "w.dict"})
    assert codes(result) == ["unused-dictionary"] * bool(keys)
