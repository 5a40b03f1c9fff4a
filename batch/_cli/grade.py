"""`batch grade`."""

import argparse
import os
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath

from batch import _exits
from batch._api.declarations import Reporter
from batch._api.diagnostic import Diagnostic, Malformed, plural
from batch._api.results import Gradebook, Student
from batch._api.source import Source
from batch._cli import work
from batch._cli.arguments import App, Parser
from batch._exits import UsageError
from batch._grading.answers import Absent, Collector
from batch._grading.gradebook import feedback, write_gradebook
from batch._grading.grader import Grader
from batch._grading.matching import Matcher
from batch._grading.program import Program, check_command, split_command
from batch._grading.roster import enrol, read_roster
from batch._grading.students import Submission, find_students, with_unique_names
from batch._grading.uploads import Upload, list_folder, list_zip
from batch._grading.workspace import workspace
from batch._output.terminal import complain, say
from batch._pipeline.files import FileRef, fetch
from batch._pipeline.inputs import portable
from batch._pipeline.read import may_be_claimed
from batch._workers.worker import Setup


def main(app: App, parser: Parser, arguments: Sequence[str]) -> int:
    values = _parse(app, parser, arguments)
    reporters = _reporters(app, values)
    inputs = [i for i in work.find_inputs(app, values, [values.puzzles]) if may_be_claimed(app.registry, i.file)]
    setup = Setup(app.selection, app.debug, pictures=any(reporter.pictures for reporter in reporters))
    with work.hire(app, values, setup) as crew:
        grader = Grader(crew, inputs)
        if not grader.puzzles:
            raise work.no_puzzles(app, [values.puzzles])
        matcher = Matcher(list(grader.puzzles), (e for format in app.registry.formats for e in format.extensions))
        submissions, notices = _submissions(values, matcher)
        with work.open_output(values.out, "grade", inputs) as folder:
            if values.command:
                _judge_programs(grader, submissions, values.command, values.out)
            else:
                _judge_files(grader, submissions, matcher, inputs[0].options["encoding"])
            grader.settle()
            book = _gradebook(app, values, grader, submissions, notices)
            write_gradebook(book, folder)
            work.report(app, reporters, "grade", book, folder)
            folder.tidy()
    return _conclude(book, values)


def _parse(app: App, parser: Parser, arguments: Sequence[str]) -> argparse.Namespace:
    parser.add_argument("puzzles", metavar="PUZZLES", help="the assignment: a folder of puzzles, or one")
    parser.add_argument("submissions", metavar="SUBMISSIONS", help="a folder or a zip of the students' work")
    parser.add_argument("--single", action="store_true", help="SUBMISSIONS is one student's work")
    parser.add_argument("--command", type=split_command, metavar="CMD", help="run each student's program")
    parser.add_argument("--roster", metavar="FILE", help="the class list: one name a line, or a CSV")
    parser.add_argument(
        "--fail-under", type=_percent, metavar="PERCENT", help="the pass mark (default: 100 with --single, else 0)"
    )
    work.add_output_flags(app, parser, "grade")
    work.add_work_flags(parser)
    app.add_options(parser)
    values = parser.read(arguments)
    if values.command and values.executor:
        parser.error("--command runs programs in the students' folders, which --executor cannot reach")
    if values.single and values.roster:
        parser.error("--roster is for a class, not for --single")
    return values


def _percent(text: str) -> float:
    try:
        if 0 <= (percent := float(text.removesuffix("%").replace(",", "."))) <= 100:
            return percent
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("it must be a number from 0 to 100")


def _reporters(app: App, values: argparse.Namespace) -> list[Reporter]:
    always = [name for name in ["csv"] if name in app.registry.reporters.items]
    reporters = work.choose_reporters(app, [*always, *values.report], "grade")
    for reporter in reporters:
        if reporter.single_only and not values.single:
            raise UsageError(f"the report {reporter.name} is about one student", help="add --single")
    return reporters


def _submissions(values: argparse.Namespace, matcher: Matcher) -> tuple[list[Submission], list[Diagnostic]]:
    path = values.submissions
    if not os.path.exists(path):
        raise UsageError(f"there is no file or folder {portable(path)}")
    if values.single:
        return with_unique_names([_one_student(path, values.out)]), []
    try:
        ours = {os.path.abspath(values.out), os.path.abspath(values.puzzles)}
        uploads = list_folder(path, ours) if os.path.isdir(path) else list_zip(path)
    except Malformed as error:
        raise UsageError(f"{portable(path)} is neither a folder nor a whole zip", help="download it again") from error
    submissions, notices = find_students(uploads, matcher, programs=bool(values.command))
    if not submissions:
        hint = "give each student a folder or a zip; for one student's work, add --single"
        raise UsageError(f"there is no student's work in {portable(path)}", help=hint)
    if values.roster:
        try:
            data = fetch(FileRef(values.roster)).data
            people = read_roster(Source(PurePath(values.roster), data, encoding=vars(values).get("encoding")).text)
        except Malformed as error:
            raise UsageError(f"the roster {portable(values.roster)}: {error}") from error
        submissions, unmatched = enrol(submissions, people)
        notices += unmatched
    return with_unique_names(submissions), notices


def _one_student(path: str, out: str) -> Submission:
    name = portable(os.path.basename(os.path.abspath(path)))
    if os.path.isdir(path):
        return Submission(name, uploads=list_folder(path, {os.path.abspath(f"{out}/feedback")}), folder=path)
    return Submission(os.path.splitext(name)[0], uploads=[Upload((name,), disk=path)])


def _judge_files(grader: Grader, submissions: Sequence[Submission], matcher: Matcher, encoding: str | None) -> None:
    puzzles = list(grader.puzzles)
    collector = Collector(puzzles, matcher, {review.likeness for review in grader.puzzles.values()}, encoding)
    handins = (
        (student, puzzle, answer)
        for student, submission in enumerate(submissions)
        for puzzle, answer in zip(puzzles, collector.collect(submission), strict=True)
    )
    grader.judge(handins, len(submissions) * len(puzzles))


def _judge_programs(grader: Grader, submissions: Sequence[Submission], command: tuple[str, ...], out: str) -> None:
    with tempfile.TemporaryDirectory(prefix=".batch-", dir=os.path.abspath(out), ignore_cleanup_errors=True) as scratch:
        places = [workspace(each, Path(scratch, str(number)), command) for number, each in enumerate(submissions)]
        check_command(command, [place for place in places if isinstance(place, str)])
        programs = [place if isinstance(place, Absent) else Program(command, place, scratch) for place in places]
        # A puzzle at a time: two runs in one student's folder could spoil each other's files.
        for number, puzzle in enumerate(grader.puzzles, 1):
            handins = [(student, puzzle, program) for student, program in enumerate(programs)]
            grader.judge(handins, len(handins), f"Puzzle {number} of {len(grader.puzzles)}")


def _gradebook(
    app: App, values: argparse.Namespace, grader: Grader, submissions: Sequence[Submission], notices: list[Diagnostic]
) -> Gradebook:
    students = [
        Student(name=each.name, id=each.id, late=each.late, answers=[grader.grade(n, p) for p in grader.puzzles])
        for n, each in enumerate(submissions)
    ]
    return Gradebook(
        puzzles=list(grader.puzzles),
        students=students,
        options=app.options(values),
        single=values.single,
        notices=[*grader.notices(), *notices],
    )


def _conclude(book: Gradebook, values: argparse.Namespace) -> int:
    say(feedback(book.students[0]) if book.single else _table(book))
    for notice in book.notices:
        complain("warning", notice.message, notice.help)
    mark = values.fail_under if values.fail_under is not None else 100 * values.single
    under = sum(round(100 * each.score, 4) < round(mark * each.max_score, 4) for each in book.students)
    verdicts = Counter(grade.verdict for student in book.students for grade in student.answers)
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    failed = f"; {under:,} under {mark:g}%" if under else ""
    graded = f"{plural(len(book.students), 'student')} on {plural(len(book.puzzles), 'puzzle')}"
    say(f"Graded {graded} ({counts}){failed}. Output: {portable(values.out)}")
    return _exits.FAULT if verdicts["fault"] else _exits.FAILED if under else _exits.OK


def _table(book: Gradebook) -> str:
    rows = []
    for student in book.students:
        lost = Counter(grade.verdict for grade in student.answers if grade.verdict != "correct")
        why = ", ".join(f"{count} {verdict}" for verdict, count in lost.items())
        rows.append(f"{student.score:>6g} of {student.max_score:g}  {student.name}" + (f" ({why})" if why else ""))
    return "\n".join(rows) + "\n"
