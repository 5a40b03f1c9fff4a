"""Finds a program's way by running it on a few small puzzles, the samples.

One loop goes through the candidates (`candidates.py`), the cheapest first, until one is right on every sample or the
budget is spent. A candidate that differs from an earlier run only in what that run never read needs no run of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple

from batch_grader.finding.candidates import Candidate
from batch_grader.programs.endings import Complaint
from batch_grader.programs.running import ProgramRun
from batch_grader.programs.watching import Cut, Limits
from batch_grader.programs.ways import Given, Way

BUDGET = 300
"""In runs. One that has to be stopped takes longer, and so counts as several."""
_RUNS_FOR_A_FLOOD, _RUNS_FOR_A_STOP = 2, 10
_USUAL = 1  # the highest cost of a way that is tried on all samples, whatever it shows on the first
_WITHOUT_A_PROMPT = 4  # the highest cost of a way for a program that asks no question
_NEAR = 3  # how much more a way may cost than one that is right on some samples
_PROMPT = 2  # bytes, as in "N:"
_SECOND_CHANCES = 2
_FIRST_SECONDS, _SECONDS, _WAITING, _OUTPUT = 2.0, 0.5, 0.2, 1 << 16


class Showing(IntEnum):
    """What a run shows, from the worst to the best."""

    FAILURE = 0
    NO_ANSWER = 1
    CLAIM = 2  # that there is no solution, which a program that has misread its input says too
    WRONG_ANSWER = 3
    RIGHT = 4


class Sample(NamedTuple):
    """`given` is None for a way that does not cover the puzzle. `attempt` runs the program and judges its answer."""

    given: Callable[[Way], Given | None]
    attempt: Callable[[Way, Limits], tuple[Showing, ProgramRun]]


class Trial(NamedTuple):
    """One run on one sample."""

    given: Given
    showing: Showing
    run: ProgramRun

    @property
    def was_stopped(self) -> bool:
        return self.showing is Showing.FAILURE and self.run.ending.cut is not None

    @property
    def has_read(self) -> bool:
        """Nobody can see whether a program looks at arguments, so it is taken to where they alone hold the puzzle."""
        return bool(self.run.ending.read or self.run.files_read) or not (self.given.stdin.strip() or self.given.files)

    def stands_for(self, other: Given) -> bool:
        """Whether the program would do just the same with that, since it differs only in what was never read."""
        mine, read = self.given, self.run.ending.read
        return (
            (other.stdin.startswith(mine.stdin[:read]) if read < len(mine.stdin) else other.stdin == mine.stdin)
            and (other.line_by_line == mine.line_by_line or not read)
            and (other.arguments, other.environment, other.answer) == (mine.arguments, mine.environment, mine.answer)
            and other.files.keys() <= mine.files.keys()
            and all(other.files.get(name) == mine.files[name] for name in self.run.files_read)
        )


@dataclass(frozen=True, kw_only=True)
class Finding:
    """The best way, and what the trials have seen of the program."""

    way: Way
    is_proven: bool = False
    """It gave a right answer."""
    lingers: bool = False
    """The program does not end after it has answered."""
    overrun: Cut | None = None
    """It solved nothing, and went past this limit in full. Until it solves something, it gets only a trial's."""
    complaint: Complaint | None = None
    """What was said of that overrun."""
    never_reads: bool = False
    """It met a full limit before it read anything, as it would on any puzzle."""

    def limits(self, full: Limits) -> Limits:
        short: dict[str, Any] = {
            "waiting": {"waiting": _WAITING},
            "time": {"seconds": _SECONDS},
            "output": {"output": _OUTPUT},
        }
        return replace(full, **short.get(self.overrun or "", {}))


@dataclass
class _Score:
    """How one candidate has fared, by the number of the sample."""

    candidate: Candidate
    trials: dict[int, Trial] = field(default_factory=dict)

    @property
    def right(self) -> set[int]:
        return {number for number, trial in self.trials.items() if trial.showing is Showing.RIGHT}

    @property
    def has_read(self) -> tuple[bool, bool]:
        """A file, and anything at all."""
        trials = self.trials.values()
        return any(trial.run.files_read for trial in trials), any(trial.has_read for trial in trials)

    @property
    def merit(self) -> tuple[int, bool, bool, Showing]:
        """Where no way is right, the one that got furthest gives the most useful feedback."""
        best = max(trial.showing for trial in self.trials.values())
        is_likely = self.candidate.cost <= _USUAL or best >= Showing.WRONG_ANSWER
        return len(self.right), is_likely, self.has_read[0], best


def find_way(samples: Sequence[Sample], candidates: Iterable[Candidate], full: Limits) -> Finding:
    search = _Search(samples, full)
    search.go_through(candidates)
    if not search.best.right:
        # A slow or talkative program looks like one that is stuck, until it gets all that it may have.
        search.go_through(search.second_chances())
    return search.finding()


def suits(samples: Sequence[Sample], way: Way, full: Limits) -> Finding:
    """What a program does in a way that was declared or found earlier."""
    search = _Search(samples, full)
    search.limits = full
    search.go_through([Candidate(0, way)])
    finding = search.finding()
    # A declared way can give a zero, so a slow program gets its full time on every puzzle.
    return replace(finding, overrun=None) if finding.overrun == "time" else finding


class _Search:
    def __init__(self, samples: Sequence[Sample], full: Limits) -> None:
        self._samples, self._full = samples, full
        self._trials: list[list[Trial]] = [[] for _ in samples]
        self._scores: list[_Score] = []
        self._budget = BUDGET
        self._overrun: ProgramRun | None = None  # one that went past a full limit
        # The first run has more time, and shows how much the program needs to start.
        self.limits = replace(full, seconds=min(full.seconds, _FIRST_SECONDS), output=_OUTPUT)
        self.best = _Score(Candidate(0, Way()))

    def go_through(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            if not self._is_worth_trying(candidate):
                return
            if (score := self._score(candidate)).trials:
                self._scores.append(score)
                self.best = score if not self.best.trials or score.merit > self.best.merit else self.best

    def second_chances(self) -> Iterator[Candidate]:
        """The likeliest ways in which the program had to be stopped, in each encoding, now under the full limits."""
        by_run: dict[int, list[_Score]] = defaultdict(list)
        for score in self._scores:
            for trial in score.trials.values():
                by_run[id(trial)] += [score] * trial.was_stopped
        likeliest = sorted(filter(None, by_run.values()), key=lambda scores: scores[0].has_read, reverse=True)
        likeliest = likeliest[: _SECOND_CHANCES if likeliest and any(likeliest[0][0].has_read) else 1]
        if not self._overrun:
            self._trials = [[trial for trial in trials if not trial.was_stopped] for trials in self._trials]
            self.limits, self._budget = self._full, _SECOND_CHANCES * _RUNS_FOR_A_STOP
            yield from (score.candidate for scores in likeliest for score in scores[:2])

    def finding(self) -> Finding:
        every = [trial for trials in self._trials for trial in trials]
        own, way = self.best.trials.values(), self.best.candidate.way
        if self.best.right:
            lingers = any(trial.showing is Showing.RIGHT and trial.run.ending.cut for trial in own)
            return Finding(way=way, is_proven=True, lingers=lingers)
        if not self._overrun:
            return Finding(way=way)
        never_reads = all(trial.was_stopped and not trial.has_read for trial in every)
        return Finding(
            way=way, overrun=self._overrun.ending.cut, complaint=self._overrun.complaint, never_reads=never_reads
        )

    def _is_worth_trying(self, candidate: Candidate) -> bool:
        if self._budget <= 0 or len(self.best.right) == len(self._samples):
            return False
        if self.best.right:
            return candidate.cost <= self.best.candidate.cost + _NEAR
        return candidate.cost <= _WITHOUT_A_PROMPT or self._is_talkative()

    def _score(self, candidate: Candidate) -> _Score:
        """The samples that the best way failed come first: a rival that fails them all is no better."""
        score, solved = _Score(candidate), self.best.right
        for number in sorted(range(len(self._samples)), key=lambda number: number in solved):
            if number in solved and not score.right:
                break
            if given := self._samples[number].given(candidate.way):
                trial = score.trials[number] = self._trial(number, candidate.way, given)
                if not self._deserves_more(score, trial):
                    break
        return score

    def _deserves_more(self, score: _Score, trial: Trial) -> bool:
        """Whether to go on to the next sample. Stops are slow, so after one only the first way goes on."""
        if trial.was_stopped:
            return not self._scores and trial.has_read and trial.run.ending.cut != "waiting"
        return bool(score.right) or score.candidate.cost <= _USUAL or self._is_closest(trial)

    def _is_closest(self, trial: Trial) -> bool:
        """Whether it is the first wrong answer. Later ones are mostly prompts and echoes that look like it."""
        answers = (each for trials in self._trials for each in trials if each.showing is Showing.WRONG_ANSWER)
        return next(answers, None) is trial

    def _trial(self, number: int, way: Way, given: Given) -> Trial:
        if known := next((each for each in self._trials[number] if each.stands_for(given)), None):
            return known
        trial, is_first = Trial(given, *self._samples[number].attempt(way, self.limits)), not any(self._trials)
        self._trials[number].append(trial)
        ending = trial.run.ending
        is_flood = ending.cut == "output" and self.limits != self._full
        self._budget -= 1 if not trial.was_stopped else _RUNS_FOR_A_FLOOD if is_flood else _RUNS_FOR_A_STOP
        if trial.was_stopped and (self.limits == self._full or (is_first and ending.cut == "waiting")):
            self._overrun = trial.run
        if is_first and self.limits != self._full:
            seconds, waited = (0, 0) if trial.was_stopped else (ending.seconds, ending.waited)
            seconds = min(self._full.seconds, _SECONDS + 2 * seconds)
            self.limits = replace(self.limits, seconds=seconds, waiting=_WAITING + 2 * waited)
        return trial

    def _is_talkative(self) -> bool:
        """Whether the program opened a file, or begins with the same words whatever is typed: a prompt or a menu."""
        trials = next(filter(None, self._trials), [])
        outputs = [each.run.ending.output for each in trials if each.run.ending.read]
        has_prompt = len(set(outputs)) > 1 and len({output[:_PROMPT] for output in outputs}) == 1
        fails_after_prompt = any(each.run.ending.output and not each.run.ending.is_clean for each in trials)
        return bool(has_prompt or fails_after_prompt or any(each.run.files_read for each in trials))
