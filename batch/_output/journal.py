"""The journal of an output folder: what was written there, and what `--resume` needs to know.

A header line, `{"version": 1, "shared": false}`, is followed by lines that are only ever appended:

    {"output": "junit.xml"}                  a file that belongs to no one input
    {"path": ...}<TAB>{"stamp": ...}         a result; a later one for the same path replaces it

A line is written before its file, so that no crash can leave a file that the next run does not know of.
`shared` says that the folder has the user's own files too, so that only the files named here are output.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

from batch._api.diagnostic import UsageError
from batch._api.results import Status
from batch._output.disk import encode
from batch._pipeline.discover import JOURNAL_SUFFIX
from batch._pipeline.inputs import is_hidden
from batch._pipeline.record import Record, reread, to_json

JOURNAL_VERSION = 1


class Entry(NamedTuple):
    """The little that stays in memory of a result; the rest is at `offset` in the journal."""

    offset: int
    status: Status
    expected: Status | None
    output: str | None
    code: str | None


class Journal:
    def __init__(self, path: str, *, shared: bool) -> None:
        self.path = path
        self.earlier: dict[str, int] = {}  # the offset of each result that earlier runs left
        self.outputs: set[str] = set()  # every file that the journal names
        self.files: set[str] = set()  # those of them, from earlier runs, that belong to no one input
        self.lines = 0
        self._file = open(path, "a+b", buffering=0)  # noqa: SIM115  (closed by `close`)
        self._reader = open(path, "rb")  # noqa: SIM115
        try:
            self._load(shared)
        except BaseException:
            self.close()
            raise

    def add(self, record: Record) -> int:
        if record.output:
            self.outputs.add(record.output)
        return self._append(encode(f"{record.public}\t{record.private}\n"))

    def add_file(self, name: str) -> None:
        self.outputs.add(name)
        self._append(file_line(name))

    def line(self, offset: int) -> bytes:
        self._reader.seek(offset)
        return self._reader.readline()

    def record(self, offset: int) -> Record:
        return reread(*self.line(offset).decode().rstrip("\n").split("\t"))

    def close(self) -> None:
        self._reader.close()
        self._file.close()

    def _load(self, shared: bool) -> None:
        header = _header(self._reader)
        if header.get("version", JOURNAL_VERSION) != JOURNAL_VERSION:
            raise UsageError(
                "the output folder was written by a newer puzzle-batch",
                help="upgrade, or choose another --out",
            )
        self._end = self._reader.tell() if header else 0
        for offset, end, fields in _entries(self._reader):
            self.lines += 1
            self._end = end
            if fields.get("output"):
                self.outputs.add(fields["output"])
            if "path" in fields:
                self.earlier[fields["path"]] = offset
            elif fields.get("output"):
                self.files.add(fields["output"])
        self._file.truncate(self._end)  # drops a line that a crash cut short
        self._reader.seek(0, os.SEEK_END)  # and the reader's memory of it
        self.shared = shared or bool(header.get("shared"))
        self.header_holds = not header or self.shared == header.get("shared")
        if not self._end:
            self._append(self.header())
            self.lines = 0

    def header(self) -> bytes:
        return encode(to_json({"version": JOURNAL_VERSION, "shared": self.shared}) + "\n")

    def _append(self, line: bytes) -> int:
        offset, written = self._end, 0
        while written < len(line):  # a nearly full disk takes part of a write before it refuses
            written += self._file.write(line[written:])
        self._end += len(line)
        self.lines += 1
        return offset


def file_line(name: str) -> bytes:
    return encode(to_json({"output": name}) + "\n")


def outputs_in(folder: str, given: bool, but: str | None = None) -> set[str] | None:
    """What runs have written in a folder, or None where it holds nothing else worth a look.

    A folder that the user has `given` as a PATH is always looked into. `but` names a journal to leave out.
    """
    outputs: set[str] = set()
    for name in os.listdir(folder):
        if name.endswith(JOURNAL_SUFFIX) and name != but:
            with suppress(OSError), open(os.path.join(folder, name), "rb") as file:
                given = _header(file).get("shared") or given
                outputs.update(fields.get("output", "") for _, _, fields in (_entries(file) if given else ()))
    return outputs if given else None


def holds_other_files(folder: str) -> bool:
    """Whether a folder has files, and no run has ever written to it."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return not all(map(is_hidden, names)) and not any(name.endswith(JOURNAL_SUFFIX) for name in names)


def _header(file: BinaryIO) -> dict[str, Any]:
    return _fields(file.readline())


def _entries(file: BinaryIO) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Each whole line's start, its end, and its first object."""
    offset = file.tell()
    for line in file:
        if fields := _fields(line):
            yield offset, offset + len(line), fields
        offset += len(line)


def _fields(line: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(line.partition(b"\t")[0]) if line.endswith(b"\n") else None
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}
