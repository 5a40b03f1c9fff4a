"""Reads a student's work, and hands over one answer, or one reason why there is none, for each puzzle."""

import hashlib
import os
import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from batch._api.diagnostic import MAX_ERRORS, Diagnostic, Malformed, quote
from batch._api.text import decode
from batch._grading.matching import ANSWER_EXTENSIONS, Match, Matcher
from batch._grading.students import Submission
from batch._grading.uploads import Allowance, Upload, about
from batch._pipeline.inputs import extension, portable

# Nothing at all, or what `batch run` says of a file that is no puzzle, as an answer is not.
_LITTER = re.compile(r"\s*\Z|malformed .*\n\nerror\[")


class Sent(NamedTuple):
    """An answer's name within the student's work, its bytes, and its path on disk if it has one."""

    name: str
    data: bytes
    file: str | None = None
    beaten: Sequence[str] = ()  # the names of other files for the same puzzle


class Absent(NamedTuple):
    verdict: Literal["missing", "unreadable", "wrong"]
    diagnostics: Sequence[Diagnostic]


class _Content(NamedTuple):
    """Litter counts only where there is nothing else: it must not hide a real answer, or make it ambiguous."""

    data: bytes | Malformed
    likeness: str
    is_litter: bool


@dataclass(frozen=True)
class Collector:
    """`copies` holds the `likeness` of each puzzle: a student's copy of one is no answer."""

    puzzles: Sequence[str]
    matcher: Matcher
    copies: Container[str]
    encoding: str | None

    def collect(self, submission: Submission) -> Iterator[Sent | Absent]:
        """One for each puzzle, in order."""
        allowance = Allowance(self.matcher.knows)
        files = list(allowance.unpacked(submission.uploads))
        candidates = {upload: self._read(allowance, upload) for upload in files if self.matcher.may_answer(upload)}
        own = [upload for upload, content in candidates.items() if content.likeness not in self.copies]
        matches = self.matcher.match(upload for upload in own if not candidates[upload].is_litter)
        if any(candidates[upload].is_litter for upload in own):
            matches = self.matcher.match(own) | matches
        unused = [upload for upload in files if upload not in candidates]
        near = self.matcher.near_misses(unused)
        for puzzle in self.puzzles:
            if match := matches.get(puzzle):
                yield _chosen(puzzle, match, [candidates[upload] for upload in match.uploads])
            elif allowance.problems:  # the answer may well be in there
                yield Absent("unreadable", allowance.problems[:MAX_ERRORS])
            else:
                yield Absent("missing", [_missing(puzzle, near.get(puzzle), unused)])

    def _read(self, allowance: Allowance, upload: Upload) -> _Content:
        try:
            data = allowance.read(upload)
        except Malformed as error:
            return _Content(error, "", is_litter=False)
        try:
            is_litter = _LITTER.match(decode(data, self.encoding)[0]) is not None
        except Malformed:  # binary: a recorded game, or else what a compiler left
            is_litter = extension(upload.name) in ANSWER_EXTENSIONS
        return _Content(data, likeness(data, self.encoding), is_litter)


def likeness(data: bytes, encoding: str | None) -> str:
    """The same for two files that differ only in how they were saved."""
    with suppress(Malformed):
        lines = (line.strip() for line in decode(data, encoding)[0].split("\n"))
        data = "\n".join(filter(None, lines)).casefold().encode(errors="replace")
    return hashlib.sha256(data).hexdigest()


def _chosen(puzzle: str, match: Match, contents: Sequence[_Content]) -> Sent | Absent:
    upload, data = match.uploads[0], contents[0].data
    if match.rivals or len({content.likeness for content in contents}) > 1:
        return Absent("unreadable", [_ambiguity(puzzle, match)])
    if isinstance(data, Malformed):
        return Absent("unreadable", about(upload.name, data))
    return Sent(upload.name, data, upload.disk and portable(upload.disk), [each.name for each in match.beaten])


def _ambiguity(puzzle: str, match: Match) -> Diagnostic:
    names = _names(match.uploads)
    if match.rivals:
        message = f"{names} could answer {puzzle} or {', '.join(match.rivals)}"
        return Diagnostic(code="ambiguous-answer", message=message, help=f"name it {puzzle}.txt, folders included")
    return Diagnostic(code="ambiguous-answer", message=f"{names} all answer it, and differ", help="send only one")


def _missing(puzzle: str, near: Upload | None, unused: Sequence[Upload]) -> Diagnostic:
    wanted = os.path.splitext(puzzle)[0] + ".txt"
    if near:
        hint = f"{quote(near.name)} is not a kind of file that is read: save the answer as plain text, in {wanted}"
    else:
        hint = f"put the answer in a file named {wanted}; an unchanged copy of the puzzle is not one"
    sent = f"; these files answer no puzzle: {_names(unused)}" if unused else ""
    return Diagnostic(code="no-answer", message=f"no answer was found{sent}", help=hint)


def _names(uploads: Sequence[Upload]) -> str:
    return ", ".join(quote(upload.name) for upload in uploads[:5]) + (" and more" if uploads[5:] else "")
