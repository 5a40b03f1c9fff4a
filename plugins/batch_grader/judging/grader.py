"""Has every answer judged, and settles the claims that a puzzle has no solution."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from batch import Diagnostic, Grade, Message, UsageError
from batch.engine import Input, Record, Session, Task, is_readme, named_inputs, render
from batch_grader.answers.judgement import CLAIM, Judgement, Review, has_solution, judge, review
from batch_grader.answers.sources import NoAnswer, SubmittedFile
from batch_grader.judging.memory import Memory
from batch_grader.notices import notice

# The student's number, the puzzle's path, and the answer.
Handin = tuple[int, str, SubmittedFile | NoAnswer]


class Grader:
    """`puzzles` and `inputs` go by a puzzle's path; `judgements` by the student's number and that path.

    `assigned` has each student's puzzles, from the name that the student knows to the path.
    """

    def __init__(self, session: Session, inputs: Sequence[Input]) -> None:
        """Reviews the puzzles, and raises `UsageError` if any cannot be graded by."""
        self.assigned: Sequence[Mapping[str, str]] = ()
        self.memory = Memory()
        self.impossible = tuple(map(str, session.settings.config.get("impossible", ())))
        self.stamp = session.stamp(inputs[0].options, self.impossible)
        self.session = session
        self.inputs = {input.path: input for input in inputs}
        self.judgements: dict[tuple[int, str], Judgement] = {}
        self.token = os.urandom(8).hex()  # new each time: a worker that outlives a grading must read the puzzles again
        self.solvable: dict[str, bool | Diagnostic] = {}  # or why that is not known
        self._skipped: list[str] = []
        self.puzzles = self._review(inputs)

    def notices(self) -> Iterator[tuple[str, Diagnostic]]:
        """What the teacher should know about each puzzle, by its path."""
        for path in self._skipped:
            yield path, notice("not-a-puzzle", Message("{path} is no puzzle, and was left out", path=path))
        for path, reviewed in self.puzzles.items():
            for warning in reviewed.warnings:
                yield path, replace(warning, message=Message.joined(": ", [path, warning.message]))
            if self.solvable.get(path) is False and self.inputs[path].expected != "unsolvable":
                hint = Message("if that is not meant, look for a typo in the puzzle with `batch run`")
                yield path, notice("no-solution", Message("{path} has no solution", path=path), hint)

    def judge(self, handins: Iterable[Handin], total: int) -> None:
        for reply in self.session.do(self._tasks(handins), total, Message("Grading")):
            key: Any = reply.key
            student, path, fingerprint = key
            self.enter(student, path, reply.value or fault(reply.failure), fingerprint)

    def enter(self, student: int, path: str, judgement: Judgement, fingerprint: str | None = None) -> None:
        """With the `fingerprint` of its answer's source, the judgement is kept for `--resume`."""
        self.judgements[student, path] = judgement
        if judgement.status == "correct":
            self.solvable[path] = True
        if fingerprint:
            self.remember(path, fingerprint, judgement)

    def remember(self, path: str, fingerprint: str, judgement: Judgement) -> None:
        if judgement.status != "fault":
            self.memory.put(self._key(path, fingerprint), judgement.packed())

    def remembered(self, path: str, fingerprint: str) -> Judgement | None:
        packed = self.memory.get(self._key(path, fingerprint))
        return Judgement.unpacked(packed) if packed else None

    def recall(self, student: int, path: str, fingerprint: str) -> bool:
        """With `--resume`: take over the judgement of an answer source with this fingerprint, if there is one."""
        if judgement := self.remembered(path, fingerprint):
            self.enter(student, path, judgement)
        return judgement is not None

    def settle(self) -> None:
        """Solve each puzzle that somebody calls impossible and nobody has solved."""
        self.solve({path for (_, path), each in self.judgements.items() if each.status == CLAIM})

    def solve(self, paths: set[str]) -> None:
        """Find out whether these puzzles have solutions, where that is not yet known."""
        tasks = [Task(self.inputs[path], has_solution, path) for path in sorted(paths - self.solvable.keys())]
        for reply in self.session.do(tasks, len(tasks), Message("Solving")):
            self.solvable[str(reply.key)] = _cause(reply.failure) if reply.failure else bool(reply.value)

    def grade(self, student: int, path: str, name: str | None = None) -> Grade:
        fields: dict[str, Any] = self.settled(path, self.judgements[student, path])._asdict()
        del fields["output"]
        verdict, credit, points = fields.pop("status"), fields.pop("credit"), self.puzzles[path].points
        score = {"correct": points, "wrong": credit and points * credit, "fault": None}.get(verdict, 0)
        return Grade(puzzle=name or path, verdict=verdict, score=score, max_score=points, **fields)

    def _review(self, inputs: Sequence[Input]) -> dict[str, Review]:
        tasks = (
            Task(input, review, input.path, self.token, input.options["timeout"] * bool(input.expected))
            for input in inputs
        )
        replies = {str(reply.key): reply for reply in self.session.do(tasks, len(inputs), Message("Reading puzzles"))}
        for input in named_inputs(inputs, {path: reply.names for path, reply in replies.items()}):
            del replies[input.path]
        reviews, broken = {}, []
        for path, (_, reviewed, failure, *_) in sorted(replies.items()):
            expected = self.inputs[path].expected
            if reviewed and (surprise := self.inputs[path].surprise(reviewed.status)):
                broken.append(render([surprise], path))
            elif reviewed:
                reviews[path] = reviewed
            elif failure and not failure.passed:
                broken.append(failure.reasons)
            elif not (expected or is_readme(path) or self.inputs[path].looks_like_output):
                self._skipped.append(path)
        if broken:
            message = Message.counted(
                "{count:,} puzzle cannot be graded by, so nobody was graded",
                "{count:,} puzzles cannot be graded by, so nobody was graded",
                len(broken),
            )
            raise UsageError(message, report="\n".join(broken))
        self.solvable |= {
            path: each.status == "solved" for path, each in reviews.items() if each.status in ("solved", "unsolvable")
        }
        return reviews

    def _tasks(self, handins: Iterable[Handin]) -> Iterator[Task[Judgement]]:
        for student, path, source in handins:
            if isinstance(source, NoAnswer):
                self.enter(student, path, Judgement.of(*source))
            elif not self.recall(student, path, fingerprint := source.fingerprint):
                step = partial(judge, source, self.impossible)
                yield Task(self.inputs[path], step, (student, path, fingerprint), self.token)

    def _key(self, path: str, fingerprint: str) -> str:
        return f"{self.stamp} {self.puzzles[path].fingerprint} {fingerprint}"

    def settled(self, path: str, judgement: Judgement) -> Judgement:
        """With a verdict in place of a claim that there is no solution."""
        if judgement.status != CLAIM:
            return judgement
        solvable = self.solvable[path]
        if isinstance(solvable, Diagnostic):
            message = Message(
                "the answer says that there is no solution, and that could not be settled: {why}", why=solvable.message
            )
            return judgement.overruled("fault", replace(solvable, message=message))
        if solvable:
            message = Message("the answer says that there is no solution, but there is one")
            return judgement.overruled("wrong", Diagnostic(code="has-solution", message=message))
        return judgement._replace(status="correct")


def _cause(failure: Record | None) -> Diagnostic:
    assert failure
    return failure.result().diagnostics[0]


def fault(failure: Record | None) -> Judgement:
    """The puzzle's own warnings are for the teacher. A traceback, from `--debug`, follows the diagnostics."""
    judgement = Judgement.of("fault", [_cause(failure)])
    _, start, trace = failure.text.partition("\nTraceback") if failure else ("", "", "")
    return judgement._replace(text=judgement.text + start + trace)
