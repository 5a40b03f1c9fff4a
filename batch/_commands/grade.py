"""`grade` and `judge`: from the puzzles and the students' work to a gradebook."""

import os
from collections.abc import Sequence

from batch._api.declarations import Option
from batch._api.diagnostic import Diagnostic, UsageError
from batch._api.message import Message
from batch._api.results import Grade, Gradebook, Student
from batch._grading.answers import judge_files
from batch._grading.command import judge_command, split_command
from batch._grading.enrolment import ClassList, enrol
from batch._grading.gradebook import write_gradebook
from batch._grading.grader import Grader
from batch._grading.matching import Matcher
from batch._grading.roster import Roster, open_roster
from batch._grading.sources import NoAnswer, SubmittedFile
from batch._grading.students import Submission, find_students, one_student, with_unique_names
from batch._pipeline.inputs import extension, lone_input, portable
from batch._pipeline.options import check_positive
from batch._session import EXECUTOR, JOBS, NO_CONFIG, OUT, REPORT, Session


def percent(text: str) -> float:
    try:
        if 0 <= (number := float(text.removesuffix("%").replace(",", "."))) <= 100:
            return number
    except ValueError:
        pass
    raise ValueError(Message("it must be a number from 0 to 100"))


CLASS_FLAGS = (
    Option(name="single", type=bool, help=Message("SUBMISSIONS is one student's work")),
    Option(name="roster", type=str, metavar="FILE", help=Message("the class list: one name a line, or a CSV")),
    Option(
        name="student_depth",
        type=int,
        metavar="N",
        check=check_positive,
        help=Message("how many folders down the students are: 2 under study groups (default: find out)"),
    ),
)
PROGRAM_FLAGS = (
    Option(name="command", type=str, metavar="CMD", check=split_command, help=Message("run each student's program")),
)
MARK_FLAGS = (
    Option(
        name="fail_under",
        type=str,
        metavar="PERCENT",
        check=percent,
        help=Message("the pass mark (default: 100 with --single, else 0)"),
    ),
)
FLAGS = (*CLASS_FLAGS, *PROGRAM_FLAGS, *MARK_FLAGS, OUT, REPORT, JOBS, EXECUTOR, NO_CONFIG)


def grade(session: Session, puzzles: str, submissions: str) -> Gradebook:
    _check_flags(session, submissions)
    inputs = session.find([puzzles])
    grader = Grader(session, inputs)
    if not grader.puzzles:
        raise session.no_puzzles([puzzles])
    matcher = Matcher(list(grader.puzzles), session.registry.extensions())
    roster = _open_roster(session, list(grader.puzzles))
    works, notices = _find_works(session, puzzles, submissions, matcher, roster)
    with session.open_output("grade", inputs) as folder:
        if session.flags["command"]:
            judge_command(grader, works, split_command(session.flags["command"]), session.flags["out"])
        else:
            judge_files(grader, works, matcher)
        grader.settle()
        book = _gradebook(grader, works, notices, roster)
        write_gradebook(book, folder)
        session.report(book, folder)
        folder.tidy()
    return book


def judge_one(session: Session, puzzle: str, answer: SubmittedFile | NoAnswer) -> Grade:
    """The grade of one answer, for a contest system."""
    if not os.path.isfile(puzzle):
        raise UsageError(Message("there is no file {file}", file=portable(puzzle)))
    input = lone_input(puzzle, session.options)
    if not session.registry.claimants(extension(puzzle)):
        input = input._replace(suffix=".in")  # whatever the judge system calls it, its content decides
    grader = Grader(session, [input])
    if not grader.puzzles:
        raise session.no_puzzles([puzzle])
    grader.judge([(0, input.path, answer)], 1)
    grader.settle()
    return grader.grade(0, input.path)


def _check_flags(session: Session, submissions: str) -> None:
    flags = session.flags
    if flags["command"] and flags["executor"]:
        raise UsageError(Message("--command runs programs in the students' folders, which --executor cannot reach"))
    if not os.path.exists(submissions):
        raise UsageError(Message("there is no file or folder {path}", path=portable(submissions)))
    if flags["single"] and flags["roster"]:
        raise UsageError(Message("--roster is for a class, not for --single"))
    if flags["single"] and flags["student_depth"]:
        raise UsageError(Message("--student-depth is for a class, not for --single"))
    session.choose_reporters("grade", always=["csv"])
    for reporter in session.reporters:
        if reporter.single_only and not flags["single"]:
            message = Message("the report {name} is about one student", name=reporter.name)
            raise UsageError(message, help=Message("add --single"))


def _open_roster(session: Session, puzzles: Sequence[str]) -> Roster:
    """Each reporter may refuse it now, before anyone is graded."""
    flags = session.flags
    roster = open_roster(flags["roster"], session.settings.options["encoding"]) if flags["roster"] else Roster()
    book = Gradebook(puzzles=puzzles, students=(), options=session.options, single=flags["single"], roster=roster.cells)
    for reporter in session.reporters:
        if reporter.check:
            session.registry.guarded(session.registry.reporters.owners[reporter.name], reporter.check, book)
    return roster


def _find_works(
    session: Session, puzzles: str, path: str, matcher: Matcher, roster: Roster
) -> tuple[list[Submission], list[Diagnostic]]:
    """Each student's work, and what the teacher should know about it."""
    flags, out = session.flags, session.flags["out"]
    ours = {os.path.abspath(os.path.join(out, name)) for name in ("feedback", "outputs", "earlier") if out}
    if flags["single"]:
        return with_unique_names([one_student(path, ours, matcher)]), []
    ours |= {os.path.abspath(each) for each in (out, puzzles) if each}
    works, notices = find_students(
        path,
        ours,
        matcher,
        programs=bool(flags["command"]),
        depth=flags["student_depth"],
        is_listed=ClassList(roster).has,
    )
    if roster:
        works, unmatched = enrol(works, roster)
        notices += unmatched
    return with_unique_names(works), notices


def _gradebook(grader: Grader, works: Sequence[Submission], notices: Sequence[Diagnostic], roster: Roster) -> Gradebook:
    students = [
        Student(
            name=work.name,
            id=work.id,
            late=work.late,
            study_group=work.study_group,
            row=work.row,
            answers=[grader.grade(number, p) for p in grader.puzzles],
        )
        for number, work in enumerate(works)
    ]
    return Gradebook(
        puzzles=list(grader.puzzles),
        students=students,
        options=grader.session.options,
        single=grader.session.flags["single"],
        roster=roster.cells,
        notices=[each.localised() for each in (*(notice for _, notice in grader.notices()), *notices)],
    )
