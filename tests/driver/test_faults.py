"""One file never costs another, and a stopped run loses nothing."""

import json
import os
import signal
import subprocess

import pytest

from tests.helpers import BATCH, crossword_text, is_alive, linux_only

GOOD = crossword_text()
PLUGIN = """
import os, pathlib, subprocess, sys, time
from batch import Format, Outcome, hookimpl

def misbehave(how):
    pathlib.Path(f"{how}.pid").write_text(str(os.getpid()))
    if how == "raise": raise KeyError("oops")
    if how == "exit": sys.exit(0)
    if how == "die": os._exit(7)
    if how == "sleep": time.sleep(600)
    if how == "call": subprocess.run(["sh", "-c", "echo $$ > call.pid; exec sleep 600"])
    if how == "spin": sum(range(10**13))

@hookimpl
def batch_formats():
    return [Format(name="odd", extensions=(".odd",), read=lambda source: misbehave(source.text))]

@hookimpl
def batch_process(job):
    title = job.document.data.get("title")
    if title == "details": return Outcome(status="solved", details={"set": {1}})
    if title == "junk": return 5
    if title == "status": return Outcome(status="Solved")
    if title == "text": return Outcome(status="solved", text=None)
    if title: misbehave(title)
"""
COUNTING = """
from batch import hookimpl

@hookimpl
def batch_process(job):
    with open("processed", "a") as log:
        log.write("x")
"""


# In the driver, the limit of 60 s passes at the moment when the plugin has begun to hang.
EVENT_CLOCK = """
import types
from batch._workers import pool

def monotonic():
    return time.monotonic() + 70 * any(os.path.exists(f"{how}.pid") for how in ("sleep", "spin"))

pool.time = types.SimpleNamespace(monotonic=monotonic, sleep=time.sleep)
"""


@pytest.mark.parametrize(("jobs", "method", "hang"), [(1, "fork", "sleep"), (3, "spawn", "spin")])
def test_a_bad_plugin_costs_one_file_and_is_named(cli, jobs, method, hang):
    bad = {f"{how}.odd": how for how in ("raise", "exit", "die")}
    bad |= {f"{how}.txt": f"{how}\n{GOOD}" for how in ("raise", "die", "details", "junk", "status", "text")}
    cli.write({"culprit.py": PLUGIN + EVENT_CLOCK, "in/batch.yaml": "timeout: 1000", "hang/a.odd": hang})
    cli.write({f"in/{name}": content for name, content in bad.items()} | {f"in/{n}.txt": GOOD for n in range(40)})
    done = cli("run", "in", "hang", "--plugin", "culprit.py", "--jobs", jobs, env={"BATCH_START_METHOD": method})
    failed = {f"in/{name}": "error" for name in bad} | {"hang/a.odd": "timeout"}
    assert done.returncode == 3
    assert "Traceback" not in done.stdout + done.stderr
    assert cli.statuses() == {f"in/{n}.txt": "solved" for n in range(40)} | failed
    assert all("culprit.py" in cli.results()[name]["diagnostics"][0]["message"] for name in failed)


def test_debug_adds_the_traceback(cli):
    cli.write({"culprit.py": PLUGIN, "a.odd": "raise"})
    cli("run", "a.odd", "--plugin", "culprit.py", "--debug")
    assert "in misbehave" in cli.read("batch-out/a.odd.error.txt")


@pytest.fixture
def stuck(cli):
    """A run that has finished five files, and whose worker is now busy in C."""
    cli.write({"culprit.py": PLUGIN, "in/z.odd": "spin"} | {f"in/{n}.txt": GOOD for n in range(5)})
    with cli.start("run", "in", "--plugin", "culprit.py", "--jobs", 1) as run:
        cli.wait_for(lambda: (cli.folder / "spin.pid").exists() and cli.read("spin.pid"))
        cli.wait_for(lambda: len(list(cli.folder.glob("batch-out/*.solution.txt"))) == 5)
        yield run
        run.kill()


@linux_only
@pytest.mark.parametrize("how", ["ctrl-c", "SIGTERM", "SIGKILL"])
def test_a_stopped_run_leaves_no_worker_and_can_be_resumed(cli, stuck, how):
    if how == "ctrl-c":
        os.killpg(stuck.pid, signal.SIGINT)
    else:
        stuck.send_signal(getattr(signal, how))
    assert stuck.wait(30) == (-9 if how == "SIGKILL" else 130)
    cli.wait_for(lambda: not is_alive(cli.read("spin.pid")))
    if how != "SIGKILL":
        assert json.loads(cli.read("batch-out/results.json"))["interrupted"]
    before = (cli.folder / "batch-out/0.txt.solution.txt").stat().st_mtime_ns
    cli.write({"in/z.odd": "nothing"})
    cli("run", "in", "--plugin", "culprit.py", "--resume")
    assert list(cli.statuses().values()) == ["solved"] * 5 + ["malformed"]
    assert (cli.folder / "batch-out/0.txt.solution.txt").stat().st_mtime_ns == before


@linux_only
def test_a_second_run_into_one_folder_is_refused(cli, stuck):
    done = cli("run", "in")
    assert (done.returncode, "another run" in done.stderr, stuck.poll()) == (2, True, None)


@linux_only
def test_a_full_disk_is_a_clear_message_and_loses_nothing(cli):
    import resource

    cli.write({f"in/{n}.txt": GOOD for n in range(60)})
    done = subprocess.run(
        [*BATCH, "run", "in"],
        cwd=cli.folder,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
    )
    assert (done.returncode, "cannot write to batch-out" in done.stderr) == (2, True)
    assert (cli("run", "in", "--resume").returncode, len(cli.results())) == (0, 60)


@pytest.mark.parametrize(
    ("change", "flags", "redone"),
    [
        ({}, [], 0),
        ({}, ["--jobs", 1, "--report", "junit"], 0),
        ({"batch-out/a.txt.solution.txt": "scribbled on"}, [], 0),
        ({"in/a.txt": GOOD + "more\n"}, [], 1),
        ({"in/w.dict": "sea\n"}, [], 1),
        ({"in/batch.yaml": "expect: {a.txt: solved}"}, [], 1),
        ({}, ["--count", 5], 2),
        ({"count.py": COUNTING + "# version 2\n"}, [], 2),
    ],
)
def test_resume_redoes_only_what_changed(cli, change, flags, redone):
    cli.write({"count.py": COUNTING, "in/a.txt": GOOD, "in/w.dict": "sun\n"})
    cli.write({"in/b.json": {"kind": "crossword", "grid": "___", "dictionary": "w.dict"}})
    cli("run", "in", "--plugin", "count.py")
    cli.write(change | {"processed": ""})
    assert cli("run", "in", "--plugin", "count.py", "--resume", *flags).returncode == 0
    assert len(cli.read("processed")) == redone
    assert cli.read("batch-out/a.txt.solution.txt").split() == cli.results()["a.txt"]["details"]["grid"]


@pytest.mark.parametrize("kept", [0, 10, 200, -30])
def test_a_journal_cut_short_costs_only_work(cli, kept):
    cli.write({f"in/{n}.txt": GOOD for n in range(3)})
    cli("run", "in")
    journal = cli.folder / "batch-out/.run.batch-journal"
    journal.write_bytes(journal.read_bytes()[:kept])
    assert cli("run", "in", "--resume").returncode == 0
    assert list(cli.statuses().values()) == ["solved"] * 3


def test_a_folder_from_a_newer_release_is_left_alone(cli):
    cli.write({"a.txt": GOOD, "batch-out/.run.batch-journal": '{"version": 99}\n'})
    done = cli("run", "a.txt")
    assert (done.returncode, "newer" in done.stderr) == (2, True)


@linux_only
def test_a_plugins_subprocess_ends_with_its_worker(cli):
    cli.write({"culprit.py": PLUGIN, "a.odd": "call"})
    assert cli("run", "a.odd", "--plugin", "culprit.py", "--timeout", 0.5).returncode == 1
    cli.wait_for(lambda: not is_alive(cli.read("call.pid").strip()))


def test_a_picture_that_fails_changes_no_verdict(cli):
    cli.write({"p.py": "from batch import hookimpl\n@hookimpl\ndef batch_draw(): 1 / 0", "a.txt": GOOD})
    assert cli("run", "a.txt", "--plugin", "p.py", "--report", "html").returncode == 0
    assert "the plugin p.py raised ZeroDivisionError" in cli.read("batch-out/report.html")


def test_a_report_that_cannot_be_written_costs_no_other(cli):
    cli.write({"a.txt": GOOD})
    done = cli("run", "a.txt", "--report", "github", "--report", "junit", env={"GITHUB_STEP_SUMMARY": "gone/summary"})
    assert (done.returncode, "gone/summary" in done.stderr, "a.txt" in cli.read("batch-out/junit.xml")) == (
        2,
        True,
        True,
    )


def test_running_out_of_memory_is_said_and_blamed_on_no_plugin(cli):
    plugin = "from batch import hookimpl\n@hookimpl\ndef batch_process(job):\n    raise MemoryError\n"
    cli.write({"a.txt": crossword_text(), "greedy.py": plugin})
    cli("run", "a.txt", "--plugin", "greedy.py")
    (diagnostic,) = cli.results()["a.txt"]["diagnostics"]
    assert diagnostic["code"] == "out-of-memory"
    assert "plugin" not in diagnostic["message"]
