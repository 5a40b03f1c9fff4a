"""`batch run` and `batch check`: what is read, what is written, and the exit code."""

import json
import os
import re
import subprocess

import jsonschema
import pytest

from batch import builtin_schema
from tests.helpers import BATCH, ROOT, crossword, crossword_text, linux_only

GOOD = crossword_text()
BAD = crossword_text(["_*_"])
NAMES_WORDS = {"kind": "crossword", "grid": "___", "dictionary": "words.txt"}


def without_seconds(text):
    return re.sub(r'"seconds": [\d.]+', "", text)


def test_the_samples_show_solutions_then_failures_in_brief_then_what_to_try(cli):
    shown = cli("run", ROOT / "samples").stdout
    parts = ["E#U", "won: 17 of 17", "two-mistakes.txt: row-length", "Try next:", "Passed"]
    assert sorted(parts, key=shown.index) == parts
    assert "error[" not in shown


def test_a_tour_hides_no_failure(cli):
    cli.write({"in/batch.yaml": "tour: [a.txt]", "in/a.txt": crossword_text(), "in/b.txt": "junk"})
    assert "error[" in cli("run", "in").stdout


def test_the_samples_pass(cli):
    done = cli("run", ROOT / "samples")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[-1].startswith("Passed: 21 files")
    assert "\x1b" not in done.stdout
    jsonschema.validate(json.loads(cli.read("batch-out/results.json")), builtin_schema("results"))


def test_results_are_the_same_for_any_workers(cli):
    cli("run", ROOT / "samples", "--jobs", 1, "--out", "a", env={"PYTHONHASHSEED": "1"})
    cli("run", ROOT / "samples", "--jobs", 3, "--out", "b", env={"PYTHONHASHSEED": "2", "BATCH_START_METHOD": "spawn"})
    assert without_seconds(cli.read("a/results.json")) == without_seconds(cli.read("b/results.json"))


def test_each_input_gets_its_result_and_its_file(cli):
    cli.write({"in/w 1/задача.TXT": GOOD, "in/bad.txt": BAD, "in/README.txt": "hi", "in/a.png": b"\0"})
    cli.write({"in/.git/a.txt": BAD, "in/__MACOSX/a.txt": BAD})
    done = cli("run", "in")
    assert done.returncode == 1
    assert cli.statuses() == {
        "README.txt": "skipped",
        "a.png": "skipped",
        "bad.txt": "malformed",
        "w 1/задача.TXT": "solved",
    }
    assert (
        cli.read("batch-out/w 1/задача.TXT.solution.txt").split() == cli.results()["w 1/задача.TXT"]["details"]["grid"]
    )
    assert cli.read("batch-out/bad.txt.error.txt") in done.stdout


def test_a_single_file_shows_its_solution(cli):
    cli.write({"a.txt": GOOD})
    assert cli("run", "a.txt").stdout.startswith(cli.read("batch-out/a.txt.solution.txt"))


def test_several_paths_keep_their_files_apart(cli):
    cli.write({"x/in/a.txt": GOOD, "y/in/a.txt": GOOD, "y/b.txt": GOOD})
    cli("run", "x/in", "y/in", "y/b.txt", "y/in/a.txt")
    assert list(cli.results()) == ["x/in/a.txt", "y/b.txt", "y/in/a.txt"]


def test_a_new_run_removes_what_no_longer_holds_and_nothing_else(cli):
    cli.write({"in/a.txt": BAD, "in/old/b.txt": GOOD, "out/mine.error.txt": "keep"})
    cli("run", "in", "--out", "out", "--report", "junit")
    cli.write({"in/a.txt": GOOD})
    (cli.folder / "in/old/b.txt").unlink()
    cli("run", "in", "--out", "out")
    left = {path.name for path in (cli.folder / "out").glob("[!.]*")}
    assert left == {"a.txt.solution.txt", "mine.error.txt", "results.json"}


def test_a_forged_journal_removes_nothing_outside_the_folder(cli):
    cli.write({"a.txt": GOOD, "out/.run.batch-journal": '{"version": 1}\n{"output": "../a.txt"}\n'})
    assert (cli("run", "a.txt", "--out", "out").returncode, cli.read("a.txt")) == (0, GOOD)


@pytest.mark.parametrize("outs", [["in/o1", "in/o1"], ["in/o1", "in/o2"], ["in", "in"], ["in", "elsewhere"]])
def test_output_is_never_taken_for_input(cli, outs):
    cli.write({"in/a.txt": GOOD})
    for out in outs:
        assert (cli("run", "in", "--out", out).returncode, list(cli.results(out))) == (0, ["a.txt"])


@pytest.mark.parametrize("first", ["in/week/a.txt", "other.txt"])
def test_puzzles_are_not_hidden_by_output_written_beside_them(cli, first):
    cli.write({"in/week/a.txt": GOOD, "other.txt": GOOD})
    cli("run", first, "--out", "in/week")
    cli("run", "in")
    assert list(cli.results()) == ["week/a.txt"]


def test_a_dictionary_is_skipped_even_if_its_puzzle_is_malformed(cli):
    cli.write({"in/z.json": NAMES_WORDS | {"points": "many"}, "in/words.txt": "sun\n"})
    cli("run", "in")
    assert cli.statuses() == {"words.txt": "skipped", "z.json": "malformed"}
    assert not (cli.folder / "batch-out/words.txt.error.txt").exists()


def test_shards_share_out_the_files_and_all_know_the_dictionary(cli):
    cli.write({f"in/{n}.txt": GOOD for n in range(8)} | {"in/p.json": NAMES_WORDS, "in/words.txt": "sun\n"})
    assert [cli("run", "in", "--shard", f"{n}/3", "--out", n).returncode for n in (1, 2, 3)] == [0, 0, 0]
    shards = [list(cli.results(n)) for n in (1, 2, 3)]
    assert sorted(path for shard in shards for path in shard) == sorted(os.listdir(cli.folder / "in"))
    assert not any({"p.json", "words.txt"} <= set(shard) for shard in shards)


@linux_only
def test_odd_entries_stop_nothing(cli):
    names = ["n" * 251 + ".txt", os.fsdecode(b"\xff.txt"), "%FF.txt", "results.json/a.txt", "d/" * 600 + "a.txt"]
    os.mkdir(cli.folder / "in")
    subprocess.run(["mkdir", "-p", "d/" * 600], cwd=cli.folder / "in", check=True)
    cli.write({f"in/{name}": GOOD for name in names})
    os.mkfifo(cli.folder / "in/pipe.txt")
    for link, target in {"loop": ".", "self.txt": "self.txt", "dangling.txt": "gone"}.items():
        (cli.folder / "in" / link).symlink_to(target)
    with (cli.folder / "in/huge.txt").open("wb") as huge:
        huge.truncate((64 << 20) + 1)
    assert cli("run", "in").returncode == 1
    results = cli.results().values()
    assert sorted(result["status"] for result in results) == ["malformed"] * 4 + ["solved"] * 5
    assert len({cli.read(f"batch-out/{result['output']}") and result["output"] for result in results}) == 9
    assert cli.results()["huge.txt"]["diagnostics"][0]["code"] == "too-large"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["run", "gone"], "there is no file or folder gone"),
        (["run", "notes"], "there is no puzzle"),
        (["check", "notes"], "there is no puzzle"),
        (["run", "a.txt", "--out", "a.txt/out"], "cannot write"),
        (["run", "a.txt", "--jobs", "0"], "above 0"),
        (["run", "a.txt", "--timeout", "nan"], "above 0"),
        (["run", "a.txt", "--encoding", "hex"], "unknown encoding"),
        (["run", "a.txt", "--shard", "3/2"], "I/N"),
        (["run", "a.txt", "--fold", "ЁЕ"], "KEY=VALUE"),
        (["run", "a.txt", "--dictionary", "gone"], "there is no file"),
        (["run", "a.txt", "--report", "junt"], 'did you mean "junit"'),
        (["run", "a.txt", "--report", "gradescope"], "not for `puzzle-batch run`"),
        (["run", "a.txt", "--uniqe"], 'did you mean "--unique"'),
        (["run", "a.txt", "--scheduler", "tcp://127.0.0.1:1"], "needs --executor dask"),
        (["rnu"], 'did you mean "run"'),
        (["schema", "sudoku"], "use one of"),
        ([], "usage"),
    ],
)
def test_wrong_usage_is_exit_2_with_a_sentence(cli, arguments, says):
    cli.write({"a.txt": GOOD, "notes/a.md": "", "notes/LICENSE": "Do as you like."})
    done = cli(*arguments)
    assert (done.returncode, says in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_check_reports_as_run_does_and_writes_nothing(cli):
    cli.write(
        {"in/bad.txt": BAD, "in/none.json": crossword(words=["a"]), "in/p.json": NAMES_WORDS, "in/words.txt": "sun"}
    )
    done = cli("check", "in")
    assert (done.returncode, os.listdir(cli.folder)) == (1, ["in"])
    assert "(2 valid, 1 skipped, 1 malformed)" in done.stdout
    cli("run", "in")
    assert cli.read("batch-out/bad.txt.error.txt") in done.stdout
    assert cli("check", ROOT / "samples").returncode == 0


@pytest.mark.parametrize("name", ["crossword", "minesweeper", "batch", "results", "grades"])
def test_each_schema_is_printed_and_valid(cli, name):
    schema = json.loads(cli("schema", name).stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    assert schema["properties"]


def test_a_users_text_is_no_terminal_code_and_no_ci_command(cli):
    cli.write({"in/a.txt": "1 3\n___\n::error::x\n##[error]y\n\x1b[2J\n"})
    shown = cli("run", "in").stdout
    assert not re.search(r"(?m)^\s*::|##\[|\x1b", shown)
    assert "\\x1b[2J" in shown


@linux_only
@pytest.mark.parametrize(("no_color", "fancy"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_and_a_bar_unless_told_otherwise(cli, no_color, fancy):
    import pty

    cli.write({"in/a.slow": "x", "slow.py": SLOW_FORMAT})
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([*BATCH, "run", "in", "--plugin", "slow.py"], cwd=cli.folder, stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    shown = ""
    while "Output" not in shown:
        shown += os.read(ours, 1 << 16).decode(errors="replace")
    os.close(ours)
    assert ("\x1b[" in shown, "Working" in shown) == (fancy, fancy)


SLOW_FORMAT = """
import time
from batch import Format, hookimpl

@hookimpl
def batch_formats():
    return [Format(name="slow", extensions=(".slow",), read=lambda source: time.sleep(1))]
"""


def test_an_input_is_never_overwritten(cli):
    cli.write({"in/results.json": crossword()})
    assert (cli("run", "in", "--out", "in").returncode, json.loads(cli.read("in/results.json"))) == (2, crossword())


def test_wrong_usage_keeps_the_last_results(cli):
    cli.write({"a.txt": GOOD})
    cli("run", "a.txt")
    assert (cli("run", "a.txt", "--executor", "dsk").returncode, cli.statuses()) == (2, {"a.txt": "solved"})


def test_a_frequent_error_does_not_bury_a_rare_one(cli):
    cli.write({f"in/{n}.txt": BAD for n in range(30)} | {"in/z.txt": "junk"})
    shown = cli("run", "in").stdout
    assert (shown.count("error[bad-cell]"), shown.count(": bad-cell"), shown.count("error[bad-size]")) == (5, 25, 1)
    assert "by code: 30 bad-cell, 1 bad-size" in shown


def test_a_path_after_two_dashes_is_no_flag(cli):
    cli.write({"-a.txt": GOOD})
    assert (cli("run", "--", "-a.txt").returncode, cli.statuses()) == (0, {"-a.txt": "solved"})


def test_russian_names_survive_an_ascii_locale(cli):
    cli.write({"in/задача.txt": GOOD})
    cli("run", "in", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert cli.read("batch-out/задача.txt.solution.txt").split() == cli.results()["задача.txt"]["details"]["grid"]


@linux_only
def test_a_folder_that_cannot_be_listed_is_reported(cli):
    # Even root cannot list a folder whose path is longer than the system allows.
    cli.write({"in/a.txt": GOOD})
    here = os.open(cli.folder / "in", os.O_RDONLY)
    for name in ["d" * 200 + ".1"] * 21:
        os.mkdir(name, dir_fd=here)
        here, above = os.open(name, os.O_RDONLY, dir_fd=here), here
        os.close(above)
    os.close(here)
    assert (cli("run", "in").returncode, list(cli.statuses().values())) == (1, ["solved", "malformed"])


def test_a_worker_that_is_stopped_as_it_starts_says_nothing(cli):
    cli.write({"a.txt": GOOD})
    said = {cli("run", "a.txt", "--out", "a.txt/out").stderr for _ in range(20)}
    assert ["Traceback" in each for each in said] == [False]
