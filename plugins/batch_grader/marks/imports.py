"""Decides whose grades go into a course system's import. Everybody else is left out of it, and the teacher is told."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from batch import Diagnostic, Gradebook, Message, Person, Student
from batch_grader.notices import notice

# After any of these notices, a student who seems to have sent nothing may be the author of somebody else's work.
_DOUBTS = {"not-on-roster", "unclear-name", "unclear-folders", "other-name", "stray-file", "no-files"}
_NAMES_IN_A_NOTICE = 8  # more might not fit, and nobody may go unnamed


class _Reason(NamedTuple):
    why: str
    hint: str | None = None
    code: str = "left-out"


_GIVE_A_ZERO = Message("for a zero, give that score with --overrides")
_HELD = _Reason(Message("they are held"))
_NOT_LISTED = _Reason(Message("they are not on the roster"))
_LOCKED = _Reason(Message("the course system has locked their grade, or excused them"))
_MAY_HAVE_SENT = _Reason(Message("no work was found, but their status leaves room for some"), _GIVE_A_ZERO)
_MAY_BE_THE_AUTHOR = _Reason(Message("no work was found, but some work has no certain owner"), _GIVE_A_ZERO)
_HAS_VANISHED = _Reason(Message("no work was found, but a grade was imported for them before"), _GIVE_A_ZERO)
_GRADED_ELSEWHERE = _Reason(
    Message("the roster has a grade that was given elsewhere"),
    Message("to write over them, add --replace-grades"),
    "graded-elsewhere",
)


def with_course_grades(
    book: Gradebook, earlier: Mapping[str, list[float]], *, replace_grades: bool
) -> tuple[Gradebook, dict[str, list[float]]]:
    """`earlier` has the grades that were ever written for each student, and comes back with the new ones too."""
    imported = dict(earlier)
    people = {person.row: person for person in book.roster.people if person.row is not None}
    is_in_doubt = any(each.code in _DOUBTS for each in book.notices)
    students, left_out = [], defaultdict(list)
    for student in book.students:
        person = Person(student.name) if student.row is None else people[student.row]
        id = next(iter(person.ids), student.id or student.name)
        written = imported.get(id, [])
        is_ours = person.grade in written
        reason = _reason_to_leave_out(student, person, is_ours=is_ours, is_in_doubt=is_in_doubt)
        if people and student.row is None:
            reason = _NOT_LISTED
        if reason and not (reason is _GRADED_ELSEWHERE and replace_grades):
            left_out[reason].append(student.name)
            students.append(student)
        else:
            grade = _out_of_their_maximum(student, person)
            imported[id] = sorted({*written, grade})
            students.append(replace(student, course_grade=grade))
    notices = [each for reason, names in left_out.items() for each in _notices(reason, names)]
    return replace(book, students=students, notices=[*book.notices, *notices]), imported


def _reason_to_leave_out(student: Student, person: Person, *, is_ours: bool, is_in_doubt: bool) -> _Reason | None:
    if person.locked:
        return _LOCKED
    if not student.is_decided:
        return _HELD
    if _sent_nothing(student):
        if person.may_have_sent:
            return _MAY_HAVE_SENT
        if is_in_doubt:
            return _MAY_BE_THE_AUTHOR
        if person.grade and is_ours:
            return _HAS_VANISHED
    return None if person.grade is None or is_ours else _GRADED_ELSEWHERE


def _sent_nothing(student: Student) -> bool:
    untouched = (grade.verdict == "missing" and grade.override is None for grade in student.answers)
    return student.override is None and all(untouched)


def _out_of_their_maximum(student: Student, person: Person) -> float:
    """To the two decimals that course systems keep."""
    maximum = person.maximum or student.max_score
    grade = round(student.score * maximum / student.max_score, 2) if student.max_score else 0
    return grade if person.allows_bonus else min(grade, maximum)


def _notices(reason: _Reason, names: Sequence[str]) -> list[Diagnostic]:
    notices = []
    for start in range(0, len(names), _NAMES_IN_A_NOTICE):
        some = names[start : start + _NAMES_IN_A_NOTICE]
        message = Message("left out of the import, since {why}: {names}", why=reason.why, names="; ".join(some))
        notices.append(notice(reason.code, message, reason.hint, some))
    return notices
