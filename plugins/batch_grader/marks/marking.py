"""Turns verdicts and the teacher's decisions into a gradebook."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from batch import Grade, Gradebook, Student
from batch.engine import Session
from batch_grader.answers.judgement import Judgement
from batch_grader.assignment import variants
from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.scheme import Scheme
from batch_grader.assignment.works import Class, empty_gradebook
from batch_grader.classes.senders import Work
from batch_grader.judging.verdicts import Verdicts
from batch_grader.marks.decisions import Decisions
from batch_grader.marks.overriding import apply_decisions, over_the_maximum
from batch_grader.marks.similarity import compare
from batch_grader.marks.titles import titles_of


def mark(
    session: Session, assignment: Assignment, the_class: Class, verdicts: Verdicts, decisions: Decisions
) -> Gradebook:
    scheme = assignment.scheme
    titles = titles_of(session.registry, scheme, assignment.names)
    students = []
    for number, work in enumerate(the_class.works):
        student = _student(assignment, work, verdicts.answers[number])
        student = scheme.with_mark(apply_decisions(student, scheme, decisions))
        program = verdicts.programs.get(number, {})
        students.append(replace(student, titles=titles, work=decisions.fingerprints[work.name], **program))
    comparison = compare(students, [work.team for work in the_class.works], decisions.settled_pairs)
    bonuses = [each for student in students for each in over_the_maximum(student)]
    return replace(
        empty_gradebook(session, assignment, the_class.roster),
        title=assignment.title,
        by_hand=list(Scheme.of(assignment.config).by_hand),  # also those that `--single` leaves out
        late_penalty=scheme.late_penalty,
        students=students,
        overrides=decisions.rows,
        similar=comparison.pairs,
        notices=[*the_class.notices, *decisions.notices, *bonuses, *comparison.notices],
    )


def grade_of(name: str, points: float, judgement: Judgement) -> Grade:
    verdict: Any = judgement.status
    shared = {each.name: getattr(judgement, each.name) for each in fields(Grade) if each.name in Judgement._fields}
    credit = judgement.credit
    score = {"correct": points, "wrong": credit and points * credit, "fault": None}.get(verdict, 0)
    return Grade(puzzle=name, verdict=verdict, score=score, max_score=points, **shared)


def _student(assignment: Assignment, work: Work, answers: Mapping[str, Judgement]) -> Student:
    """The student with their grades, before any decision of the teacher's."""
    scheme, puzzles = assignment.scheme, assignment.puzzles
    grades = [grade_of(name, puzzles[path].points, answers[path]) for name, path in work.puzzles.items()]
    grades = scheme.weigh(grades or variants.ungraded(work.name, puzzles))
    grades += scheme.unmarked_parts(has_sent_work=work.has_files)
    return Student(
        name=work.name, id=work.id, late=work.late, study_group=work.study_group, row=work.row, answers=grades
    )
