"""Decides whose grades go into a course system's import. Every other row stays as the system has it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from batch import Diagnostic, Gradebook, Message, Person, Student
from batch_grader.notices import notice, some_of

# After any of these notices, a student who seems to have sent nothing may be the author of somebody else's work.
_DOUBTS = {"not-on-roster", "unclear-name", "unclear-folders", "other-name", "stray-file", "no-files"}


def with_course_grades(
    book: Gradebook, earlier: Mapping[str, list[float]], *, replace_grades: bool
) -> tuple[Gradebook, dict[str, list[float]]]:
    """`earlier` has the grades that were ever written for each student, and comes back with the new ones too."""
    imported = dict(earlier)
    people = {person.row: person for person in book.roster.people}
    is_in_doubt = any(each.code in _DOUBTS for each in book.notices)
    students, kept = [], []
    for student in book.students:
        person = people.get(student.row) or Person(student.name)
        id = next(iter(person.ids), student.id or student.name)
        written = imported.get(id, [])
        is_ours = person.grade in written
        is_zero_unsure = _sent_nothing(student) and (
            is_in_doubt or person.may_have_sent or bool(person.grade and is_ours)
        )
        if person.locked or is_zero_unsure or not student.is_decided:
            students.append(student)
        elif person.grade is None or is_ours or replace_grades:
            grade = _out_of_their_maximum(student, person)
            imported[id] = sorted({*written, grade})
            students.append(replace(student, course_grade=grade))
        else:
            kept.append(student.name)
            students.append(student)
    return replace(
        book, students=students, notices=[*book.notices, *([_graded_elsewhere(kept)] if kept else [])]
    ), imported


def _sent_nothing(student: Student) -> bool:
    untouched = (grade.verdict == "missing" and grade.override is None for grade in student.answers)
    return student.override is None and all(untouched)


def _out_of_their_maximum(student: Student, person: Person) -> float:
    """To the two decimals that course systems keep."""
    maximum = person.maximum or student.max_score
    grade = round(student.score * maximum / student.max_score, 2) if student.max_score else 0
    return grade if person.allows_bonus else min(grade, maximum)


def _graded_elsewhere(names: Sequence[str]) -> Diagnostic:
    message = Message("the roster has grades that were given elsewhere, and they stay: {names}", names=some_of(names))
    return notice("graded-elsewhere", message, Message("to write over them, add --replace-grades"), names)
