"""The flags of a grading: how each is declared, and their values as one record."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from batch import Message, Option, UsageError, did_you_mean
from batch.engine import check_positive, shared_flags, worker_count
from batch_grader.classes.roster import NAME_COLUMNS
from batch_grader.sandbox.names import split_command

PROGRAM_SECONDS = 10.0
PROGRAM_MEGABYTES = 1024
_WORKER_MEGABYTES = 100
_WAITING_WORKERS = 2


def percent(text: str) -> float:
    try:
        if 0 <= (number := float(text.removesuffix("%").replace(",", "."))) <= 100:
            return number
    except ValueError:
        pass
    raise ValueError(Message("it must be a number from 0 to 100"))


def _one_of(*choices: str) -> Callable[[str], None]:
    def check(value: str) -> None:
        if value not in choices:
            raise ValueError(did_you_mean(value, choices))

    return check


VARIANTS = Option(name="variants", type=bool, help=Message("each student's puzzles are in the folder of their name"))
CLASS_FLAGS = (
    Option(name="roster", type=str, metavar="FILE", help=Message("the class list: one name a line, a CSV or an .xlsx")),
    Option(name="single", type=bool, help=Message("SUBMISSIONS is one student's work")),
    VARIANTS,
    NAME_COLUMNS,
    Option(
        name="student_depth",
        type=int,
        metavar="N",
        check=check_positive,
        help=Message("how many folders down the students are: 2 under study groups (default: find out)"),
    ),
)
ENTRY = Option(
    name="entry", type=str, metavar="GLOB", help=Message("the file to start, if a work has several programs")
)
FEED = Option(
    name="feed", type=str, metavar="text|file", check=_one_of("text", "file"),
    help=Message("give each puzzle in the coursework's format (default), or as its file stands"),
)  # fmt: skip
_FOR_SOURCES = (
    Option(name="explain", type=bool, help=Message("find a small puzzle that each failing program still fails")),
    ENTRY,
    Option(name="ways", type=str, metavar="FILE", help=Message("YAML that says how single students' programs are run")),
    Option(
        name="io", type=str, metavar="WAY", check=_one_of("stdin", "dialog", "name", "argument", "files"),
        help=Message("how programs read: stdin, dialog, name, argument or files (default: find out)"),
    ),
    Option(name="type", type=str, metavar="TEXT", help=Message("what to type first, for a menu")),
    FEED,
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
PROGRAM_FLAGS = (
    Option(name="programs", type=bool, help=Message("build and run each student's source code")),
    *LIMITS,
    *_FOR_SOURCES,
    Option(
        name="command",
        type=str,
        metavar="CMD",
        check=split_command,
        help=Message("run each student's program with this command, in place of --programs"),
    ),
)
MARK_FLAGS = (
    Option(
        name="overrides",
        type=str,
        metavar="FILE",
        help=Message("your own scores: a CSV of student, puzzle, score, mark, comment"),
    ),
    Option(name="replace_grades", type=bool, help=Message("write over grades that were given in the course system")),
    Option(
        name="fail_under",
        type=str,
        metavar="PERCENT",
        check=percent,
        help=Message("the pass mark (default: 100 with --single, else 0)"),
    ),
)
FLAGS = (
    *CLASS_FLAGS,
    *PROGRAM_FLAGS,
    *MARK_FLAGS,
    *shared_flags("out", "report", "jobs", "executor", "no_config", "resume"),
)


@dataclass(frozen=True)
class GradeFlags:
    """A flag that was not given has its default here."""

    out: str | None = None
    resume: bool = False
    single: bool = False
    roster: str = ""
    name_columns: str | None = None
    student_depth: int | None = None
    variants: bool = False
    overrides: str | None = None
    replace_grades: bool = False
    fail_under: str | None = None
    programs: bool = False
    command: str = ""
    entry: str | None = None
    ways: str = ""
    io: str | None = None
    type: str | None = None
    feed: str | None = None
    explain: bool = False
    memory: int | None = None
    isolate: str | None = None

    @property
    def runs_programs(self) -> bool:
        return self.programs or bool(self.command)

    def check(self) -> None:
        """Raises `UsageError` for flags that cannot be meant together."""
        if self.programs and self.command:
            hint = Message("--programs finds out by itself how to run each program")
            raise UsageError(Message("--programs and --command cannot be used together"), help=hint)
        idle = () if self.programs else _FOR_SOURCES if self.command else (*_FOR_SOURCES, *LIMITS)
        if given := [option.name for option in idle if getattr(self, option.name)]:
            raise UsageError(Message("{flag} needs --programs", flag=f"--{given[0]}"))
        if self.single and self.roster:
            raise UsageError(Message("--roster is for a class, not for --single"))
        if self.name_columns and not self.roster:
            raise UsageError(Message("--name-columns needs --roster"))
        if self.single and self.student_depth:
            raise UsageError(Message("--student-depth is for a class, not for --single"))


def grading_defaults(given: Mapping[str, object]) -> dict[str, object]:
    """The defaults that differ where programs are run."""
    defaults: dict[str, object] = {}
    if given.get("programs"):  # a --command keeps the usual time, since it may have to build the program too
        defaults["timeout"] = PROGRAM_SECONDS
    if (given.get("programs") or given.get("command")) and sys.platform == "linux" and not given.get("executor"):
        memory = str(given.get("memory"))
        megabytes = (int(memory) if memory.isdecimal() else PROGRAM_MEGABYTES) + _WORKER_MEGABYTES
        # A program that waits needs no core. Where time is CPU time, further workers change no mark.
        defaults["jobs"] = worker_count(spare=_WAITING_WORKERS, bytes_each=megabytes << 20)
    return defaults
