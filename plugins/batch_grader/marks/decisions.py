"""The teacher's decisions: the rows of `--overrides`, each of which holds only for the work that it was made for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from batch import Diagnostic, Override
from batch.engine import Registry
from batch_grader.answers.sources import digest
from batch_grader.assignment.assignment import Assignment
from batch_grader.classes.senders import Submission
from batch_grader.judging.collecting import collectors, work_digests
from batch_grader.marks.overrides import read_overrides


class Decisions(NamedTuple):
    """`made_for` has, by a digest of each row, one of the work that it was made for."""

    rows: Sequence[Override] = ()
    notices: Sequence[Diagnostic] = ()
    made_for: Mapping[str, str] = {}

    def about(self, student: str) -> dict[str, Override]:
        """One student's rows, by their puzzles."""
        return {row.puzzle: row for row in self.rows if row.student == student}


def read_decisions(
    registry: Registry, assignment: Assignment, works: Sequence[Submission], made_for: Mapping[str, str]
) -> Decisions:
    """A row was made for the work that the first grading with that row saw. Raises `UsageError`."""
    if not assignment.flags.overrides:
        return Decisions(made_for=made_for)
    parts = [[*work.puzzles, *assignment.scheme.by_hand] for work in works]
    rows, notices = read_overrides(assignment.flags.overrides, assignment.options["encoding"], works, parts)
    work_digest = _work_digest(registry, assignment, works)
    checked, bound = [], {}
    for row in rows:
        if row.score is not None or row.mark:  # a comment alone changes no score
            key, now = _row_digest(row), work_digest(row.student, row.puzzle)
            bound[key] = made_for.get(key, now)
            row = replace(row, stale=bound[key] != now)
        checked.append(row)
    return Decisions(checked, notices, bound)


def _row_digest(row: Override) -> str:
    more = sorted(filter(None, row.more.values()))
    return digest(b"", (row.student, row.puzzle, row.score, row.mark, row.comment, more))


def _work_digest(registry: Registry, assignment: Assignment, works: Sequence[Submission]) -> Callable[[str, str], str]:
    """By a student's name and a part of the assignment. A program answers all the puzzles at once."""
    collector, by_name = collectors(registry, assignment), {work.name: work for work in works}

    @cache
    def digests(student: str) -> Callable[[str], str]:
        answered = () if assignment.flags.runs_programs else tuple(by_name[student].puzzles)
        return work_digests(collector(answered), by_name[student])

    return lambda student, part: digests(student)(part)
