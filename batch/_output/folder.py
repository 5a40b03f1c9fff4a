"""The output folder. It has one writer at a time, and holds nothing of ours that is out of date."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import PurePosixPath

from batch._exits import UsageError
from batch._output.disk import encode, try_lock, write_whole
from batch._output.journal import Entry, Journal, file_line
from batch._pipeline.discover import JOURNAL_SUFFIX
from batch._pipeline.files import is_under
from batch._pipeline.inputs import portable
from batch._pipeline.record import Record


class OutputFolder:
    def __init__(self, path: str, journal: Journal) -> None:
        self.path = path
        self.journal = journal
        self.entries: dict[str, Entry] = {}  # this run's results, by input path
        self._files: set[str] = set()  # this run's other files
        self._draft = os.path.join(path, ".batch-draft")

    def add(self, record: Record) -> None:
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
        with open(self._draft, "wb") as draft:
            draft.writelines(chain([journal.header()], results, map(file_line, sorted(self._files))))
        journal.close()  # Windows replaces no file that is open
        os.replace(self._draft, journal.path)

    def _enter(self, record: Record, offset: int) -> None:
        self.entries[record.path] = Entry(offset, record.status, record.expected, record.output, bool(record.report))

    def _write(self, name: str, chunks: Iterable[bytes]) -> None:
        write_whole(os.path.join(self.path, name), chunks, self._draft)

    def _holds(self, name: str, content: bytes) -> bool:
        with suppress(OSError), open(os.path.join(self.path, name), "rb") as file:
            return file.read(len(content) + 1) == content
        return False

    def _same_file(self, name: str, other: str | None) -> bool:
        with suppress(OSError):
            return bool(other and os.path.samefile(*(os.path.join(self.path, each) for each in (name, other))))
        return False

    def _remove(self, name: str) -> None:
        # The journal may have come with a download, so its word alone deletes nothing outside the folder.
        path = os.path.join(self.path, name)
        if not _stays_inside(name) or not is_under(os.path.dirname(path), self.path):
            return
        with suppress(OSError):
            os.remove(path)
            for parent in PurePosixPath(name).parents[:-1]:
                os.rmdir(os.path.join(self.path, parent))


@contextmanager
def open_folder(path: str, command: str, *, shared: bool) -> Iterator[OutputFolder]:
    """Each command has a journal of its own, so that grading a run's solutions does not remove them."""
    try:
        with ExitStack() as stack:
            os.makedirs(path, exist_ok=True)
            if not try_lock(stack.enter_context(open(os.path.join(path, ".batch-lock"), "ab"))):
                raise UsageError(
                    f"another run is writing to {portable(path)}", help="wait for it, or choose another --out"
                )
            journal = Journal(os.path.join(path, f".{command}{JOURNAL_SUFFIX}"), shared=shared)
            stack.callback(journal.close)
            yield OutputFolder(path, journal)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(
            f"cannot write to {portable(path)}: {error.strerror or error}",
            help="make room or choose another --out; what is done is kept for --resume",
        ) from error


def _stays_inside(name: str) -> bool:
    return not os.path.isabs(name) and not os.path.splitdrive(name)[0] and ".." not in name.split("/")
