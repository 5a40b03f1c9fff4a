"""Decides whose grades go into a course system's import. Everybody else is left out of it, and the teacher is told."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from batch import Diagnostic, Gradebook, Message, Person, Student
from batch_grader.notices import notice

# After any of these notices, a student who seems to have sent nothing may be the author of somebody else's work.
_DOUBTS_OF_OWNER = {"not-on-roster", "unclear-name", "unclear-folders", "other-name", "stray-file", "no-files"}
_NAMES_IN_A_NOTICE = 8  # a longer list might be cut short, and everybody must be named


_GIVE_A_ZERO = Message("for a zero, give that score with --overrides")
_HELD = notice("left-out", Message("they are held"))
_NOT_LISTED = notice("left-out", Message("they are not on the roster"))
_LOCKED = notice("left-out", Message("the course system has locked their grade, or excused them"))
_MAY_HAVE_SENT = notice("left-out", Message("no work was found, but their status leaves room for some"), _GIVE_A_ZERO)
_MAY_OWN_WORK = notice("left-out", Message("no work was found, but some work has no certain owner"), _GIVE_A_ZERO)
_HAS_VANISHED = notice("left-out", Message("no work was found, but a grade was imported for them before"), _GIVE_A_ZERO)
_GRADED_ELSEWHERE = notice(
    "graded-elsewhere",
    Message("the roster has a grade that was given elsewhere"),
    Message("to write over them, add --replace-grades"),
)


def with_course_grades(
    book: Gradebook, earlier: Mapping[str, list[float]], *, replace_grades: bool
) -> tuple[Gradebook, dict[str, list[float]]]:
    """Give a `course_grade` to each who may have one. Returns `earlier`, the grades ever written, with the new ones."""
    imported = dict(earlier)
    people = {person.row: person for person in book.roster.people if person.row is not None}
    is_in_doubt = any(each.code in _DOUBTS_OF_OWNER for each in book.notices)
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
            grade = _scaled_grade(student, person)
            imported[id] = sorted({*written, grade})
            students.append(replace(student, course_grade=grade))
    notices = [each for reason, names in left_out.items() for each in _notices(reason, names)]
    return replace(book, students=students, notices=[*book.notices, *notices]), imported


def _reason_to_leave_out(student: Student, person: Person, *, is_ours: bool, is_in_doubt: bool) -> Diagnostic | None:
    if person.locked:
        return _LOCKED
    if not student.is_decided:
        return _HELD
    if _sent_nothing(student):
        if person.may_have_sent:
            return _MAY_HAVE_SENT
        if is_in_doubt:
            return _MAY_OWN_WORK
        if person.grade and is_ours:
            return _HAS_VANISHED
    return None if person.grade is None or is_ours else _GRADED_ELSEWHERE


def _sent_nothing(student: Student) -> bool:
    untouched = (grade.verdict == "missing" and grade.override is None for grade in student.answers)
    return student.override is None and all(untouched)


def _scaled_grade(student: Student, person: Person) -> float:
    """The score out of the course system's maximum, to the two decimals that such systems keep."""
    maximum = person.maximum or student.max_score
    grade = round(student.score * maximum / student.max_score, 2) if student.max_score else 0
    return grade if person.allows_bonus else min(grade, maximum)


def _notices(reason: Diagnostic, names: Sequence[str]) -> Iterator[Diagnostic]:
    for start in range(0, len(names), _NAMES_IN_A_NOTICE):
        some = names[start : start + _NAMES_IN_A_NOTICE]
        message = Message("left out of the import, since {why}: {names}", why=reason.message, names="; ".join(some))
        yield replace(reason, message=message, students=tuple(some))
