"""Has every answer judged, and settles the claims that a puzzle has no solution."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from batch._api.diagnostic import Diagnostic, UsageError, plural
from batch._api.results import Grade
from batch._grading.answers import Absent, Sent
from batch._grading.judging import Judgement, JudgeTask, without_answer
from batch._grading.program import Program
from batch._grading.puzzles import Review, ReviewTask, SettleTask
from batch._pipeline.inputs import Input, is_readme
from batch._pipeline.named import NamedFiles
from batch._pipeline.render import render
from batch._pipeline.task import Failure, Task

R = TypeVar("R")

# The student's number, the puzzle's path, and what there is to judge.
Handin = tuple[int, str, Sent | Program | Absent]


class Do(Protocol):
    """Has tasks done, somewhere, and yields the replies."""

    def __call__(self, tasks: Iterable[Task[R]], total: int, label: str) -> Iterator[R]: ...


class Grader:
    def __init__(self, do: Do, inputs: Sequence[Input]) -> None:
        """Reviews the puzzles, and raises `UsageError` if any cannot be graded by."""
        self._do = do
        self._token = os.urandom(8).hex()
        self._inputs = {input.path: input for input in inputs}
        self._judgements: dict[tuple[int, str], Judgement] = {}
        self._solvable: dict[str, bool | Failure] = {}
        self._skipped: list[str] = []
        self.puzzles = self._review(inputs)

    def notices(self) -> Iterator[Diagnostic]:
        """What the teacher should know about the puzzles."""
        for path in self._skipped:
            yield Diagnostic(severity="warning", code="not-a-puzzle", message=f"{path} is no puzzle, and was left out")
        for path, review in self.puzzles.items():
            for warning in review.diagnostics:
                yield replace(warning, message=f"{path}: {warning.message}")
            if self._solvable.get(path) is False:
                hint = "if that is not meant, look for a typo in the puzzle with `batch run`"
                yield Diagnostic(severity="warning", code="no-solution", message=f"{path} has no solution", help=hint)

    def judge(self, handins: Iterable[Handin], total: int, label: str = "Grading") -> None:
        for judgement in self._do(self._tasks(handins), total, label):
            self._judgements[judgement.student, judgement.puzzle] = judgement
            if judgement.status == "correct":
                self._solvable[judgement.puzzle] = True

    def settle(self) -> None:
        """Solve each puzzle that somebody calls impossible and nobody has solved."""
        claimed = {each.puzzle for each in self._judgements.values() if each.status == "correct-if-unsolvable"}
        tasks = [SettleTask(self._inputs[puzzle]) for puzzle in sorted(claimed - self._solvable.keys())]
        self._solvable.update(self._do(tasks, len(tasks), "Solving"))

    def grade(self, student: int, puzzle: str) -> Grade:
        judgement = self._judgements[student, puzzle]
        if judgement.status == "correct-if-unsolvable":
            judgement = self._settled(judgement)
        points = self.puzzles[puzzle].points
        verdict: Any = judgement.status
        return Grade(
            puzzle=puzzle,
            verdict=verdict,
            score={"correct": points, "fault": None}.get(verdict, 0),
            max_score=points,
            diagnostics=judgement.diagnostics,
            answer=judgement.answer,
            file=judgement.file,
            text=judgement.text,
            picture=judgement.picture,
        )

    def _review(self, inputs: Sequence[Input]) -> dict[str, Review]:
        replies = self._do(map(ReviewTask, inputs), len(inputs), "Reading puzzles")
        reviews = {review.path: review for review in replies}
        named = NamedFiles(inputs)
        for review in reviews.values():
            named.note(review.path, review.names)
        for input in named.among(inputs):
            del reviews[input.path]
        puzzles = {path: review for path, review in sorted(reviews.items()) if review.status != "skipped"}
        self._skipped = sorted(path for path in reviews.keys() - puzzles.keys() if not is_readme(path))
        if broken := [review for review in puzzles.values() if review.status != "valid"]:
            message = f"{plural(len(broken), 'puzzle')} cannot be graded by, so nobody was graded"
            raise UsageError(message, report="\n".join(review.report for review in broken))
        return puzzles

    def _tasks(self, handins: Iterable[Handin]) -> Iterator[JudgeTask]:
        for student, puzzle, answer in handins:
            if isinstance(answer, Absent):
                self._judgements[student, puzzle] = without_answer(student, puzzle, answer)
            else:
                yield JudgeTask(self._inputs[puzzle], self._token, student, answer)

    def _settled(self, claim: Judgement) -> Judgement:
        solvable = self._solvable[claim.puzzle]
        if isinstance(solvable, Failure):
            status, cause = "fault", solvable.diagnostic
            message = f"the answer says that there is no solution, and that could not be settled: {cause.message}"
            diagnostic = Diagnostic(code=cause.code, message=message, help=cause.help)
        elif solvable:
            status = "wrong"
            diagnostic = Diagnostic(
                code="has-solution", message="the answer says that there is no solution, but there is one"
            )
        else:
            return claim._replace(status="correct")
        return claim._replace(status=status, diagnostics=[diagnostic], text=render([diagnostic], claim.answer or ""))
