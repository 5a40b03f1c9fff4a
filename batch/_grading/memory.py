"""What `grade --resume` keeps: a hidden file in the output folder, with a line of JSON for each piece of work done."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from batch._output.folder import OutputFolder, writing
from batch._pipeline.files import encode
from batch._pipeline.record import to_json

_NAME = ".batch-memory"


class Memory:
    """Values by key. A key stands for all that went into its value, so nothing here is ever out of date."""

    def __init__(self, file: BinaryIO | None = None) -> None:
        self._file = file
        self._places: dict[str, int] = {}  # the values stay on disk: a class's pictures are large
        self._is_at_end = True  # to seek is to flush, which costs more than judging a small answer
        start = 0
        for line in file or ():
            key = line.partition(b"\t")[0]
            self._places[key.decode(errors="replace")] = start + len(key) + 1
            start += len(line)

    def get(self, key: str) -> Any:
        """What an earlier grading put there, or None."""
        if self._file and key in self._places:
            self._file.seek(self._places[key])
            self._is_at_end = False
            with suppress(ValueError):  # a line that a crash cut short costs only its own work
                return json.loads(self._file.readline())
        return None

    def put(self, key: str, value: object) -> None:
        """The key holds no tab and no line end."""
        if self._file:
            if not self._is_at_end:
                self._file.seek(0, os.SEEK_END)
                self._is_at_end = True
            self._file.write(encode(f"\n{key}\t{to_json(value)}"))


@contextmanager
def open_memory(folder: OutputFolder | None, *, resume: bool) -> Iterator[Memory]:
    if not (folder and folder.path):
        yield Memory()
        return
    with writing(folder.path):
        file = open(folder.on_disk(_NAME), "a+b" if resume else "w+b")  # noqa: SIM115
    try:
        file.seek(0)
        yield Memory(file)
    finally:
        with suppress(OSError):  # on a full disk, the gradebook's own error says more
            file.close()
