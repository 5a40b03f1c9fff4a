"""`batch convert`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from batch._api.message import Message
from batch._cli import ExitCode
from batch._cli.parser import Parser
from batch._cli.terminal import say
from batch._core.convert import FORCE, SOLUTION, Files
from batch._pipeline.inputs import portable


def main(arguments: Sequence[str], parser: Parser) -> int:
    parser.add_argument("source", metavar="IN", help=Message("a puzzle in any format"))
    parser.add_argument("target", metavar="OUT", help=Message("the new file; its extension chooses the format"))
    parser.add_flags(Message("output"), [SOLUTION, FORCE])
    parser.add_options(for_files_only=True)
    values = parser.parse_args(arguments)
    with parser.session(values) as session:
        if warnings := Files(session).convert(Path(values.source), Path(values.target)):
            say(warnings, sys.stderr)
        say(Message("Wrote {file}", file=portable(str(Path(values.target)))))
    return ExitCode.OK
