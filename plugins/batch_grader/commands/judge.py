"""`batch judge`: the checker of a contest system, in the protocol of Kattis and DOMjudge, of testlib, or of ejudge."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree

from batch import Diagnostic, Grade, Message, UsageError, localise, printable
from batch.engine import ExitCode, Parser, encode, say
from batch_grader.answers.judgement import Judgement
from batch_grader.answers.submitted import SubmittedFile
from batch_grader.classes.uploads import MAX_ANSWER_BYTES
from batch_grader.grading import grade_one

EXIT_CODES: Mapping[str, Mapping[str, int]] = {
    "kattis": {"correct": 42, "wrong": 43, "unreadable": 43, "fault": ExitCode.FAULT},
    "testlib": {"correct": 0, "wrong": 1, "unreadable": 2, "fault": 3},
    "ejudge": {"correct": 0, "wrong": 5, "unreadable": 4, "fault": 6},
}
_TESTLIB_POINTS = 7
_APPES = {"correct": "accepted", "wrong": "wrong-answer", "unreadable": "presentation-error", "fault": "fail"}


def main(arguments: Sequence[str], parser: Parser) -> int:
    protocol = _protocol(arguments)
    _add_arguments(parser, protocol)
    if protocol == "kattis":
        return _as_validator(parser, parser.parse_args(arguments))
    values = parser.parse_args(arguments)
    with parser.session(values) as session:
        grade = grade_one(session, values.input, _output_file(values.output))
    return _as_testlib(grade, values) if protocol == "testlib" else _as_ejudge(grade, values)


def failure_code(arguments: Sequence[str], usual: int) -> int:
    """The exit code if `judge` itself fails. To testlib and ejudge, the usual 2 would blame the contestant."""
    protocol = _protocol(arguments)
    return usual if protocol == "kattis" else EXIT_CODES.get(protocol, EXIT_CODES["testlib"])["fault"]


def _protocol(arguments: Sequence[str]) -> str:
    """It is looked up first, since it decides what the other arguments are."""
    return Parser.peek(arguments, "protocol") or "kattis"


def _add_arguments(parser: Parser, protocol: str) -> None:
    parser.add_argument("input", metavar="INPUT", help=Message("the puzzle"))
    if protocol == "kattis":
        parser.add_argument("answer", metavar="ANSWER", help=Message("the jury's answer, which is not needed"))
        parser.add_argument("feedback", metavar="FEEDBACK_DIR", help=Message("the folder for the messages"))
        parser.add_argument("more", metavar="WORD", nargs="*", help=Message("flags for other validators, ignored"))
    else:
        parser.add_argument("output", metavar="OUTPUT", help=Message("the file that the contestant's program wrote"))
        about = Message("the jury's answer, which is not needed; after it, testlib's file for the message")
        parser.add_argument("more", metavar="ANSWER", nargs="*", help=about)
    if protocol == "testlib":
        about = Message("write the file for the message as XML")
        parser.add_argument("-appes", "-APPES", action="store_true", help=about)
        for name in ("--testset", "--group"):
            parser.add_argument(name, metavar="NAME", help=Message("ignored"))
    about = Message("the contest system (default: kattis); testlib and ejudge take INPUT OUTPUT [ANSWER]")
    parser.add_argument("--protocol", choices=EXIT_CODES, metavar="|".join(EXIT_CODES), help=about)
    about = Message("report the points that the answer earns")
    parser.add_argument("--score", dest="is_scored", action="store_true", help=about)
    parser.add_options(for_files_only=True)


def _as_validator(parser: Parser, values: argparse.Namespace) -> int:
    folder = Path(values.feedback)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with parser.session(values) as session:
            grade = grade_one(session, values.input, _answer(sys.stdin.buffer.read(MAX_ANSWER_BYTES + 1)))
    except UsageError as error:
        _write(folder / "judgemessage.txt", encode(f"{error.report}{localise(str(error))}\n"))
        raise
    _write(folder / "judgemessage.txt", encode(_message(grade) + "\n"))
    if grade.verdict == "fault":
        say(_message(grade) + "\n", sys.stderr)
        return ExitCode.FAULT
    _write(folder / "teammessage.txt", encode(_message(grade) + "\n"))
    # A score beside a rejection is a judge error, so a part of the points is accepted.
    if values.is_scored and (grade.score or grade.verdict == "correct"):
        _write(folder / "score.txt", f"{grade.score:g}\n".encode())
        return EXIT_CODES["kattis"]["correct"]
    return EXIT_CODES["kattis"][grade.verdict]


def _as_testlib(grade: Grade, values: argparse.Namespace) -> int:
    is_partial = values.is_scored and grade.verdict == "wrong" and grade.score
    message = f"{grade.score:g} {_message(grade)}" if is_partial else _message(grade)
    say(f"points {message}" if is_partial else message, sys.stderr)
    outcome = {"outcome": "points", "points": f"{grade.score:g}"} if is_partial else {"outcome": _APPES[grade.verdict]}
    for report in values.more[1:2]:
        _write(Path(report), _appes(outcome, message) if values.appes else encode(message + "\n"))
    return _TESTLIB_POINTS if is_partial else EXIT_CODES["testlib"][grade.verdict]


def _appes(outcome: dict[str, str], message: str) -> bytes:
    result = ElementTree.Element("result", outcome)
    result.text = "\n".join(map(printable, message.split("\n")))
    return bytes(ElementTree.tostring(result, "windows-1251"))


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        error.filename = str(path)  # a full disk names none
        raise


def _as_ejudge(grade: Grade, values: argparse.Namespace) -> int:
    say(_message(grade), sys.stderr)
    if (values.is_scored or os.environ.get("EJUDGE_SCORING_CHECKER")) and grade.score is not None:
        most = float(os.environ.get("EJUDGE_MAX_SCORE") or grade.max_score)
        say(str(int(round(most * grade.score / (grade.max_score or 1), 6))))
    return EXIT_CODES["ejudge"][grade.verdict]


def _message(grade: Grade) -> str:
    return f"{grade.verdict}\n\n{grade.text}".rstrip()


def _output_file(path: str) -> SubmittedFile | Judgement:
    """A program that wrote no file gave an empty answer. Any other failure to read it is the system's."""
    try:
        with open(path, "rb") as file:
            return _answer(file.read(MAX_ANSWER_BYTES + 1))
    except FileNotFoundError:
        return _answer(b"")


def _answer(data: bytes) -> SubmittedFile | Judgement:
    if len(data) <= MAX_ANSWER_BYTES:
        return SubmittedFile("output", data)
    message = Message("the answer is larger than the limit of {size} MiB", size=MAX_ANSWER_BYTES >> 20)
    return Judgement.of("unreadable", [Diagnostic(code="too-large", message=message)])
