"""Finds the class: who should have sent something, what they sent, and which puzzles each of them was given."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from batch import Diagnostic, Gradebook, Roster
from batch.engine import Session
from batch_grader.assignment import variants
from batch_grader.assignment.assignment import Assignment
from batch_grader.classes.enrolment import ClassList, enrol
from batch_grader.classes.layout import Layout
from batch_grader.classes.matching import Matcher
from batch_grader.classes.roster import check_pairing, open_roster
from batch_grader.classes.senders import Downloads, Work
from batch_grader.classes.students import find_students, notices_about, one_student, with_unique_names

_OUR_FOLDERS = ("feedback", "outputs", "hidden-outputs", "programs", "earlier")


class Class(NamedTuple):
    path: str  # the folder or the archive that holds the works
    works: Sequence[Work]
    roster: Roster
    notices: Sequence[Diagnostic]


def find_class(session: Session, assignment: Assignment, path: str) -> Class:
    """Raises `UsageError`."""
    roster, roster_notices = _roster(session, assignment)
    empty = empty_gradebook(session, assignment, roster)
    # A report that cannot use this roster says so now, before its names fail to pair with any work.
    session.with_each_reporter(lambda reporter: reporter.check and reporter.check(empty))
    works, strays = _find_works(session, assignment, path, roster)
    doubts = check_pairing(roster, roster_notices, {work.row for work in works if work.uploads})
    works = _with_puzzles(assignment, with_unique_names(works))
    notices = [*roster_notices, *doubts, *strays, *notices_about(works), *assignment.scheme.check(assignment.names)]
    return Class(path, works, roster, notices)


def empty_gradebook(session: Session, assignment: Assignment, roster: Roster) -> Gradebook:
    return Gradebook(
        puzzles=[*assignment.names, *assignment.scheme.by_hand],
        students=[],
        options=session.options | {"variants": assignment.flags.variants},
        single=assignment.flags.single,
        roster=roster,
    )


def _roster(session: Session, assignment: Assignment) -> tuple[Roster, Sequence[Diagnostic]]:
    flags = assignment.flags
    if flags.roster:
        return open_roster(session, flags.roster, flags.name_columns)
    return variants.as_roster(list(assignment.puzzles)) if flags.variants else Roster(), ()


def _find_works(
    session: Session, assignment: Assignment, path: str, roster: Roster
) -> tuple[list[Work], list[Diagnostic]]:
    """Each student's work, and notices of the files that are nobody's."""
    flags, matcher = assignment.flags, Matcher(assignment.names, session.registry.extensions())
    leave_out = {os.path.abspath(os.path.join(flags.out, name)) for name in _OUR_FOLDERS if flags.out}
    if flags.single:
        return [one_student(path, leave_out, matcher)], []
    leave_out |= {os.path.abspath(each) for each in (flags.out, assignment.path) if each}
    class_list = ClassList(roster)
    layout = Layout(matcher, Downloads(session.registry, class_list.fit_of), class_list, flags.runs_programs)
    works, strays = find_students(path, leave_out, layout, flags.student_depth)
    return enrol(works, class_list) if roster.people else works, strays


def _with_puzzles(assignment: Assignment, works: Sequence[Work]) -> list[Work]:
    paths, names = list(assignment.puzzles), [work.name for work in works]
    sets = variants.assign(names, paths) if assignment.flags.variants else [{path: path for path in paths}] * len(works)
    return [replace(work, puzzles=own) for work, own in zip(works, sets, strict=True)]
