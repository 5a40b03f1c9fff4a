"""`--explain`: cuts a puzzle that a program fails down to a small one that it still fails."""

import json
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from batch import Example, Job, Malformed, Message, Outcome, OutOfTime, localise
from batch.engine import Attempt
from batch_grader.answers.judgement import CLAIM, shortened
from batch_grader.finding.trials import Finding
from batch_grader.judging.programs.builds import Build
from batch_grader.judging.programs.feeding import sibling
from batch_grader.programs.errors import NotRunnable

RUNS = 120
"""The runs for cutting a puzzle down. One that meets a limit counts as many, since it takes so long."""

_COST_OF_A_CUT = 30
_RUNS_IN_DISGUISE = 8
_SOLVER_SECONDS = 10
_SHOWN_CHARACTERS = 2000


class _Failure(NamedTuple):
    puzzle: Attempt
    example: Example


def explain(build: Build, finding: Finding, is_hidden: bool, puzzle: Attempt) -> Example | None:
    """None if the failure does not repeat, or if no example would keep a hidden puzzle's secret."""
    search = _Shrinking(build, finding)
    if not (smallest := search.failure(puzzle)):
        return None
    while smaller := search.first_failure(smallest.puzzle, "batch_shrink"):
        smallest = smaller
    search.runs_left, search.seen = _RUNS_IN_DISGUISE, set()
    if disguised := search.first_failure(smallest.puzzle, "batch_disguise"):
        return disguised.example
    return None if is_hidden else smallest.example


class _Shrinking:
    def __init__(self, build: Build, finding: Finding) -> None:
        self._build, self._finding = build, finding
        self.runs_left = RUNS
        self.seen: set[bytes] = set()

    def first_failure(self, puzzle: Attempt, hook: str) -> _Failure | None:
        """Among the documents that a hook makes of the puzzle."""
        documents: Iterable[Mapping[str, object]] = getattr(puzzle.registry.hook, hook)(job=_afresh(puzzle)) or ()
        try:
            for document in documents:
                if self.runs_left <= 0:
                    break
                data = json.dumps(document, ensure_ascii=False).encode()
                if data not in self.seen:
                    self.seen.add(data)
                    if failure := self.failure(sibling(puzzle, puzzle.input._replace(suffix=".json", data=data))):
                        return failure
        except OutOfTime:
            pass
        return None

    def failure(self, puzzle: Attempt) -> _Failure | None:
        try:
            judgement, run = self._build.judged(self._finding, puzzle)
            self.runs_left -= _COST_OF_A_CUT if run.ending.cut not in (None, "lingering") else 1
            if judgement.status in ("correct", "fault"):
                return None
            outcome = puzzle.dispatch("batch_process", Outcome, _afresh(puzzle))
        except (Malformed, OutOfTime, NotRunnable, KeyError):  # the last, where it lacks a part of the way
            self.runs_left -= 1
            return None
        if outcome.status in ("solved", "verified"):
            solution = outcome.text
        elif outcome.status == "unsolvable" and judgement.status != CLAIM:
            solution = localise(Message("impossible")) + "\n"
        else:
            return None
        output = shortened(judgement.output, _SHOWN_CHARACTERS)
        return _Failure(puzzle, Example(puzzle=judgement.given, output=output, solution=solution))


def _afresh(puzzle: Attempt) -> Job:
    """The job with time of its own, however long the program has taken."""
    job = puzzle.load()
    return replace(job, context=replace(job.context, deadline=time.monotonic() + _SOLVER_SECONDS))
