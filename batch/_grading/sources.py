"""Where an answer comes from, apart from how it is judged: a file that was sent, or a program that is run."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, Protocol

from batch._api.diagnostic import Diagnostic, Malformed
from batch._api.text import decode
from batch._pipeline.attempt import Attempt


class NoAnswer(NamedTuple):
    """The reason why there is nothing to judge."""

    verdict: Literal["missing", "unreadable", "wrong", "fault"]
    diagnostics: Sequence[Diagnostic]


class AnswerSource(Protocol):
    """It can be pickled, and is asked in a worker. `extra_seconds` is the time that it may take there.

    `fingerprint` is one line of text that changes whenever its answer may.
    """

    @property
    def fingerprint(self) -> str: ...

    @property
    def extra_seconds(self) -> float: ...

    def answer(self, puzzle: Attempt) -> "SubmittedFile | NoAnswer": ...


class SubmittedFile(NamedTuple):
    """An answer's name within the student's work, its bytes, and its path on disk if it has one."""

    name: str
    data: bytes
    file: str | None = None
    beaten: Sequence[str] = ()  # the names of other files for the same puzzle

    @property
    def fingerprint(self) -> str:
        return digest(self.data, (self.name, self.file, self.beaten))

    @property
    def extra_seconds(self) -> float:
        return 0

    def answer(self, puzzle: Attempt) -> "SubmittedFile":
        return self


def digest(data: bytes, more: object = None) -> str:
    """A short text that stands for the bytes and for a value of plain data."""
    return hashlib.sha256(ascii(more).encode() + data).hexdigest()[:32]


def content_key(data: bytes, encoding: str | None) -> str:
    """The same for two files that differ only in how they were saved."""
    with suppress(Malformed):
        lines = map(str.strip, decode(data, encoding)[0].split("\n"))
        data = "\n".join(filter(None, lines)).casefold().encode(errors="replace")
    return hashlib.sha256(data).hexdigest()
