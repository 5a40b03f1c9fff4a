"""One input file: where it is, the settings that apply to it, and the names that it goes by."""

import hashlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple, Self

from batch._api.diagnostic import Diagnostic
from batch._api.message import Message
from batch._api.results import Status, passes
from batch._pipeline.files import FileRef
from batch._system import MAX_PATH_BYTES

STANDARD_INPUT = "-"

_MAX_NAME_BYTES = 255
# An input folder with such a name would stand in the way of a file that the run writes.
_OUTPUT_LIKE = re.compile(r"(?i).*\.(solution|error)\.txt|(results|grades|junit|report|print|ranking|unranked)\.\w+")


class FileOption(str):
    """The value of an option of type Path: absolute, and open to any puzzle. As text it suits any worker."""


class Input(NamedTuple):
    """`path` names it in the results and `file` on disk; the files that it names must lie under `root`."""

    path: str
    file: str
    root: str
    options: Mapping[str, Any]
    expected: Status | None = None
    suffix: str | None = None  # the extension to read it by, where that is not its own
    data: bytes | None = None  # its content, where it is no file
    stamp: str = ""  # stands for all else that bears on its result, for `--resume`

    @classmethod
    def of(cls, file: str | os.PathLike[str], options: Mapping[str, Any]) -> Self:
        """A file that is given by itself."""
        file = os.fspath(file)
        return cls(portable(os.path.basename(file)), file, os.path.dirname(file) or ".", options)

    @property
    def looks_like_output(self) -> bool:
        return _is_output_like(self.path)

    def surprise(self, status: str) -> Diagnostic | None:
        """The error to report, if `batch.yaml` expects another status of this file."""
        if not self.expected or passes(status, self.expected):
            return None
        message = Message(
            "batch.yaml expects {wanted}, but the result is {status}", wanted=self.expected, status=status
        )
        hint = Message("mend the file, or its `expect` entry")
        return Diagnostic(code="unexpected-status", message=message, help=hint)

    def ref(self, name: str | None = None) -> FileRef:
        """The way to this file itself, or to one that it or an option names."""
        if name is None:
            return FileRef(self.file, data=self.data)
        if name in option_files(self.options):
            return FileRef(name, None, self.root)
        return FileRef(self.file, name, self.root)


def option_files(options: Mapping[str, object]) -> Iterator[str]:
    for value in options.values():
        yield from (each for each in (value if isinstance(value, tuple) else [value]) if isinstance(each, FileOption))


def portable(path: str) -> str:
    """The path with `/`, and with each byte that is not UTF-8 as `%XX`, so that any report can hold it."""
    path = path.replace(os.sep, "/")
    if path.isascii():
        return path
    path = os.fsencode(path).decode(errors="surrogateescape")  # the locale may not be UTF-8
    return "".join(f"%{ord(char) & 0xFF:02X}" if "\ud800" <= char <= "\udfff" else char for char in path)


def output_name(path: str, ending: str) -> str:
    """The path with the ending, shortened with a hash wherever a disk could not take it."""
    if len(path.encode()) > MAX_PATH_BYTES:
        return hashed(path.rpartition("/")[2], path) + ending
    *folders, name = path.rstrip("/").split("/")
    if len((name + ending).encode()) > _MAX_NAME_BYTES:
        name = hashed(name, name)
    return "/".join([*map(_output_folder, folders), name + ending])


@lru_cache(maxsize=1024)
def _output_folder(name: str) -> str:
    return hashed(name, name) if len(name.encode()) > _MAX_NAME_BYTES or _is_output_like(name) else name


def hashed(name: str, identity: str, size: int = 120) -> str:
    return f"{name.encode()[:size].decode(errors='ignore')}~{hashlib.sha256(identity.encode()).hexdigest()[:12]}"


@lru_cache(maxsize=1024)  # each stage asks it of the same name
def extension(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def common_start(*paths: Sequence[str]) -> int:
    """How many parts all the paths begin with."""
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))))


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _is_output_like(path: str) -> bool:
    return _OUTPUT_LIKE.fullmatch(os.path.basename(path)) is not None


def is_readme(path: str) -> bool:
    return os.path.basename(path).upper().startswith("README")
