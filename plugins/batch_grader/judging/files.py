"""Judges answers that were sent as files."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import cast

from batch import Message
from batch.engine import OutputFolder, Session, Task
from batch_grader.answers.judgement import Judgement, judge
from batch_grader.answers.submitted import SubmittedFile
from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.works import Class
from batch_grader.judging.claims import find_solvable
from batch_grader.judging.collecting import collectors
from batch_grader.judging.holds import FinalVerdicts
from batch_grader.judging.memory import Memory
from batch_grader.judging.verdicts import Verdicts

# The number of the work, the puzzle's path, and the answer, or a judgement that says why there is none.
_SentAnswer = tuple[int, str, SubmittedFile | Judgement]


def judge_files(session: Session, assignment: Assignment, the_class: Class, out: OutputFolder) -> Verdicts:
    works, memory = the_class.works, Memory(assignment, out)
    collector = collectors(session.registry, assignment)
    sent = (
        (number, path, answer)
        for number, work in enumerate(works)
        for path, answer in zip(work.puzzles.values(), collector(tuple(work.puzzles)).collect(work), strict=True)
    )
    judged = _judge(session, assignment, sent, sum(len(work.puzzles) for work in works), memory)
    answers = [{path: judged[number, path] for path in work.puzzles.values()} for number, work in enumerate(works)]
    solvable = find_solvable(session, assignment, answers)
    final = FinalVerdicts(assignment, answers, solvable)
    return Verdicts(list(map(final.on_files, works, answers)), solvable)


def judge_alone(session: Session, assignment: Assignment, path: str, answer: SubmittedFile | Judgement) -> Judgement:
    """Judges one answer that belongs to no work, for a contest system."""
    (judgement,) = _judge(session, assignment, [(0, path, answer)], 1, Memory(assignment)).values()
    answers = [{path: judgement}]
    return FinalVerdicts(assignment, answers, find_solvable(session, assignment, answers)).on_answer(path, judgement)


def _judge(
    session: Session, assignment: Assignment, sent: Iterable[_SentAnswer], total: int, memory: Memory
) -> dict[tuple[int, str], Judgement]:
    """The answers are read only as the workers need them, since those of a whole class would not fit in memory."""
    judged = {}

    def tasks() -> Iterator[Task[Judgement]]:
        for number, path, answer in sent:
            if isinstance(answer, Judgement):
                judged[number, path] = answer
            elif earlier := memory.get(key := memory.key([path], answer.fingerprint)):
                judged[number, path] = Judgement.unpacked(earlier)
            else:
                yield assignment.task(path, partial(judge, answer, assignment.impossible), (number, path, key))

    for reply in session.do(tasks(), total, Message("Grading")):
        number, path, key = cast(tuple[int, str, str], reply.key)
        judged[number, path] = judgement = reply.value or Judgement.of_failure(reply.failure)
        if judgement.status != "fault":  # the cause of a fault may be gone the next time
            memory.put(key, judgement.packed())
    return judged
