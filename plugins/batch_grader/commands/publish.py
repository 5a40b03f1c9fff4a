"""`batch publish`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from batch import Message
from batch.engine import ExitCode, Parser, portable, say, shared_flags
from batch_grader.assignment.flags import FEED, MEMORY, PROGRAM_SECONDS, VARIANTS
from batch_grader.publishing.command import OUT, Publisher


def main(arguments: Sequence[str], parser: Parser) -> int:
    parser.add_argument("puzzles", metavar="PUZZLES", help=Message("the assignment: a folder of puzzles, or one"))
    parser.add_flags(Message("output"), [OUT, VARIANTS, *shared_flags("quiet")])
    parser.add_flags(Message("students' programs"), [MEMORY, FEED])
    parser.add_flags(Message("how the work is done"), shared_flags("jobs"))
    parser.add_options(for_files_only=True, timeout=Message("the time that a program may use (default: 10)"))
    values = parser.parse_args(arguments)
    with parser.session(values, {"timeout": PROGRAM_SECONDS}) as session:
        (publisher := Publisher(session, values.puzzles)).publish()
        if not session.flags.quiet:
            for line in _handed_out(publisher):
                say(line)
            shown, total = sum(bool(each.given) for each in publisher.described.values()), len(publisher.described)
            summary = Message("Published. Open puzzles: {shown:,} of {total:,}.", shown=shown, total=total)
            say(Message("{summary} Output: {out}", summary=summary, out=portable(session.flags.out or "")))
    return ExitCode.OK


def _handed_out(publisher: Publisher) -> Iterator[str]:
    """Each folder of open puzzles, so that the teacher sees one that was meant to be hidden."""
    paths = [path for path, each in publisher.described.items() if each.given]
    for folder, count in sorted(Counter(f"{PurePosixPath(path).parent}/" for path in paths).items()):
        yield Message.counted(
            "Handed out: {folder} ({count:,} puzzle)", "Handed out: {folder} ({count:,} puzzles)", count, folder=folder
        )
