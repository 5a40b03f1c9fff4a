"""The flags of `--programs`, and the rules that they set for every program."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from batch._api.declarations import Option
from batch._api.diagnostic import UsageError, did_you_mean
from batch._api.message import Message
from batch._pipeline.inputs import Input, option_files
from batch._pipeline.options import TIMEOUT, check_positive
from batch._session import Session, flag
from batch._system import LINUX, core_count

if TYPE_CHECKING:
    from batch._programs.ways import Io

_DEFAULT_SECONDS = 10.0
_DEFAULT_MEGABYTES = 1024
_LEAST_WAITING = 3.0
_WAITING_WORKERS = 2


def _one_of(*choices: str) -> Callable[[str], None]:
    def check(value: str) -> None:
        if value not in choices:
            raise ValueError(did_you_mean(value, choices))

    return check


PROGRAMS = Option(name="programs", type=bool, help=Message("build and run each student's source code"))
DETAILS = (
    Option(name="entry", type=str, metavar="GLOB", help=Message("the file to start, if a work has several programs")),
    Option(
        name="io", type=str, metavar="WAY", check=_one_of("stdin", "dialog", "name", "argument", "files"),
        help=Message("how programs read: stdin, dialog, name, argument or files (default: find out)"),
    ),
    Option(name="type", type=str, metavar="TEXT", help=Message("what to type first, for a menu")),
    Option(
        name="feed", type=str, metavar="text|file", check=_one_of("text", "file"),
        help=Message("give each puzzle in the coursework's format (default), or as its file stands"),
    ),
    Option(
        name="memory", type=int, metavar="MB", check=check_positive,
        help=Message("the memory that a program may use (default: 1024)"),
    ),
    Option(
        name="isolate", type=str, metavar="auto|require|off", check=_one_of("auto", "require", "off"),
        help=Message("keep programs from files and the network (default: where the system can)"),
    ),
    Option(name="explain", type=bool, help=Message("find a small puzzle that each failing program still fails")),
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`memory` is in bytes. `hidden` holds the teacher's paths, and `impossible` their lines that claim no solution."""

    seconds: float
    memory: int
    entry: str | None
    io: "Io | None"
    typed: str | None
    feeds_file: bool
    isolate: str
    hidden: tuple[str, ...]
    impossible: tuple[str, ...]

    @classmethod
    def of(cls, session: Session, paths: Iterable[str | None], impossible: Sequence[str]) -> "Rules":
        flags, options = session.flags, session.settings.options
        own = [*paths, *option_files(options), *(flags[name] for name in ("out", "roster", "overrides"))]
        return cls(
            seconds=options["timeout"],
            memory=(flags["memory"] or _DEFAULT_MEGABYTES) << 20,
            entry=flags["entry"],
            io=flags["io"],
            typed=flags["type"] and flags["type"].replace("\\n", "\n"),
            feeds_file=flags["feed"] == "file",
            isolate=flags["isolate"] or "auto",
            hidden=tuple(os.path.realpath(path) for path in own if path),
            impossible=tuple(impossible),
        )

    @property
    def waiting(self) -> float:
        """How long a program may do nothing. A short limit on its work is no reason to forbid a pause."""
        return max(self.seconds, min(3 * self.seconds, _DEFAULT_SECONDS), _LEAST_WAITING)

    @property
    def fingerprint(self) -> str:
        """All that bears on a mark."""
        return repr((self.seconds, self.memory, self.entry, self.io, self.typed, self.feeds_file, self.isolate))


def find_puzzles(session: Session, path: str) -> list[Input]:
    """`--timeout` is the programs' limit. The grader's own work on a puzzle never has less than its usual time."""
    session.defaults["timeout"] = _DEFAULT_SECONDS
    inputs = session.find([path])
    options = {"timeout": max(session.settings.options["timeout"], TIMEOUT.default)}
    return [input._replace(options={**input.options, **options}) for input in inputs]


def add_workers(session: Session) -> None:
    """A program that waits needs no core. Where time is CPU time, further workers change no mark."""
    if LINUX and not (session.flags["jobs"] or session.flags["executor"]):
        session.flags["jobs"] = core_count() + _WAITING_WORKERS


def check_flags(session: Session) -> None:
    flags = session.flags
    if flags["programs"] and flags["command"]:
        hint = Message("--programs finds out by itself how to run each program")
        raise UsageError(Message("--programs and --command cannot be used together"), help=hint)
    given = [option.name for option in DETAILS if flags[option.name] not in (None, False)]
    if given and not flags["programs"]:
        raise UsageError(Message("{flag} needs --programs", flag=flag(given[0])))
