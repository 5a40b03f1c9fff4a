"""`--command`, and `batch judge`."""

import os
import signal
import sys

import pytest

from batch_grader.sandbox.names import split_command
from tests.helpers import FRAME_FILL, crossword, crossword_text, is_alive, linux_only, zipped

PYTHON = f'"{sys.executable}" main.py'
RIGHT = f"import sys\nassert 'sun' in sys.stdin.read()\nprint({FRAME_FILL!r})"
LEAVES_A_CHILD = """
import subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
open(sys.argv[1], "w").write(str(child.pid))
"""


def first_codes(cli):
    answers = {name: student["answers"][0] for name, student in cli.students().items()}
    return {name: (each["verdict"], *(d["code"] for d in each["diagnostics"])) for name, each in answers.items()}


def test_each_way_for_a_program_to_fail_is_told(cli):
    programs = {
        "right/main.py": RIGHT,
        "wrapped/homework/main.py": RIGHT,
        "zipped.zip": zipped({"homework/main.py": RIGHT}),
        "crash/main.py": "1 / 0",
        "late-crash/main.py": RIGHT + "\n1 / 0",
        "misnamed/solver.py": RIGHT,
        "slow/main.py": "import time; time.sleep(600)",
        "flood/main.py": "while True: print('x' * 100_000)",
        "silent/main.py": "",
        "broken.zip": "junk",
        "clash.zip": zipped({"a/b": "", "a": ""}),
        "deep.zip": zipped({"d/" * 1500 + "x": "", "main.py": RIGHT}),
    }
    cli.write({"puzzles/a.txt": crossword_text()} | {f"class/{name}": code for name, code in programs.items()})
    assert cli("grade", "puzzles", "class", "--command", PYTHON, "--timeout", 2).returncode == 3
    assert first_codes(cli) == {
        **dict.fromkeys(["right", "wrapped", "zipped", "deep"], ("correct",)),
        "clash": ("fault", "program-failed"),
        "misnamed": ("fault", "program-failed"),
        "late-crash": ("correct", "after-the-answer"),
        "crash": ("wrong", "program-failed"),
        "slow": ("wrong", "program-timeout"),
        "flood": ("wrong", "output-limit"),
        "silent": ("unreadable", "empty-file"),
        "broken": ("fault", "bad-archive"),
    }
    assert "ZeroDivisionError" in cli.read("batch-out/feedback/crash.txt")


def test_a_program_gets_a_copy_of_the_puzzle_with_its_dictionary(cli):
    program = """
import pathlib, sys
puzzle = pathlib.Path(sys.argv[1])
pathlib.Path(sys.argv[2]).write_text((puzzle.parent / "../w.dict").read_text())
puzzle.write_text("spoilt")
"""
    puzzle = {"kind": "crossword", "grid": "___", "dictionary": "../w.dict"}
    cli.write({"puzzles/w1/a.json": puzzle, "puzzles/w.dict": "sun", "work/main.py": program})
    assert cli("grade", "puzzles", "work", "--single", "--command", PYTHON + " {input} {output}").returncode == 0
    assert "grid" in cli.read("puzzles/w1/a.json")


@linux_only
@pytest.mark.parametrize("stop", [None, "SIGINT", "SIGKILL"])
def test_nothing_that_a_program_starts_outlives_it(cli, stop):
    cli.write({"puzzles/a.txt": crossword_text(), "work/main.py": LEAVES_A_CHILD + "time.sleep(600)"})
    flags = ["--single", "--isolate", "off", "--command", f"{PYTHON} {cli.folder / 'work/child.pid'}"]
    with cli.start("grade", "puzzles", "work", *flags, "--timeout", 60 if stop else 1) as run:
        cli.wait_for(lambda: (cli.folder / "work/child.pid").exists() and cli.read("work/child.pid"))
        if stop:
            os.kill(run.pid, getattr(signal, stop))
        assert run.wait(30) == {None: 1, "SIGINT": 130, "SIGKILL": -9}[stop]
    cli.wait_for(lambda: not is_alive(cli.read("work/child.pid")))


def test_a_command_is_split_by_the_platforms_rules():
    assert split_command(r'"C:\My Tools\py.exe" it\'s #1', windows=True) == (r"C:\My Tools\py.exe", r"it\'s", "#1")
    assert split_command(r"py 'a b' c\ d", windows=False) == ("py", "a b", "c d")


@pytest.mark.parametrize(
    ("puzzle", "answer", "code", "says"),
    [
        (crossword_text(), FRAME_FILL, 42, "correct"),
        (crossword(), "SUN\nE#U\nARM\n", 43, "not in the word list"),
        ("kind: crossword\ngrid: ___\nwords: [a]\n", "impossible", 42, "correct"),
        (crossword_text(), "impossible", 43, "there is one"),
        (crossword_text(), "", 43, "empty"),
        (crossword_text(), "\0\1\udc80" + "9" * 9999, 43, "not text"),
    ],
)
def test_the_validator_speaks_the_kattis_protocol(cli, puzzle, answer, code, says):
    cli.write({"testdata.dat": puzzle, "testdata.ans": "", "feedback/.keep": ""})
    assert cli("judge", "testdata.dat", "testdata.ans", "feedback/", "case_sensitive", stdin=answer).returncode == code
    assert says in cli.read("feedback/teammessage.txt") == cli.read("feedback/judgemessage.txt")


def test_a_broken_puzzle_is_the_validators_fault_and_kept_from_the_team(cli):
    cli.write({"1.in": "3\n_*_\n", "1.ans": ""})
    assert cli("judge", "1.in", "1.ans", "feedback/", stdin=FRAME_FILL).returncode == 2
    assert os.listdir(cli.folder / "feedback") == ["judgemessage.txt"]


def test_a_program_is_found_however_it_was_packed(cli):
    programs = {
        "One_1_assignsubmission_file_/main.py": RIGHT,
        "One_1_assignsubmission_onlinetext_/text.html": "",
        "beside/hw.zip": zipped({"main.py": RIGHT}),
        "beside/report.docx": "",
        "litter.zip": zipped({"hw/main.py": RIGHT, "Thumbs.db": ""}),
        "deep/hw/main.py": RIGHT,
        "deep/desktop.ini": "",
        "again_2_300_main-1.py": RIGHT,
    }
    cli.write({"puzzles/a.txt": crossword_text()} | {f"class/{name}": code for name, code in programs.items()})
    cli("grade", "puzzles", "class", "--command", PYTHON)
    assert cli.verdicts() == dict.fromkeys(["One", "beside", "litter", "deep", "again"], "correct")


def test_a_program_gets_clean_text_and_cannot_pass_by_echoing_it(cli):
    puzzle = "1 3\n___\nimpossible\n"
    program = f"import sys\nassert sys.stdin.buffer.read() == {puzzle.encode()}\nprint({puzzle!r})"
    cli.write({"puzzles/a.txt": puzzle.replace("\n", "\r\n").encode("utf-16"), "work/main.py": program})
    cli("grade", "puzzles", "work", "--single", "--command", PYTHON)
    assert first_codes(cli) == {"work": ("wrong", "no-answer")}
