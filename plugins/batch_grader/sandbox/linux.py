"""Programs on Linux: started by the keeper, isolated by Landlock and seccomp, and measured through /proc."""

import fcntl
import marshal
import math
import os
import resource
import select
import signal
import socket
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

from batch import Message
from batch_grader.sandbox import landlock, seccomp
from batch_grader.sandbox.interface import Access, Exit, Launch, Usage
from batch_grader.sandbox.portable import output_channel

_PAGE = resource.getpagesize()
_TICKS = os.sysconf("SC_CLK_TCK")
_SET_PIPE_SIZE = 1031  # conda's Python does not name it
_STACK_BYTES = 64 << 20
_MEMORY_FOLDER, _ROOM_BYTES = "/dev/shm", 3 << 30
_SPARE_THREADS = 2000
_LINES_TYPED = 2000  # the rest of a long word list is handed over at once
_HOLD_SECONDS, _MOST_HOLDS = 0.0005, 500  # for one line; a program that polls its input is never at rest

# Exits with 0 only if the kernel refuses all three.
_PROBE = """
import _socket, sys
for attempt in (lambda: open(sys.argv[1]), lambda: open(sys.argv[1], "a"), _socket.socket):
    try: attempt()
    except PermissionError: continue
    sys.exit(1)
"""


class Linux:
    def __init__(self) -> None:
        self._keeper: subprocess.Popen[bytes] | None = None

    def scratch(self) -> str:
        self._connect()
        return self._scratch

    def isolation_gap(self) -> str | None:
        return self._gap

    def start(self, launch: Launch) -> "_LinuxProcess":
        self._connect()
        return _LinuxProcess(self._socket, launch)

    def _connect(self) -> None:
        if self._keeper and self._keeper.poll() is None:
            return
        self._scratch = os.path.realpath(tempfile.mkdtemp(prefix="batch_programs_", dir=_in_memory()))
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        command = [sys.executable, "-I", "-S", "-X", "utf8", str(Path(__file__).with_name("keeper.py")), self._scratch]
        with theirs:
            self._keeper = subprocess.Popen(
                command, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, start_new_session=True
            )

    @cached_property
    def _gap(self) -> str | None:
        if not landlock.version():
            return Message("the kernel has no Landlock, which came with Linux 5.13, or it is switched off")
        if not seccomp.is_known_machine():
            return Message("system calls can be filtered only on x86-64 and ARM64")
        with suppress(OSError):
            if self._probe() == 0:
                return None
        return Message("the kernel did not enforce the rules in a trial")

    def _probe(self) -> int:
        """A kernel, or a container around it, may accept rules and not enforce them. So try."""
        with tempfile.TemporaryDirectory(dir=self.scratch()) as folder, tempfile.NamedTemporaryFile() as outside:
            python = os.path.realpath(sys.executable)
            launch = Launch(
                command=[python, "-I", "-S", "-c", _PROBE, outside.name],
                folder=Path(folder),
                environment={"LD_LIBRARY_PATH": f"{sys.base_prefix}/lib"},
                errors=None,
                seconds=10,
                memory=1 << 28,
                file_size=0,
                access=Access(folder, (python, sys.base_prefix)),
            )
            process = self.start(launch)
            while process.receive(1) is not None:
                pass
            return process.end().code


class _LinuxProcess:
    def __init__(self, keeper: socket.socket, launch: Launch) -> None:
        self._keeper = keeper
        self._unsent = bytearray()
        self._written = 0
        self._closing = False
        self._exit: Exit | None = None
        self._lines_to_type = _LINES_TYPED if launch.line_by_line else 0
        self._holds = 0
        # We keep the program's ends open too: to see what it has read, and so that ours never break.
        self._their_input, input = os.pipe()
        self._input: int | None = input
        self._output, self._their_output = output_channel(terminal=launch.terminal)
        os.set_blocking(input, False)
        os.set_blocking(self._output, False)
        if launch.line_by_line:  # a pipe of one page takes more only once it is empty
            fcntl.fcntl(input, _SET_PIPE_SIZE, _PAGE)
        self._pid = 0
        try:
            self._start(launch)
        except OSError:
            self._close()
            raise

    def send(self, data: bytes) -> None:
        self._unsent += data

    def close_input(self) -> None:
        self._closing = True

    def receive(self, seconds: float) -> bytes | None:
        if self._exit:
            return self._read() or None
        poll = select.poll()
        poll.register(self._keeper, select.POLLIN)
        poll.register(self._output, select.POLLIN)
        if self._input is not None and self._unsent:
            poll.register(self._input, select.POLLOUT)
        elif self._input is not None and self._closing:
            os.close(self._input)
            self._input = None
        ready = dict(poll.poll(seconds * 1000))
        if self._input is not None and self._input in ready and not self._holds_back():
            self._write(self._input)
        if self._keeper.fileno() in ready:
            self._exit = Exit(*self._hear())
        return self._read()

    def usage(self) -> Usage:
        members = list(_session(self._pid))
        stats = [stat for pid in members if (stat := _stat(f"/proc/{pid}"))]
        seconds = sum(int(ticks) for stat in stats for ticks in stat[11:15]) / _TICKS
        memory = sum(int(stat[21]) for stat in stats) * _PAGE
        return Usage(seconds, memory, len(stats), any(map(_is_busy, members)))

    def end(self) -> Exit:
        try:
            if not self._exit:
                self._keeper.send(marshal.dumps(()))
                self._exit = Exit(*self._hear())
            unread = int.from_bytes(fcntl.ioctl(self._their_input, termios.FIONREAD, bytes(4)), sys.byteorder)
            return self._exit._replace(read=self._written - unread)
        finally:
            self._close()

    def _start(self, launch: Launch) -> None:
        errors = self._their_output if launch.errors is None else launch.errors
        files, calls = [self._their_input, self._their_output, errors], []
        with ExitStack() as stack:
            if launch.access:
                files.append(landlock.ruleset(launch.access, files[1:]))
                stack.callback(os.close, files[-1])
                calls = seccomp.call_filter(
                    guard_signals=landlock.version() < landlock.SIGNALS_VERSION,
                    guard_truncation=landlock.version() < landlock.TRUNCATION_VERSION,
                )
            request = (list(launch.command), str(launch.folder), dict(launch.environment), _backstops(launch), calls)
            socket.send_fds(self._keeper, [marshal.dumps(request)], files)
        self._pid, error = self._hear()[:2]
        if error:
            self._hear()
            raise OSError(error, os.strerror(error))

    def _hear(self) -> tuple[int, int, int]:
        if message := self._keeper.recv(256):
            heard: tuple[int, int, int] = marshal.loads(message)
            return heard
        if self._pid:
            with suppress(ProcessLookupError):
                os.killpg(self._pid, signal.SIGKILL)
        raise OSError("the process that starts programs has died")

    def _holds_back(self) -> bool:
        """Java takes all that comes just after a line, and the program's next `Scanner` never sees it.

        So a runtime with several threads gets its next line only once it is at rest.
        """
        if not (self._lines_to_type and self._written) or self._holds >= _MOST_HOLDS:
            return False
        is_early = len(_threads(self._pid)) > 1 and _is_busy(self._pid)
        self._holds = self._holds + 1 if is_early else 0
        if is_early:
            time.sleep(_HOLD_SECONDS)
        return is_early

    def _write(self, input: int) -> None:
        size = self._lines_to_type and self._unsent.find(b"\n") + 1
        self._lines_to_type -= bool(size)
        with suppress(BlockingIOError):
            written = os.write(input, self._unsent[: size or 1 << 16])
            self._written += written
            del self._unsent[:written]

    def _read(self) -> bytes:
        try:
            return os.read(self._output, 1 << 16)
        except OSError:  # nothing yet; a terminal first hands over all that is under way
            return b""

    def _close(self) -> None:
        for file in (self._their_input, self._input, self._output, self._their_output):
            if file is not None:
                os.close(file)


def _in_memory() -> str | None:
    """A place for scratch folders that is no disk, where removing each takes milliseconds. TMPDIR overrules it."""
    if "TMPDIR" in os.environ or not os.access(_MEMORY_FOLDER, os.W_OK):
        return None
    space = os.statvfs(_MEMORY_FOLDER)
    is_fit = space.f_bavail * space.f_frsize >= _ROOM_BYTES and not space.f_flag & os.ST_NOEXEC
    return _MEMORY_FOLDER if is_fit else None


def _backstops(launch: Launch) -> dict[int, int]:
    """Limits that hold between two looks at the program. They are loose: memory that is never touched is free."""
    with open("/proc/loadavg", "rb", buffering=0) as load:
        threads = int(load.read(256).split()[3].partition(b"/")[2] or 0)
    wanted = {
        resource.RLIMIT_CPU: math.ceil(launch.seconds) + 2,
        resource.RLIMIT_DATA: launch.memory + (2 << 30),
        resource.RLIMIT_STACK: _STACK_BYTES,
        resource.RLIMIT_FSIZE: launch.file_size,
        resource.RLIMIT_NPROC: threads + _SPARE_THREADS,  # it counts all that the user has
        resource.RLIMIT_CORE: 0,
    }
    ceilings = {which: resource.getrlimit(which)[1] for which in wanted}
    return {which: limit if ceilings[which] < 0 else min(limit, ceilings[which]) for which, limit in wanted.items()}


def _session(leader: int) -> Iterator[int]:
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with suppress(OSError):
            if os.getsid(pid) == leader:
                yield pid


def _threads(pid: int) -> list[str]:
    try:
        return os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []


def _is_busy(pid: int) -> bool:
    """Whether any thread wants a core or the disk."""
    return any(_stat(f"/proc/{pid}/task/{thread}")[:1] in ([b"R"], [b"D"]) for thread in _threads(pid))


def _stat(folder: str) -> list[bytes]:
    """The fields of proc_pid_stat(5) from the third on, or none for a process that is gone."""
    try:
        with open(f"{folder}/stat", "rb", buffering=0) as file:
            return file.read(1024).rpartition(b")")[2].split()
    except OSError:
        return []
