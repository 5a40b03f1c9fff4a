"""`batch try`: passes what the teacher types to a student's program, and shows what it prints."""

import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from batch import Message, printable
from batch.engine import ExitCode, Parser, say
from batch_grader.assignment.flags import PROGRAM_SECONDS
from batch_grader.text import readable
from batch_grader.trying import FLAGS, TryFlags, try_work


def main(arguments: Sequence[str], parser: Parser) -> int:
    parser.add_argument("work", metavar="WORK", help=Message("one student's folder, archive or file"))
    parser.add_argument("puzzle", metavar="PUZZLE", nargs="?", help=Message("the program gets it as input.txt"))
    parser.add_flags(Message("students' programs"), FLAGS)
    parser.add_options(for_files_only=True, timeout=Message("the time that a program may use (default: 10)"))
    values = parser.parse_args(arguments)
    with parser.session(values, {"timeout": PROGRAM_SECONDS}) as session:
        run = try_work(session, values.work, values.puzzle, _Console(session.flags_of(TryFlags).input_encoding))
    for data in run.files_written.values():
        say(Message("The program wrote to a file:\n{text}", text=readable(data)))
    if errors := readable(run.ending.errors):
        say(errors, sys.stderr)
    if run.complaint:
        session.observer.warn(run.complaint.diagnostic.message, run.complaint.diagnostic.help)
    return ExitCode.OK


class _Console:
    """A thread listens to the keyboard, since Windows cannot wait on it."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._typed: SimpleQueue[bytes | None] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def __call__(self, printed: bytes) -> bytes | None:
        """A program's escapes are spelt out, so that it cannot command the teacher's terminal."""
        print("\n".join(map(printable, readable(printed).expandtabs().split("\n"))), end="", flush=True)
        with suppress(Empty):
            return self._typed.get_nowait()
        return b""

    def _listen(self) -> None:
        # Not through `sys.stdin`, whose lock this thread would hold when Python exits.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
            for line in keyboard:
                self._typed.put(readable(line).encode(self._encoding, "replace"))
        self._typed.put(None)
