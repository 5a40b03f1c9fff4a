import gc
import json
import os
import signal
import subprocess
import time
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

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

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """Many tests wait for a program or a browser, so there are more workers than cores."""
    return 2 * (os.cpu_count() or 1)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tests too; with `-m slow`, only those")


def pytest_collection_modifyitems(config, items):
    if not config.option.slow:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_terminal_summary(terminalreporter, config):
    """One line for each reason to skip, where pytest would print one for each place."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.most_common():
        terminalreporter.line(f"SKIPPED [{count}] {reason.removeprefix('Skipped: ')}")
    if not config.option.slow:
        terminalreporter.line(
            "Tests that need a browser, a further toolchain, an install or a cluster run with --slow."
        )


@pytest.fixture(scope="session", autouse=True)
def ready_to_fork():
    """The Python API forks its workers from this process."""
    warm.compile_claims()
    gc.freeze()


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
        if warm.can_run(self.folder, whole_env, stdin):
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
