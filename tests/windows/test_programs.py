"""Students' programs on Windows. Every program here is bounded, should its limit fail."""

import pytest

from tests.helpers import is_alive, windows_only

pytestmark = windows_only

SLEEPS = "import time\ntime.sleep(120)"


def code(run):
    return run.complaint and run.complaint.diagnostic.code


@pytest.fixture
def accounts(monkeypatch):
    """Stands in for the CPU time that Windows counts and Wine does not."""
    return lambda seconds: monkeypatch.setattr("batch._system.job_object.JobObject.seconds", lambda job: seconds)


def test_a_child_ends_with_its_program(ran):
    source = f"import subprocess, sys\nprint(subprocess.Popen([sys.executable, '-S', '-c', {SLEEPS!r}]).pid)"
    assert not is_alive(ran({"a.py": source}).text)


def test_memory_that_is_used_meets_its_limit(ran):
    assert code(ran({"a.py": f"data = b'x' * (100 << 20)\n{SLEEPS}"}, memory=64 << 20)) == "memory-limit"


def test_a_program_that_sleeps_uses_no_time(ran, accounts):
    accounts(0.01)
    assert ran({"a.py": "import time\ntime.sleep(0.5)"}, seconds=0.1).ending.is_clean


def test_a_program_whose_time_stands_still_is_not_given_a_zero(ran, accounts):
    accounts(0.01)
    assert code(ran({"a.py": SLEEPS}, waiting=0.1)) == "cannot-run-here"


def test_an_error_with_no_message_is_found_among_windows_line_ends(ran):
    assert code(ran({"a.py": "raise MemoryError"})) == "memory-limit"


def test_a_crash_names_its_line_in_a_russian_file(ran):
    message = ran({"дз/решение.py": "x = 0\n1 / x"}).complaint.diagnostic.message
    assert message.endswith("дз/решение.py, line 2: ZeroDivisionError: division by zero")


def test_a_pause_takes_nothing_of_the_puzzle(ran):
    assert ran({"a.py": "import os\nos.system('pause')\nprint(input())"}, "sun\n").text == "sun\n"


def test_a_key_comes_from_standard_input(ran):
    assert ran({"a.py": "import msvcrt\nprint(msvcrt.getwch())"}, "1\n").text == "1\n"
