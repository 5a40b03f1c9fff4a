"""`batch.solve`, `batch.run` and `batch.grade`."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import batch
from batch.testing import run_file
from tests.helpers import FRAME_FILL, codes, crossword, crossword_text, write


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"in/a.txt": crossword_text(), "in/b.txt": "junk", "class/s1/a.txt": FRAME_FILL})
    return tmp_path


def test_a_document_is_solved():
    assert batch.solve(crossword(grid=["___"], words=["sun"])).details["grid"] == ["SUN"]


def test_a_file_is_solved(folder):
    assert batch.solve(folder / "in/a.txt").status == "solved"


def test_a_bad_puzzle_is_a_result_and_no_exception():
    assert codes(batch.solve(crossword(grid=["_*_"]))) == ["bad-cell"]


def test_keywords_are_the_flags():
    assert batch.solve(crossword(), unique=True).status == "rejected"


def test_a_run_has_its_results_in_order(folder):
    assert [(each.path, each.status) for each in batch.run("in").results] == [
        ("a.txt", "solved"),
        ("b.txt", "malformed"),
    ]


def test_a_class_is_graded(folder):
    assert [(each.name, each.score) for each in batch.grade("in/a.txt", "class").students] == [("s1", 1)]


def test_nothing_is_left_on_disk_without_out(folder):
    before = set(folder.rglob("*"))
    batch.run("in")
    batch.grade("in/a.txt", "class")
    assert set(folder.rglob("*")) == before


def test_out_gets_what_the_command_writes(folder):
    batch.run("in", out=folder / "out", report="junit")
    written = {"a.txt.solution.txt", "b.txt.error.txt", "results.json", "junit.xml"}
    assert {path.name for path in folder.glob("out/[!.]*")} == written


def test_nothing_is_printed(folder, capfd):
    batch.run("in")
    batch.grade("in/a.txt", "class")
    assert capfd.readouterr() == ("", "")


def test_no_worker_is_left(folder):
    before = multiprocessing.active_children()
    batch.run("in", jobs=2)
    assert multiprocessing.active_children() == before


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: batch.run("nowhere"), "there is no file or folder"),
        (lambda: batch.run("in", uniqe=True), "unknown flag"),
        (lambda: batch.run("in", jobs=0), "--jobs"),
        (lambda: batch.run("in", report="html"), "needs a folder"),
        (lambda: batch.solve("in"), "there is no file"),
        (lambda: batch.solve({"kind": object()}), "a document holds only"),
        (lambda: batch.grade("in", "class"), "nobody was graded"),
        (lambda: batch.run("nowhere", lang="ru"), "нет"),
    ],
)
def test_wrong_usage_raises(folder, call, says):
    with pytest.raises(batch.UsageError, match=says):
        call()


def test_threads_each_keep_their_language():
    def message(lang):
        return batch.solve(crossword(grid=["_*_"]), lang=lang).diagnostics[0].message

    with ThreadPoolExecutor(2) as threads:
        assert [text.isascii() for text in threads.map(message, ["en", "ru"] * 2)] == [True, False] * 2


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_script_needs_no_main_guard(folder, method):
    write(folder, {"script.py": "import batch\nprint(batch.run('in', jobs=2).summary['solved'])\n"})
    env = os.environ | {"BATCH_START_METHOD": method}
    assert subprocess.check_output([sys.executable, "script.py"], env=env, text=True, timeout=120) == "1\n"


def test_run_file_refuses_a_folder(folder):
    with pytest.raises(AssertionError, match="needs a file"):
        run_file("in")
