"""The start of a command, its help, and what it says when the machine fails it."""

import errno
import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from batch._cli.main import main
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
        ("grade", ["--dictionary", "--fold", "--title", "--tolerance"], ["--best", "--seed", "--count", "--must-win"]),
        ("run", ["--best", "--seed", "ranking", "--plain-tests"], ["moodle", "--title", "--tolerance"]),
        ("convert", ["--best"], ["--tolerance", "--plain-tests", "--scheduler"]),
        ("make", ["print", "--best", "--mines"], ["ranking"]),
        ("make crossword", ["--best", "make crossword --roster"], ["--mines", "KIND"]),
    ],
)
def test_help_lists_what_bears_on_the_command(cli, command, listed, unlisted):
    shown = cli(*command.split(), "--help").stdout
    assert [word for word in (*listed, *unlisted) if word in shown] == listed


@pytest.mark.parametrize(
    "command", ["check a.txt --best --seed 3", "run a.txt --title T", "convert a.txt a.yaml --tolerance 0.1"]
)
def test_a_flag_that_help_leaves_out_is_still_taken(cli, command):
    cli.write({"a.txt": crossword_text()})
    assert cli(*command.split()).returncode == 0


@pytest.mark.parametrize("command", ["run", "check", "grade", "try", "publish", "judge", "convert"])
def test_an_option_that_names_no_commands_is_in_the_help_of_all(cli, command):
    code = "from batch import *\n@hookimpl\ndef batch_options(): return [Option(name='odd', type=int, help='5%')]"
    cli.write({"o.py": code})
    assert "--odd VALUE 5%" in " ".join(cli(command, "--help", "--plugin", "o.py").stdout.split())


@pytest.mark.parametrize("program", ["batch", "puzzle-batch"])
@pytest.mark.parametrize("command", [[], ["run"], ["make"], ["new"], ["refill"], ["play"]])
def test_help_calls_the_program_by_the_name_that_was_typed(monkeypatch, capsys, program, command):
    monkeypatch.setattr(sys, "argv", [os.path.join("bin", program)])
    with suppress(SystemExit):
        main([*command, "--help", "--lang", "en"])
    assert set(re.findall(r"[\w-]*batch(?= \S)", capsys.readouterr().out)) == {program}


@pytest.mark.parametrize("usage", ["try WORK [PUZZLE]", "refill IN OUT --without WORD,WORD", "play [LEVEL|ASSIGNMENT]"])
def test_the_usage_says_what_is_required(cli, usage):
    assert cli(usage.split()[0], "--help").stdout.splitlines()[0].endswith(f" -m batch {usage} [FLAGS]")


def test_plugins_begins_with_the_compilers_and_lists_hooks_on_request(cli):
    shown = cli("plugins").stdout
    assert (shown.splitlines()[0], "hook" in shown) == ("languages of students' programs", False)
    assert "  hook batch_process\n" in cli("plugins", "--hooks").stdout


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
