"""One input file, with the settings that apply to it."""

import os
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from batch._api.results import Status
from batch._pipeline.files import FileRef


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

    def ref(self, name: str | None = None) -> FileRef:
        """The way to this file itself, or to one that it or an option names."""
        if name is None:
            return FileRef(self.file)
        if any(isinstance(value, FileOption) and value == name for value in self.options.values()):
            return FileRef(name, None, self.root)
        return FileRef(self.file, name, self.root)


def lone_input(file: str | os.PathLike[str], options: Mapping[str, Any]) -> Input:
    file = os.fspath(file)
    return Input(portable(os.path.basename(file)), file, os.path.dirname(file) or ".", options)


def portable(path: str) -> str:
    """The path with `/`, and with each byte that is not UTF-8 as `%XX`, so that any report can hold it."""
    path = path.replace(os.sep, "/")
    if path.isascii():
        return path
    path = os.fsencode(path).decode(errors="surrogateescape")  # the locale may not be UTF-8
    return "".join(f"%{ord(char) & 0xFF:02X}" if "\ud800" <= char <= "\udfff" else char for char in path)


def extension(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def common_start(*paths: Sequence[str]) -> int:
    """How many parts all the paths begin with."""
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))))


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def is_readme(path: str) -> bool:
    return os.path.basename(path).upper().startswith("README")
