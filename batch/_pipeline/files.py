"""The disk: files are read within the limits and only from where a puzzle may look, and are written whole."""

import errno
import hashlib
import os
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from batch._api.diagnostic import Diagnostic, Malformed, os_reason
from batch._api.message import Message
from batch._system import is_link, replace_file

MAX_FILE_BYTES = 64 << 20

_BUFFER_BYTES = 1 << 16  # stated, which saves asking of each file whether it is a terminal


class FileRef(NamedTuple):
    """`file` itself, or the file that `name` leads to from its folder, which must lie under `within`."""

    file: str
    name: str | None = None
    within: str | None = None
    data: bytes | None = None  # stands in for the disk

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
        if ref.data is not None:
            check_size(len(ref.data), MAX_FILE_BYTES)
        if ref.within is None:
            return _content(read_limited(ref.path) if ref.data is None else ref.data)
        path = os.path.realpath(ref.path) if ref.name is not None else ref.path
        if ref.name is not None and not is_under(path, ref.within):
            message = Message("the file lies outside the folder that was given")
            hint = Message("move it under that folder, or name it on the command line")
            raise Malformed(message, code="outside-folder", help=hint)
        status = os.stat(path)
        return _shared_content(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except (OSError, ValueError) as error:
        raise _unreadable(error) from error


def read_limited(path: str, limit: int = MAX_FILE_BYTES) -> bytes:
    """Raises `Malformed`."""
    try:
        _check_readable(os.stat(path), limit)
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except (OSError, ValueError) as error:
        raise _unreadable(error) from error


def _check_readable(status: os.stat_result, limit: int) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise Malformed(Message("this is a folder, and its files cannot be read here"), code="unreadable")
    if not stat.S_ISREG(status.st_mode):
        raise Malformed(Message("this is a pipe or a device, not a file"), code="unreadable")
    check_size(status.st_size, limit)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Malformed(Message("the file is larger than the limit of {size} MiB", size=limit >> 20), code="too-large")


def _unreadable(error: Exception) -> Malformed:
    reason = os_reason(error) if isinstance(error, OSError) else str(error)
    return Malformed(Message("the file cannot be read: {reason}", reason=reason), code="unreadable")


def full_disk(error: BaseException) -> Diagnostic | None:
    """What to say if the error is for want of room. A write that names no file was to a scratch file."""
    if not isinstance(error, OSError):
        return None
    # `tempfile` takes a folder on a full disk for one that is not there.
    if error.errno not in (errno.ENOSPC, errno.EDQUOT) and "No usable temporary directory" not in str(error):
        return None
    path = error.filename or tempfile.tempdir or os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    message = Message("there is no room on the disk for {path}", path=os.fsdecode(path))
    hint = Message("make room and run again; TMPDIR names the folder for scratch files")
    return Diagnostic(code="disk-full", message=message, help=hint)


def walk(root: str) -> Iterator[tuple[tuple[str, ...], str, list[str] | None, list[str]]]:
    """Each folder: its parts below the root, its path, and the names of its files and of its folders.

    The files are None if it cannot be listed. Take names out of the folders to leave them unvisited.
    A link to a folder is neither.
    """
    left: list[tuple[tuple[str, ...], str]] = [((), root)]
    while left:
        parts, folder = left.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            yield parts, folder, None, []
            continue
        folders = [entry.name for entry in entries if _is_folder(entry) and not is_link(entry)]
        yield parts, folder, [entry.name for entry in entries if not _is_folder(entry)], folders
        left += [((*parts, name), os.path.join(folder, name)) for name in folders]


def encode(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")  # half a surrogate pair must not cost the file


def write_whole(path: str, chunks: Iterable[bytes], draft: str, *, sync: bool = False) -> None:
    """Write to `draft`, on the same disk, and then give it its name in one step."""
    try:
        with open(draft, "wb", _BUFFER_BYTES) as file:
            file.writelines(chunks)
            if sync:  # or after a power cut the name may lead to an empty file
                file.flush()
                os.fsync(file.fileno())
        try:
            replace_file(draft, path)
        except FileNotFoundError:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            replace_file(draft, path)
    except BaseException as error:
        if isinstance(error, OSError):
            error.filename = path
        with suppress(OSError):
            os.remove(draft)
        raise


def is_under(path: str | Path, folder: str | Path) -> bool:
    """Whether the path lies in the folder once all links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads to itself
        return False


def _content(data: bytes) -> Content:
    return Content(data, hashlib.sha256(data).hexdigest()[:32])


@lru_cache(maxsize=4)
def _shared_content(path: str, version: tuple[int, int, int]) -> Content:
    """A file that many puzzles name is read once for each `version` of it."""
    return _content(read_limited(path))
