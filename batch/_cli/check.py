"""`batch check`: a run that stops before solving, and has no output folder."""

from collections.abc import Sequence

from batch._api.message import Message
from batch._cli.parser import Parser
from batch._cli.run import add_paths, show_run
from batch._core.flags import EXECUTOR, JOBS, JSON, NO_CONFIG, QUIET
from batch._pipeline.attempt import Attempt


def main(arguments: Sequence[str], parser: Parser) -> int:
    add_paths(parser)
    parser.add_flags(Message("output"), [QUIET, JSON])
    parser.add_flags(Message("how the work is done"), [JOBS, NO_CONFIG, EXECUTOR])
    parser.add_options()
    return show_run(parser, parser.parse_args(arguments), Attempt.check)
