"""The flags of `--programs` and `--command`, and the rules that they set for every program."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from batch import Message, Option, UsageError, did_you_mean
from batch.engine import Input, Session, check_positive, core_count, shared_flags
from batch_grader.assignment.flags import GradeFlags
from batch_grader.sandbox.names import WINDOWS

DEFAULT_SECONDS = 10.0
DEFAULT_MEGABYTES = 1024
_LEAST_WAITING = 3.0
_WAITING_WORKERS = 2


def _one_of(*choices: str) -> Callable[[str], None]:
    def check(value: str) -> None:
        if value not in choices:
            raise ValueError(did_you_mean(value, choices))

    return check


def split_command(text: str, *, windows: bool = WINDOWS) -> tuple[str, ...]:
    """Split as the platform's shell would. On Windows a backslash is part of a path, and only " quotes."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    try:
        command = tuple(lexer)
    except ValueError as error:
        raise ValueError(Message("it cannot be split into words: {why}", why=str(error).lower())) from error
    if not command:
        raise ValueError(Message("it is empty"))
    return command


ENTRY = Option(
    name="entry", type=str, metavar="GLOB", help=Message("the file to start, if a work has several programs")
)
FEED = Option(
    name="feed", type=str, metavar="text|file", check=_one_of("text", "file"),
    help=Message("give each puzzle in the coursework's format (default), or as its file stands"),
)  # fmt: skip
_FOR_SOURCES = (
    ENTRY,
    Option(name="ways", type=str, metavar="FILE", help=Message("YAML that says how single students' programs are run")),
    Option(
        name="io", type=str, metavar="WAY", check=_one_of("stdin", "dialog", "name", "argument", "files"),
        help=Message("how programs read: stdin, dialog, name, argument or files (default: find out)"),
    ),
    Option(name="type", type=str, metavar="TEXT", help=Message("what to type first, for a menu")),
    FEED,
    Option(name="explain", type=bool, help=Message("find a small puzzle that each failing program still fails")),
)  # fmt: skip
MEMORY = Option(
    name="memory", type=int, metavar="MB", check=check_positive,
    help=Message("the memory that a program may use (default: 1024)"),
)  # fmt: skip
LIMITS = (
    MEMORY,
    Option(
        name="isolate", type=str, metavar="require|auto|off", check=_one_of("require", "auto", "off"),
        help=Message("keep programs from files and the network: always (default), where the system can, or never"),
    ),
)  # fmt: skip
FLAGS = (
    Option(name="programs", type=bool, help=Message("build and run each student's source code")),
    *_FOR_SOURCES,
    Option(name="command", type=str, metavar="CMD", check=split_command, help=Message("run each student's program")),
    *LIMITS,
)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`memory` is in bytes. `hidden` holds the teacher's paths, and `impossible` their lines that claim no solution."""

    seconds: float
    memory: int
    entry: str | None = None
    io: str | None = None
    typed: str | None = None
    feeds_file: bool = False
    isolate: str = "require"
    hidden: tuple[str, ...] = ()
    impossible: tuple[str, ...] = ()

    @classmethod
    def of(cls, session: Session, paths: Iterable[str | None], impossible: Sequence[str] = ()) -> "Rules":
        flags, options = session.flags_of(GradeFlags), session.settings.options
        own = [*paths, *session.settings.option_files, flags.out, flags.roster, flags.overrides, flags.ways]
        return cls(
            seconds=options["timeout"],
            memory=(flags.memory or DEFAULT_MEGABYTES) << 20,
            entry=flags.entry or session.settings.config.get("way", {}).get("entry"),
            io=flags.io,
            typed=flags.type and flags.type.replace("\\n", "\n"),
            feeds_file=flags.feed == "file" or bool(flags.command),
            isolate=flags.isolate or "require",
            hidden=tuple(os.path.realpath(path) for path in own if path),
            impossible=tuple(impossible),
        )

    @property
    def waiting(self) -> float:
        """How long a program may do nothing. A short limit on its work is no reason to forbid a pause."""
        return max(self.seconds, _LEAST_WAITING)

    @property
    def fingerprint(self) -> str:
        """All that bears on a mark."""
        return repr((self.seconds, self.memory, self.entry, self.io, self.typed, self.feeds_file, self.isolate))


def find_puzzles(session: Session, path: str) -> list[Input]:
    """`--timeout` is the programs' limit. The grader's own work on a puzzle never has less than its usual time."""
    if not session.flags_of(GradeFlags).command:  # which may have to build the program too
        session.defaults["timeout"] = DEFAULT_SECONDS
    inputs = session.find([path])
    options = {"timeout": max(session.settings.options["timeout"], shared_flags("timeout")[0].default)}
    return [input._replace(options={**input.options, **options}) for input in inputs]


def add_workers(session: Session) -> None:
    """A program that waits needs no core. Where time is CPU time, further workers change no mark."""
    if sys.platform == "linux" and not (session.flags.jobs or session.flags.executor):
        session.flags = replace(session.flags, jobs=core_count() + _WAITING_WORKERS)


def check_flags(session: Session) -> None:
    flags = session.flags_of(GradeFlags)
    if flags.programs and flags.command:
        hint = Message("--programs finds out by itself how to run each program")
        raise UsageError(Message("--programs and --command cannot be used together"), help=hint)
    idle = () if flags.programs else _FOR_SOURCES if flags.command else (*_FOR_SOURCES, *LIMITS)
    if given := [option.name for option in idle if getattr(flags, option.name)]:
        raise UsageError(Message("{flag} needs --programs", flag=f"--{given[0]}"))
