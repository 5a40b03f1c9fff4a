"""Two things that every system does in its own way: replacing a file whole, and locking one."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

_BUFFER_BYTES = 1 << 16  # stated, which saves asking of each file whether it is a terminal


def encode(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")  # half a surrogate pair must not cost the file


def write_whole(path: str, chunks: Iterable[bytes], draft: str) -> None:
    """Write to `draft`, on the same disk, and then give it its name in one step."""
    try:
        with open(draft, "wb", _BUFFER_BYTES) as file:
            file.writelines(chunks)
        try:
            os.replace(draft, path)
        except FileNotFoundError:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise


def try_lock(file: BinaryIO) -> bool:
    """Lock an open file until it is closed or the process ends, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # unlike flock, not passed on to forked workers
    except (BlockingIOError, PermissionError):
        return False
    return True
