"""Proposes a way for a program that has failed, by trials on a few small puzzles: the samples.

One loop goes through the candidates, the cheapest first, until one is right on every sample or the budget is spent.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from batch import Feed
from batch_grader.answers.judgement import Judgement
from batch_grader.finding.candidates import ENCODINGS, Candidate, candidates
from batch_grader.finding.trials import Trial, try_way
from batch_grader.programs.feeding import feed_of, input_for
from batch_grader.programs.judge import StudentPuzzle, WayResults
from batch_grader.programs.rules import Rules
from batch_grader.programs.watching import Limits
from batch_grader.programs.ways import Way

MOST_RUNS = 300
_RUNS_FOR_A_FLOOD, _RUNS_FOR_A_STOP = 2, 10  # a trial that has to be stopped takes longer, and so counts as several
_LIMITS_FOR_STOPS = 2  # how many time limits such trials may take together
_SECOND_CHANCES = 2
_SAMPLES = 3
_USUAL = 1  # the highest cost of a way that is tried on all samples, whatever it shows on the first
_WITHOUT_A_PROMPT = 4  # the highest cost of a way for a program that asks no question
_NEAR = 3  # how much more a way may cost than one that is right on some samples
_SECONDS, _WAITING, _OUTPUT = 0.3, 0.2, 1 << 16


class _Score(NamedTuple):
    """How one candidate has done on the samples."""

    candidate: Candidate
    way: Way
    trials: Sequence[Trial]

    @property
    def right(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.is_right]

    @property
    def lingers(self) -> bool:
        """It does not end after its answer, so each of its runs would take the whole time limit."""
        return any(trial.was_stopped for trial in self.right)

    @property
    def merit(self) -> tuple[int, bool, bool, bool]:
        """A way that is right on no sample may still be the program's own, if it gets far."""
        has_read_a_file = any(trial.files_read for trial in self.trials)
        is_near = any(trial.is_near for trial in self.trials)
        return len(self.right), bool(self.right) and not self.lingers, has_read_a_file, is_near


class Finder:
    """For one build, and the puzzles of one sort. All its proposals share one budget."""

    def __init__(self, first: WayResults, rules: Rules) -> None:
        """`first` is how the program did in the way that was judged first."""
        self._first, self._rules, self._limits = first, rules, _trial_limits(first, rules.limits)
        self._trials: dict[StudentPuzzle, list[Trial]] = defaultdict(list)
        self._runs_left, self._seconds_left = MOST_RUNS, _LIMITS_FOR_STOPS * rules.limits.seconds
        self._second_chances = _SECOND_CHANCES
        # Text after the puzzle can hide a mistake, such as losing the last word. So it is typed only where it must be.
        self._may_type_more = not first.solved

    def propose(self, best: WayResults) -> Way | None:
        """A way that may mend what the program has failed in its best way so far."""
        samples = _samples(best)
        feed = samples[0].take(partial(feed_of, rules=self._rules)) if samples else None
        if not isinstance(feed, Feed):
            return None
        scores = list(self._search(self._candidates(feed), samples, is_desperate=not best.solved))
        if not (best.solved or any(score.right for score in scores)):
            scores += self._with_full_limits(scores, samples[0])
        found = max(scores, key=lambda score: score.merit, default=None)
        if not found or not (found.right if best.solved else any(found.merit)):
            return None
        way = replace(found.way, answer=next((trial.answer_file for trial in found.right), found.way.answer))
        return replace(way, terminal=True) if found.lingers and not way.answer else way

    def _candidates(self, feed: Feed) -> Iterator[Candidate]:
        """A program may follow the first way in all but its encoding, or its need to be typed to."""
        first, rules = self._first.way, self._rules
        yield from (Candidate(0, replace(first, encoding=each)) for each in ENCODINGS)
        yield from (Candidate(0, replace(first, encoding=each, line_by_line=True)) for each in ENCODINGS if first.stdin)
        for candidate in candidates(feed, self._first.build.mentions, rules.io, rules.typed):
            if all(candidate.way.covers(puzzle.outline.parts) for puzzle in self._first.by_puzzle):
                yield candidate

    def _search(
        self, table: Iterable[Candidate], samples: Sequence[StudentPuzzle], *, is_desperate: bool
    ) -> Iterator[_Score]:
        best, near_misses = None, 0
        for candidate in table:
            if not self._is_worth_trying(candidate, best, samples):
                return
            score = self._score(candidate, samples, is_lenient=not is_desperate or candidate.cost <= _USUAL)
            # The first wrong answer may be the program's own mistake. Later ones are mostly prompts that look like one.
            if (
                not score.right
                and any(trial.is_near for trial in score.trials)
                and (near_misses := near_misses + 1) == 1
            ):
                score = self._score(candidate, samples, is_lenient=True)
            if score.right and (best is None or score.merit > best.merit):
                best = score
            yield score

    def _is_worth_trying(self, candidate: Candidate, best: _Score | None, samples: Sequence[StudentPuzzle]) -> bool:
        if self._runs_left <= 0 or self._seconds_left <= 0:
            return False
        if best:
            is_perfect = len(best.right) == len(samples) and not best.lingers
            return not is_perfect and candidate.cost <= best.candidate.cost + _NEAR
        if self._first.solved:
            return candidate.cost <= _NEAR
        return candidate.cost <= _WITHOUT_A_PROMPT or _is_talkative(self._trials[samples[0]])

    def _score(self, candidate: Candidate, samples: Sequence[StudentPuzzle], *, is_lenient: bool) -> _Score:
        """Unless it `is_lenient`, a way that fails the first sample is tried on no other."""
        way = candidate.with_ending if self._may_type_more else candidate.way
        trials: list[Trial] = []
        for sample in samples:
            if trial := self._trial(way, sample):
                trials.append(trial)
                is_promising = any(each.is_right for each in trials) or (is_lenient and not trial.was_stopped)
                if not is_promising:
                    break
        score = _Score(candidate, way, trials)
        if score.right and way != candidate.way and self._solves_any(candidate.way):
            self._may_type_more = False
            return self._score(candidate, samples, is_lenient=True)
        return score

    def _solves_any(self, way: Way) -> bool:
        for puzzle in sorted(self._first.by_puzzle, key=lambda puzzle: puzzle.outline.size):
            trial = self._trial(way, puzzle)
            if not trial or trial.was_stopped or self._runs_left <= 0:
                return False
            if trial.is_right and puzzle.solvable_so_far:
                return True
        return False

    def _trial(self, way: Way, puzzle: StudentPuzzle) -> Trial | None:
        """A way that differs from an earlier one only in what the program never read needs no run of its own."""
        run_input = puzzle.take(partial(input_for, way, self._rules))
        if isinstance(run_input, Judgement):
            return None
        if known := next((each for each in self._trials[puzzle] if each.stands_for(run_input)), None):
            return known
        trial = try_way(self._first.build, way, self._rules, self._limits, puzzle)
        self._runs_left -= 1
        if trial:
            self._trials[puzzle].append(trial)
        if trial and trial.was_stopped:
            self._runs_left -= _RUNS_FOR_A_FLOOD if trial.was_a_flood else _RUNS_FOR_A_STOP
            self._seconds_left -= 0 if trial.was_a_flood else trial.seconds
        return trial

    def _with_full_limits(self, scores: Sequence[_Score], sample: StudentPuzzle) -> Iterator[_Score]:
        """A slow or talkative program looks like one that is stuck, until it gets all that it may have."""
        stopped: dict[int, tuple[Trial, _Score]] = {}
        for score in scores:
            trial = next(iter(score.trials), None)
            if trial and trial.was_stopped and not self._repeats_the_first_way(trial, sample):
                stopped.setdefault(id(trial), (trial, score))
        likeliest = sorted(stopped.values(), key=lambda each: (not each[0].files_read, not each[0].has_read_input))
        for _, score in likeliest[: self._second_chances]:
            self._second_chances -= 1
            if (
                trial := try_way(self._first.build, score.way, self._rules, self._rules.limits, sample)
            ) and trial.is_right:
                yield score._replace(trials=[trial])
                return

    def _repeats_the_first_way(self, trial: Trial, sample: StudentPuzzle) -> bool:
        run_input = sample.take(partial(input_for, self._first.way, self._rules))
        return not isinstance(run_input, Judgement) and trial.stands_for(run_input)


def _trial_limits(first: WayResults, full: Limits) -> Limits:
    """Short ones, with room for what the program has been seen to need for its start."""
    ended = [result for result in first.by_puzzle.values() if not result.timed_out]
    seconds = min((result.judgement.seconds or 0 for result in ended), default=0)
    waited = min((result.waited for result in ended), default=0)
    return replace(
        full, seconds=min(full.seconds, _SECONDS + 2 * seconds), waiting=_WAITING + 2 * waited, output=_OUTPUT
    )


def _samples(best: WayResults) -> list[StudentPuzzle]:
    """A few small puzzles that another way could mend. Open ones come first: the smallest hidden ones are often traps.

    They have solutions if any has, since a program that misreads its input says "impossible" too.
    """
    failed = sorted(
        (puzzle for puzzle in best.failed if _may_be_mended(best, puzzle)), key=lambda puzzle: puzzle.is_hidden
    )
    chosen = list(islice((puzzle for puzzle in failed if puzzle.is_solvable is not False), _SAMPLES))
    if not chosen:
        return [] if best.solved else failed[:_SAMPLES]
    # One is beyond ASCII, if any is. It comes last, since the others need no trial of each encoding.
    beyond = next(
        (puzzle for puzzle in failed if not puzzle.outline.is_ascii and puzzle.is_solvable is not False), None
    )
    if beyond and beyond not in chosen:
        chosen[-1] = beyond
    return sorted(chosen, key=lambda puzzle: not puzzle.outline.is_ascii)


def _may_be_mended(best: WayResults, puzzle: StudentPuzzle) -> bool:
    result = best.by_puzzle[puzzle]
    if result.judgement.status == "fault" or (result.timed_out and best.solved):
        return False
    has_answered = result.has_read and result.ended_well and result.judgement.output
    return puzzle.outline.has_other_forms or not puzzle.outline.is_ascii or not has_answered


def _is_talkative(trials: Sequence[Trial]) -> bool:
    """Whether the program opened a file, or begins with the same words whatever is typed: a prompt or a menu."""
    readers = [trial for trial in trials if trial.has_read_input]
    has_prompt = len({each.output_hash for each in readers}) > 1 and len({each.prompt for each in readers}) == 1
    fails_after_prompt = any(trial.prompt and not trial.ended_well for trial in trials)
    return has_prompt or fails_after_prompt or any(trial.files_read for trial in trials)
