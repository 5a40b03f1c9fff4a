"""`batch judge`: the output validator of Kattis and DOMjudge."""

import sys
from collections.abc import Sequence
from pathlib import Path

from batch._api.diagnostic import Diagnostic, UsageError
from batch._api.message import Message, localise
from batch._cli import FAULT
from batch._cli.parser import Parser
from batch._cli.terminal import say
from batch._commands.grade import judge_one
from batch._grading.sources import NoAnswer, SubmittedFile
from batch._grading.uploads import MAX_ANSWER_BYTES
from batch._pipeline.files import encode

ACCEPTED = 42
REJECTED = 43


def main(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_word("input", "INPUT", Message("the puzzle"))
    parser.add_word("answer", "ANSWER", Message("the jury's answer, which is not needed"))
    parser.add_word("feedback", "FEEDBACK_DIR", Message("the folder for the messages"))
    parser.add_word("ignored", "WORD", Message("flags for other validators, ignored"), "*")
    parser.add_options(for_files_only=True)
    values = parser.read(arguments)
    folder = Path(values.feedback)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with parser.session(values) as session:
            grade = judge_one(session, values.input, _submission())
    except UsageError as error:
        (folder / "judgemessage.txt").write_bytes(encode(f"{error.report}{localise(str(error))}\n"))
        raise
    message = f"{grade.verdict}\n\n{grade.text}".rstrip() + "\n"
    (folder / "judgemessage.txt").write_bytes(encode(message))
    if grade.verdict == "fault":
        say(message, sys.stderr)
        return FAULT
    (folder / "teammessage.txt").write_bytes(encode(message))
    return ACCEPTED if grade.verdict == "correct" else REJECTED


def _submission() -> SubmittedFile | NoAnswer:
    data = sys.stdin.buffer.read(MAX_ANSWER_BYTES + 1)
    if len(data) <= MAX_ANSWER_BYTES:
        return SubmittedFile("output", data)
    message = Message("the answer is larger than the limit of {size} MiB", size=MAX_ANSWER_BYTES >> 20)
    return NoAnswer("unreadable", [Diagnostic(code="too-large", message=message)])
