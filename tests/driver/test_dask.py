"""A real scheduler and two workers on 127.0.0.1, each in a folder where the puzzles are not."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.helpers import FRAME_FILL, crossword_text, linux_only

needs_dask = pytest.mark.skipif(not find_spec("distributed"), reason="Dask is not installed")
pytestmark = [pytest.mark.slow, linux_only, needs_dask]

PLUGIN = """
import os, pathlib, time
from batch import Format, hookimpl

def read(source):
    if source.text == "spin":
        sum(range(10**13))
    mark = pathlib.Path(os.environ.get("MARK", "/"))
    if not mark.exists():  # the first time round, say which worker to kill and wait for it
        mark.with_suffix(".new").write_text(str(os.getsid(0)))
        mark.with_suffix(".new").rename(mark)
        time.sleep(1)
    return {"kind": "crossword", "grid": "___", "words": ["sun"]}

@hookimpl
def batch_formats():
    return [Format(name="odd", extensions=(".odd",), read=read)]
"""


# Dask, on a machine where the product is not installed.
WITHOUT_PRODUCT = "import sys, dask.__main__; sys.modules.update(batch=None, batch_dask=None); dask.__main__.main()"
PLACE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", "s.json"]


@contextmanager
def cluster(cli, *workers):
    """The address of a scheduler that lacks the product. Each worker is Python's arguments for starting Dask."""
    home = cli.folder / "cluster"
    home.mkdir()
    commands = [["-c", WITHOUT_PRODUCT, "scheduler", "--port", "0"]]
    commands += [[*worker, "worker", "--nthreads", "1", "--no-nanny"] for worker in workers]
    processes = [
        subprocess.Popen(
            [sys.executable, *command, *PLACE],
            cwd=home,
            env=os.environ | {"MARK": str(cli.folder / "mark"), "DASK_TEMPORARY_DIRECTORY": str(home)},
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        for command in commands
    ]
    try:
        cli.wait_for(lambda: (home / "s.json").exists() and (home / "s.json").read_text().endswith("}"))
        yield json.loads((home / "s.json").read_text())["address"]
    finally:
        for process in processes:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture
def scheduler(cli):
    with cluster(cli, ["-m", "dask"], ["-m", "dask"]) as address:
        yield address


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(cli, scheduler):
    named = {"kind": "crossword", "grid": "___", "dictionary": "w.dict"}
    cli.write({f"in/{n}.txt": crossword_text() for n in range(60)} | {"p.py": PLUGIN, "in/w.dict": "sun\nc++\n"})
    cli.write({"in/3.odd": "wait", "in/spin.odd": "spin", "in/bad.txt": "junk"})
    cli.write({"in/named.json": named, "in/gone.json": named | {"dictionary": "gone.dict"}})
    flags = ["run", "in", "--plugin", "p.py", "--timeout", 2]
    with cli.start(*flags, "--executor", "dask", "--scheduler", scheduler, "--out", "far") as run:
        cli.wait_for((cli.folder / "mark").exists)
        os.killpg(int(cli.read("mark")), signal.SIGKILL)
        assert run.wait(120) == 1, run.stdout.read()
    cli(*flags, "--out", "near")
    far, near = ([result | {"seconds": 0} for result in cli.results(out).values()] for out in ("far", "near"))
    assert far == near
    assert (cli.statuses("far")["spin.odd"], cli.statuses("far")["named.json"]) == ("timeout", "solved")


def test_a_class_is_graded_on_a_cluster_that_the_run_starts(cli):
    cli.write({"puzzles/a.txt": crossword_text(), "class/s1/a.txt": FRAME_FILL, "class/s2/a.txt": "impossible"})
    assert cli("grade", "puzzles", "class", "--executor", "dask", "--jobs", 1).returncode == 0
    assert cli.verdicts() == {"s1": "correct", "s2": "wrong"}


def test_a_worker_that_lacks_the_product_is_told_what_to_install(cli):
    cli.write({"a.txt": crossword_text()})
    with cluster(cli, ["-c", WITHOUT_PRODUCT]) as address:
        done = cli("run", "a.txt", "--executor", "dask", "--scheduler", address)
    assert done.returncode == 2
    assert "install this version of puzzle-batch on each" in done.stderr


def test_the_cluster_that_a_run_starts_has_no_dashboard():
    from batch_dask.cluster import _local_cluster

    with _local_cluster(jobs=0) as local:
        assert local.scheduler.http_server.port != 8787
        with pytest.raises(HTTPError, match="404"):
            build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{local.scheduler.http_server.port}/json/counts.json")


def test_a_scheduler_that_does_not_answer_is_a_clear_error(cli):
    cli.write({"a.txt": crossword_text()})
    with socket.socket() as ours:  # bound and never listening, so the port is nobody else's
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        env = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
        done = cli("run", "a.txt", "--executor", "dask", "--scheduler", address, env=env)
    assert (done.returncode, "the executor dask failed" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
