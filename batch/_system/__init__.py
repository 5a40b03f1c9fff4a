"""What Linux, macOS and Windows each do in their own way."""

import ctypes
import errno
import glob
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

WINDOWS = sys.platform == "win32"
# With the output folder before it, a path must stay within the 260 of Windows, or the 1,024 of macOS.
MAX_PATH_BYTES = 160 if WINDOWS else 900
MAX_WORKERS = 30 if WINDOWS else sys.maxsize  # Windows waits on at most 63 handles

_PR_SET_PDEATHSIG = 1
_JUNCTION_TAG = 0xA0000003
_NO_ERROR_DIALOGS = 0x8003
_PAUSES_SECONDS = (0.01, 0.05, 0.2, 0.5)


def system_language() -> str:
    """Two letters, or a few more: `ru`. Windows seldom sets LANG."""
    if named := next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None):
        return named[:2]
    if sys.platform == "win32":
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en")[:2]
    return "en"


def expand(path: str) -> list[str]:
    """Windows shells leave `*.txt` to the program."""
    return (sorted(glob.glob(path)) if WINDOWS and not os.path.lexists(path) else None) or [path]


def relative_path(path: str, start: str | os.PathLike[str]) -> str:
    """The path as seen from `start`. Between two drives of Windows, only the whole path leads there."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return os.path.abspath(path)


def replace_file(draft: str, path: str) -> None:
    """Windows replaces no file that is open, and a virus scanner opens every new one for a moment."""
    for pause in _PAUSES_SECONDS if WINDOWS else ():
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(pause)
    return os.replace(draft, path)


def is_broken_pipe(error: OSError) -> bool:
    """Whether a write failed since nobody reads any more."""
    return isinstance(error, BrokenPipeError) or (WINDOWS and error.errno == errno.EINVAL)


def is_link(entry: os.DirEntry[str]) -> bool:
    """A Windows junction is no symbolic link to Python, but it leads elsewhere like one."""
    is_junction = WINDOWS and getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == _JUNCTION_TAG
    return entry.is_symlink() or is_junction


def can_fork() -> bool:
    """Forking is safe only on Linux, and with no other thread."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """A new worker inherits the blocked signals, so the driver's handlers cannot run in it before it sets its own."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def detach_worker() -> None:
    """In a worker: leave Ctrl-C to the driver, and lead a process group, so that it can end subprocesses too."""
    signal.signal(signal.SIGINT, lambda number, frame: None)  # unlike SIG_IGN, no subprocess inherits this
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "win32":  # a program that lacks a DLL would wait for somebody to click OK
        ctypes.windll.kernel32.SetErrorMode(_NO_ERROR_DIALOGS)
    else:
        os.setpgid(0, 0)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT, signal.SIGTERM})
    if sys.platform == "linux":  # when the driver is killed, this ends even a worker that is busy in C
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGTERM))
