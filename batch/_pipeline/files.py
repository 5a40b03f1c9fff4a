"""Reads users' files within the limits, and only from where a puzzle may look."""

import hashlib
import os
import stat
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from batch._api.diagnostic import Malformed

MAX_FILE_BYTES = 64 << 20


class FileRef(NamedTuple):
    """`file` itself, or the file that `name` leads to from its folder, which must lie under `within`."""

    file: str
    name: str | None = None
    within: str | None = None

    @property
    def path(self) -> str:
        if self.name is None:
            return self.file
        # A puzzle written on Windows must open the same file in CI.
        return os.path.join(os.path.dirname(self.file), self.name.replace("\\", "/"))


class Content(NamedTuple):
    data: bytes
    digest: str


def fetch(ref: FileRef) -> Content:
    """A file's content from this machine's disk. Raises `Malformed`."""
    try:
        if ref.within is None:
            return _content(ref.path)
        path = os.path.realpath(ref.path) if ref.name is not None else ref.path
        if ref.name is not None and not is_under(path, ref.within):
            raise Malformed(
                "the file lies outside the folder that was given",
                code="outside-folder",
                help="move it under that folder, or name it on the command line",
            )
        status = os.stat(path)
        return _shared_content(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except (OSError, ValueError) as error:
        raise unreadable(error) from error


def read_limited(path: str, limit: int = MAX_FILE_BYTES) -> bytes:
    """Raises OSError, or `Malformed` for a file that is too large or would block a reader."""
    status = os.stat(path)
    if stat.S_ISDIR(status.st_mode):
        raise Malformed("this is a folder, and its files cannot be read here", code="unreadable")
    if not stat.S_ISREG(status.st_mode):
        raise Malformed("this is a pipe or a device, not a file", code="unreadable")
    check_size(status.st_size, limit)
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Malformed(f"the file is larger than the limit of {limit >> 20} MiB", code="too-large")


def unreadable(error: Exception) -> Malformed:
    reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return Malformed(f"the file cannot be read: {reason}", code="unreadable")


def is_under(path: str | Path, folder: str | Path) -> bool:
    """Whether the path lies in the folder once all links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _content(path: str) -> Content:
    data = read_limited(path)
    return Content(data, hashlib.sha256(data).hexdigest()[:32])


@lru_cache(maxsize=4)
def _shared_content(path: str, version: tuple[int, int, int]) -> Content:
    """A file that many puzzles name is read once for each `version` of it."""
    return _content(path)
