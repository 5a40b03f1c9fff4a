"""The output folder. It has one writer at a time, and holds nothing of ours that is out of date."""

import io
import json
import os
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cached_property
from itertools import chain
from pathlib import PurePosixPath
from typing import BinaryIO, NamedTuple

from batch._api.diagnostic import Malformed, UsageError, os_reason
from batch._api.message import Message
from batch._output.journal import JOURNAL_SUFFIX, Journal, file_line, outputs_in
from batch._pipeline.files import FileRef, encode, fetch, is_under, write_whole
from batch._pipeline.inputs import Input, is_hidden, portable
from batch._pipeline.record import Record
from batch._system import WINDOWS, relative_path, replace_file


class Entry(NamedTuple):
    """The little that stays in memory of a result; the rest is at `offset` in the journal."""

    offset: int
    status: str
    passed: bool
    output: str | None
    code: str | None


class OutputFolder:
    """With no `path`, it keeps the results in memory and writes nothing."""

    def __init__(self, path: str | None, journal: Journal, inputs: Container[str] = ()) -> None:
        self.path, self.journal = path or "", journal
        self.entries: dict[str, Entry] = {}  # this run's results, by input path
        self._inputs = inputs  # the names of those that lie in this folder
        self._files: set[str] = set()  # this run's other files
        self._draft = os.path.join(self.path, ".batch-draft")

    def add(self, record: Record) -> None:
        try:
            self._enter(record, self.journal.add(record))
        except OSError as error:
            raise _cannot_write(self.path, error) from error
        if record.output:
            self._write(record.output, [encode(record.text)])

    def record(self, path: str) -> Record:
        return self.journal.record(self.entries[path].offset)

    def take_over(self, input: Input) -> Record | None:
        """Keep the input's earlier result, if it has one and nothing that went into it has changed."""
        try:
            record = self.journal.record(offset := self.journal.earlier[input.path])
            kept = json.loads(record.private)
            if kept["stamp"] != input.stamp or any(_digest(input.ref(name)) != was for name, was in kept["reads"]):
                return None
        except (ValueError, KeyError, TypeError):  # a damaged line costs only the work on its file
            return None
        self._enter(record, offset)
        if record.output and not self._holds(record.output, encode(record.text)):
            self._write(record.output, [encode(record.text)])
        return record

    def write(self, name: str, chunks: Iterable[str]) -> None:
        self.write_bytes(name, map(encode, chunks))

    def write_bytes(self, name: str, chunks: Iterable[bytes]) -> None:
        """Write a file that belongs to no one input. One at the top, such as the gradebook, survives a power cut."""
        if not _stays_inside(name):
            raise ValueError(f"{name} is not a name inside the output folder")
        if name in self._inputs:
            message = Message("the input {name} would be overwritten", name=name)
            raise UsageError(message, help=Message("choose another --out"))
        with self.writing():
            self.journal.add_file(name)
        self._files.add(name)
        self._write(name, chunks, sync="/" not in name)

    def write_lasting(self, name: str, data: bytes) -> None:
        """Write a file that the journal does not list, so that no later run removes it."""
        self._write(name, [data], sync=True)

    def writing(self) -> AbstractContextManager[None]:
        """Within it, an OSError becomes the `UsageError` that says what to do about this folder."""
        return _writing(self.path)

    def remove_reports(self) -> None:
        """Remove earlier summaries now: if this run is killed, CI must not take them for its own."""
        for name in self.journal.files:
            self._remove(name)

    def tidy(self) -> None:
        """After a whole run: remove the outputs that no longer hold, and their lines in the journal."""
        journal = self.journal
        current = self._files | {entry.output for entry in self.entries.values() if entry.output}
        stale = journal.outputs - current
        twins = {name.casefold(): name for name in current} if stale else {}
        for name in stale:
            # On a disk that ignores case, the old output of a.txt is the very file that A.txt's is now.
            if not self._same_file(name, twins.get(name.casefold())):
                self._remove(name)
        offsets = [*(entry.offset for entry in self.entries.values()), *journal.values.values()]
        if not self.path or (journal.lines == len(offsets) + len(self._files) and journal.header_holds):
            return
        results = map(journal.line, offsets)
        with self.writing():
            with open(self._draft, "wb") as draft:
                draft.writelines(chain([journal.header()], results, map(file_line, sorted(self._files))))
            journal.file.close()  # Windows replaces no file that is open
            replace_file(self._draft, journal.file.name)

    def on_disk(self, name: str) -> str:
        """Names are UTF-8 on disk too, whatever the locale."""
        return os.path.join(self.path, os.fsdecode(encode(name)))

    def earlier_files(self) -> list[str]:
        """What the last run of this command wrote that belongs to no one input, and is still there."""
        return [
            name for name in sorted(self.journal.files) if self._is_ours(name) and os.path.isfile(self.on_disk(name))
        ]

    def _enter(self, record: Record, offset: int) -> None:
        self.entries[record.path] = Entry(offset, record.status, record.passed, record.output, record.code)

    def _write(self, name: str, chunks: Iterable[bytes], *, sync: bool = False) -> None:
        try:
            if self.path:
                write_whole(self.on_disk(name), chunks, self._draft, sync=sync)
        except OSError as error:
            raise _cannot_write(self.on_disk(name), error) from error

    @cached_property
    def _written_by_others(self) -> set[str]:
        """`run` and `grade` may share a folder, and both write junit.xml."""
        return outputs_in(self.path, given=True, but=os.path.basename(self.journal.file.name)) or set()

    def _holds(self, name: str, content: bytes) -> bool:
        with suppress(OSError), open(self.on_disk(name), "rb") as file:
            return file.read(len(content) + 1) == content
        return False

    def _same_file(self, name: str, other: str | None) -> bool:
        with suppress(OSError):
            return bool(other and os.path.samefile(*(self.on_disk(each) for each in (name, other))))
        return False

    def _is_ours(self, name: str) -> bool:
        """The journal may have come with a download, so its word alone reaches nothing outside the folder."""
        inside = _stays_inside(name) and is_under(os.path.dirname(self.on_disk(name)), self.path)
        return inside and name not in self._written_by_others

    def _remove(self, name: str) -> None:
        if self.path and self._is_ours(name):
            with suppress(OSError):
                os.remove(self.on_disk(name))
                for parent in PurePosixPath(name).parents[:-1]:
                    os.rmdir(self.on_disk(str(parent)))


@contextmanager
def open_folder(path: str | None, command: str, inputs: Sequence[Input]) -> Iterator[OutputFolder]:
    """Each command has a journal of its own, so that grading a run's solutions does not remove them."""
    if path is None:
        yield OutputFolder(None, Journal(io.BytesIO()))
        return
    roots_inside = {root for root in {input.root for input in inputs} if is_under(root, path)}
    inside = {portable(relative_path(input.file, path)) for input in inputs if input.root in roots_inside}
    shared = bool(roots_inside) or holds_other_files(path)
    with ExitStack() as stack:
        with _writing(path):
            os.makedirs(path, exist_ok=True)
            _lock(path, stack)
            file = open(os.path.join(path, f".{command}{JOURNAL_SUFFIX}"), "a+b")  # noqa: SIM115
            stack.callback(_close, file)
            journal = Journal(file, shared=shared)
        yield OutputFolder(path, journal, inside)


def _lock(path: str, stack: ExitStack) -> None:
    from filelock import FileLock, Timeout

    try:
        # The workers of a run that was killed hold its lock for a moment.
        stack.enter_context(FileLock(os.path.join(path, ".batch-lock"), timeout=0.5))
    except Timeout as error:
        message = Message("another run is writing to {path}", path=portable(path))
        raise UsageError(message, help=Message("wait for it, or choose another --out")) from error


def holds_other_files(folder: str) -> bool:
    """Whether a folder has files, and no run has ever written to it."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return not all(map(is_hidden, names)) and not any(name.endswith(JOURNAL_SUFFIX) for name in names)


@contextmanager
def _writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _cannot_write(path, error) from error


def _close(file: BinaryIO) -> None:
    with suppress(OSError):  # on a full disk it tries once more to write what has been reported already
        file.close()


def _cannot_write(path: str, error: OSError) -> UsageError:
    message = Message("cannot write to {path}: {reason}", path=portable(path), reason=os_reason(error))
    if WINDOWS and isinstance(error, PermissionError) and os.path.isfile(path):
        return UsageError(message, help=Message("if it is open in Excel or another program, close it and run again"))
    return UsageError(message, help=Message("make room, or choose another --out; what was written so far is kept"))


def _digest(ref: FileRef) -> str | None:
    try:
        return fetch(ref).digest
    except Malformed:
        return None


def _stays_inside(name: str) -> bool:
    return not os.path.isabs(name) and not os.path.splitdrive(name)[0] and ".." not in name.split("/")
