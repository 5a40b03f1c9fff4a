"""What the teacher has said about how programs are run, in the flags, in `batch.yaml` and in `--ways`."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace

from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.flags import PROGRAM_MEGABYTES, GradeFlags
from batch_grader.programs.command import TeachersCommand
from batch_grader.programs.tools import Isolation
from batch_grader.programs.watching import Limits
from batch_grader.programs.ways import Way

_LEAST_WAITING = 3.0  # a short limit on a program's work is no reason to forbid a pause


@dataclass(frozen=True, kw_only=True)
class Rules:
    limits: Limits
    isolation: Isolation
    entry: str | None = None
    declared_way: Way | None = None
    is_only_way: bool = False
    """No other way is looked for, even if the program solves nothing in the declared one."""
    io: str | None = None
    typed: str | None = None
    """The text of `--type`, which is typed before the puzzle."""
    explains: bool = False
    feeds_file: bool = False
    command: TeachersCommand | None = None
    impossible: tuple[str, ...] = ()
    """The teacher's further lines by which an answer says that there is no solution."""

    @classmethod
    def of(cls, assignment: Assignment, submissions: str | None = None) -> "Rules":
        flags = assignment.flags
        secrets = [assignment.path, submissions, *assignment.option_files]
        entry = flags.entry or assignment.config.get("way", {}).get("entry")
        rules = cls.of_flags(flags, assignment.options["timeout"], secrets)
        return replace(rules, entry=entry, impossible=assignment.impossible, explains=flags.explain)

    @classmethod
    def of_flags(cls, flags: GradeFlags, seconds: float, secrets: Iterable[str | None]) -> "Rules":
        """No program may read the paths in `secrets`, or those that the flags name."""
        hidden = [*secrets, flags.out, flags.roster, flags.overrides, flags.ways]
        memory = (flags.memory or PROGRAM_MEGABYTES) << 20
        return cls(
            limits=Limits(seconds=seconds, waiting=max(seconds, _LEAST_WAITING), memory=memory),
            isolation=Isolation(flags.isolate or "require", tuple(os.path.realpath(path) for path in hidden if path)),
            entry=flags.entry,
            io=flags.io,
            typed=flags.type and flags.type.replace("\\n", "\n"),
            feeds_file=flags.feed == "file" or bool(flags.command),
        )

    @property
    def fingerprint(self) -> str:
        """A text that changes with any rule that bears on a mark, for `--resume`."""
        command = self.command and self.command.fingerprint
        return repr(vars(self) | {"isolation": self.isolation.mode, "command": command})
