"""What judging gives: a report on each student's program, and the final verdicts on a class."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from batch import Diagnostic, Example
from batch.engine import diagnostic_json
from batch_grader.answers.judgement import Judgement

Answers = Mapping[str, Judgement]
"""The judgements of one student's answers, by the puzzle's path."""

Solvable = Mapping[str, bool | Diagnostic]
"""By a puzzle's path: whether it has a solution, or why that could not be found out. Most puzzles need no entry."""


@dataclass(frozen=True, kw_only=True)
class ProgramReport:
    """How a student's best program did. Its claims of "no solution" are not checked yet, and nothing is held."""

    answers: Answers
    program: Mapping[str, Any] | None = None
    sources: Mapping[str, str] = field(default_factory=dict)
    example: Example | None = None
    declared: Sequence[str] = ()
    """The paths of the puzzles whose way the teacher has declared."""
    doubts: Sequence[Diagnostic] = ()
    """The reasons to think that the work may deserve more."""
    warnings: Sequence[Diagnostic] = ()
    has_other_programs: bool = False
    gave_up: bool = False
    """The program ran out of time so often that it was not run on every puzzle."""
    has_guessed_encoding: bool = False
    solvable: Mapping[str, bool] = field(default_factory=dict)
    """What the worker has found out about the puzzles."""

    def packed(self) -> dict[str, Any]:
        """As JSON, for `--resume`. A report with doubts is never stored."""
        return vars(self) | {
            "answers": {path: judgement.packed() for path, judgement in self.answers.items()},
            "example": self.example and asdict(self.example),
            "warnings": [diagnostic_json(each.localised()) for each in self.warnings],
        }

    @classmethod
    def unpacked(cls, packed: Mapping[str, Any]) -> "ProgramReport":
        return replace(
            cls(**packed),
            answers={path: Judgement.unpacked(each) for path, each in packed["answers"].items()},
            example=packed["example"] and Example(**packed["example"]),
            warnings=[Diagnostic(**each) for each in packed["warnings"]],
        )


class Verdicts(NamedTuple):
    answers: Sequence[Answers]
    """In the order of the works. Every claim is checked, and whatever is held is a `fault`."""
    solvable: Solvable
    programs: Mapping[int, Mapping[str, Any]] = {}
    """By the number of a work, the fields of its `Student` that describe the program."""
    notices: Sequence[Diagnostic] = ()
