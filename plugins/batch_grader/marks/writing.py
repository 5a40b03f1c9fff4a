"""Writes a grading into the output folder: the gradebook, the feedback and the reports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from batch import Diagnostic, Gradebook, Message
from batch.engine import OutputFolder, Session
from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.scheme import for_the_student
from batch_grader.judging.verdicts import Solvable, Verdicts
from batch_grader.marks.decisions import Decisions
from batch_grader.marks.earlier import keep_earlier
from batch_grader.marks.gradebook import grades_json, write_feedback
from batch_grader.marks.imports import with_course_grades
from batch_grader.notices import notice


def write(
    session: Session,
    assignment: Assignment,
    book: Gradebook,
    verdicts: Verdicts,
    decisions: Decisions,
    folder: OutputFolder,
) -> Gradebook:
    """Returns the gradebook as it was written, with all its notices."""
    imported = decisions.ledger.imported
    if any(course.reporter in session.reporters for course in session.registry.courses):
        book, imported = with_course_grades(book, imported, replace_grades=assignment.flags.replace_grades)
    book = replace(book, notices=[*book.notices, *keep_earlier(folder, book)])
    replace(decisions.ledger, imported=imported).save(folder, assignment.title)
    public, whole = _public_and_whole(assignment, book, verdicts)
    write_feedback(public, folder)
    folder.write("grades.json", grades_json(whole))
    session.with_each_reporter(lambda each: each.grade and each.grade(whole if each.for_teacher else public, folder))
    folder.tidy()
    return whole


def about_puzzles(assignment: Assignment, solvable: Solvable) -> Iterator[tuple[str, Diagnostic]]:
    """What the teacher should know about each puzzle, by its path."""
    for path in assignment.skipped:
        yield path, notice("not-a-puzzle", Message("{path} is no puzzle, and was left out", path=path))
    for path, puzzle in assignment.puzzles.items():
        for warning in puzzle.warnings:
            yield path, replace(warning, message=Message.joined(": ", [path, warning.message]))
        if solvable.get(path) is False and puzzle.input.expected != "unsolvable":
            hint = Message("if that is not meant, look for a typo in the puzzle with `puzzle-batch run`")
            yield path, notice("no-solution", Message("{path} has no solution", path=path), hint)


def _public_and_whole(assignment: Assignment, book: Gradebook, verdicts: Verdicts) -> tuple[Gradebook, Gradebook]:
    """The gradebook that students may see, and the teacher's, which has the details of hidden puzzles too.

    With `--single` the teacher's may reach the student as well, so the two are the same.
    """
    of_puzzles = list(about_puzzles(assignment, verdicts.solvable))
    of_runs = _still_needed(book, verdicts.notices)
    shown = [each for path, each in of_puzzles if not assignment.hides(path)]
    shown += [*book.notices, *filter(assignment.scheme.may_show, of_runs)]
    students = [for_the_student(student) for student in book.students]
    public = replace(book, students=students, similar=(), overrides=(), notices=[each.localised() for each in shown])
    if book.single:
        return public, public
    every = [*(each for _, each in of_puzzles), *book.notices, *of_runs]
    return public, replace(book, notices=[each.localised() for each in every])


def _still_needed(book: Gradebook, notices: Sequence[Diagnostic]) -> list[Diagnostic]:
    """The notice about programs that solve nothing is dropped once the teacher has decided on them all."""
    decided = {student.name for student in book.students if student.is_decided}
    return [each for each in notices if each.code != "solves-nothing" or not decided.issuperset(each.students)]
