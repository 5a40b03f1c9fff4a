"""`--explain`: cuts a puzzle that a program fails down to a small one that it still fails."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from batch import Example, Malformed, Message, Outcome, OutOfTime, localise
from batch.engine import Attempt
from batch_grader.answers.judgement import CLAIM, Judgement, afresh, shortened
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.judge import WayResults
from batch_grader.programs.judged_run import judged_run
from batch_grader.programs.rules import Rules
from batch_grader.programs.running import Run

_RUNS = 120
_RUNS_FOR_A_STOP = 30  # a run that meets a limit counts as many, since it takes so long
_RUNS_IN_DISGUISE = 8
_SOLVER_SECONDS = 10
_SHOWN_CHARACTERS = 2000

_Runner = Callable[[Attempt], tuple[Judgement, Run]]


class _Failure(NamedTuple):
    puzzle: Attempt
    example: Example


def explain(ways: Sequence[WayResults], rules: Rules) -> Example | None:
    """Starts from the failed puzzle that is cheapest to cut down: the smallest, of those that did not time out."""
    failures = [(results, puzzle) for results in ways for puzzle in results.failed]
    if not failures:
        return None
    results, puzzle = min(failures, key=lambda each: (each[0].by_puzzle[each[1]].timed_out, each[1].outline.size))
    run = partial(judged_run, results.build, results.way, rules, lambda judgement: judgement.status == "correct")
    example = puzzle.take(partial(small_example, run, puzzle.is_hidden), _RUNS * rules.limits.wall_seconds)
    return example if isinstance(example, Example) else None


def small_example(run: _Runner, is_hidden: bool, puzzle: Attempt) -> Example | None:
    """None if the failure does not repeat, or if no example would keep a hidden puzzle's secret."""
    search = _Search(run, _RUNS)
    if not (smallest := search.failure(puzzle)):
        return None
    while smaller := search.first_failure(smallest.puzzle, "batch_shrink"):
        smallest = smaller
    if disguised := _Search(run, _RUNS_IN_DISGUISE).first_failure(smallest.puzzle, "batch_disguise"):
        return disguised.example
    return None if is_hidden else smallest.example


class _Search:
    """Runs the program on changed copies of a puzzle, within a budget of runs."""

    def __init__(self, run: _Runner, runs: int) -> None:
        self._run = run
        self._runs_left = runs
        self._seen: set[bytes] = set()

    def first_failure(self, puzzle: Attempt, hook: str) -> _Failure | None:
        """The first changed copy of the puzzle that the program fails, among those that the kind's hook makes."""
        make = getattr(puzzle.registry.hook, hook)
        documents: Iterable[Mapping[str, object]] = make(job=afresh(puzzle, _SOLVER_SECONDS)) or ()
        with suppress(OutOfTime):
            for document in documents:
                if self._runs_left <= 0:
                    break
                data = json.dumps(document, ensure_ascii=False).encode()
                if data not in self._seen:
                    self._seen.add(data)
                    if failure := self.failure(Attempt(puzzle.setup, puzzle.input._replace(suffix=".json", data=data))):
                        return failure
        return None

    def failure(self, puzzle: Attempt) -> _Failure | None:
        """None unless the program is wrong on the puzzle, and the solver knows a right answer."""
        try:
            judgement, run = self._run(puzzle)
            self._runs_left -= _RUNS_FOR_A_STOP if run.ending.stop_reason not in (None, "asleep") else 1
            if judgement.status in ("correct", "fault"):
                return None
            outcome = puzzle.dispatch("batch_process", Outcome, afresh(puzzle, _SOLVER_SECONDS))
        except (Malformed, OutOfTime, NotRunnable, KeyError):  # a KeyError, if it lacks a part that the way names
            self._runs_left -= 1
            return None
        if outcome.status in ("solved", "verified"):
            solution = outcome.text
        elif outcome.status == "unsolvable" and judgement.status != CLAIM:
            solution = localise(Message("impossible")) + "\n"
        else:
            return None
        output = shortened(judgement.output, _SHOWN_CHARACTERS)
        return _Failure(puzzle, Example(puzzle=judgement.given, output=output, solution=solution))
