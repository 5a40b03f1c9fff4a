"""`batch grade`: a line for each student, the notices, and one line that sums it up."""

from collections import Counter
from collections.abc import Sequence

from batch._api.message import Message, localise
from batch._api.results import Gradebook, Student
from batch._cli import FAILED, FAULT, OK
from batch._cli.parser import JSON, QUIET, Parser
from batch._cli.run import report_flag, tally
from batch._cli.terminal import json_output, say, warn
from batch._commands.grade import CLASS_FLAGS, MARK_FLAGS, PROGRAM_FLAGS, grade, percent
from batch._grading.gradebook import feedback, grades_json, how_it_ran
from batch._pipeline.inputs import portable
from batch._session import EXECUTOR, JOBS, NO_CONFIG, OUT, RESUME, Session


def main(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_word("puzzles", "PUZZLES", Message("the assignment: a folder of puzzles, or one"))
    parser.add_word("submissions", "SUBMISSIONS", Message("a folder or a zip of the students' work"))
    parser.add_flags(Message("the class"), CLASS_FLAGS)
    parser.add_flags(Message("students' programs"), PROGRAM_FLAGS)
    parser.add_flags(Message("marks"), MARK_FLAGS)
    parser.add_flags(Message("output"), [OUT, report_flag(parser, "grade"), JSON, QUIET])
    parser.add_flags(Message("how the work is done"), [JOBS, EXECUTOR, NO_CONFIG, RESUME])
    parser.add_options()
    values = parser.read(arguments)
    with parser.session(values) as session, json_output(session.flags["json"]) as print_json:
        book = grade(session, values.puzzles, values.submissions)
        print_json(grades_json(book))
        return _conclude(session, book)


def _conclude(session: Session, book: Gradebook) -> int:
    given, quiet = session.flags["fail_under"], session.flags["quiet"]
    mark = (100 if book.single else 0) if given is None else percent(given)
    under = [each for each in book.students if not each.reaches(mark)]
    undecided = [each for each in book.students if not each.is_decided]
    failed = {student.name for student in (*under, *undecided)}
    if shown := [student for student in book.students if not quiet or student.name in failed]:
        say(feedback(shown[0]) if book.single else "".join(map(_row, shown)))
    for notice in book.notices:
        warn(notice.message, notice.help)
    if failed or not quiet:
        say(
            Message(
                "{summary} Output: {out}",
                summary=_last_line(book, len(under), mark),
                out=portable(session.flags["out"]),
            )
        )
    is_mistyped = any(notice.code == "command-fails" for notice in book.notices)
    return FAULT if undecided else FAILED if under or is_mistyped else OK


def _row(student: Student) -> str:
    lost = Counter(grade.verdict for grade in student.answers if grade.verdict != "correct")
    score = localise(Message("{score:>6g} of {most:g}", score=student.score, most=student.max_score))
    mark = "" if student.mark is None else f"  [{student.mark}]"
    return (
        f"{score}{mark}  {student.name}"
        + (f" ({localise(tally(lost.items()))})" if lost else "")
        + _program(student)
        + "\n"
    )


def _program(student: Student) -> str:
    """What was found of the program, and the commonest reason for the points that it lost."""
    if not student.program:
        return ""
    codes = Counter(
        each.diagnostics[0].code for each in student.answers if each.verdict != "correct" and each.diagnostics
    )
    return f"  {localise(how_it_ran(student.program))}" + "".join(f": {code}" for code, _ in codes.most_common(1))


def _last_line(book: Gradebook, under: int, mark: float) -> str:
    verdicts = Counter(grade.verdict for student in book.students for grade in student.answers)
    return Message(
        "Graded {students} on {puzzles} ({counts}){under}.",
        students=Message.counted("{count:,} student", "{count:,} students", len(book.students)),
        puzzles=Message.counted("{count:,} puzzle", "{count:,} puzzles", len(book.puzzles)),
        counts=tally(verdicts.most_common()),
        under=Message("; {number:,} under {mark:g}%", number=under, mark=mark) if under else "",
    )
