"""`--command` that fails for a whole class."""

import sys
from pathlib import Path

import pytest

from tests.helpers import crossword_text
from tests.programs.students import PLAIN

PYTHON = f'"{Path(sys.executable).as_posix()}"'


def graded(cli, command, second=PLAIN, first=PLAIN):
    cli.write({"puzzles/a.txt": crossword_text(), "class/s1/main.py": first, "class/s2/main.py": second})
    return cli("grade", "puzzles", "class", "--command", f"{PYTHON} {command}")


def test_a_file_that_nobody_has_is_named(cli):
    done = graded(cli, "mian.py")
    assert 'no student has the file "mian.py"' in done.stderr
    assert done.returncode == 1


def test_the_same_failure_for_everyone_is_laid_to_the_command(cli):
    assert "the command itself is the likely cause" in graded(cli, "--no-such-option main.py").stderr


@pytest.mark.parametrize("first", [PLAIN, "[][0]"])
def test_a_students_own_failure_is_not_laid_to_the_command(cli, first):
    assert "likely cause" not in graded(cli, "main.py", "1 / 0", first).stderr
