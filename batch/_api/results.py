"""What reporters are given: the results of a run, or the grades of a class."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, get_args

from batch._api.course import Roster
from batch._api.diagnostic import Diagnostic
from batch._api.picture import Picture

Status = Literal["solved", "verified", "skipped", "unsolvable", "rejected", "malformed", "timeout", "error"]
STATUSES: tuple[Status, ...] = get_args(Status)
PASSING = frozenset({"solved", "verified", "skipped", "valid"})


def passes(status: str, expected: str | None) -> bool:
    if status == "valid":  # `check` does not know yet whether it will be solved or rejected
        return expected not in ("malformed", "skipped")
    return status == expected if expected else status in PASSING


@dataclass(frozen=True, kw_only=True)
class Result:
    """One input's entry in `results.json`, and what a reporter needs beside it.

    `file` is the input as the command line reached it, with `/`. `text` is the content of `output`: the
    solution or the error report. `report` is the error report, or the warnings of a file that passed.
    `expected` is the status that `batch.yaml` asks for, if any.
    """

    path: str
    status: Status
    format: str | None = None
    kind: str | None = None
    seconds: float = 0.0
    output: str | None = None
    expected: Status | None = None
    diagnostics: Sequence[Diagnostic] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    file: str = ""
    title: str | None = None
    text: str = ""
    report: str = ""
    picture: Picture | None = None

    @property
    def passed(self) -> bool:
        """False if this result fails the run."""
        return passes(self.status, self.expected)


@dataclass(frozen=True, kw_only=True)
class Run:
    """All results, sorted by path. A reporter gets each from disk when it asks: go through them, keep few."""

    results: Sequence[Result]
    summary: Mapping[str, int]
    options: Mapping[str, Any]
    warn: Callable[[str], None] = field(default=warnings.warn, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Grade:
    """One student's mark for one puzzle. `score` is None for a `fault`.

    `answer` names the file among the student's own; `file` is its path from the current folder, if it is
    not inside a zip. `text` is the feedback: the diagnostics, with the lines that they point at. `written` is the
    answer itself, or all that a program printed; a long one has `…` for its middle. `given` is what a program was
    given, and `seconds` its CPU time. Of a puzzle in a `hidden` group, a student's report gets the verdict and the
    score alone. `override` is the teacher's comment, perhaps empty, on a score that they set, and `comment` theirs
    on one that they left as it was.
    """

    puzzle: str
    verdict: Literal["correct", "wrong", "unreadable", "missing", "fault"]
    score: float | None
    max_score: float
    diagnostics: Sequence[Diagnostic] = ()
    answer: str | None = None
    file: str | None = None
    text: str = ""
    picture: Picture | None = None
    written: str = ""
    given: str = ""
    seconds: float | None = None
    group: str | None = None
    hidden: bool = False
    override: str | None = None
    comment: str = ""


@dataclass(frozen=True, kw_only=True)
class Passage:
    """Lines of one of a student's `sources`, from `first` to `last`, counted from 1."""

    file: str
    first: int
    last: int


@dataclass(frozen=True, kw_only=True)
class SimilarPair:
    """Two students whose programs are alike. `similarity` is the part of the smaller's own code that the other has.

    A copy differs only in names, comments and layout. A pair is settled once the teacher has looked at it.
    """

    students: tuple[str, str]
    similarity: float
    passages: Sequence[tuple[Passage, Passage]] = ()
    is_copy: bool = False
    is_settled: bool = False


@dataclass(frozen=True, kw_only=True)
class Example:
    """A small puzzle that a program fails: the text that it was given, what it printed, and a right answer."""

    puzzle: str
    output: str
    solution: str


@dataclass(frozen=True, kw_only=True)
class Student:
    """A student, whose `name` is unique in the gradebook, with a grade for each of their puzzles in order.

    `total` stands in for the sum of the grades after a late penalty, or after an `override` of the total.
    `program` has the `language`, `entry`, `io`, `encoding` and `way` that were found. `sources` has the text of each
    of its files, and `try_command` runs it by hand. `row` is their row of the roster. `comment` is the teacher's,
    where the total is not. `course_grade` is for the course system's import, or None to leave them out of it.
    `titles` has the names of some puzzles and groups in the reader's language. `work` is their work's fingerprint.
    """

    name: str
    answers: Sequence[Grade]
    id: str | None = None
    late: bool = False
    study_group: str | None = None
    total: float | None = None
    override: str | None = None
    mark: str | None = None
    program: Mapping[str, Any] | None = None
    sources: Mapping[str, str] = field(default_factory=dict)
    try_command: str = ""
    example: Example | None = None
    row: int | None = None
    comment: str = ""
    course_grade: float | None = None
    titles: Mapping[str, str] = field(default_factory=dict)
    work: str = ""

    @property
    def score(self) -> float:
        return round(sum(grade.score or 0 for grade in self.answers) if self.total is None else self.total, 6)

    @property
    def max_score(self) -> float:
        return round(sum(grade.max_score for grade in self.answers), 6)

    @property
    def is_decided(self) -> bool:
        """False while a `fault` leaves the score open."""
        return self.override is not None or all(grade.score is not None for grade in self.answers)

    def reaches(self, percent: float) -> bool:
        """Whether the score is at least this part of the maximum, rounding apart."""
        return round(100 * self.score, 3) >= round(percent * self.max_score, 3)

    @property
    def groups(self) -> Mapping[str, float]:
        """The score in each group of puzzles."""
        names = dict.fromkeys(grade.group for grade in self.answers if grade.group)
        return {name: round(sum(g.score or 0 for g in self.answers if g.group == name), 6) for name in names}


@dataclass(frozen=True, kw_only=True)
class Override:
    """A row of `--overrides`, with the `student` as the gradebook names them. `puzzle` is empty for the total.

    It is `*` for all the puzzles together. `excused` lifts the late penalty. A row with a `similar` student says only
    that the teacher has looked at the pair. `work` is the fingerprint that the row was made for, or the two of a pair,
    and a `stale` row's is no longer the student's. `more` has its cells under any further headings.
    """

    student: str
    puzzle: str = ""
    score: float | None = None
    mark: str = ""
    comment: str = ""
    more: Mapping[str, str] = field(default_factory=dict)
    stale: bool = False
    excused: bool = False
    similar: str = ""
    work: str = ""


@dataclass(frozen=True, kw_only=True)
class Gradebook:
    """The class. `notices` are for the teacher alone; `single` says that `--single` was given.

    `roster` is the file given as `--roster`, and `overrides` are the rows of `--overrides` for the assignment that
    has this `title`. `by_hand` names the parts that the teacher marks, and `late_penalty` is in percent.
    """

    puzzles: Sequence[str]
    students: Sequence[Student]
    options: Mapping[str, Any]
    single: bool = False
    notices: Sequence[Diagnostic] = ()
    similar: Sequence[SimilarPair] = ()
    roster: Roster = field(default_factory=Roster)
    overrides: Sequence[Override] = ()
    title: str = ""
    by_hand: Sequence[str] = ()
    late_penalty: float = 0


class Output(Protocol):
    """The output folder, as a reporter writes to it."""

    def write(self, name: str, chunks: Iterable[str]) -> None:
        """Write a file in UTF-8, with line ends as given, whole or not at all."""
