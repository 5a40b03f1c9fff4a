"""The start of a command, its help, and what it says when the machine fails it."""

import errno
import os
import subprocess
import sys

import pytest

from tests.helpers import BATCH, crossword_text

FULL = f"""
from batch import hookimpl

@hookimpl(tryfirst=True)
def batch_process(job):
    raise OSError({errno.ENOSPC}, "No space left on device")
"""
INTERRUPTED_IMPORT = """
import sys

class Interrupt:
    def find_spec(name, *rest):
        if name == "pluggy":
            raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupt)
from batch.__main__ import main
sys.exit(main())
"""


@pytest.mark.parametrize(
    ("command", "listed", "unlisted"),
    [
        ("grade", ["--dictionary", "--fold"], ["--best", "--seed", "--count", "--must-win"]),
        ("run", ["--best", "--seed", "ranking"], ["moodle"]),
        ("make", ["print"], ["ranking"]),
    ],
)
def test_help_lists_what_bears_on_the_command(cli, command, listed, unlisted):
    shown = cli(command, "--help").stdout
    assert [word for word in (*listed, *unlisted) if word in shown] == listed


def test_a_flag_that_help_leaves_out_is_still_taken(cli):
    cli.write({"a.txt": crossword_text()})
    assert cli("check", "a.txt", "--best", "--seed", "3").returncode == 0


def test_a_folder_named_judge_does_not_change_the_exit_code(cli):
    assert cli("run", "judge", "--protocol", "testlib").returncode == 2


def test_ctrl_c_at_start_up_prints_no_traceback():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED_IMPORT], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_full_disk_in_a_worker_is_no_fault_of_a_plugin(cli):
    cli.write({"a.txt": crossword_text(), "full.py": FULL})
    shown = cli("run", "a.txt", "--plugin", "full.py").stdout
    assert "error[disk-full]: there is no room on the disk for " in shown
    assert "report it" not in shown


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_named_by_its_path(cli):
    cli.write({"a.txt": crossword_text(), "answer": "no"})
    done = cli("judge", "--protocol", "testlib", "a.txt", "answer", "answer", "/dev/full")
    assert (done.returncode, "no room on the disk for /dev/full" in done.stderr) == (3, True)
    with open("/dev/full", "w") as full:
        done = subprocess.run([*BATCH, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "no room on the disk for <stdout>" in done.stderr) == (2, True)
