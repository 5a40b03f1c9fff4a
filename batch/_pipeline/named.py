"""A file that a puzzle or an option names, such as a dictionary, is no puzzle itself."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress

from batch._pipeline.inputs import FileOption, Input


class NamedFiles:
    """Gathers the names as results come, since a dictionary may be read before the puzzle that names it."""

    def __init__(self, inputs: Sequence[Input]) -> None:
        self._inputs = {input.path: input for input in inputs}
        settings = {id(input.options): input.options for input in inputs}.values()
        self._files = {str(v) for options in settings for v in options.values() if isinstance(v, FileOption)}

    def note(self, path: str, names: Iterable[str]) -> None:
        input = self._inputs[path]
        for name in names:
            file = os.path.normpath(input.ref(name).path)
            if file != os.path.normpath(input.file):  # a puzzle that names itself must still be reported
                self._files.add(file)

    def among(self, inputs: Iterable[Input]) -> list[Input]:
        """The inputs that are named."""
        identities = {file: _identity(file) for file in self._files}
        named = set(identities.values()) - {None}
        # Only namesakes are looked up on disk, which matters with 100,000 inputs.
        real = [os.path.realpath(file) for file, identity in identities.items() if identity]
        names = {os.path.basename(file).casefold() for file in (*self._files, *real)}
        return [i for i in inputs if os.path.basename(i.file).casefold() in names and _identity(i.file) in named]


def _identity(file: str) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = os.stat(file)
        return status.st_dev, status.st_ino
    return None
