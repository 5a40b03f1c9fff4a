"""A fingerprint is a short text that identifies a student's work. It depends on the files, not on their packing."""

import re
from collections.abc import Iterator
from contextlib import suppress

from batch import Malformed
from batch_grader.answers.submitted import SubmittedFile, digest
from batch_grader.classes.matching import as_first_sent
from batch_grader.classes.senders import Work
from batch_grader.classes.uploads import MAX_STUDENT_BYTES, SizeBudget
from batch_grader.judging.collecting import Collector

_WORK_DIGITS = 10


def fingerprint(title: str, work: Work) -> str:
    """The names of the files count as well as their content, since renaming a file may mend a program."""
    files = sorted({(as_first_sent(name), content) for name, content in _files(work)})
    return _prefix(title) + digest(b"", (title, files))[:_WORK_DIGITS]


def unknown_work(title: str) -> str:
    """A fingerprint for an earlier work of this assignment whose real one was never taken. It equals no other."""
    return _prefix(title) + "0" * _WORK_DIGITS


def is_fingerprint(text: str) -> bool:
    """Whether the text begins like a fingerprint, of any assignment."""
    return re.match("(?i)w[0-9a-f]{5}", text) is not None


def is_for(title: str, work: str) -> bool:
    """Whether this fingerprint belongs to the assignment that has this title."""
    return work.startswith(_prefix(title))


def part_digest(collector: Collector, work: Work, part: str) -> str:
    """A digest of the files that one decision is about.

    For a puzzle, that is its answer. For a part with no answer, it is the files that answer no puzzle. For the whole
    work, whose `part` is empty, it is all the files.
    """
    files = {content for _, content in _files(work)}
    found = zip(collector.puzzles, collector.collect(work), strict=True)
    answers = {name: digest(each.data) for name, each in found if isinstance(each, SubmittedFile)}
    if part in answers:
        return answers[part]
    return digest(b"", sorted(files - set(answers.values()) if part else files))


def _prefix(title: str) -> str:
    """How each fingerprint of an assignment begins. The letter keeps a spreadsheet from taking it for a number."""
    return "w" + digest(b"", title)[:5]


def _files(work: Work) -> Iterator[tuple[str, str]]:
    """The name of each file without its folders, and a digest of its content."""
    budget = SizeBudget()
    for upload in budget.unpacked(work.uploads):
        if "__pycache__" not in upload.parts:
            with suppress(Malformed):
                yield upload.parts[-1], digest(budget.read(upload, MAX_STUDENT_BYTES))
    if budget.problems:  # an archive that will not open counts by its bytes, since it may be replaced
        for upload in work.uploads:
            with suppress(Malformed):
                yield upload.parts[-1], digest(SizeBudget().read(upload, MAX_STUDENT_BYTES))
