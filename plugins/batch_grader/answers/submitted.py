"""What is handed in for one puzzle: an answer, or the reason why there is none."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from batch import Diagnostic, Malformed
from batch.engine import decode


class NoAnswer(NamedTuple):
    """The reason why there is nothing to judge."""

    verdict: Literal["missing", "unreadable", "wrong", "fault"]
    diagnostics: Sequence[Diagnostic]


class SubmittedFile(NamedTuple):
    """An answer's name within the student's work, its bytes, and its path on disk if it has one."""

    name: str
    data: bytes
    file: str | None = None
    beaten: Sequence[str] = ()  # the names of other files for the same puzzle
    style: Mapping[str, str] = {}  # in which a program was given the puzzle
    printed_in: str = ""  # for a program's answer, the encoding of its way
    spares: Sequence["SubmittedFile | NoAnswer"] = ()  # what else may be the real answer, if this one is not right

    @property
    def fingerprint(self) -> str:
        spares = [each.fingerprint if isinstance(each, SubmittedFile) else each.verdict for each in self.spares]
        return digest(self.data, (self.name, self.file, self.beaten, spares))


def digest(data: bytes, more: object = None) -> str:
    """A short text that stands for the bytes and for a value of plain data."""
    return hashlib.sha256(ascii(more).encode() + data).hexdigest()[:32]


def content_key(data: bytes, encoding: str | None) -> str:
    """The same for two files that differ only in how they were saved."""
    with suppress(Malformed):
        lines = map(str.strip, decode(data, encoding)[0].split("\n"))
        data = "\n".join(filter(None, lines)).casefold().encode(errors="replace")
    return hashlib.sha256(data).hexdigest()
