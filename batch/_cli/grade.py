"""`batch grade`."""

import argparse
import os
from collections import Counter
from collections.abc import Sequence

from batch import _exits
from batch._api.declarations import Reporter
from batch._api.diagnostic import Diagnostic, UsageError, plural
from batch._api.results import Gradebook, Student
from batch._cli import writing
from batch._cli.app import App
from batch._cli.arguments import Parser
from batch._cli.crew import Crew, add_crew_flags
from batch._cli.finding import add_config_flag, find_inputs, no_puzzles
from batch._grading.gradebook import feedback, write_gradebook
from batch._grading.grader import Grader
from batch._grading.handins import judge_files, judge_programs
from batch._grading.matching import Matcher
from batch._grading.program import split_command
from batch._grading.roster import enrol, open_roster
from batch._grading.students import Submission, find_students, one_student, with_unique_names
from batch._output.terminal import complain, say
from batch._pipeline.inputs import portable


def main(app: App, parser: Parser, arguments: Sequence[str]) -> int:
    values = _parse(app, parser, arguments)
    reporters = _reporters(app, values)
    inputs = find_inputs(app, values, [values.puzzles])
    crew = Crew(app, values, pictures=any(reporter.pictures for reporter in reporters))
    with crew:
        grader = Grader(crew.do, inputs)
        if not grader.puzzles:
            raise no_puzzles(app, [values.puzzles])
        matcher = Matcher(list(grader.puzzles), app.registry.extensions())
        encoding = inputs[0].options["encoding"]
        submissions, notices = _submissions(values, matcher, encoding)
        with writing.open_output(values.out, "grade", inputs) as folder:
            if values.command:
                judge_programs(grader, submissions, values.command, values.out)
            else:
                judge_files(grader, submissions, matcher, encoding)
            grader.settle()
            book = _gradebook(app, values, grader, submissions, notices)
            write_gradebook(book, folder)
            writing.report(app, reporters, "grade", book, folder)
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
    writing.add_output_flags(app, parser, "grade")
    add_crew_flags(parser)
    add_config_flag(parser)
    app.add_options(parser)
    values = parser.read(arguments)
    if values.command and values.executor:
        parser.error("--command runs programs in the students' folders, which --executor cannot reach")
    if not os.path.exists(values.submissions):
        raise UsageError(f"there is no file or folder {portable(values.submissions)}")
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
    reporters = writing.choose_reporters(app, [*always, *values.report], "grade")
    for reporter in reporters:
        if reporter.single_only and not values.single:
            raise UsageError(f"the report {reporter.name} is about one student", help="add --single")
    return reporters


def _submissions(
    values: argparse.Namespace, matcher: Matcher, encoding: str | None
) -> tuple[list[Submission], list[Diagnostic]]:
    ours = {os.path.abspath(os.path.join(values.out, "feedback"))}
    if values.single:
        return with_unique_names([one_student(values.submissions, ours, matcher)]), []
    ours |= {os.path.abspath(values.out), os.path.abspath(values.puzzles)}
    submissions, notices = find_students(values.submissions, ours, matcher, programs=bool(values.command))
    if values.roster:
        submissions, unmatched = enrol(submissions, open_roster(values.roster, encoding))
        notices += unmatched
    return with_unique_names(submissions), notices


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
    mark = (100 if values.single else 0) if values.fail_under is None else values.fail_under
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
