"""Settles the claims that a puzzle has no solution."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from batch import Diagnostic, Message
from batch.engine import Session, Task
from batch_grader.answers.judgement import CLAIM, Judgement, has_solution
from batch_grader.assignment.assignment import Assignment

Solvable = Mapping[str, bool | Diagnostic]
"""By a puzzle's path: whether it has a solution, or why that could not be found out. Most puzzles need no entry."""


def known_solvable(assignment: Assignment) -> Solvable:
    """What was found when the puzzles were read."""
    statuses = {path: puzzle.status for path, puzzle in assignment.puzzles.items()}
    return {path: status == "solved" for path, status in statuses.items() if status in ("solved", "unsolvable")}


def with_claims_checked(
    session: Session, assignment: Assignment, known: Solvable, answers: Iterable[Mapping[str, Judgement]]
) -> Solvable:
    """Anybody's right answer shows that there is a solution. The solver is asked about the other claims."""
    statuses = {(path, judgement.status) for own in answers for path, judgement in own.items()}
    shown = {path: True for path, status in statuses if status == "correct"}
    return with_solved(session, assignment, {**known, **shown}, {path for path, status in statuses if status == CLAIM})


def with_solved(session: Session, assignment: Assignment, known: Solvable, paths: set[str]) -> Solvable:
    """What is `known`, and what the solver says of those of the `paths` that are not."""
    tasks = [Task(assignment.puzzles[path].input, has_solution, path) for path in sorted(paths - known.keys())]
    found = dict(known)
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
