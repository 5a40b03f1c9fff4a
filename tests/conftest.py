import gc
import json
import math
import os
import signal
import subprocess
import time
from collections import Counter
from functools import partial

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from batch._pipeline.attempt import Attempt
from batch._pipeline.inputs import Input
from batch._pipeline.options import all_options, defaults
from batch._plugins.loading import select
from batch.testing import run_file
from batch_grader.answers.judgement import judge as judge_step
from batch_grader.answers.submitted import SubmittedFile
from tests import warm
from tests.helpers import BATCH, ROOT, WINDOWS, as_bytes, write

# As in the product: searching for garbage less often saves a good part of the time.
gc.set_threshold(50_000)


# Their tests start programs or a browser, and so take longest. The short ones then fill the end of a run.
FIRST_FOLDERS = ("programs", "page", "project", "grading", "reporters", "publishing", "driver")


def pytest_xdist_auto_num_workers():
    """Many tests wait for a program or a browser, so there are more workers than cores."""
    return 2 * (os.cpu_count() or 1)


def rounds_to_make(config, count):
    return count if config.option.slow else math.ceil(count / 5)


def is_sweep(item):
    return "rounds" in item.fixturenames or is_hypothesis_test(item.obj)


def pytest_configure(config):
    seeded = {"derandomize": True, "database": None, "deadline": None, "suppress_health_check": list(HealthCheck)}
    settings.register_profile("seeded", max_examples=rounds_to_make(config, 100), **seeded)
    settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tests too, and sweeps in full; see --markers")


@pytest.hookimpl(tryfirst=True)  # before `-m` looks at the marks
def pytest_collection_modifyitems(config, items):
    items.sort(key=lambda item: [*FIRST_FOLDERS, item.path.parent.name].index(item.path.parent.name))
    if config.option.slow:
        for item in filter(is_sweep, items):
            item.add_marker("slow")
    else:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_terminal_summary(terminalreporter, config):
    """One line for each reason to skip, where pytest would print one for each place."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.most_common():
        terminalreporter.line(f"SKIPPED [{count}] {reason.removeprefix('Skipped: ')}")
    if not config.option.slow:
        terminalreporter.line(
            "Long sweeps run in full only with --slow, as do tests that need a browser, a further toolchain, "
            "an install or a cluster."
        )


@pytest.fixture(scope="session", autouse=True)
def ready_to_fork():
    """The Python API forks its workers from this process."""
    warm.compile_claims()
    gc.freeze()


@pytest.fixture
def rounds(pytestconfig):
    """How many of a sweep's rounds to make: a fifth, or with --slow all. `-m slow` then selects the test too."""
    return partial(rounds_to_make, pytestconfig)


@pytest.fixture
def run(tmp_path):
    """One file through the real pipeline, in this process."""

    def run(name, content, **options):
        write(tmp_path, {name: content})
        return run_file(tmp_path / name, **options)

    return run


@pytest.fixture
def judge(tmp_path):
    """One answer judged as the grader's workers would, in this process."""
    setup = select()

    def judge(puzzle, answer, name="a.txt", impossible=(), **options):
        write(tmp_path, {"puzzle.json": puzzle})
        input = Input.of(tmp_path / "puzzle.json", defaults(all_options(setup.registry)) | options)
        return judge_step(SubmittedFile(name, as_bytes(answer)), impossible, Attempt(setup, input))

    return judge


@pytest.fixture
def corpus():
    folder = ROOT.parent / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the shared corpus is not beside this checkout")
    return folder


class Shell:
    """The command line, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, stdin="", env=None):
        """A whole run. It spares the imports, unless it needs a start of its own."""
        whole_env = os.environ | (env or {})
        if warm.can_run(whole_env, stdin):
            return warm.run(list(map(str, arguments)), self.folder, whole_env, stdin)
        return self.cold(*arguments, stdin=stdin, env=env)

    def cold(self, *arguments, stdin="", env=None):
        """A whole run in a new Python, with pipes for its streams."""
        return subprocess.run(
            [*BATCH, *map(str, arguments)],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            env=os.environ | (env or {}),
            timeout=warm.SECONDS,
            **warm.TEXT,
        )

    def start(self, *arguments, env=None):
        """A run that is not waited for, in a process group of its own."""
        return subprocess.Popen(
            [*BATCH, *map(str, arguments)],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | (env or {}),
            start_new_session=True,
            # A job that a shell started in the background would pass on its deafness to Ctrl-C.
            preexec_fn=None if WINDOWS else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.02)

    def write(self, files):
        write(self.folder, files)

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def results(self, out="batch-out"):
        return {result["path"]: result for result in json.loads(self.read(f"{out}/results.json"))["results"]}

    def statuses(self, out="batch-out"):
        return {path: result["status"] for path, result in self.results(out).items()}

    def students(self, out="batch-out"):
        return {student["name"]: student for student in json.loads(self.read(f"{out}/grades.json"))["students"]}

    def verdicts(self, out="batch-out"):
        return {
            name: " ".join(answer["verdict"] for answer in student["answers"])
            for name, student in self.students(out).items()
        }


@pytest.fixture
def cli(tmp_path):
    return Shell(tmp_path)
