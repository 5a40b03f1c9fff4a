"""The rules that hold for every program of a grading."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace

from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.flags import GradeFlags

DEFAULT_MEGABYTES = 1024
_LEAST_WAITING = 3.0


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
    def of(cls, assignment: Assignment, submissions: str | None = None) -> "Rules":
        flags = assignment.flags
        secrets = [assignment.path, submissions, *assignment.option_files]
        entry = flags.entry or assignment.config.get("way", {}).get("entry")
        rules = cls.of_flags(flags, assignment.options["timeout"], secrets)
        return replace(rules, entry=entry, impossible=assignment.impossible)

    @classmethod
    def of_flags(cls, flags: GradeFlags, seconds: float, secrets: Iterable[str | None]) -> "Rules":
        """No program may read the paths in `secrets`, or those that the flags name."""
        hidden = [*secrets, flags.out, flags.roster, flags.overrides, flags.ways]
        return cls(
            seconds=seconds,
            memory=(flags.memory or DEFAULT_MEGABYTES) << 20,
            entry=flags.entry,
            io=flags.io,
            typed=flags.type and flags.type.replace("\\n", "\n"),
            feeds_file=flags.feed == "file" or bool(flags.command),
            isolate=flags.isolate or "require",
            hidden=tuple(os.path.realpath(path) for path in hidden if path),
        )

    @property
    def waiting(self) -> float:
        """How long a program may do nothing. A short limit on its work is no reason to forbid a pause."""
        return max(self.seconds, _LEAST_WAITING)

    @property
    def fingerprint(self) -> str:
        """All that bears on a mark."""
        return repr((self.seconds, self.memory, self.entry, self.io, self.typed, self.feeds_file, self.isolate))
