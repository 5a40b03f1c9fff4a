"""What a kind is given to work on, and what it gives back."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from batch._api.diagnostic import Diagnostic
from batch._api.document import Value
from batch._api.source import Source


class OutOfTime(Exception):
    """The deadline has passed, or, with a message, another budget has. It gives the status `timeout`."""


@dataclass(frozen=True, kw_only=True)
class Context:
    """The surroundings of one file's work.

    `options` has a value for every declared `Option`. `deadline` is on the clock of `time.monotonic`.
    `report(diagnostic)` notes a warning, or an error after which the work can go on to find more. An error
    fails the file or the answer, and the last of `MAX_ERRORS` raises `Malformed`.
    `file(name)` opens a file that the puzzle or an option names, and raises `Malformed` if it may not.
    """

    options: Mapping[str, Any]
    deadline: float
    report: Callable[[Diagnostic], None]
    file: Callable[[str], Source]

    def check_time(self) -> None:
        """Call this now and then in long work. It raises `OutOfTime` after the deadline."""
        if time.monotonic() > self.deadline:
            raise OutOfTime


@dataclass(frozen=True, kw_only=True)
class Job:
    """One valid puzzle: `puzzle` is what its kind's `parse` made of `document`.

    A plugin that works on another's kind reads `document`: `puzzle` is private to the kind.

    With `existence_only`, the grader asks just whether there is a solution: the answer is `solved` or
    `unsolvable`, and counts, explanations and other checks are wasted.
    """

    kind: str
    puzzle: Any
    document: Value
    context: Context
    existence_only: bool = False


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What came of a job. `text` is the solution file, or for a failure a drawing below its errors."""

    status: Literal["solved", "verified", "unsolvable", "rejected", "timeout"]
    diagnostics: Sequence[Diagnostic] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    text: str = ""

    def __post_init__(self) -> None:
        _check_fields(self)
        if not isinstance(self.text, str):
            raise TypeError(f"text must be a str, not {type(self.text).__name__}")


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """A kind's judgement of an answer. `details` reaches `batch_draw`, and nobody else.

    The grader settles `correct-if-unsolvable` once for the whole class. `credit` is the part of the points,
    from 0 to 1, that a `wrong` answer still earns.

    A `provisional` verdict rests on a default that the teacher has not confirmed. In a class, such a `correct` is held
    with its diagnostics, and so is a program that has only such `wrong`s. Where no teacher can decide, it stands.
    """

    status: Literal["correct", "wrong", "unreadable", "correct-if-unsolvable"]
    diagnostics: Sequence[Diagnostic] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    credit: float = 0
    provisional: bool = False

    def __post_init__(self) -> None:
        _check_fields(self)
        if not 0 <= self.credit <= 1:
            raise ValueError(f"the credit must be from 0 to 1, not {self.credit}")


def _check_fields(record: Outcome | Verdict) -> None:
    """A misspelt status must be the plugin's fault at once, and never a student's zero."""
    statuses = type(record).__annotations__["status"].__args__
    if record.status not in statuses:
        raise ValueError(f"the status {record.status!r} is not one of: {', '.join(statuses)}")
    if not all(isinstance(each, Diagnostic) for each in record.diagnostics):
        raise TypeError("diagnostics must be a list of Diagnostic")
