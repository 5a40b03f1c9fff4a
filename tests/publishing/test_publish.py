"""What the students get."""

import html
import re

import pytest
import yaml

import batch
from tests.helpers import ROOT

RING = {"kind": "crossword", "grid": ["___", "_#_", "___"]}
WORDS = "sun\nsea\nnut\nart\n"
GROUPS = [{"name": "open", "match": "open/*"}, {"name": "traps", "match": "traps/*", "points": 6, "hidden": True}]
SOLVER = {"mine/main.py": "input()\nprint('SUN\\nE#U\\nART')"}
CHECK = ("--single", "--programs", "--isolate", "off")


def everything(folder):
    return "".join(f"{path}\n{path.read_text(encoding='utf-8')}" for path in folder.rglob("*") if path.is_file())


def test_the_statement_has_the_way_the_examples_and_the_marks(cli):
    assert cli("publish", ROOT / "examples/published", "--out", "kit", "--memory", 200).returncode == 0
    page = html.unescape(cli.read("kit/statement.html"))
    layout = "<number of rows> <number of columns>\n<grid>\n<number of words>\n<words>"
    wanted = ["<strong>backtracking</strong>", "File task.txt", layout, "SUN", "5 s of", "--memory 200", "report"]
    assert [each for each in wanted if each not in page] == []
    assert cli.read("kit/examples/open/corner/task.txt") == "2 4\n____\n###_\n3\nlamp\npi\nsky\n"
    assert cli.read("kit/examples/open/no-fill/right-answer.txt") == "impossible\n"
    assert not re.search("lemon|comb|twice", everything(cli.folder / "kit"))
    assert yaml.safe_load(cli.read("kit/tests/batch.yaml")).keys() == {"timeout", "lang", "way", "groups", "expect"}


def test_the_teachers_words_stay_text(cli):
    config = {"title": "<b>Lab</b>", "statement": "<script>x</script> [a](javascript:x)", "install": "my copy"}
    cli.write({"in/a.json": RING | {"words": WORDS}, "in/batch.yaml": config})
    cli("publish", "in", "--out", "kit")
    page = cli.read("kit/statement.html")
    assert not re.search("<b>|<script|href", page)
    assert "pip install 'my copy'" in html.unescape(page)


def test_a_puzzle_that_is_hidden_later_is_taken_back(cli):
    cli.write({"in/open/a.json": RING | {"words": WORDS}, "in/traps/b.txt": "1 6\n______\nzigzag\n"})
    assert "no puzzle is hidden" in cli("publish", "in", "--out", "kit").stderr
    cli.write({"in/batch.yaml": {"groups": GROUPS}})
    cli("publish", "in", "--out", "kit")
    assert not re.search("(?i)zigzag|traps/b", everything(cli.folder / "kit"))


def test_a_folder_with_other_files_is_refused(cli):
    cli.write({"in/a.json": RING | {"words": WORDS}, "kit/grades.csv": "private"})
    assert cli("publish", "in", "--out", "kit").returncode == 2
    assert [path.name for path in (cli.folder / "kit").iterdir()] == ["grades.csv"]


def test_a_dictionary_goes_along_and_the_teacher_hears_that_it_is_shared(cli):
    cli.write({"in/open/a.json": RING, "in/traps/b.json": RING, "in/batch.yaml": {"groups": GROUPS}})
    cli.write({"elsewhere/words.txt": WORDS} | SOLVER)
    assert (
        "hidden puzzles use too" in cli("publish", "in", "--out", "kit", "--dictionary", "elsewhere/words.txt").stderr
    )
    assert cli("grade", "kit/tests", "mine", *CHECK).returncode == 0


@pytest.mark.parametrize("words", [{"words": WORDS}, {"dictionary": "../words.txt"}])
def test_each_student_gets_their_own_variant(cli, words):
    cli.write({"in/one/a.json": RING | words, "in/two/a.txt": "1 6\n______\nzigzag\n", "in/words.txt": WORDS} | SOLVER)
    config = {"groups": [{"name": "all", "match": "a.*", "points": 7}], "exclude": ["words.txt"]}
    cli.write({"in/batch.yaml": config})
    cli("publish", "in", "--variants", "--out", "kit")
    assert ["zigzag" in everything(cli.folder / "kit" / name) for name in ("one", "two")] == [False, True]
    assert "7 of 7" in cli("grade", "kit/one/tests", "mine", *CHECK).stdout


def test_the_answers_to_games_are_right(cli):
    game = {"kind": "minesweeper", "board": [".*.*.", ".....", "....."]}
    live = game | {"start": [3, 1], "no_guess": True}
    cli.write({"in/live.json": live | {"start": [0, 2], "origin": 0, "order": "xy"}, "plain/live.json": live})
    log = game | {"moves": ["flag 1 4", "open 3 1", "open 1 2"]}
    cli.write({"in/log.json": log, "plain/log.json": log})
    assert "live.json" in cli("publish", "in", "--out", "kit", "--lang", "ru").stderr
    moves, view = (cli.read(f"kit/examples/{name}/right-answer.txt") for name in ("live", "log"))
    cli.write({"mine/live.txt": f"open 3 1\n{moves}", "mine/log.txt": view})
    book = batch.grade(cli.folder / "plain", cli.folder / "mine", single=True, jobs=1)
    assert [grade.verdict for grade in book.students[0].answers] == ["correct", "correct"]


def test_the_terminal_lists_the_folders_that_were_handed_out(cli):
    cli.write({f"in/{name}.json": RING | {"words": WORDS} for name in ("a", "trap/b", "trap/c", "traps/d")})
    cli.write({"in/batch.yaml": {"groups": GROUPS[1:]}})
    lines = cli("publish", "in", "--out", "kit").stdout.splitlines()
    assert lines[:-1] == ["Handed out: ./ (1 puzzle)", "Handed out: trap/ (2 puzzles)"]


def test_grades_and_a_handout_never_share_a_folder(cli):
    cli.write({"in/open/a.json": RING | {"words": WORDS}, "in/traps/b.json": RING | {"words": WORDS}})
    cli.write({"in/batch.yaml": {"groups": GROUPS}, "class/s/a.txt": "SUN\nE#U\nART"})
    publish = ("publish", "in", "--out", "kit")
    cli(*publish)
    assert [cli("grade", "in", "class", "--out", out).returncode for out in ("kit", "kit/marks")] == [2, 2]
    check = ("grade", "kit/tests", "class/s", "--single", "--out")
    assert [cli(*check, out).returncode for out in ("kit", "kit/batch-out")] == [2, 0]
    cli.write({"class/s/a.txt": "SUN\nE#U\nARM"})
    cli(*check, "kit/batch-out")
    assert (cli.folder / "kit/batch-out/earlier").is_dir()
    assert cli(*publish).returncode == 0

    cli("grade", "in", "class", "--out", "marks")
    assert cli("publish", "in", "--out", "marks").returncode == 2
    (cli.folder / "marks").rename(cli.folder / "kit/marks")
    assert "kit/marks holds grades" in cli(*publish).stderr


def test_a_barred_grid_is_published_as_its_file(cli):
    barred = {"kind": "crossword", "grid": ["____"], "words": ["up", "on"], "bars": {"right": [[1, 2]]}}
    cli.write({"in/open/a.json": barred, "in/traps/b.txt": "1 2\n__\nup\n", "in/batch.yaml": {"groups": GROUPS}})
    cli.write({"mine/main.py": "import json, sys\nprint(*json.load(sys.stdin)['words'], sep='')"})
    assert "--feed file" in cli("publish", "in", "--out", "kit").stderr
    assert "which no example shows" in cli("publish", "in", "--out", "kit", "--feed", "file").stderr
    page = html.unescape(cli.read("kit/statement.html"))
    assert ("<the crossword's file></pre>" in page, "Some grids have bars" in page, "<grid>" in page) == (1, 1, 0)
    assert cli.read("kit/examples/open/a/stdin.txt") == cli.read("in/open/a.json")
    command = re.search("bin/puzzle-batch (.*)</pre>", page)[1].replace("tests my-program", "kit/tests mine")
    assert cli(*command.split()).returncode == 0


def test_the_answers_to_games_that_are_given_as_files_are_right_too(cli):
    game = {"kind": "minesweeper", "board": [".*.*.", ".....", "....."]}
    cli.write({"in/win.json": game | {"start": [0, 2], "origin": 0, "order": "xy"}})
    cli.write({"in/lost.json": game | {"moves": ["flag 1 1", "open 1 3", "open 1 2"]}})
    cli("publish", "in", "--out", "kit", "--feed", "file")
    assert "read the board" not in cli.read("kit/statement.html")
    moves, view = (cli.read(f"kit/examples/{name}/right-answer.txt") for name in ("win", "lost"))
    assert view == "F_2__\n_____\n_____\n"
    cli.write({"mine/main.py": f"import sys\nprint({moves!r} if 'start' in sys.stdin.read() else {view!r})"})
    assert cli("grade", "kit/tests", "mine", *CHECK, "--feed", "file").returncode == 0
