"""Chooses the way that counts for a build. It is the first way, unless there is evidence for another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from batch_grader.finding.finder import Finder, first_way
from batch_grader.programs.judge import Judge, StudentPuzzle, WayResults
from batch_grader.programs.judged_run import judge_output
from batch_grader.programs.ways import Way

_FEW = 3
# A way may pass its trials by luck. The puzzles that it then fails lead to a better proposal.
_MOST_PROPOSALS = 3


class ChosenWay(NamedTuple):
    results: WayResults
    replaces_declared_way: bool
    unproven: Way | None
    """Another way, in which the program solved something, but too little to prove that the way is its own."""


def choose_ways(judge: Judge, puzzles: Sequence[StudentPuzzle]) -> list[ChosenWay]:
    """One way counts for all the puzzles of a kind, unless the kind writes them with different parts."""
    alike = defaultdict(list)
    for puzzle in puzzles:
        alike[puzzle.outline.kind, puzzle.outline.parts - {"file"}].append(puzzle)
    return [_Comparison(judge, each).choose() for each in alike.values()]


def fixes_any(judge: Judge, way: Way, earlier: WayResults, failed: Sequence[StudentPuzzle]) -> bool:
    """Whether another build, or the use of a terminal, makes the program right on one of the puzzles that it failed."""
    to_run = [puzzle for puzzle in failed if not earlier.by_puzzle[puzzle].timed_out]  # neither makes it faster
    if not earlier.solved:  # what keeps a program from solving anything shows on a few small puzzles
        timed_out = [puzzle for puzzle in failed if earlier.by_puzzle[puzzle].timed_out]
        to_run = [*to_run[:_FEW], *timed_out[:1]]
    return any(judge.result(way, puzzle).is_right for puzzle in to_run)


class _Comparison:
    """Compares ways for one build, on puzzles that must share a way. Each way is judged by plain runs on them all."""

    def __init__(self, judge: Judge, puzzles: Sequence[StudentPuzzle]) -> None:
        self._judge, self._puzzles = judge, puzzles
        self._rejected: list[WayResults] = []

    def choose(self) -> ChosenWay:
        rules, declared = self._judge.rules, self._judge.rules.declared_way
        if declared and not all(declared.covers(puzzle.outline.parts) for puzzle in self._puzzles):
            declared = None
        way = declared or first_way(self._judge.build, rules, self._puzzles[0])
        best = first = self._results(way)
        if not (declared and (rules.is_only_way or first.solved)):
            finder, tried = Finder(first, rules), [way, first.way]
            for _ in range(_MOST_PROPOSALS):
                if not best.failed or not (proposed := finder.propose(best)) or proposed in tried:
                    break
                tried.append(proposed)
                best = self._better(best, self._results(proposed))
        return ChosenWay(best, declared is not None and best is not first, None if best.solved else self._unproven())

    def _results(self, way: Way) -> WayResults:
        """Judges a way. Where it leaves `answer` and `terminal` open, they get the values that do best."""
        best = results = self._judge.results(way, self._puzzles)
        for other in self._with_other_output(results):
            best = self._better(best, self._judge.results(other, self._puzzles))
            if not best.failed:
                break
        return best

    def _with_other_output(self, results: WayResults) -> Iterator[Way]:
        """The same way with an answer file or a terminal, where the failed runs showed a sign that this may help."""
        way, failed, is_live = results.way, results.failed, self._puzzles[0].outline.is_live
        if way.answer is None and not is_live:
            names = dict.fromkeys(name for puzzle in failed for name in results.by_puzzle[puzzle].files_written)
            yield from (replace(way, answer=name) for name in list(names)[:_FEW])
        if way.answer is None and way.terminal is None:
            # A game starts with a terminal, where what it logs to standard error may pass for moves. It gets a pipe.
            other = replace(way, terminal=not is_live)
            with_signs = [puzzle for puzzle in failed if is_live or results.by_puzzle[puzzle].may_show_more]
            if fixes_any(self._judge, other, results, with_signs):
                yield other

    def _better(self, best: WayResults, rival: WayResults) -> WayResults:
        """A rival must be right on more puzzles, and not merely by one answer that happens to suit them all."""
        if len(rival.right) > len(best.right) and (not rival.failed or self._has_different_answers(rival)):
            return rival
        self._rejected.append(rival)
        return best

    def _has_different_answers(self, results: WayResults) -> bool:
        """Whether the answer to one of the puzzles that the program is right on is wrong for another of them."""
        first, *others = results.right
        if not others:
            return False
        step = partial(judge_output, self._judge.answer(results.way, first), results.way, self._judge.rules)
        return any(not puzzle.is_right(puzzle.take(step)) for puzzle in others)

    def _unproven(self) -> Way | None:
        """A rejected way in which a puzzle was solved. One that prints the same for every puzzle leaves no doubt."""
        for rival in self._rejected:
            if rival.solved and len({result.judgement.output for result in rival.by_puzzle.values()}) > 1:
                return rival.way
        return None
