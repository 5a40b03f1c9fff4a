"""The judge: plain runs of a build on a student's puzzles, under the full limits. Nothing else gives a verdict."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from batch import Diagnostic, Message
from batch.engine import Attempt, Input, Task
from batch_grader.answers.judgement import CLAIM, Judgement, has_solution
from batch_grader.programs.building import Build
from batch_grader.programs.endings import TIMEOUT_CODE
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.feeding import Outline
from batch_grader.programs.judged_run import judged_run
from batch_grader.programs.rules import Rules
from batch_grader.programs.running import Run
from batch_grader.programs.ways import Way

V = TypeVar("V")

MOST_TIMEOUTS = 5
GAVE_UP = Diagnostic(
    code=TIMEOUT_CODE,
    message=Message("the program ran out of time on five puzzles before it solved any, and was run on no more"),
    help=Message("look for a loop that never ends, also at the end of the input, or make the search faster"),
)

_solvable: dict[tuple[str, str], bool | None] = {}  # by the grading's token and the puzzle's path


@dataclass(frozen=True, eq=False, kw_only=True)
class StudentPuzzle:
    """One of a student's puzzles, as the judge needs it."""

    input: Input
    outline: Outline
    points: float
    is_hidden: bool
    known_solvable: bool | None
    token: str
    within: Attempt | None = None
    """The student's own task, once it has reached a worker."""

    def take(self, step: Callable[[Attempt], V], extra_seconds: float = 0) -> V | Judgement:
        """The step's value, or a `fault`. So a plugin that fails on this puzzle costs no other."""

        def guarded(attempt: Attempt) -> tuple[V | Judgement]:
            try:
                return (step(attempt),)
            except NotRunnable as error:
                return (error.judgement,)

        assert self.within
        reply = Task(self.input, guarded, None, self.token, extra_seconds).run(self.within.setup, self.within)
        return reply.value[0] if reply.value else Judgement.of_failure(reply.failure)

    @property
    def is_solvable(self) -> bool | None:
        """None if the solver cannot tell. A worker asks it once, and only about the puzzles that need it."""
        key = (self.token, self.input.path)
        if self.known_solvable is None and key not in _solvable:
            found = self.take(has_solution)
            _solvable[key] = found if isinstance(found, bool) else None
        return self.solvable_so_far

    @property
    def solvable_so_far(self) -> bool | None:
        return _solvable.get((self.token, self.input.path), self.known_solvable)

    def is_right(self, judgement: Judgement) -> bool:
        if judgement.status == "correct":
            _solvable[self.token, self.input.path] = True
        return judgement.status == "correct" or (judgement.status == CLAIM and self.is_solvable is False)


class RunResult(NamedTuple):
    """The verdict of one run, and the signs that another way might suit the program better."""

    judgement: Judgement
    is_right: bool = False
    timed_out: bool = False
    ended_well: bool = False
    may_show_more: bool = False
    """A terminal could show more than the pipe did: it printed to standard error, crashed or ran out of time."""
    has_read: bool = False
    files_written: Sequence[str] = ()
    waited: float = 0


@dataclass(frozen=True)
class WayResults:
    """How a build did in one way, on all the puzzles that must share a way."""

    build: Build
    way: Way
    by_puzzle: Mapping[StudentPuzzle, RunResult]
    gave_up: bool = False

    @property
    def failed(self) -> list[StudentPuzzle]:
        """The smallest first."""
        return _by_size(puzzle for puzzle, result in self.by_puzzle.items() if not result.is_right)

    @property
    def solved(self) -> list[StudentPuzzle]:
        """Those that it gave a right solution of, and not a right claim that there is none."""
        return _by_size(puzzle for puzzle, result in self.by_puzzle.items() if result.judgement.is_solution)

    @property
    def right(self) -> list[StudentPuzzle]:
        """Those with a right solution or claim. A program that solves nothing earns nothing by its claims."""
        right = _by_size(puzzle for puzzle, result in self.by_puzzle.items() if result.is_right)
        return right if self.solved or not self.failed else []


class Judge:
    """It judges one build, and runs it at most once on each puzzle in each way."""

    def __init__(self, build: Build, rules: Rules) -> None:
        self.build, self.rules = build, rules
        self._results: dict[tuple[str, StudentPuzzle], RunResult] = {}

    def results(self, way: Way, puzzles: Sequence[StudentPuzzle]) -> WayResults:
        results: dict[StudentPuzzle, RunResult] = {}
        timeouts, has_solved = 0, False
        for puzzle in _spread_first(puzzles):
            results[puzzle] = result = self.result(way, puzzle)
            has_solved = has_solved or result.judgement.is_solution
            timeouts += result.timed_out and not result.is_right
            if timeouts == MOST_TIMEOUTS and not has_solved:
                not_run = RunResult(Judgement.of("wrong", [GAVE_UP])._replace(seconds=0), timed_out=True)
                return WayResults(self.build, way, dict.fromkeys(puzzles, not_run) | results, gave_up=True)
        return WayResults(self.build, way, results)

    def result(self, way: Way, puzzle: StudentPuzzle) -> RunResult:
        if (key := (repr(way), puzzle)) not in self._results:
            self._results[key] = self._run(way, puzzle)
        return self._results[key]

    def answer(self, way: Way, puzzle: StudentPuzzle) -> bytes:
        """From a new run, since answers may be too large to keep."""
        ran = self._judged_run(way, puzzle)
        return b"" if isinstance(ran, Judgement) else ran[1].answer

    def _judged_run(self, way: Way, puzzle: StudentPuzzle) -> tuple[Judgement, Run] | Judgement:
        step = partial(judged_run, self.build, way, self.rules, puzzle.is_right)
        return puzzle.take(step, self.rules.limits.wall_seconds)

    def _run(self, way: Way, puzzle: StudentPuzzle) -> RunResult:
        ran = self._judged_run(way, puzzle)
        if isinstance(ran, Judgement):
            return RunResult(ran)
        judgement, run = ran
        timed_out = run.ending.stop_reason in ("time", "waiting")
        crashed = run.ending.code != 0 and not run.ending.stop_reason
        return RunResult(
            judgement,
            is_right=puzzle.is_right(judgement),
            timed_out=timed_out,
            ended_well=run.complaint is None,
            may_show_more=timed_out or crashed or bool(run.ending.errors.strip()),
            has_read=bool(run.ending.read or run.files_read),
            files_written=list(run.files_written),
            waited=run.ending.waited,
        )


def _by_size(puzzles: Iterable[StudentPuzzle]) -> list[StudentPuzzle]:
    return sorted(puzzles, key=lambda puzzle: (puzzle.outline.size, puzzle.input.path))


def _spread_first(puzzles: Sequence[StudentPuzzle]) -> list[StudentPuzzle]:
    """Five from the smallest to the largest come first, so that a program is not given up for one size alone."""
    ordered = _by_size(puzzles)
    spread = [ordered[round(step * (len(ordered) - 1) / (MOST_TIMEOUTS - 1))] for step in range(MOST_TIMEOUTS)]
    return list(dict.fromkeys([*spread, *ordered]))
