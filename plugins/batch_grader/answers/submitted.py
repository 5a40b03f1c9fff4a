"""What is handed in for one puzzle, and the hashes by which files are compared."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from batch import Diagnostic, Malformed
from batch.engine import decode


class SubmittedFile(NamedTuple):
    """An answer's name within the student's work, its bytes, and its path on disk if it has one."""

    name: str
    data: bytes
    file: str | None = None
    passed_over: Sequence[str] = ()  # the names of other files for the same puzzle
    style: Mapping[str, str] = {}  # the style in which a program was given the puzzle
    printed_in: str = ""  # for a program's answer, the encoding of its way
    alternatives: Sequence["SubmittedFile"] = ()  # other files that may be the real answer, if this one is not right
    unopened: Sequence[Diagnostic] = ()  # about archives that would not open, and so may hold the real answer

    @property
    def fingerprint(self) -> str:
        alternatives = [each.fingerprint for each in self.alternatives]
        return digest(self.data, (self.name, self.file, self.passed_over, alternatives, bool(self.unopened)))


def digest(data: bytes, more: object = None) -> str:
    """A short hash of the bytes, and of any further plain data."""
    return hashlib.sha256(ascii(more).encode() + data).hexdigest()[:32]


def content_key(data: bytes, encoding: str | None) -> str:
    """A hash that ignores the encoding, letter case, empty lines, and spaces at the ends of lines."""
    with suppress(Malformed):
        lines = map(str.strip, decode(data, encoding)[0].split("\n"))
        data = "\n".join(filter(None, lines)).casefold().encode(errors="replace")
    return hashlib.sha256(data).hexdigest()
