"""Proposes a way for a program that has failed, by trials on a few small puzzles.

One loop goes through the candidates, the cheapest first, until one is right on them all or the budget is spent.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from batch import Feed
from batch_grader.finding.candidates import ENCODINGS, Candidate, candidates, output_variables
from batch_grader.finding.trials import Trial, try_way
from batch_grader.programs.building import Build
from batch_grader.programs.feeding import feed_of, input_for
from batch_grader.programs.judge import StudentPuzzle, WayResults
from batch_grader.programs.rules import Rules
from batch_grader.programs.watching import Limits
from batch_grader.programs.ways import PUZZLE, RunInput, Way

# The budget. A trial that has to be stopped takes longer than others, and so counts as several.
MOST_TRIALS = 300
_EXTRA_FOR_TOO_MUCH_OUTPUT, _EXTRA_FOR_A_STOP = 2, 10
_TIME_LIMITS_FOR_STOPS = 2  # all the stopped trials together may take this many time limits
_TRIALS_WITH_FULL_LIMITS = 2

_TRIAL_PUZZLES = 3
_TRIAL_SECONDS, _TRIAL_WAITING, _TRIAL_OUTPUT = 0.3, 0.2, 1 << 16
_PROMPT_BYTES = 2  # as in "N:"

_USUAL_COST = 1  # a way that costs no more is tried on all the trial puzzles, even if it fails the first
_MOST_COST_WITHOUT_A_PROMPT = 4
_MOST_EXTRA_COST = 3  # how much more a way may cost than one that is already right on some puzzles


class _Tried(NamedTuple):
    """A candidate's way and cost, with its trials."""

    way: Way
    cost: int
    trials: Sequence[Trial]

    @property
    def right(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.is_right]

    @property
    def hangs_after_answer(self) -> bool:
        return any(trial.was_stopped for trial in self.right)

    @property
    def gives_an_answer(self) -> bool:
        return any(trial.looks_like_an_answer for trial in self.trials)

    @property
    def merit(self) -> tuple[int, bool, bool, bool]:
        """A way that is right on no puzzle may still be the program's own, if it reads a file or gives an answer."""
        has_read_a_file = any(trial.files_read for trial in self.trials)
        return len(self.right), bool(self.right) and not self.hangs_after_answer, has_read_a_file, self.gives_an_answer


def first_way(build: Build, rules: Rules, puzzle: StudentPuzzle) -> Way:
    """The way that is judged first where none is declared: standard input, unless `--io` or `--type` says otherwise."""
    if rules.io is not None or rules.typed is not None:
        feed = puzzle.take(partial(feed_of, rules=rules))
        if isinstance(feed, Feed):
            return next(candidates(feed, build.mentions, rules.io, rules.typed)).way
    return Way(stdin=PUZZLE, environment=output_variables(build.mentions))


class Finder:
    """Looks for one build's way, for puzzles that must share a way. All its proposals share one budget."""

    def __init__(self, first: WayResults, rules: Rules) -> None:
        """`first` is how the program did in the way that was judged first."""
        self._first, self._rules, self._limits = first, rules, _trial_limits(first, rules.limits)
        self._trials: dict[StudentPuzzle, list[Trial]] = defaultdict(list)
        self._trials_left, self._full_trials_left = MOST_TRIALS, _TRIALS_WITH_FULL_LIMITS
        self._seconds_left = _TIME_LIMITS_FOR_STOPS * rules.limits.seconds
        # Text after the puzzle can hide a mistake, such as losing the last word. So it is typed only where it must be.
        self._may_type_after_puzzle = not first.solved

    def propose(self, best: WayResults) -> Way | None:
        """A way in which the program may be right on puzzles that it fails in its best way so far."""
        if not (puzzles := _trial_puzzles(best)):
            return self._line_by_line(best)
        feed = puzzles[0].take(partial(feed_of, rules=self._rules))
        if not isinstance(feed, Feed):
            return None
        tried = list(self._search(self._candidates(feed), puzzles, has_solved=bool(best.solved)))
        if not (best.solved or any(each.right for each in tried)):
            tried += self._again_with_full_limits(tried, puzzles[0])
        found = max(tried, key=lambda each: each.merit, default=None)
        if not found or not (found.right if best.solved else any(found.merit)):
            return None
        way = replace(found.way, answer=found.right[0].answer_file) if found.right else found.way
        # A program that hangs may never send its answer down a pipe.
        return replace(way, terminal=True) if found.hangs_after_answer and not way.answer else way

    def _line_by_line(self, best: WayResults) -> Way | None:
        """A program may lose the lines that come together with the one that it asks for, and still end well."""
        way = replace(best.way, line_by_line=True)
        answered = [each for each in best.failed if each.outline.has_several_lines and best.by_puzzle[each].ended_well]
        trial = self._trial(way, answered[0]) if answered and way.stdin and way != best.way else None
        return way if trial and trial.is_right else None

    def _candidates(self, feed: Feed) -> Iterator[Candidate]:
        """The first way comes first, in other encodings and line by line. Then comes the whole table."""
        first, rules = self._first.way, self._rules
        yield from (Candidate(0, replace(first, encoding=each)) for each in ENCODINGS)
        yield from (Candidate(0, replace(first, encoding=each, line_by_line=True)) for each in ENCODINGS if first.stdin)
        for candidate in candidates(feed, self._first.build.mentions, rules.io, rules.typed):
            if all(candidate.way.covers(puzzle.outline.parts) for puzzle in self._first.by_puzzle):
                yield candidate

    def _search(
        self, table: Iterable[Candidate], puzzles: Sequence[StudentPuzzle], *, has_solved: bool
    ) -> Iterator[_Tried]:
        best, has_seen_a_wrong_answer = None, False
        for candidate in table:
            if not self._is_worth_trying(candidate, best, puzzles):
                return
            tried = self._try(candidate, puzzles, on_all=has_solved or candidate.cost <= _USUAL_COST)
            # The first wrong answer may be the program's own mistake. Later ones are mostly prompts that look like one.
            if tried.gives_an_answer and not tried.right and not has_seen_a_wrong_answer:
                has_seen_a_wrong_answer = True
                tried = self._try(candidate, puzzles, on_all=True)
            if tried.right and (best is None or tried.merit > best.merit):
                best = tried
            yield tried

    def _is_worth_trying(self, candidate: Candidate, best: _Tried | None, puzzles: Sequence[StudentPuzzle]) -> bool:
        if self._trials_left <= 0 or self._seconds_left <= 0:
            return False
        if best:
            is_perfect = len(best.right) == len(puzzles) and not best.hangs_after_answer
            return not is_perfect and candidate.cost <= best.cost + _MOST_EXTRA_COST
        if self._first.solved:
            return candidate.cost <= _MOST_EXTRA_COST
        return candidate.cost <= _MOST_COST_WITHOUT_A_PROMPT or _seems_interactive(self._trials[puzzles[0]])

    def _try(self, candidate: Candidate, puzzles: Sequence[StudentPuzzle], *, on_all: bool) -> _Tried:
        """Without `on_all`, a way that fails the first puzzle is tried on no other."""
        way = candidate.way_with_extra_lines if self._may_type_after_puzzle else candidate.way
        trials: list[Trial] = []
        for puzzle in puzzles:
            if trial := self._trial(way, puzzle):
                trials.append(trial)
                is_promising = any(each.is_right for each in trials) or (on_all and not trial.was_stopped)
                if not is_promising:
                    break
        tried = _Tried(way, candidate.cost, trials)
        if tried.right and way != candidate.way and self._solves_any(candidate.way):
            self._may_type_after_puzzle = False
            return self._try(candidate, puzzles, on_all=True)
        return tried

    def _solves_any(self, way: Way) -> bool:
        for puzzle in sorted(self._first.by_puzzle, key=lambda puzzle: puzzle.outline.size):
            trial = self._trial(way, puzzle)
            if not trial or trial.was_stopped or self._trials_left <= 0:
                return False
            if trial.is_right and puzzle.solvable_so_far:
                return True
        return False

    def _trial(self, way: Way, puzzle: StudentPuzzle) -> Trial | None:
        """Makes a trial and charges it to the budget, unless it would only repeat an earlier one."""
        run_input = puzzle.take(partial(input_for, way, self._rules))
        if not isinstance(run_input, RunInput):
            return None
        if earlier := next((each for each in self._trials[puzzle] if each.would_repeat_with(run_input)), None):
            return earlier
        self._trials_left -= 1
        if not (trial := try_way(self._first.build, way, self._rules, self._limits, puzzle)):
            return None
        self._trials[puzzle].append(trial)
        if trial.ending.stop_reason == "output":
            self._trials_left -= _EXTRA_FOR_TOO_MUCH_OUTPUT
        elif trial.was_stopped:
            self._trials_left -= _EXTRA_FOR_A_STOP
            self._seconds_left -= trial.ending.seconds + trial.ending.waited
        return trial

    def _again_with_full_limits(self, tried: Sequence[_Tried], puzzle: StudentPuzzle) -> list[_Tried]:
        """Under a trial's limits, a program that is slow or prints much looks like one that is stuck."""
        first_input = puzzle.take(partial(input_for, self._first.way, self._rules))
        stopped: dict[Trial, _Tried] = {}
        for each in tried:
            if each.trials and (trial := each.trials[0]).was_stopped:
                had_full_limits = isinstance(first_input, RunInput) and trial.would_repeat_with(first_input)
                if not had_full_limits:
                    stopped.setdefault(trial, each)
        likeliest = sorted(stopped, key=lambda trial: (not trial.files_read, not trial.ending.read))
        for short in likeliest[: self._full_trials_left]:
            self._full_trials_left -= 1
            full = try_way(self._first.build, stopped[short].way, self._rules, self._rules.limits, puzzle)
            if full and full.is_right:
                return [stopped[short]._replace(trials=[full])]
        return []


def _trial_limits(first: WayResults, full: Limits) -> Limits:
    """Short limits, with room for the time that the program has been seen to need for its start."""
    ended = [result for result in first.by_puzzle.values() if not result.timed_out]
    seconds = _TRIAL_SECONDS + 2 * min((result.judgement.seconds or 0 for result in ended), default=0)
    waiting = _TRIAL_WAITING + 2 * min((result.waited for result in ended), default=0)
    return replace(full, seconds=min(full.seconds, seconds), waiting=waiting, output=_TRIAL_OUTPUT)


def _trial_puzzles(best: WayResults) -> list[StudentPuzzle]:
    """A few small puzzles that the program fails, and on which another way may help.

    Open ones come first, since the smallest hidden ones are often traps. Those with a solution are preferred,
    since a program that misreads its input says "impossible" too.
    """
    failed = sorted(
        (each for each in best.failed if _another_way_may_help(best, each)), key=lambda each: each.is_hidden
    )
    chosen = list(islice((each for each in failed if each.is_solvable is not False), _TRIAL_PUZZLES))
    if not chosen:
        return [] if best.solved else failed[:_TRIAL_PUZZLES]
    # One should have letters outside ASCII. It comes last, since the others need no trial of each encoding.
    not_ascii = next((each for each in failed if not each.outline.is_ascii and each.is_solvable is not False), None)
    if not_ascii and not_ascii not in chosen:
        chosen[-1] = not_ascii
    return sorted(chosen, key=lambda each: not each.outline.is_ascii)


def _another_way_may_help(best: WayResults, puzzle: StudentPuzzle) -> bool:
    """It cannot, if the puzzle has only one form and one encoding, and the program read that and answered."""
    result = best.by_puzzle[puzzle]
    if result.judgement.status == "fault" or (result.timed_out and best.solved):
        return False
    has_answered = result.has_read and result.ended_well and result.judgement.output
    return puzzle.outline.has_other_forms or not puzzle.outline.is_ascii or not has_answered


def _seems_interactive(trials: Sequence[Trial]) -> bool:
    """Whether the program opened a file, or prints a prompt or a menu: the same first words, whatever is typed."""
    outputs = {trial.ending.output for trial in trials if trial.ending.read}
    has_prompt = len(outputs) > 1 and len({output[:_PROMPT_BYTES] for output in outputs}) == 1
    fails_after_prompt = any(trial.ending.output and not trial.ending.is_clean for trial in trials)
    return has_prompt or fails_after_prompt or any(trial.files_read for trial in trials)
