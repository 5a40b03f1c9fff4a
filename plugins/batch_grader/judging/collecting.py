"""Finds the file that answers each puzzle in a student's work."""

import codecs
import os
import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from batch import MAX_ERRORS, Diagnostic, Malformed, Message, quote
from batch.engine import Registry, decode, extension, is_readme, portable
from batch_grader.answers.judgement import Judgement
from batch_grader.answers.submitted import SubmittedFile, content_key
from batch_grader.assignment.assignment import Assignment
from batch_grader.classes.matching import ANSWER_EXTENSIONS, Match, Matcher
from batch_grader.classes.senders import Downloads, Work
from batch_grader.classes.typed import typed_answers
from batch_grader.classes.uploads import SizeBudget, Upload, problems_in
from batch_grader.notices import some_of

# An empty file, or the error report that `batch run` leaves when a student runs it on an answer file.
_LITTER = re.compile(r"\s*\Z|malformed .*\n\nerror\[")
_MOST_ALTERNATIVES = 5


class _ReadFile(NamedTuple):
    """A file that `is_litter` counts only if there is no other, so that it cannot hide a real answer or rival it."""

    data: bytes | Malformed
    content_key: str
    is_litter: bool


@dataclass(frozen=True)
class Collector:
    """`copies` holds the `content_key` of each puzzle: a student's copy of one is no answer."""

    puzzles: Sequence[str]
    matcher: Matcher
    downloads: Downloads
    copies: Container[str | None]
    encoding: str | None

    def collect(self, work: Work) -> Iterator[SubmittedFile | Judgement]:
        """For each puzzle in order, its answer, or a judgement that says why there is none."""
        budget = SizeBudget(self.matcher.mentions_puzzle)
        files = [each for upload in budget.unpacked(work.uploads) for each in self._answers_in(budget, upload)]
        named = {upload: self._read(budget, upload) for upload in files if self.matcher.may_answer(upload)}
        not_copies = [upload for upload, content in named.items() if content.content_key not in self.copies]
        matches = self.matcher.match(upload for upload in not_copies if not named[upload].is_litter)
        if any(named[upload].is_litter for upload in not_copies):
            matches = self.matcher.match(not_copies) | matches
        unused = [upload for upload in files if upload not in named]
        near = self.matcher.near_misses(unused)
        texts = [upload for upload in unused if _may_be_an_answer(upload)]
        unnamed = {upload: self._read(budget, upload) for upload in texts[:_MOST_ALTERNATIVES]}
        for puzzle in self.puzzles:
            if match := matches.get(puzzle):
                answer = _chosen(puzzle, match, [named[upload] for upload in match.uploads])
                if isinstance(answer, SubmittedFile):
                    others = {upload: named[upload] for upload in match.beaten[:_MOST_ALTERNATIVES]} | unnamed
                    answer = _with_alternatives(answer, others, budget.problems)
                yield answer
            elif budget.problems:  # the answer may well be in there
                yield Judgement.of("unreadable", budget.problems[:MAX_ERRORS])
            else:
                verdict = "unreadable" if unnamed or puzzle in near else "missing"
                yield Judgement.of(verdict, [_missing(puzzle, near.get(puzzle), unused)])

    def _answers_in(self, budget: SizeBudget, upload: Upload) -> list[Upload]:
        """The upload itself, or the answers in it if it is a page that was typed into a course system."""
        if not (read_page := self.downloads.page_reader(upload)):
            return [upload]
        try:
            text = read_page(decode(budget.read(upload), self.encoding)[0])
            return list(typed_answers(upload, text, self.matcher))
        except Malformed as error:
            budget.problems += problems_in(upload.name, error)
            return []

    def _read(self, budget: SizeBudget, upload: Upload) -> _ReadFile:
        try:
            data = budget.read(upload)
        except Malformed as error:
            return _ReadFile(error, "", is_litter=False)
        try:
            is_litter = _LITTER.match(decode(data, self.encoding)[0]) is not None
        except Malformed:  # binary: a recorded game, or else what a compiler left
            is_litter = extension(upload.name) in ANSWER_EXTENSIONS
        return _ReadFile(data, content_key(data, self.encoding), is_litter)


def collectors(registry: Registry, assignment: Assignment) -> Callable[[tuple[str, ...]], Collector]:
    """A function from the names of a student's puzzles to their collector. With variants, students' puzzles differ."""
    copies, encoding = {puzzle.copy_key for puzzle in assignment.puzzles.values()}, assignment.options["encoding"]

    @cache
    def collector(puzzles: tuple[str, ...]) -> Collector:
        return Collector(puzzles, Matcher(puzzles, registry.extensions()), Downloads(registry), copies, encoding)

    return collector


def _may_be_an_answer(upload: Upload) -> bool:
    return extension(upload.name) in ANSWER_EXTENSIONS and not is_readme(upload.name)


def _chosen(puzzle: str, match: Match, contents: Sequence[_ReadFile]) -> SubmittedFile | Judgement:
    upload, data = match.uploads[0], contents[0].data
    if match.rivals or len({content.content_key for content in contents}) > 1:
        return Judgement.of("unreadable", [_ambiguity(puzzle, match)])
    if isinstance(data, Malformed):
        return Judgement.of("unreadable", problems_in(upload.name, data))
    return SubmittedFile(upload.name, data, upload.disk and portable(upload.disk), [each.name for each in match.beaten])


def _with_alternatives(
    answer: SubmittedFile, others: Mapping[Upload, _ReadFile], problems: Sequence[Diagnostic]
) -> SubmittedFile:
    """The name decides which file is graded, but a right answer elsewhere in the work must not end as a zero."""
    files = [SubmittedFile(upload.name, each.data) for upload, each in others.items() if isinstance(each.data, bytes)]
    # Without a byte order mark, UTF-16 is taken for binary.
    with_zeros = [each for each in (answer, *files) if b"\0" in each.data]
    files += [SubmittedFile(each.name, codecs.BOM_UTF16_LE + each.data) for each in with_zeros]
    return answer._replace(alternatives=files, unopened=problems[:MAX_ERRORS])


def _ambiguity(puzzle: str, match: Match) -> Diagnostic:
    names = some_of([upload.name for upload in match.uploads])
    if match.rivals:
        message = Message(
            "{names} could answer {puzzle} or {others}", names=names, puzzle=puzzle, others=", ".join(match.rivals)
        )
        hint = Message("name it {puzzle}.txt, folders included", puzzle=puzzle)
        if match.uploads[0].typed is not None:
            hint = Message("above each answer, type a line with its puzzle's name, such as {puzzle}", puzzle=puzzle)
    else:
        message, hint = Message("{names} all answer it, and differ", names=names), Message("send only one")
    return Diagnostic(code="ambiguous-answer", message=message, help=hint)


def _missing(puzzle: str, near: Upload | None, unused: Sequence[Upload]) -> Diagnostic:
    wanted = os.path.splitext(puzzle)[0] + ".txt"
    hint = Message("put the answer in a file named {wanted}; an unchanged copy of the puzzle is not one", wanted=wanted)
    if near:
        hint = Message(
            "{name} is not a kind of file that is read: save the answer as plain text, in {wanted}",
            name=quote(near.name),
            wanted=wanted,
        )
    message = Message("no answer was found")
    if unused:
        names = some_of([upload.name for upload in unused])
        message = Message("no answer was found; these files answer no puzzle: {names}", names=names)
    return Diagnostic(code="no-answer", message=message, help=hint)
