"""A small process that starts programs for one worker on Linux, and leaves none of them behind.

It is run as a script, with nothing of the product imported, so that it forks quickly. It adopts every orphan, and
lives in a session of its own: however the worker dies, the keeper sees the socket close, and clears up.

The worker sends a request with open files, and hears first a process id or an error, and then how the program
ended. An empty request asks for that end now.
"""

import ctypes
import marshal
import os
import resource
import select
import signal
import socket
import struct
import sys
from contextlib import suppress

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 1, 22, 36, 38
_LANDLOCK_ADD_RULE, _LANDLOCK_RESTRICT_SELF = 445, 446
_READ_FILES_AND_FOLDERS = 0b1100
_CAPABILITIES_VERSION_3 = 0x20080522
_SECCOMP_MODE_FILTER = 2
_O_PATH = 0o10000000  # conda's Python does not name it

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _syscall, _capset = _libc.prctl, _libc.syscall, _libc.capset
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class _Filter(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("code", ctypes.c_char_p))


def serve(worker: socket.socket) -> None:
    _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    woken, wake = os.pipe2(os.O_CLOEXEC | os.O_NONBLOCK)
    # Python ignores the last two. A program would inherit that, but it does not inherit a handler.
    for number in (signal.SIGCHLD, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, lambda number, frame: None)
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    while True:
        message, files, _, _ = socket.recv_fds(worker, 1 << 18, 4)
        if not message:
            return
        if request := marshal.loads(message):
            pid, error = _start(request, files)
            try:
                worker.send(marshal.dumps((pid, error)))
                _wait(pid, worker, woken)
            finally:
                ending = _end(pid)
            worker.send(marshal.dumps(ending))


def _start(request: tuple[object, ...], files: list[int]) -> tuple[int, int]:
    """The process id, and the number of the error that kept it from becoming the program, or 0."""
    heard, tell = os.pipe()
    if not (pid := os.fork()):
        try:
            _become(files, *request)  # type: ignore[arg-type]
        except BaseException as error:
            os.write(tell, bytes([getattr(error, "errno", None) or 22]))
        os._exit(127)
    for file in (tell, *files):
        os.close(file)
    failure = os.read(heard, 1)
    os.close(heard)
    return pid, failure[0] if failure else 0


def _become(
    files: list[int],
    command: list[str],
    folder: str,
    environment: dict[str, str],
    limits: dict[int, int],
    calls: list[bytes],
) -> None:
    os.setsid()
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    os.chdir(folder)
    for stream in range(3):
        os.dup2(files[stream], stream)
    if calls:
        _confine(files[3], struct.pack("I", os.getpid()).join(calls))
    for file in files:
        os.close(file)
    for which, limit in limits.items():
        resource.setrlimit(which, (limit, limit))
    os.execve(command[0], command, environment)


def _confine(ruleset: int, calls: bytes) -> None:
    """Give up privileges, files and system calls, for good. Any step that fails keeps the program from starting."""
    own = os.open("/proc/self", _O_PATH)  # runtimes look up their own memory map; other processes stay unseen
    _check(_syscall(_LANDLOCK_ADD_RULE, ruleset, 1, struct.pack("=Qi", _READ_FILES_AND_FOLDERS, own), 0))
    _check(_prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
    _check(_capset(struct.pack("Ii", _CAPABILITIES_VERSION_3, 0), bytes(24)))
    _check(_syscall(_LANDLOCK_RESTRICT_SELF, ruleset, 0))
    program = _Filter(len(calls) // 8, calls)
    _check(_prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program), 0, 0))


def _check(result: int) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), "")


def _wait(pid: int, worker: socket.socket, woken: int) -> None:
    """Until the program has ended, or the worker speaks or dies. The program stays unreaped, and so keeps its id."""
    while not os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        if worker.fileno() in select.select([worker.fileno(), woken], [], [])[0]:
            return
        os.read(woken, 4096)


def _end(pid: int) -> tuple[int, float, int]:
    """End the program and all its offspring. Its exit code, the CPU time of all, and the peak memory of any."""
    with suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    _, status, usage = os.wait4(pid, 0)
    usages = [usage]
    with suppress(ChildProcessError):
        while True:
            orphan, _, usage = os.wait4(-1, os.WNOHANG)
            if orphan:
                usages.append(usage)
            else:
                _kill_children()
    seconds = sum(each.ru_utime + each.ru_stime for each in usages)
    return os.waitstatus_to_exitcode(status), seconds, max(each.ru_maxrss for each in usages) << 10


def _kill_children() -> None:
    """Those that left the program's group. Each one's own children then become ours."""
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:
            if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                os.kill(int(name), signal.SIGKILL)


if __name__ == "__main__":
    try:
        with suppress(ConnectionError):
            serve(socket.socket(fileno=0))
    finally:
        os.execvpe("rm", ["rm", "-rf", sys.argv[1]], {"PATH": os.defpath})  # unlike Python, it follows any depth
