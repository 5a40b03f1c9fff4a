"""The steps of a grading, from the puzzles and the students' works to their marks."""

import os
from collections.abc import Callable
from pathlib import Path

from batch import Grade, Gradebook, Message, UsageError
from batch.engine import JOURNAL_SUFFIX, Input, OutputFolder, Session, extension, portable
from batch_grader.answers.judgement import Judgement
from batch_grader.answers.submitted import SubmittedFile
from batch_grader.assignment.assignment import Assignment, assignment_of, read_assignment
from batch_grader.assignment.flags import GradeFlags
from batch_grader.assignment.works import Class, find_class
from batch_grader.judging.files import judge_alone, judge_files
from batch_grader.judging.verdicts import Verdicts
from batch_grader.marks.decisions import read_decisions
from batch_grader.marks.marking import grade_of, mark
from batch_grader.marks.writing import write

HANDOUT_JOURNAL = f".publish{JOURNAL_SUFFIX}"


def grade(session: Session, flags: GradeFlags, puzzles: str, submissions: str) -> Gradebook:
    _check_usage(session, flags, submissions)
    judge = _judging_step(flags)
    assignment = read_assignment(session, flags, puzzles)
    the_class = find_class(session, assignment, submissions)
    decisions = read_decisions(session.registry, assignment, the_class)
    with session.open_output("grade", assignment.inputs) as folder:
        verdicts = judge(session, assignment, the_class, folder)
        book = mark(session, assignment, the_class, verdicts, decisions)
        return write(session, assignment, book, verdicts, decisions, folder)


def grade_one(session: Session, puzzle: str, answer: SubmittedFile | Judgement) -> Grade:
    """The grade of one answer, for a contest system."""
    if not os.path.isfile(puzzle):
        raise UsageError(Message("there is no file {file}", file=portable(puzzle)))
    input = Input.of(puzzle, session.options)
    if not session.registry.claimants(extension(puzzle)):
        input = input._replace(suffix=".in")  # whatever the judge system calls it, its content decides
    assignment = assignment_of(session, GradeFlags(single=True), puzzle, [input])
    judgement = judge_alone(session, assignment, input.path, answer)
    return grade_of(input.path, assignment.puzzles[input.path].points, judgement)


def _check_usage(session: Session, flags: GradeFlags, submissions: str) -> None:
    flags.check()
    if flags.out:
        _check_out(flags.out, is_single=flags.single)
    if not os.path.exists(submissions):
        raise UsageError(Message("there is no file or folder {path}", path=portable(submissions)))
    session.choose_reporters("grade", always=["csv"])
    for reporter in session.reporters:
        if reporter.single_only and not flags.single:
            message = Message("the report {name} is about one student", name=reporter.name)
            raise UsageError(message, help=Message("add --single"))


def _check_out(out: str, *, is_single: bool) -> None:
    """Students get all that is in a handout's folder, so only their own check (`--single`) may write below it."""
    folder = Path(os.path.realpath(out))
    places = [folder] if is_single else [folder, *folder.parents]
    if any(os.path.exists(place / HANDOUT_JOURNAL) for place in places):
        message = Message("{out} belongs to a handout, so the students would get the grades", out=portable(out))
        hint = Message("choose another --out; a student who checks their own work adds --single")
        raise UsageError(message, help=Message("choose another --out") if is_single else hint)


def _judging_step(flags: GradeFlags) -> Callable[[Session, Assignment, Class, OutputFolder], Verdicts]:
    """It is chosen before any worker is forked, so that they all get its imports ready-made."""
    if not flags.runs_programs:
        return judge_files
    from batch_grader.judging.programs import judge_programs  # other gradings need not wait for its imports

    return judge_programs
