"""Checks claims. A claim is an answer which says that its puzzle has no solution."""

from collections.abc import Sequence
from dataclasses import replace

from batch import Diagnostic, Message
from batch.engine import Session
from batch_grader.answers.judgement import CLAIM, Judgement, has_solution
from batch_grader.assignment.assignment import Assignment
from batch_grader.judging.verdicts import Answers, Solvable


def known_solvable(assignment: Assignment) -> dict[str, bool]:
    """What was found out when the puzzles were read."""
    statuses = {path: puzzle.status for path, puzzle in assignment.puzzles.items()}
    return {path: status == "solved" for path, status in statuses.items() if status in ("solved", "unsolvable")}


def find_solvable(
    session: Session, assignment: Assignment, answers: Sequence[Answers], from_workers: Solvable | None = None
) -> Solvable:
    """Anybody's correct answer shows that a puzzle has a solution. The solver is asked about the other claims."""
    judged = [(path, judgement) for own in answers for path, judgement in own.items()]
    found = {**known_solvable(assignment), **(from_workers or {})}
    found |= {path: True for path, judgement in judged if judgement.status == "correct"}
    claimed = {path for path, judgement in judged if judgement.status == CLAIM or judgement.possible_claim}
    tasks = [assignment.task(path, has_solution, path) for path in sorted(claimed - found.keys())]
    for reply in session.do(tasks, len(tasks), Message("Solving")):
        found[str(reply.key)] = reply.failure.result().diagnostics[0] if reply.failure else bool(reply.value)
    return found


def with_claim_checked(judgement: Judgement, is_solvable: bool | Diagnostic | None) -> Judgement:
    """Gives a claim its verdict. Any other judgement stays as it is."""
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
