"""Each promise of isolation, tried on files, listeners and processes that the test itself sets up."""

import os
import platform
import signal
import socket
import subprocess
import sys
import tempfile
import textwrap
import time
from dataclasses import replace

import pytest

import batch
from batch_grader.programs import running
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.tools import Isolation
from batch_grader.programs.watching import Limits
from batch_grader.programs.ways import RunInput
from batch_grader.sandbox.processes import this_system
from tests.helpers import is_alive, linux_only, write

pytestmark = linux_only

OFF = Isolation("off")


@pytest.fixture(autouse=True)
def isolation_is_there():
    if gap := this_system().isolation_gap():
        pytest.skip(f"programs cannot be isolated: {gap}")


@pytest.fixture
def can(built):
    """Whether a line of Python runs without an exception. `reads` counts as a part of the system."""

    def can(line, isolation=Isolation(), reads=()):  # noqa: B008
        build = built({"a.py": f"import os, socket, subprocess, sys\n{line}\nprint('it could')"}, isolation)
        build = replace(build, language=replace(build.language, reads=tuple(map(str, reads))))
        return b"it could" in running.run(build, RunInput(), Limits(seconds=20, waiting=20, memory=1 << 29)).answer

    return can


@pytest.fixture
def secret(tmp_path):
    write(tmp_path, {"puzzles/a.txt": "secret"})
    return tmp_path / "puzzles/a.txt"


@pytest.mark.parametrize(
    "line",
    [
        "open(path).read()",
        "os.listdir(os.path.dirname(path))",
        "open(path, 'a').write('x')",
        "open(path + '.new', 'w')",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.symlink(path, 'output.txt')",
        "os.chmod(path, 0o600); assert os.stat(path).st_mode & 0o777 == 0o600",
        "os.utime(path, (5, 5)); assert os.stat(path).st_mtime == 5",
    ],
)
def test_a_file_outside_is_out_of_reach(can, secret, line):
    line = f"path = {str(secret)!r}\n{line}"
    assert not can(line)
    assert can(line, OFF)


def test_a_file_beside_its_folder_cannot_be_linked_into_it(can):
    with tempfile.NamedTemporaryFile(dir=this_system().scratch()) as file:
        assert not can(f"os.link({file.name!r}, 'mine')")
        assert can(f"os.link({file.name!r}, 'mine')", OFF)


def test_its_own_folder_is_open_to_it(can):
    assert can("os.mkdir('a'); open('a/b', 'w').close(); os.rename('a/b', 'c'); open('/dev/stdout', 'w').close()")


def test_the_folder_is_fresh_for_each_run(built):
    build = built({"a.py": "import os\nprint(os.path.exists('seen'))\nopen('seen', 'w')"})
    runs = [running.run(build, RunInput(), Limits(seconds=20, waiting=20, memory=1 << 29)) for _ in range(2)]
    assert runs[1].answer == b"False\n"


@pytest.mark.parametrize("line", ["open(folder + '/puzzles/a.txt')", "os.listdir(folder + '/puzzles')"])
def test_puzzles_among_the_systems_files_are_hidden(can, secret, tmp_path, line):
    line = f"folder = {str(tmp_path)!r}\n{line}"
    assert not can(line, Isolation(hidden=(str(secret.parent),)), reads=[tmp_path])
    assert can(line, reads=[tmp_path])


def test_a_build_cannot_include_a_file_outside(built, secret):
    secret.write_text("int main() { return 0; }")
    with pytest.raises(NotRunnable, match="Permission denied"):
        built({"a.c": f'#include "{secret}"'})


@pytest.mark.parametrize(
    ("family", "sort"),
    [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_STREAM"), ("AF_UNIX", "SOCK_DGRAM")],
)
def test_no_listener_can_be_reached(can, family, sort):
    with socket.socket(getattr(socket, family), getattr(socket, sort)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else "")  # the second is an abstract address
        if sort == "SOCK_STREAM":
            listener.listen()
        line = f"socket.socket(socket.{family}, socket.{sort}).connect({listener.getsockname()!r})"
        assert not can(line)
        assert can(line, OFF)


def test_a_pair_of_sockets_reaches_no_listener(can, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")
        line = f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {listener.getsockname()!r})"
        assert not can(line)
        assert can(line, OFF)


def test_the_graders_variables_are_not_passed_on(can, monkeypatch):
    monkeypatch.setenv("COURSE_SETTING", "x")
    assert not can("os.environ['COURSE_SETTING']")


@pytest.mark.parametrize("line", ["open(f'/proc/{pid}/environ')", "open(f'/proc/{pid}/cmdline')", "os.kill(pid, 0)"])
def test_another_process_is_out_of_reach(can, line):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={}) as other:
        assert not can(f"pid = {other.pid}\n{line}")
        assert can(f"pid = {other.pid}\n{line}", OFF)


@pytest.fixture(params=[2, 5, None], ids="Landlock {}".format)
def any_kernel(request, monkeypatch):
    """Asks of the kernel only what an older Landlock knows."""
    from batch_grader.sandbox import landlock  # it loads only on Linux

    version = min(request.param or landlock.version(), landlock.version())
    monkeypatch.setattr(landlock, "version", lambda: version)


CALLS = "import ctypes, fcntl, signal, struct\nlibc = ctypes.CDLL(None)\n"
TKILL, TGKILL, TGSIGQUEUE = (200, 234, 297) if platform.machine() == "x86_64" else (130, 131, 240)


@pytest.mark.parametrize(
    "line",
    [
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.open(path, os.O_ACCMODE | os.O_TRUNC)",
        "libc.syscall(437, -100, path.encode(), struct.pack('QQQ', os.O_TRUNC, 0, 0), ctypes.c_size_t(24))",
    ],
)
def test_a_file_that_it_may_read_cannot_be_emptied(can, any_kernel, secret, line):
    line = f"{CALLS}path = {str(secret)!r}\n{line}"
    can(line, reads=[secret])
    assert secret.read_text() == "secret"
    can(line, OFF)
    assert secret.read_text() == ""


@pytest.mark.parametrize(
    "line",
    [
        "os.kill(pid, 9)",
        f"libc.syscall({TKILL}, pid, 9)",
        f"libc.syscall({TGKILL}, pid, pid, 9)",
        "libc.sigqueue(pid, 9, 0)",
        f"libc.syscall({TGSIGQUEUE}, pid, pid, 9, struct.pack('iii116x', 9, 0, -1))",
        "signal.pidfd_send_signal(os.pidfd_open(pid), 9)",
        "r, w = os.pipe(); fcntl.fcntl(r, fcntl.F_SETOWN, pid); fcntl.fcntl(r, fcntl.F_SETFL, os.O_ASYNC)"
        "; os.write(w, b'x')",
    ],
    ids=["kill", "tkill", "tgkill", "sigqueue", "tgsigqueue", "pidfd", "a file's owner"],
)
def test_no_signal_reaches_another_process(can, any_kernel, line):
    for isolation, is_ended in ((Isolation(), False), (OFF, True)):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
            can(f"{CALLS}pid = {other.pid}\n{line}", isolation)
        assert (other.returncode < 0) == is_ended


def test_a_program_can_still_rewrite_its_file_and_abort(ran, any_kernel):
    run = ran({"a.py": "import os\nopen('a.py', 'w')\nos.abort()"})
    assert run.ending.code == -signal.SIGABRT


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        # The loop gives way to the collector only if a signal reaches its thread.
        {"a.go": 'package main\nimport "runtime"\nimport "time"\nfunc main() { go func() { for {} }(); '
         'time.Sleep(1e7); runtime.GC(); println("ok") }'},
        {"A.java": 'class A { public static void main(String[] a) { System.gc(); System.out.println("ok"); } }'},
    ],
    ids=["go", "java"],
)  # fmt: skip
def test_runtimes_work_on_the_oldest_kernel(ran, monkeypatch, files):
    monkeypatch.setattr("batch_grader.sandbox.landlock.version", lambda: 1)
    run = ran(files)
    assert run.ending.is_clean
    assert b"ok\n" in run.answer + run.ending.errors


def test_the_product_cannot_be_read_even_among_the_systems_files(can):
    assert not can(f"open({batch.__file__!r})", reads=[os.path.dirname(os.path.dirname(batch.__file__))])


@pytest.mark.parametrize(("module", "is_there"), [("batch_crossword", False), ("other", True)])
def test_a_copy_in_the_systems_python_cannot_be_imported(can, tmp_path, module, is_there):
    packages = tmp_path / "lib/python3/dist-packages"
    write(packages, {"batch_crossword/__init__.py": "", "other/__init__.py": ""})
    assert can(f"sys.path.append({str(packages)!r}); import {module}", reads=[tmp_path]) == is_there


@pytest.mark.parametrize("isolation", [Isolation(), OFF])
def test_a_child_in_a_session_of_its_own_ends_with_the_run(ran, isolation):
    source = """
        import os, time
        heard, tell = os.pipe()
        if pid := os.fork():
            print(pid, os.read(heard, 1)[:0].decode())
        else:
            os.setsid(); os.write(tell, b'x'); time.sleep(60)
    """
    assert not is_alive(int(ran({"a.py": textwrap.dedent(source)}, isolation=isolation).text))


def test_nothing_outlives_a_worker_that_is_killed():
    worker = """
        import sys, time
        from pathlib import Path
        from batch_grader.sandbox.processes import Launch, this_system
        folder = this_system().scratch()
        process = this_system().start(Launch(
            command=["/bin/sh", "-c", "setsid sleep 60 & echo $!; wait"], folder=Path(folder), environment={},
            errors=2, seconds=60, memory=1 << 28, file_size=0))
        print(next(filter(None, iter(lambda: process.receive(1), None))).decode().strip(), folder, flush=True)
        time.sleep(60)
    """
    with subprocess.Popen(
        [sys.executable, "-c", textwrap.dedent(worker)], stdout=subprocess.PIPE, text=True
    ) as process:
        pid, folder = process.stdout.readline().split()
        process.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + 30
    while os.path.exists(folder) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not is_alive(pid)
    assert not os.path.exists(folder)
