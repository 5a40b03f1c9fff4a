"""A run's limits, and what is said of each ending. Every program here is bounded, should its limit fail."""

import os
from types import SimpleNamespace

import pytest

from batch_grader.programs import running, watching
from batch_grader.programs.tools import Isolation
from batch_grader.programs.watching import Onlooker
from batch_grader.programs.ways import RunInput
from batch_grader.sandbox.portable import Portable
from batch_grader.sandbox.processes import this_system
from batch_grader.text import readable
from tests.helpers import linux_only


def code(run):
    return run.complaint and run.complaint.diagnostic.code


@pytest.fixture(params=["this system", "portable"])
def any_system(request, monkeypatch):
    if request.param == "portable":
        monkeypatch.setattr(watching, "this_system", Portable)


class Countdown:
    """A game in which the program repeats each number that it is given."""

    def __init__(self):
        self.heard = []

    def reply(self, line):
        self.heard.append(line.strip())
        return f"{int(line) - 1}\n" if int(line) else None

    def answer(self):
        return " ".join(self.heard)


def test_a_loop_meets_the_limit_of_time(ran, any_system):
    assert code(ran({"a.py": "for _ in range(10 ** 10): pass"}, seconds=0.3)) == "program-timeout"


@linux_only
def test_a_program_that_sleeps_uses_no_time(ran):
    assert ran({"a.py": "import time\ntime.sleep(0.7)"}, seconds=0.5).ending.is_clean


@linux_only
def test_a_program_that_only_waits_is_ended(ran):
    assert ran({"a.py": "import time\ntime.sleep(60)"}, waiting=0.2).ending.stop_reason == "waiting"


@linux_only
def test_the_time_of_its_children_counts(ran):
    source = "import os\nif os.fork(): os.wait()\nelse:\n    for _ in range(10 ** 10): pass"
    assert ran({"a.py": source}, seconds=0.3).ending.stop_reason == "time"


@linux_only
def test_memory_that_is_used_meets_its_limit(ran):
    assert code(ran({"a.py": "data = b'x' * (100 << 20)\nprint()"}, memory=64 << 20)) == "memory-limit"


@linux_only
def test_memory_that_is_refused_is_the_same_limit(ran):
    assert code(ran({"a.py": "print(len(bytes(3 << 30)))"}, memory=64 << 20)) == "memory-limit"


@linux_only
def test_a_large_array_that_is_hardly_used_costs_nothing(ran):
    assert ran({"a.c": "char a[500 << 20]; int main() { return a[9]; }"}, memory=64 << 20).ending.is_clean


@pytest.mark.parametrize("target", ["sys.stdout", "sys.stderr", "open('output.txt', 'w')"])
def test_output_meets_its_limit_wherever_it_goes(ran, any_system, target):
    source = f"import sys\nfile = {target}\nfor _ in range(999): print('x' * 9999, file=file)\nsys.exit(1)"
    assert code(ran({"a.py": source}, output=1 << 20)) == "output-limit"


@linux_only
def test_too_many_processes_are_ended(ran):
    source = "#include <unistd.h>\nint main() { for (int i = 0; i < 80 && fork(); i++); sleep(30); }"
    assert ran({"a.c": source}).ending.stop_reason == "processes"


def test_a_signal_is_put_into_words(ran):
    message = ran({"a.c": "int main() { return *(volatile int *)0; }"}).complaint.diagnostic.message
    assert message == "the program crashed: it used memory that is not its own (SIGSEGV)"


@linux_only
def test_a_c_program_that_never_flushes_can_play(ran, any_system):
    source = '#include <stdio.h>\nint main() { int n; while (scanf("%d", &n) == 1) printf("%d\\n", n); }'
    assert ran({"a.c": source}, given=RunInput(stdin=b"2\n", conversation=Countdown(), terminal=True)).text == "2 1 0"


@linux_only
def test_input_by_hand_comes_a_line_at_a_time(ran):
    source = "import os\nprint([os.read(0, 99) for _ in range(4)])"
    assert (
        ran({"a.py": source}, given=RunInput(stdin=b"a\nb\n\n", line_by_line=True)).text
        == "[b'a\\n', b'b\\n', b'\\n', b'']\n"
    )


def test_a_large_input_that_is_not_read_stops_nothing(ran, any_system):
    assert ran({"a.py": "print('x' * 200_000, end='')"}, "word\n" * 100_000).ending.output == b"x" * 200_000


def test_prompts_and_data_may_be_in_different_encodings():
    assert readable("Ответ в рамке: ".encode() + "ЛЁД РЁВ".encode("cp1251")) == "Ответ в рамке: ЛЁД РЁВ"


HAS_SUN = Onlooker(has_answered=lambda answer: b"sun" in answer)


@linux_only
def test_a_program_that_has_answered_and_is_asleep_is_not_waited_for(ran):
    assert ran({"a.py": "import time\nprint('sun')\ntime.sleep(60)"}, onlooker=HAS_SUN).ending.stop_reason == "asleep"


def test_a_program_that_has_answered_and_is_working_is_not_stopped(ran):
    source = "import time\nprint('sun')\nwhile time.process_time() < 1.3: pass\nprint('moon')"
    assert ran({"a.py": source}, onlooker=HAS_SUN).text == "sun\nmoon\n"


@pytest.mark.parametrize("prompt", ["print('1 solve\\n2 quit')", "print(f'Word {n}:')"])
def test_an_endless_menu_is_judged_without_its_repeats(ran, prompt):
    run = ran({"main.py": f"print('SUN')\nfor n in range(10**9): {prompt}"}, output=100_000)
    assert run.text.startswith("SUN\n")
    assert len(run.text) < 10_000


@linux_only
@pytest.mark.parametrize(("terminal", "answer"), [(False, "False\n"), (True, "True\nerror\n")])
def test_standard_error_is_a_part_of_the_answer_only_on_a_terminal(ran, any_system, terminal, answer):
    source = "import sys\nprint(sys.stdout.isatty())\nprint('error', file=sys.stderr)"
    assert ran({"a.py": source}, given=RunInput(terminal=terminal)).text == answer


@linux_only
@pytest.mark.parametrize(("depth", "cuts"), [(1500, [None]), (3000, [None, "output"])])
def test_a_deep_folder_is_removed(ran, depth, cuts):
    source = f"import os\nfor _ in range({depth}): os.mkdir('d'), os.chdir('d')"
    before = os.listdir(this_system().scratch())
    assert ran({"a.py": source}).ending.stop_reason in cuts
    assert os.listdir(this_system().scratch()) == before


def test_a_full_scratch_disk_is_the_machines_fault(built, monkeypatch):
    build = built({"a.py": "pass"})
    monkeypatch.setattr(watching.shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    assert (
        code(running.run(build, RunInput(), watching.Limits(seconds=9, waiting=9, memory=1 << 29))) == "cannot-run-here"
    )


@linux_only
def test_a_write_that_found_no_room_is_the_machines_fault(ran):
    assert (
        code(ran({"a.py": "print(file=open('/dev/full', 'w'), flush=True)"}, isolation=Isolation("off")))
        == "cannot-run-here"
    )


@linux_only
def test_a_program_that_the_system_kills_is_not_given_a_zero(ran):
    assert code(ran({"a.py": "import os\nos.kill(os.getpid(), 9)"})) == "cannot-run-here"
