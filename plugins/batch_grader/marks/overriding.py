"""Applies the teacher's decisions to a student's grades."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from batch import Diagnostic, Grade, Message, Override, Student, quote
from batch_grader.assignment.scheme import Scheme, held, points_of
from batch_grader.marks.decisions import Decisions
from batch_grader.marks.overrides import ALL_TESTS, WHOLE_WORK, changes_grade
from batch_grader.notices import notice


def apply_decisions(student: Student, scheme: Scheme, decisions: Decisions) -> Student:
    """The student with the teacher's rows applied, and with the late penalty on what the teacher did not score."""
    rows = [row for row in decisions.rows if row.student == student.name and not row.similar]
    holds = _reasons_to_hold(student, rows, decisions)
    # A comment changes no score, so it may stay on work that has changed.
    valid = {row.puzzle: row for row in rows if not (row.stale and changes_grade(row))}
    tests = [grade for grade in student.answers if grade.puzzle not in scheme.by_hand]
    if WHOLE_WORK in holds:
        why = _with_points(holds[WHOLE_WORK], tests)
        return replace(student, answers=[held(grade, why) for grade in student.answers])

    tests = [_overridden(grade, valid.get(grade.puzzle)) for grade in tests]
    by_hand = [_by_hand(grade, valid.get(grade.puzzle)) for grade in student.answers if grade.puzzle in scheme.by_hand]
    of_tests, whole = (valid.get(part) or Override(student=student.name) for part in (ALL_TESTS, WHOLE_WORK))
    if ALL_TESTS in holds:
        holds = dict.fromkeys((grade.puzzle for grade in tests), _with_points(holds[ALL_TESTS], tests)) | holds
    elif of_tests.score is not None:
        tests = _share_score(of_tests.score, tests)

    grades = [held(grade, holds[grade.puzzle]) if grade.puzzle in holds else grade for grade in (*tests, *by_hand)]
    comment = " ".join(filter(None, [of_tests.comment, whole.comment]))
    is_late = student.late and not any(row.excused for row in valid.values())
    student = replace(student, answers=grades, mark=whole.mark or None, late=is_late)
    if whole.score is not None:
        return replace(student, total=whole.score, override=comment)
    student = replace(student, comment=comment)
    return student if of_tests.score is not None else scheme.with_late_penalty(student)


def over_the_maximum(student: Student) -> Iterator[Diagnostic]:
    """A notice of each score that the teacher set above its maximum. A bonus is allowed, but it may be a typo."""
    scored: list[Student | Grade] = [student, *student.answers]
    for each in scored:
        if each.override is not None and round(each.score or 0, 6) > round(each.max_score, 6):
            name, most = quote(student.name), each.max_score
            message = Message("an override gives {name} {score:g} of {most:g}", name=name, score=each.score, most=most)
            yield notice("over-maximum", message, students=[student.name])


def _reasons_to_hold(student: Student, rows: Sequence[Override], decisions: Decisions) -> dict[str, Diagnostic]:
    """For each part of the work whose row was made for other work, the reason why it is held."""
    message = Message("the work has changed since the teacher's override was made")
    hint = Message("the teacher must look again, then edit or remove the override's row, and empty its `work`")
    changed = Diagnostic(code="stale-override", message=message, help=hint)
    holds = {row.puzzle: changed for row in rows if row.stale and changes_grade(row)}
    if any(row.student == student.name and changes_grade(row) for row in decisions.foreign):
        message = Message("the teacher's override was made for another assignment")
        holds[WHOLE_WORK] = replace(changed, message=message, help=Message("grade without that override"))
    return holds


def _with_points(why: Diagnostic, tests: Sequence[Grade]) -> Diagnostic:
    """A hold takes the tests' scores away, and the teacher needs them in order to decide."""
    if any(grade.score is None for grade in tests):
        return why
    score, most = points_of(tests)
    message = Message("{why}; the tests now give {score:g} of {most:g}", why=why.message, score=score, most=most)
    return replace(why, message=message)


def _overridden(grade: Grade, row: Override | None) -> Grade:
    if row is None:
        return grade
    if row.score is None:
        return replace(grade, comment=row.comment)
    return replace(grade, score=row.score, override=row.comment)


def _by_hand(part: Grade, row: Override | None) -> Grade:
    """A part that is marked by hand is no longer held once it has a score."""
    if row and row.score is not None and part.score is None:
        verdict: Literal["correct", "wrong"] = "correct" if row.score >= part.max_score else "wrong"
        part = replace(part, verdict=verdict, diagnostics=(), text="")
    return _overridden(part, row)


def _share_score(score: float, tests: Sequence[Grade]) -> list[Grade]:
    """Give the tests this total. The held ones share what the others have not earned, or if that fails, all share."""
    sharing = {grade.puzzle for grade in tests if grade.score is None}
    left = round(score - sum(grade.score or 0 for grade in tests), 6)
    room = round(sum(grade.max_score for grade in tests if grade.score is None), 6)
    if not 0 <= left <= room:
        sharing, left = {grade.puzzle for grade in tests}, score
    weight = sum(grade.max_score for grade in tests if grade.puzzle in sharing)

    def with_share(grade: Grade) -> Grade:
        share = grade.max_score / weight if weight else 1 / len(sharing)
        return replace(grade, score=left * share, override=grade.override or "")

    return [with_share(grade) if grade.puzzle in sharing else grade for grade in tests]
