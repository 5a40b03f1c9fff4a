"""`batch publish`."""

from collections.abc import Sequence

from batch import Message
from batch.engine import ExitCode, Parser, portable, say, shared_flags
from batch_grader.assignment.flags import MEMORY, PROGRAM_SECONDS, VARIANTS
from batch_grader.publishing.command import OUT, Publisher


def main(arguments: Sequence[str], parser: Parser) -> int:
    parser.add_word("puzzles", "PUZZLES", Message("the assignment: a folder of puzzles, or one"))
    parser.add_flags(Message("output"), [OUT, VARIANTS, *shared_flags("quiet")])
    parser.add_flags(Message("how the work is done"), [MEMORY, *shared_flags("jobs")])
    parser.add_options(for_files_only=True)
    values = parser.read(arguments)
    with parser.session(values, {"timeout": PROGRAM_SECONDS}) as session:
        (publisher := Publisher(session, values.puzzles)).publish()
        if not session.flags.quiet:
            shown, total = sum(bool(each.given) for each in publisher.described.values()), len(publisher.described)
            summary = Message("Published. Open puzzles: {shown:,} of {total:,}.", shown=shown, total=total)
            say(Message("{summary} Output: {out}", summary=summary, out=portable(session.flags.out or "")))
    return ExitCode.OK
