"""Reads a student's work, and hands over one answer, or one reason why there is none, for each puzzle."""

import hashlib
import os
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from batch._api.diagnostic import Diagnostic, Malformed, quote
from batch._api.text import decode
from batch._grading.matching import Match, Matcher
from batch._grading.students import Submission
from batch._grading.uploads import Allowance, Upload, about
from batch._pipeline.inputs import portable


class Sent(NamedTuple):
    """An answer's name within the student's work, its bytes, and its path on disk if it has one."""

    name: str
    data: bytes
    file: str | None = None


class Absent(NamedTuple):
    verdict: Literal["missing", "unreadable", "wrong"]
    diagnostics: Sequence[Diagnostic]


@dataclass(frozen=True)
class Collector:
    """`copies` holds the `likeness` of each puzzle: a student's copy of one is no answer."""

    puzzles: Sequence[str]
    matcher: Matcher
    copies: Container[str]
    encoding: str | None

    def collect(self, submission: Submission) -> Iterator[Sent | Absent]:
        """One for each puzzle, in order."""
        allowance = Allowance()
        files = list(allowance.unpacked(submission.uploads))
        contents = {upload: _read(allowance, upload) for upload in files if self.matcher.may_answer(upload)}
        looks = {u: likeness(data, self.encoding) for u, data in contents.items() if isinstance(data, bytes)}
        matches = self.matcher.match(upload for upload in contents if looks.get(upload) not in self.copies)
        near = self.matcher.near_misses(files)
        for puzzle in self.puzzles:
            if match := matches.get(puzzle):
                first, content = match.uploads[0], contents[match.uploads[0]]
                if match.rivals or len({looks.get(upload) for upload in match.uploads}) > 1:
                    yield Absent("unreadable", [_ambiguity(puzzle, match)])
                elif isinstance(content, Malformed):
                    yield Absent("unreadable", about(first.name, content))
                else:
                    yield Sent(first.name, content, first.disk and portable(first.disk))
            elif allowance.problems:  # the answer may well be in there
                yield Absent("unreadable", allowance.problems[:20])
            else:
                yield Absent("missing", [_missing(puzzle, near.get(puzzle))])


def likeness(data: bytes, encoding: str | None) -> str:
    """The same for two files that differ only in how they were saved."""
    with suppress(Malformed):
        lines = (line.strip() for line in decode(data, encoding)[0].split("\n"))
        data = "\n".join(filter(None, lines)).encode(errors="replace")
    return hashlib.sha256(data).hexdigest()


def _read(allowance: Allowance, upload: Upload) -> bytes | Malformed:
    try:
        return allowance.read(upload)
    except Malformed as error:
        return error


def _ambiguity(puzzle: str, match: Match) -> Diagnostic:
    names = " and ".join(quote(upload.name) for upload in match.uploads[:5])
    if match.rivals:
        message = f"{names} could answer {puzzle} or {', '.join(match.rivals)}"
        return Diagnostic(code="ambiguous-answer", message=message, help=f"name it {puzzle}.txt, folders included")
    return Diagnostic(code="ambiguous-answer", message=f"{names} both answer it, and differ", help="send only one")


def _missing(puzzle: str, near: Upload | None) -> Diagnostic:
    wanted = os.path.splitext(puzzle)[0] + ".txt"
    if near:
        hint = f"{quote(near.name)} is not a kind of file that is read: save the answer as plain text, in {wanted}"
    else:
        hint = f"put the answer in a file named {wanted}; an unchanged copy of the puzzle is not one"
    return Diagnostic(code="no-answer", message="no answer was found", help=hint)
