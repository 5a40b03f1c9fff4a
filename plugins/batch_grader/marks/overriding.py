"""Puts the teacher's decisions on a student's grades."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from batch import Diagnostic, Grade, Message, Override, Student, quote
from batch_grader.assignment.scheme import Scheme, held
from batch_grader.marks.decisions import Decisions
from batch_grader.marks.overrides import ALL_TESTS, WHOLE_WORK, is_final
from batch_grader.notices import notice


def decided(student: Student, scheme: Scheme, decisions: Decisions) -> Student:
    """The student after the teacher's rows, and after the penalty for whatever the teacher did not score."""
    rows = [row for row in decisions.rows if row.student == student.name and not row.similar]
    doubts = _doubts(student, rows, decisions)
    # A comment changes no score, so it may stay on work that has changed.
    valid = {row.puzzle: row for row in rows if not (row.stale and is_final(row))}
    if WHOLE_WORK in doubts:
        return replace(student, answers=[held(grade, doubts[WHOLE_WORK]) for grade in student.answers])

    tests = [grade for grade in student.answers if grade.puzzle not in scheme.by_hand]
    tests = [_overridden(grade, valid.get(grade.puzzle)) for grade in tests]
    by_hand = [_marked(grade, valid.get(grade.puzzle)) for grade in student.answers if grade.puzzle in scheme.by_hand]
    of_tests, whole = (valid.get(part) or Override(student=student.name) for part in (ALL_TESTS, WHOLE_WORK))
    if ALL_TESTS in doubts:
        doubts = {grade.puzzle: doubts[ALL_TESTS] for grade in tests} | doubts
    elif of_tests.score is not None:
        tests = _adding_up_to(of_tests.score, tests)

    grades = [held(grade, doubts[grade.puzzle]) if grade.puzzle in doubts else grade for grade in (*tests, *by_hand)]
    comment = " ".join(filter(None, [of_tests.comment, whole.comment]))
    is_late = student.late and not any(row.excused for row in valid.values())
    student = replace(student, answers=grades, mark=whole.mark or None, late=is_late)
    if whole.score is not None:
        return replace(student, total=whole.score, override=comment)
    student = replace(student, comment=comment)
    return student if of_tests.score is not None else scheme.with_late_penalty(student)


def over_the_maximum(student: Student) -> Iterator[Diagnostic]:
    """A bonus is allowed, but it may as well be a slip of the hand."""
    scored: list[Student | Grade] = [student, *student.answers]
    for each in scored:
        if each.override is not None and round(each.score or 0, 6) > round(each.max_score, 6):
            message = Message(
                "an override gives {name} {score:g} of {most:g}",
                name=quote(student.name),
                score=each.score,
                most=each.max_score,
            )
            yield notice("over-maximum", message, students=[student.name])


def _doubts(student: Student, rows: Sequence[Override], decisions: Decisions) -> dict[str, Diagnostic]:
    """Why each part of the work is held, whose row was made for other work."""
    message = Message("the work has changed since the teacher's override was made")
    hint = Message("look at the work again, and then edit or remove its row in the overrides; empty its `work` too")
    changed = Diagnostic(code="stale-override", message=message, help=hint)
    doubts = {row.puzzle: changed for row in rows if row.stale and is_final(row)}
    if any(row.student == student.name and is_final(row) for row in decisions.foreign):
        message = Message("the teacher's override was made for another assignment")
        doubts[WHOLE_WORK] = replace(changed, message=message, help=Message("grade without that override"))
    return doubts


def _overridden(grade: Grade, row: Override | None) -> Grade:
    if row is None:
        return grade
    if row.score is None:
        return replace(grade, comment=row.comment)
    return replace(grade, score=row.score, override=row.comment)


def _marked(part: Grade, row: Override | None) -> Grade:
    """With a score, a part by hand no longer waits."""
    if row and row.score is not None and part.score is None:
        verdict: Literal["correct", "wrong"] = "correct" if row.score >= part.max_score else "wrong"
        part = replace(part, verdict=verdict, diagnostics=(), text="")
    return _overridden(part, row)


def _adding_up_to(score: float, tests: Sequence[Grade]) -> list[Grade]:
    """The held answers share what the others have not earned. Where that cannot make the score, all share it."""
    sharers = {grade.puzzle for grade in tests if grade.score is None}
    left = round(score - sum(grade.score or 0 for grade in tests), 6)
    room = round(sum(grade.max_score for grade in tests if grade.score is None), 6)
    if not 0 <= left <= room:
        sharers, left = {grade.puzzle for grade in tests}, score
    weight = sum(grade.max_score for grade in tests if grade.puzzle in sharers)

    def with_share(grade: Grade) -> Grade:
        share = grade.max_score / weight if weight else 1 / len(sharers)
        return replace(grade, score=left * share, override=grade.override or "")

    return [with_share(grade) if grade.puzzle in sharers else grade for grade in tests]
