"""`batch grade`: a line for each student, the notices, and one line that sums it up."""

import json
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from batch import Grade, Gradebook, Message, Student, localise, reader_language
from batch.engine import ExitCode, Parser, Session, json_output, portable, say, shared_flags
from batch_grader.assignment.flags import CLASS_FLAGS, MARK_FLAGS, PROGRAM_FLAGS, GradeFlags, grading_defaults, percent
from batch_grader.assignment.scheme import points_of
from batch_grader.grading import grade
from batch_grader.marks.feedback import VERDICTS, feedback, how_it_ran
from batch_grader.marks.gradebook import grades_json

_LONGEST_WAY = 200
_LONGEST_REASON = 70


def main(arguments: Sequence[str], parser: Parser) -> int:
    parser.add_argument("puzzles", metavar="PUZZLES", help=Message("the assignment: a folder of puzzles, or one"))
    parser.add_argument("submissions", metavar="SUBMISSIONS", help=Message("a folder or a zip of the students' work"))
    parser.add_flags(
        Message("output"), [*shared_flags("out"), parser.report_flag("grade"), *shared_flags("quiet", "json")]
    )
    parser.add_flags(Message("the class"), CLASS_FLAGS)
    parser.add_flags(Message("marks"), MARK_FLAGS)
    parser.add_flags(Message("students' programs"), PROGRAM_FLAGS)
    parser.add_flags(Message("how the work is done"), shared_flags("resume", "jobs", "no_config", "executor"))
    parser.add_options(timeout=Message("the time for each puzzle (default: 10 with --programs, else 60)"))
    values = parser.parse_args(arguments)
    defaults = grading_defaults(parser.given(values))
    with parser.session(values, defaults) as session, json_output(session.flags.json) as print_json:
        flags = session.flags_of(GradeFlags)
        book = grade(session, flags, values.puzzles, values.submissions)
        print_json(grades_json(book))
        return _conclude(session, book, flags.fail_under)


def _conclude(session: Session, book: Gradebook, fail_under: str | None) -> int:
    quiet = session.flags.quiet
    mark = (100 if book.single else 0) if fail_under is None else percent(fail_under)
    held = [each for each in book.students if not each.is_decided]
    under = [each for each in book.students if each.is_decided and not each.reaches(mark)]
    failed = {student.name for student in (*under, *held)}
    if shown := [student for student in book.students if not quiet or student.name in failed]:
        usual = [{"stdin": "{puzzle}"}, session.settings.config.get("way")]
        say(feedback(shown[0]) if book.single else "".join(_row(student, book.by_hand, usual) for student in shown))
    for notice in book.notices:
        session.observer.warn(notice.message, notice.help)
    if failed or not quiet:
        summary = _last_line(book, len(under), mark)
        say(Message("{summary} Output: {out}", summary=summary, out=portable(str(session.flags.out))))
    if held and not book.single:
        say(Message.joined("\n", _held(held)))
    return ExitCode.FAULT if held else ExitCode.FAILED if under else ExitCode.OK


def _row(student: Student, by_hand: Sequence[str], usual_ways: Sequence[object]) -> str:
    """A student's line. An unusual way of their program follows it, in the form that `--ways` takes."""
    tests = [grade for grade in student.answers if grade.puzzle not in by_hand]
    failed = [grade for grade in student.answers if grade.verdict != "correct" and grade.override is None]
    waits_for_a_part = not student.is_decided and all(grade.score is not None for grade in tests)
    if waits_for_a_part or student.override is not None:
        failed = [grade for grade in failed if grade.puzzle not in by_hand]
    score = Message("{score:>6g} of {most:g}", score=student.score, most=student.max_score)
    row = localise(score) if student.is_decided else f"{localise(Message('held')):>11}"
    row += ("" if student.mark is None else f"  [{student.mark}]") + f"  {student.name}"
    if not student.is_decided and by_hand and any(grade.score is not None for grade in tests):
        row += f"  {localise(_from_the_tests(tests))}"
    if failed and (student.is_decided or waits_for_a_part) and student.override is None:
        row += f" ({localise(_tally(Counter(VERDICTS[grade.verdict] for grade in failed)))})"
    if student.program:
        row += f"  {localise(how_it_ran(student.program))}{_main_reason(failed)}"
        way = {key: value for key, value in student.program.get("way", {}).items() if key != "entry"}
        if way and way not in usual_ways:
            row += f"\n{'':13}" + localise(Message("way: {way}", way=_shortened(json.dumps(way, ensure_ascii=False))))
    return row + "\n"


def _from_the_tests(tests: Sequence[Grade]) -> str:
    score, most = points_of(tests)
    if any(grade.score is None for grade in tests):
        return Message("tests: {score:g} of {most:g} so far", score=score, most=most)
    return Message("tests: {score:g} of {most:g}", score=score, most=most)


def _main_reason(failed: Sequence[Grade]) -> str:
    """The commonest error code. Codes are English words, so other languages get its sentence."""
    reasons = [grade.diagnostics[0] for grade in failed if grade.diagnostics]
    for code, _ in Counter(each.code for each in reasons).most_common(1):
        sentence = next(localise(each.message) for each in reasons if each.code == code)
        return (
            f": {code if reader_language() == 'en' else textwrap.shorten(sentence, _LONGEST_REASON, placeholder='…')}"
        )
    return ""


def _tally(verdicts: Counter[Message]) -> str:
    counts = (
        Message("{number:,} {verdict}", number=number, verdict=verdict) for verdict, number in verdicts.most_common()
    )
    return Message.joined(", ", counts)


def _shortened(way: str) -> str:
    return way if len(way) <= _LONGEST_WAY else f"{way[:_LONGEST_WAY]}… (grades.json)"


def _held(students: Sequence[Student]) -> Iterator[str]:
    """Who is held, why, and the next step. Students with one reason share its line."""
    yield Message.counted(
        "\n{count:,} student is held for you, and has no mark yet:",
        "\n{count:,} students are held for you, and have no mark yet:",
        len(students),
    )
    by_reason: dict[str, list[Student]] = defaultdict(list)
    for student in students:
        reasons = [
            grade.diagnostics[0].message for grade in student.answers if grade.score is None and grade.diagnostics
        ]
        by_reason[Counter(reasons).most_common(1)[0][0] if reasons else ""].append(student)
    for reason, alike in by_reason.items():
        yield f"  {', '.join(student.name for student in alike)}: {reason}"
        for student in alike:
            if student.try_command and all(grade.verdict != "correct" for grade in student.answers):
                yield f"      {student.try_command}"
    yield Message(
        "Next: decide in the page of --report html, or set their scores with --overrides. Then grade with --resume."
    )


def _outcome(student: Student, grade: Grade, by_hand: Sequence[str]) -> Message:
    is_settled = grade.verdict == "fault" and (grade.score is not None or student.is_decided)
    is_marked = grade.puzzle in by_hand and grade.override is not None
    return Message("set by you") if is_settled or is_marked else VERDICTS[grade.verdict]


def _last_line(book: Gradebook, under: int, mark: float) -> str:
    verdicts = Counter(_outcome(student, grade, book.by_hand) for student in book.students for grade in student.answers)
    return Message(
        "Graded {students} on {puzzles} ({counts}){under}.",
        students=Message.counted("{count:,} student", "{count:,} students", len(book.students)),
        puzzles=Message.counted("{count:,} puzzle", "{count:,} puzzles", len(book.puzzles)),
        counts=_tally(verdicts),
        under=Message("; {number:,} under {mark:g}%", number=under, mark=mark) if under else "",
    )
