"""Settles the claims that a puzzle has no solution."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from batch import Diagnostic, Message
from batch.engine import Session
from batch_grader.answers.judgement import CLAIM, Judgement, has_solution
from batch_grader.assignment.assignment import Assignment

Solvable = Mapping[str, bool | Diagnostic]
"""By a puzzle's path: whether it has a solution, or why that could not be found out. Most puzzles need no entry."""


def known_solvable(assignment: Assignment) -> Solvable:
    """What was found when the puzzles were read."""
    statuses = {path: puzzle.status for path, puzzle in assignment.puzzles.items()}
    return {path: status == "solved" for path, status in statuses.items() if status in ("solved", "unsolvable")}


def with_claims_checked(
    session: Session, assignment: Assignment, known: Solvable, answers: Sequence[Mapping[str, Judgement]]
) -> Solvable:
    """Anybody's right answer shows that there is a solution. The solver is asked about the other claims."""
    every = [(path, judgement) for own in answers for path, judgement in own.items()]
    found = {**known, **{path: True for path, judgement in every if judgement.status == "correct"}}
    claimed = {path for path, judgement in every if judgement.status == CLAIM or judgement.last_words}
    tasks = [assignment.task(path, has_solution, path) for path in sorted(claimed - found.keys())]
    for reply in session.do(tasks, len(tasks), Message("Solving")):
        found[str(reply.key)] = reply.failure.result().diagnostics[0] if reply.failure else bool(reply.value)
    return found


def settled(judgement: Judgement, is_solvable: bool | Diagnostic | None) -> Judgement:
    """With a verdict in place of a claim that there is no solution."""
    if judgement.status != CLAIM:
        return judgement
    assert is_solvable is not None
    if isinstance(is_solvable, Diagnostic):
        message = Message(
            "the answer says that there is no solution, and that could not be settled: {why}", why=is_solvable.message
        )
        return judgement.overruled("fault", replace(is_solvable, message=message))
    if is_solvable:
        message = Message("the answer says that there is no solution, but there is one")
        return judgement.overruled("wrong", Diagnostic(code="has-solution", message=message))
    return judgement._replace(status="correct")
