"""The files of a set, which wait in memory until all are ready."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePath

from batch import Message, UsageError
from batch.engine import encode, os_reason, portable

_DRAFT = ".batch-making"
_WAIT_SECONDS = 60
_CHOOSE_ANOTHER = Message("nothing was written; choose another --out")


class NewFiles:
    """Unlike an output folder it writes no journal, since `run` and `grade` skip a folder that has one."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self.reports: list[str] = []
        self._files: dict[Path, bytes] = {}

    def add(self, name: str, data: bytes) -> None:
        inner = PurePath(os.fsdecode(encode(name)))  # names are UTF-8 on disk too, whatever the locale
        if inner.anchor or ".." in inner.parts or self._folder / inner in self._files:
            raise ValueError(f"{name} is not a new name inside the folder")
        self._files[self._folder / inner] = data

    def write(self, name: str, chunks: Iterable[str]) -> None:
        """Add a report. Reporters call this, as they do on an `Output`."""
        self.add(name, b"".join(map(encode, chunks)))
        self.reports.append(name)

    def save(self) -> None:
        """Write all the files or none. A file that is there already is left alone, and must have the same content.

        They are written to a hidden folder and then moved, so that even a kill leaves no file cut short.
        """
        try:
            with _own_draft(self._folder) as draft, ExitStack() as undo:
                missing = {path: data for path, data in self._files.items() if not _is_there(path, data)}
                for path, data in missing.items():
                    (drafted := draft / path.relative_to(self._folder)).parent.mkdir(parents=True, exist_ok=True)
                    drafted.write_bytes(data)
                if missing:
                    _move(draft, self._folder, undo)
                undo.pop_all()
        except OSError as error:
            folder = portable(str(self._folder))
            message = Message("cannot write to {path}: {reason}", path=folder, reason=os_reason(error))
            raise UsageError(message, help=_CHOOSE_ANOTHER) from error


@contextmanager
def _own_draft(folder: Path) -> Iterator[Path]:
    """A free path for the hidden folder. It waits until no other command is writing to `folder`."""
    while True:
        draft = _draft_of(folder)
        with _locked(Path(f"{draft}.lock")):
            if draft != _draft_of(folder):  # the command that we waited for has made the folder
                continue
            shutil.rmtree(draft, ignore_errors=True)  # a killed command may have left one
            try:
                yield draft
                return
            finally:
                shutil.rmtree(draft, ignore_errors=True)


def _draft_of(folder: Path) -> Path:
    return folder / _DRAFT if folder.is_dir() else folder.with_name(f".{folder.name}{_DRAFT}")


@contextmanager
def _locked(lock: Path) -> Iterator[None]:
    from filelock import FileLock

    lock.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock, timeout=_WAIT_SECONDS):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes no open file, so there filelock does it afterwards
                lock.unlink()


def _is_there(path: Path, data: bytes) -> bool:
    if not os.path.lexists(path):
        return False
    if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return True
    raise UsageError(Message("{file} exists already", file=portable(str(path))), help=_CHOOSE_ANOTHER)


def _move(draft: Path, target: Path, undo: ExitStack) -> None:
    if os.path.lexists(target):
        for each in list(draft.iterdir()):
            _move(each, target / each.name, undo)
    else:
        draft.rename(target)
        undo.callback(target.rename, draft)
