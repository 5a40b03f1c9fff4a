"""`batch judge`: the output validator of Kattis and DOMjudge."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from batch import _exits
from batch._api.diagnostic import Diagnostic, UsageError
from batch._api.results import Grade
from batch._cli.app import App
from batch._cli.arguments import Parser
from batch._cli.crew import Crew
from batch._cli.finding import no_puzzles
from batch._grading.answers import Absent, Sent
from batch._grading.grader import Grader
from batch._grading.uploads import MAX_ANSWER_BYTES
from batch._output.disk import encode
from batch._output.terminal import say
from batch._pipeline.inputs import extension, lone_input, portable

ACCEPTED = 42
REJECTED = 43


def main(app: App, parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("input", metavar="INPUT", help="the puzzle")
    parser.add_argument("answer", metavar="ANSWER", help="the jury's answer, which is not needed")
    parser.add_argument("feedback", type=Path, metavar="FEEDBACK_DIR", help="the folder for the messages")
    parser.add_argument("ignored", nargs="*", metavar="WORD", help="flags for other validators, ignored")
    parser.set_defaults(jobs=1, executor=None)
    app.add_options(parser, for_files_only=True)
    values = parser.read(arguments)
    values.feedback.mkdir(parents=True, exist_ok=True)
    try:
        grade = _grade(app, values)
    except UsageError as error:
        (values.feedback / "judgemessage.txt").write_bytes(encode(f"{error.report}{error}\n"))
        raise
    message = f"{grade.verdict}\n\n{grade.text}".rstrip() + "\n"
    (values.feedback / "judgemessage.txt").write_bytes(encode(message))
    if grade.verdict == "fault":
        say(message, sys.stderr)
        return _exits.FAULT
    (values.feedback / "teammessage.txt").write_bytes(encode(message))
    return ACCEPTED if grade.verdict == "correct" else REJECTED


def _grade(app: App, values: argparse.Namespace) -> Grade:
    if not os.path.isfile(values.input):
        raise UsageError(f"there is no file {portable(values.input)}")
    input = lone_input(values.input, app.options(values))
    if not app.registry.claimants(extension(values.input)):
        input = input._replace(suffix=".in")  # whatever the judge system calls it, its content decides
    with Crew(app, values) as crew:
        grader = Grader(crew.do, [input])
        if not grader.puzzles:
            raise no_puzzles(app, [values.input])
        grader.judge([(0, input.path, _submission())], 1)
        grader.settle()
    return grader.grade(0, input.path)


def _submission() -> Sent | Absent:
    data = sys.stdin.buffer.read(MAX_ANSWER_BYTES + 1)
    if len(data) <= MAX_ANSWER_BYTES:
        return Sent("output", data)
    message = f"the answer is larger than the limit of {MAX_ANSWER_BYTES >> 20} MiB"
    return Absent("unreadable", [Diagnostic(code="too-large", message=message)])
