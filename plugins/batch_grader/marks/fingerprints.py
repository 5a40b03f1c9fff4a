"""Short texts that stand for a student's work. They change with its files, and not with how those were packed."""

import re
from collections.abc import Iterator
from contextlib import suppress

from batch import Malformed
from batch_grader.answers.submitted import SubmittedFile, digest
from batch_grader.classes.matching import as_first_sent
from batch_grader.classes.senders import Submission
from batch_grader.classes.uploads import MAX_STUDENT_BYTES, SizeBudget
from batch_grader.judging.collecting import Collector

_WORK_DIGITS = 10


def fingerprint(title: str, work: Submission) -> str:
    """A student's `work`. The names of the files count, since renaming one may mend a program."""
    files = sorted({(as_first_sent(name), content) for name, content in _files(work)})
    return _prefix(title) + digest(b"", (title, files))[:_WORK_DIGITS]


def unknown_work(title: str) -> str:
    """Stands for some earlier work of the assignment, whose fingerprint nobody took."""
    return _prefix(title) + "0" * _WORK_DIGITS


def is_fingerprint(text: str) -> bool:
    """Whether it begins as one does, for any assignment."""
    return re.match("(?i)w[0-9a-f]{5}", text) is not None


def is_for(title: str, work: str) -> bool:
    """Whether the fingerprint is that of any work for this assignment."""
    return work.startswith(_prefix(title))


def part_digest(collector: Collector, work: Submission, part: str) -> str:
    """Stands for a puzzle's answer file, or else for all that is no other puzzle's answer. With no part, for all."""
    files = {content for _, content in _files(work)}
    found = zip(collector.puzzles, collector.collect(work), strict=True)
    answers = {name: digest(each.data) for name, each in found if isinstance(each, SubmittedFile)}
    if part in answers:
        return answers[part]
    return digest(b"", sorted(files - set(answers.values()) if part else files))


def _prefix(title: str) -> str:
    """The letter keeps a spreadsheet from taking the fingerprint for a number."""
    return "w" + digest(b"", title)[:5]


def _files(work: Submission) -> Iterator[tuple[str, str]]:
    """The name of each file without its folders, and a digest of its content."""
    budget = SizeBudget()
    for upload in budget.unpacked(work.uploads):
        if "__pycache__" not in upload.parts:
            with suppress(Malformed):
                yield upload.parts[-1], digest(budget.read(upload, MAX_STUDENT_BYTES))
    if budget.problems:  # an archive that will not open may be replaced by another
        for upload in work.uploads:
            with suppress(Malformed):
                yield upload.parts[-1], digest(SizeBudget().read(upload, MAX_STUDENT_BYTES))
