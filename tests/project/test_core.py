"""The core stays small, and works without the grader."""

import json
import subprocess
import sys

import pytest

from batch import engine
from tests.helpers import ROOT, crossword_text

GRADERS_LIBRARIES = {"jinja2", "markdown_it", "platformdirs", "pybit7z", "pygments"}
# The workers are forked from the process that this watches, and so report their imports too.
WATCHED = """
import os, sys
from batch.__main__ import main

class Watcher:
    def find_spec(name, *rest):
        os.write(2, f"imports {name}\\n".encode())

sys.meta_path.insert(0, Watcher)
sys.exit(main())
"""
COMMANDS = [["run", "a.txt", "--json"], ["check", "a.txt"], ["convert", "a.txt", "a.yaml"]]


def imported(cli, *arguments):
    cli.write({"a.txt": crossword_text()})
    done = subprocess.run([sys.executable, "-c", WATCHED, *arguments], cwd=cli.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return {line.split()[1] for line in done.stderr.splitlines() if line.startswith("imports ")}


def test_the_core_has_at_most_7000_lines():
    assert sum(len(path.read_bytes().splitlines()) for path in ROOT.glob("batch/**/*.py")) <= 7000


def test_the_engine_has_at_most_50_names():
    assert len([name for name in vars(engine) if not name.startswith("_")]) <= 50


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize("flags", [[], ["--disable-plugin", "grader"]], ids=["with the grader", "without"])
def test_the_cores_commands_import_nothing_of_grading(cli, command, flags):
    modules = imported(cli, *command, *flags)
    assert "batch_crossword.parse" in modules
    assert {name.partition(".")[0] for name in modules} & GRADERS_LIBRARIES == set()
    assert [name for name in modules if name.startswith("batch_grader.")] == []


def test_a_run_gives_the_same_without_the_grader(cli):
    def results(*flags):
        found = json.loads(cli("run", ROOT / "samples", "--json", *flags).stdout)["results"]
        return [result | {"seconds": 0} for result in found]

    assert results("--disable-plugin", "grader") == results()


def test_without_the_grader_there_is_no_grade(cli):
    done = cli("grade", "a", "b", "--disable-plugin", "grader")
    assert (done.returncode, 'unknown command "grade"' in done.stderr) == (2, True)
