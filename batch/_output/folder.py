"""The output folder. It has one writer at a time, and holds nothing of ours that is out of date."""

import os
from collections.abc import Container, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from itertools import chain
from pathlib import PurePosixPath

from batch._api.diagnostic import UsageError
from batch._output.disk import encode, try_lock, write_whole
from batch._output.journal import Entry, Journal, file_line, outputs_in
from batch._pipeline.discover import JOURNAL_SUFFIX
from batch._pipeline.files import is_under
from batch._pipeline.inputs import portable
from batch._pipeline.record import Record


class OutputFolder:
    def __init__(self, path: str, journal: Journal, inputs: Container[str]) -> None:
        self.path = path
        self._inputs = inputs  # the names of those that lie in this folder
        self.journal = journal
        self.entries: dict[str, Entry] = {}  # this run's results, by input path
        self._files: set[str] = set()  # this run's other files
        self._draft = os.path.join(path, ".batch-draft")

    def add(self, record: Record) -> None:
        with _writing(self.path):
            self._enter(record, self.journal.add(record))
        if record.output:
            self._write(record.output, [encode(record.text)])

    def keep(self, record: Record, offset: int) -> None:
        """Take over an earlier run's result, and restore its file if that is lost or changed."""
        self._enter(record, offset)
        if record.output and not self._holds(record.output, encode(record.text)):
            self._write(record.output, [encode(record.text)])

    def write(self, name: str, chunks: Iterable[str]) -> None:
        """Write a file that belongs to no one input, such as a report."""
        self.write_bytes(name, map(encode, chunks))

    def write_bytes(self, name: str, chunks: Iterable[bytes]) -> None:
        if not _stays_inside(name):
            raise ValueError(f"{name} is not a name inside the output folder")
        if name in self._inputs:
            raise UsageError(f"the input {name} would be overwritten", help="choose another --out")
        with _writing(self.path):
            self.journal.add_file(name)
        self._files.add(name)
        self._write(name, chunks)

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
        if journal.lines == len(self.entries) + len(self._files) and journal.header_holds:
            return
        results = (journal.line(entry.offset) for entry in self.entries.values())
        with _writing(self.path):
            with open(self._draft, "wb") as draft:
                draft.writelines(chain([journal.header()], results, map(file_line, sorted(self._files))))
            journal.close()  # Windows replaces no file that is open
            os.replace(self._draft, journal.path)

    def _enter(self, record: Record, offset: int) -> None:
        self.entries[record.path] = Entry(offset, record.status, record.expected, record.output, record.code)

    def _on_disk(self, name: str) -> str:
        """Names are UTF-8 on disk too, whatever the locale."""
        return os.path.join(self.path, os.fsdecode(encode(name)))

    def _write(self, name: str, chunks: Iterable[bytes]) -> None:
        path = self._on_disk(name)
        with _writing(path):
            write_whole(path, chunks, self._draft)

    @cached_property
    def _written_by_others(self) -> set[str]:
        """`run` and `grade` may share a folder, and both write junit.xml."""
        return outputs_in(self.path, given=True, but=os.path.basename(self.journal.path)) or set()

    def _holds(self, name: str, content: bytes) -> bool:
        with suppress(OSError), open(self._on_disk(name), "rb") as file:
            return file.read(len(content) + 1) == content
        return False

    def _same_file(self, name: str, other: str | None) -> bool:
        with suppress(OSError):
            return bool(other and os.path.samefile(*(self._on_disk(each) for each in (name, other))))
        return False

    def _remove(self, name: str) -> None:
        # The journal may have come with a download, so its word alone deletes nothing outside the folder.
        path = self._on_disk(name)
        if name in self._written_by_others or not _stays_inside(name) or not is_under(os.path.dirname(path), self.path):
            return
        with suppress(OSError):
            os.remove(path)
            for parent in PurePosixPath(name).parents[:-1]:
                os.rmdir(self._on_disk(str(parent)))


@contextmanager
def open_folder(path: str, command: str, *, shared: bool, inputs: Container[str]) -> Iterator[OutputFolder]:
    """Each command has a journal of its own, so that grading a run's solutions does not remove them."""
    with ExitStack() as stack:
        with _writing(path):
            os.makedirs(path, exist_ok=True)
            if not try_lock(stack.enter_context(open(os.path.join(path, ".batch-lock"), "ab"))):
                hint = "wait for it, or choose another --out"
                raise UsageError(f"another run is writing to {portable(path)}", help=hint)
            journal = Journal(os.path.join(path, f".{command}{JOURNAL_SUFFIX}"), shared=shared)
        stack.callback(journal.close)
        yield OutputFolder(path, journal, inputs)


@contextmanager
def _writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        hint = "make room, or choose another --out; what was written so far is kept"
        raise UsageError(f"cannot write to {portable(path)}: {error.strerror or error}", help=hint) from error


def _stays_inside(name: str) -> bool:
    return not os.path.isabs(name) and not os.path.splitdrive(name)[0] and ".." not in name.split("/")
