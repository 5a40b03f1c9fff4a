"""`batch make` writes a whole set that `run` and `grade` can use, or nothing, and says why."""

import json
import re
import threading
from pathlib import Path

import pytest
import yaml

import batch
from batch import UsageError
from batch_grader.making.files import NewFiles

ROSTER = "Student A\nStudent B\n"
MAKER = """
import os, time
from batch import Diagnostic, Maker, Malformed, Option, hookimpl

def word(random):
    return dict(kind="crossword", grid=["___"], words=[str(random.randint(100, 999))])

def make(random, context):
    {body}

@hookimpl
def batch_makers():
    options = [Option(name="{option}", type=int, default=7, help="any")]
    return [Maker(name="digits", help="digits", extension=".txt", make=make, options=options)]
"""


@pytest.fixture
def make(cli):
    def make(*flags, out="set"):
        return cli("make", "crossword", "--size", "9", "--out", out, *flags)

    return make


@pytest.fixture
def plugin(cli):
    """`make` with a maker that has this body."""

    def make(body, *flags, option="base", more=""):
        cli.write({"digits.py": MAKER.format(body=body, option=option) + more})
        return cli("make", "digits", "--plugin", "digits.py", "--out", "set", *flags)

    return make


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_set_is_its_puzzles_and_nothing_else(make, tmp_path):
    make("--number", "10")
    assert sorted(files(tmp_path / "set")) == [f"crossword{number:02}.txt" for number in range(1, 11)]


def test_a_run_solves_what_was_made(make, tmp_path):
    make("--number", "3")
    assert batch.run(tmp_path / "set", unique=True).summary == {"solved": 3}


def test_the_seed_that_was_drawn_makes_the_same_files_with_other_workers(make, tmp_path):
    seed = re.search(r"--seed (\d+)", make("--number", "6", "--jobs", "2").stdout)[1]
    make("--number", "6", "--jobs", "1", "--seed", seed, out="again")
    assert files(tmp_path / "again") == files(tmp_path / "set")


def test_the_language_reaches_the_maker(make, cli):
    make("--lang", "ru")
    assert not cli.read("set/crossword1.txt").isascii()


def test_the_encoding_reaches_the_makers_files(make, cli):
    cli.write({"words.txt": "кот\nтигр".encode("koi8-r")})
    make("--words", "words.txt", "--encoding", "koi8-r")
    assert "тигр" in cli.read("set/crossword1.txt")


class TestARoster:
    def test_gives_each_student_a_folder(self, make, cli, tmp_path):
        cli.write({"roster.txt": ROSTER})
        make("--roster", "roster.txt")
        assert sorted(files(tmp_path / "set")) == ["Student A/crossword1.txt", "Student B/crossword1.txt"]

    def test_keeps_awkward_names_apart_and_inside(self, make, cli, tmp_path):
        cli.write({"roster.csv": "name,id\n../Student A,1\nStudent B,2\nStudent B,3\nstudent c,4\nStudent C,5\n"})
        make("--roster", "roster.csv")
        assert len({folder.name.casefold() for folder in (tmp_path / "set").iterdir()}) == 5

    def test_may_gain_a_student_later(self, make, cli, tmp_path):
        cli.write({"roster.txt": ROSTER, "longer.txt": "Student 0\n" + ROSTER})
        make("--roster", "roster.txt", "--seed", "1")
        make("--roster", "longer.txt", "--seed", "1")
        assert len(files(tmp_path / "set")) == 3


def test_puzzles_that_repeat_a_solution_are_made_again(plugin, tmp_path):
    body = (
        'return dict(kind="crossword", grid=["___"], words=[str(random.randint(100, 107)), str(random.random())[2:]])'
    )
    plugin(body, "--number", "8")
    assert len({result.text for result in batch.run(tmp_path / "set").results}) == 8


def test_a_makers_option_reaches_it(plugin, cli):
    plugin('return dict(kind="crossword", grid=["___"], words=[str(context.options["base"])])', "--base", "123")
    assert cli.read("set/digits1.txt") == "1 3\n___\n123\n"


def test_a_plugins_option_for_runs_takes_no_flag_from_make(plugin):
    more = '@hookimpl\ndef batch_options():\n    return [Option(name="number", type=str, help="any")]\n'
    assert "2 puzzles" in plugin("return word(random)", "--number", "2", more=more).stdout


def test_a_maker_cannot_take_a_flag_of_the_command(plugin):
    assert "cannot have its flag" in plugin("return word(random)", option="seed").stderr


def test_a_makers_warning_is_shown_once(plugin):
    body = 'context.report(Diagnostic(severity="warning", code="odd", message="an odd list")); return word(random)'
    assert plugin(body, "--number", "3").stderr.count("an odd list") == 1


FAILURES = {
    "a refusal": ('raise Malformed("no such thing")', 2, "no such thing"),
    "a reported error": (
        'context.report(Diagnostic(code="bad", message="no good")); return word(random)',
        2,
        "no good",
    ),
    "too few": ('return dict(kind="crossword", grid=["__"], words=["ab"])', 2, "1 of 20"),
    "too slow": ("while True: context.check_time()", 2, "not made in"),
    "an exception": ("return word(random) if random.random() < 0.7 else 1 / 0", 3, "ZeroDivisionError"),
    "a dead worker": ("os._exit(9)", 3, "died"),
    "a bad puzzle": ('return dict(kind="crossword", grid=["___"], words=["ab"])', 3, "which is unsolvable"),
    "the wrong format": ('return dict(kind="minesweeper")', 3, "cannot be written"),
    "no document": ("return None", 3, "the plugin digits"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_named_and_leaves_nothing(plugin, tmp_path, failure):
    body, code, reason = FAILURES[failure]
    done = plugin(body, "--number", "20", "--seed", "1", "--timeout", "0.2" if failure == "too slow" else "60")
    assert done.returncode == code
    assert reason in done.stderr
    assert not (tmp_path / "set").exists()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["crosword", "--out", "set"], 'did you mean "crossword"'),
        (["crossword"], "--out"),
        (["crossword", "--out", "set", "--suite", "--number", "2"], "no --number"),
        (["crossword", "--out", "set", "--number", "100001"], "at most"),
        (["crossword", "--out", "set", "--roster", "nobody.txt"], "the roster"),
    ],
)
def test_wrong_usage_is_explained(cli, arguments, reason):
    assert reason in cli("make", *arguments).stderr


def test_a_maker_need_not_have_a_suite(plugin):
    assert "has no --suite" in plugin("return word(random)", "--suite").stderr


class TestASuite:
    @pytest.fixture
    def config(self, make, cli):
        make("--suite")
        return yaml.safe_load(cli.read("set/batch.yaml"))

    @pytest.mark.parametrize("maker", ["crossword", "minesweeper"])
    def test_hides_all_but_a_few_examples(self, cli, maker):
        cli("make", maker, "--suite", "--seed", "1", "--out", "set")
        groups = yaml.safe_load(cli.read("set/batch.yaml"))["groups"]
        (shown,) = [group for group in groups if not group["hidden"]]
        assert shown["name"] == "examples"
        assert 0 < shown["points"] <= sum(group["points"] for group in groups) / 10

    def test_gives_half_of_its_points_for_ordinary_crosswords(self, config):
        points = {group["name"]: group["points"] for group in config["groups"]}
        assert points["ordinary"] >= sum(points.values()) / 2

    def test_gives_at_most_a_third_for_the_examples_and_claims_of_no_solution(self, config):
        points = {group["name"]: group["points"] for group in config["groups"]}
        assert points["examples"] + len(config["expect"]) <= sum(points.values()) / 3

    def test_expects_the_tests_with_no_solution(self, config):
        assert config["expect"]["words/too-few.txt"] == "unsolvable"


class TestNewFiles:
    @pytest.fixture
    def new(self, tmp_path):
        new = NewFiles(str(tmp_path / "set"))
        new.add("one/a.txt", b"new")
        new.add("two/b.txt", b"new")
        return new

    def test_replace_no_file_and_write_none_beside_it(self, new, cli, tmp_path):
        cli.write({"set/two/b.txt": "old"})
        with pytest.raises(UsageError, match="exists already"):
            new.save()
        assert files(tmp_path / "set") == {"two/b.txt": b"old"}

    def test_are_taken_back_if_one_cannot_be_written(self, new, cli, tmp_path):
        cli.write({"set/two": "a file in a folder's place"})
        with pytest.raises(UsageError, match="cannot write"):
            new.save()
        assert [path.name for path in (tmp_path / "set").iterdir()] == ["two"]

    def test_are_taken_back_at_an_interruption(self, new, tmp_path, monkeypatch):
        def interrupt_at_the_second(path, mode):
            if path.name == "b.txt":
                raise KeyboardInterrupt
            return open(path, mode)

        monkeypatch.setattr(Path, "open", interrupt_at_the_second)
        with pytest.raises(KeyboardInterrupt):
            new.save()
        assert list(tmp_path.iterdir()) == []

    @pytest.mark.parametrize(("name", "errors"), [("one/c.txt", 0), ("one/a.txt", 1)])
    @pytest.mark.parametrize("is_new", [True, False])
    def test_wait_for_another_command_on_the_same_folder(self, new, tmp_path, monkeypatch, is_new, name, errors):
        def save_the_other():
            try:
                other.save()
            except UsageError as error:
                refusals.append(error)

        def start_the_other_midway(path, data):
            if path.name == "b.txt":
                thread.start()
                thread.join(0.2)
            write_bytes(path, data)

        other, refusals, write_bytes = NewFiles(str(tmp_path / "set")), [], Path.write_bytes
        other.add(name, b"other")
        thread = threading.Thread(target=save_the_other)
        if not is_new:
            (tmp_path / "set").mkdir()
        monkeypatch.setattr(Path, "write_bytes", start_the_other_midway)
        new.save()
        thread.join()
        assert files(tmp_path / "set") == {name: b"other"} | {"one/a.txt": b"new", "two/b.txt": b"new"}
        assert (len(refusals), [path.name for path in tmp_path.iterdir()]) == (errors, ["set"])

    @pytest.mark.parametrize("name", ["../c.txt", "/c.txt", "one/a.txt"])
    def test_refuse_a_name_that_is_outside_or_taken(self, new, name):
        with pytest.raises(ValueError, match="not a new name"):
            new.add(name, b"")


@pytest.mark.parametrize(("name", "shown"), [("Иванов И.И.", "Иванов И.И."), ("Student A?", "Student A_")])
def test_a_student_whose_name_no_disk_takes_is_graded_on_their_folder(cli, name, shown):
    cli.write({"class.csv": f"name\n{name}\nStudent B\n", "work/Student B/crossword1.txt": "NO"})
    cli("make", "crossword", "--size", "5", "--roster", "class.csv", "--out", "set")
    cli("grade", "set", "work", "--variants", "--out", "marks")
    assert f"{shown}: 0 of 1\n\ncrossword1.txt: missing" in "".join(
        file.read_text(encoding="utf-8") for file in (cli.folder / "marks" / "feedback").glob("*.txt")
    )


def test_the_handouts_of_a_set_are_no_stray_file_to_grading(cli):
    cli.write({"work/Student A/crossword1.txt": "NO"})
    cli("make", "crossword", "--size", "5", "--report", "print", "--out", "set")
    assert json.loads(cli("grade", "set", "work", "--json").stdout)["notices"] == []


@pytest.mark.parametrize("draft", [".out.batch-making", "out/.batch-making"])
def test_what_a_killed_make_left_does_not_stop_the_next(cli, draft):
    cli.write({f"{draft}/minesweeper1.yaml": "kind: mines"})
    assert cli("make", "minesweeper", "--out", "out").returncode == 0
    assert [path.parent.name for path in cli.folder.rglob("minesweeper*")] == ["out"]
