"""The flags of a grading, as a typed record."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GradeFlags:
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
