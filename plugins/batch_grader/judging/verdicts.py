"""What judging a class gives."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from batch import Diagnostic
from batch_grader.answers.judgement import Judgement
from batch_grader.judging.claims import Solvable


class Verdicts(NamedTuple):
    answers: Sequence[Mapping[str, Judgement]]
    """For each work, by the puzzle's path. Every claim is settled, and whatever is held is a `fault`."""
    solvable: Solvable
    programs: Mapping[int, Mapping[str, Any]] = {}
    """By the number of a work, the fields that its `Student` gains from their program."""
    notices: Sequence[Diagnostic] = ()
    """For the teacher, about the programs' runs."""
