"""The files of a set, which wait in memory until all are ready."""

import os
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path, PurePath

from batch import Message, UsageError
from batch.engine import encode, os_reason, portable

_DRAFT = ".batch-making"


class NewFiles:
    """It keeps no journal, as an output folder does: a folder with one would be passed over by `run` and `grade`."""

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
        """As a reporter's `Output`."""
        self.add(name, b"".join(map(encode, chunks)))
        self.reports.append(name)

    def save(self) -> None:
        """Write all of them or none. One that is there already is left alone, and must be what it would have been.

        They are written to a hidden folder and then moved, so that even a kill leaves no file cut short.
        """
        is_new = not self._folder.is_dir()
        draft = self._folder.with_name(f".{self._folder.name}{_DRAFT}") if is_new else self._folder / _DRAFT
        try:
            missing = {path: data for path, data in self._files.items() if not _is_there(path, data)}
            shutil.rmtree(draft, ignore_errors=True)
            with ExitStack() as undo:
                for path, data in missing.items():
                    (drafted := draft / path.relative_to(self._folder)).parent.mkdir(parents=True, exist_ok=True)
                    drafted.write_bytes(data)
                if missing:
                    _move(draft, self._folder, undo)
                undo.pop_all()
        except OSError as error:
            message = Message(
                "cannot write to {path}: {reason}", path=portable(str(self._folder)), reason=os_reason(error)
            )
            raise UsageError(message, help=Message("nothing was written; choose another --out")) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _is_there(path: Path, data: bytes) -> bool:
    if not os.path.lexists(path):
        return False
    if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return True
    message = Message("{file} exists already", file=portable(str(path)))
    raise UsageError(message, help=Message("nothing was written; choose another --out"))


def _move(draft: Path, target: Path, undo: ExitStack) -> None:
    if os.path.lexists(target):
        for each in list(draft.iterdir()):
            _move(each, target / each.name, undo)
    else:
        draft.rename(target)
        undo.callback(target.rename, draft)
