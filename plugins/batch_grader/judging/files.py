"""Judges answers that were sent as files."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from batch import Message
from batch.engine import Session, Task
from batch_grader.answers.judgement import Judgement, judge
from batch_grader.answers.submitted import NoAnswer, SubmittedFile
from batch_grader.assignment.assignment import Assignment
from batch_grader.classes.senders import Submission
from batch_grader.judging.claims import known_solvable, with_claims_checked
from batch_grader.judging.collecting import collectors
from batch_grader.judging.holds import hold_alone, hold_files
from batch_grader.judging.memory import Memory
from batch_grader.judging.verdicts import Verdicts

# The number of the work, the puzzle's path, and the answer.
_Handin = tuple[int, str, SubmittedFile | NoAnswer]


def judge_files(session: Session, assignment: Assignment, works: Sequence[Submission], memory: Memory) -> Verdicts:
    collector = collectors(session.registry, assignment)
    handins = (
        (number, path, answer)
        for number, work in enumerate(works)
        for path, answer in zip(work.puzzles.values(), collector(tuple(work.puzzles)).collect(work), strict=True)
    )
    judged = _judge(session, assignment, handins, sum(len(work.puzzles) for work in works), memory)
    answers = [{path: judged[number, path] for path in work.puzzles.values()} for number, work in enumerate(works)]
    solvable = with_claims_checked(session, assignment, known_solvable(assignment), answers)
    return Verdicts(hold_files(assignment, works, answers, solvable), solvable)


def judge_alone(session: Session, assignment: Assignment, path: str, answer: SubmittedFile | NoAnswer) -> Judgement:
    """One answer that belongs to no work."""
    (judgement,) = _judge(session, assignment, [(0, path, answer)], 1, Memory(assignment)).values()
    solvable = with_claims_checked(session, assignment, known_solvable(assignment), [{path: judgement}])
    return hold_alone(assignment, path, judgement, solvable)


def _judge(
    session: Session, assignment: Assignment, handins: Iterable[_Handin], total: int, memory: Memory
) -> dict[tuple[int, str], Judgement]:
    """The answers are read only as the workers need them, since a class's would not fit in memory."""
    judged = {}

    def tasks() -> Iterator[Task[Judgement]]:
        for number, path, answer in handins:
            if isinstance(answer, NoAnswer):
                judged[number, path] = Judgement.of(*answer)
            elif earlier := memory.judgement(path, fingerprint := answer.fingerprint):
                judged[number, path] = earlier
            else:
                yield assignment.task(path, partial(judge, answer, assignment.impossible), (number, path, fingerprint))

    for reply in session.do(tasks(), total, Message("Grading")):
        key: Any = reply.key
        number, path, fingerprint = key
        judged[number, path] = reply.value or Judgement.of_failure(reply.failure)
        memory.keep(path, fingerprint, judged[number, path])
    return judged
