"""Settles the one way that counts for a build: the first, unless there is evidence for another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from batch import Feed
from batch_grader.finding.candidates import first_way
from batch_grader.finding.finder import Finder
from batch_grader.programs.declaring import Declared
from batch_grader.programs.feeding import feed_of
from batch_grader.programs.judge import Judge, StudentPuzzle, WayResults
from batch_grader.programs.judged_run import judge_output
from batch_grader.programs.ways import PUZZLE, Way

_FEW = 3
_MOST_PROPOSALS = 3  # a way may be right on the samples by luck, and then the puzzles that it fails show a better one


class Choice(NamedTuple):
    sheet: WayResults
    is_declared: bool
    """The teacher has said how these puzzles are given."""
    has_other_input: bool = False
    """The program takes them otherwise than the first way gives them."""
    unproven: Way | None = None
    """A way in which it solved something, though too little to prove that this is its own."""


def best_way(judge: Judge, puzzles: Sequence[StudentPuzzle], declared: Declared) -> Choice:
    """The `cases` are of one sort."""
    told = declared.way if declared.way and all(declared.way.covers(each.outline.parts) for each in puzzles) else None
    contest = _Contest(judge, puzzles)
    first = judge.results(told or _first_way(judge, puzzles[0]), puzzles)
    best = own = contest.with_best_output(first)
    if told and (declared.is_only or own.solved):
        return Choice(own, is_declared=True, unproven=contest.unproven(own))
    finder, tried = Finder(own, judge.rules), [first.way, own.way]
    while best.failed and len(tried) < 2 + _MOST_PROPOSALS and (way := finder.propose(best)) and way not in tried:
        tried.append(way)
        best = contest.better(best, contest.with_best_output(judge.results(way, puzzles)))
    return Choice(best, told is not None, best is not own, contest.unproven(best))


def mends(judge: Judge, way: Way, sheet: WayResults, failed: Sequence[StudentPuzzle]) -> bool:
    """Whether another build or output is right on one of these puzzles.

    Neither can make a slow program quick. And what keeps a program from solving anything shows on a few small puzzles.
    """
    ended = [puzzle for puzzle in failed if not sheet.by_puzzle[puzzle].timed_out]
    stuck = [puzzle for puzzle in failed if sheet.by_puzzle[puzzle].timed_out]
    return any(
        judge.result(way, puzzle).is_right for puzzle in (ended if sheet.solved else [*ended[:_FEW], *stuck[:1]])
    )


def _first_way(judge: Judge, puzzle: StudentPuzzle) -> Way:
    rules = judge.rules
    feed = puzzle.take(partial(feed_of, rules=rules))
    return first_way(feed, judge.build.mentions, rules.io, rules.typed) if isinstance(feed, Feed) else Way(stdin=PUZZLE)


class _Contest:
    """Weighs the ways of one build against each other."""

    def __init__(self, judge: Judge, puzzles: Sequence[StudentPuzzle]) -> None:
        self._judge, self._puzzles = judge, puzzles
        self._passed_over: list[WayResults] = []

    def with_best_output(self, sheet: WayResults) -> WayResults:
        """Settles `answer` and `terminal`, where the way leaves them open."""
        best = sheet
        for way in self._other_outputs(sheet):
            best = self.better(best, self._judge.results(way, self._puzzles))
            if not best.failed:
                break
        return best

    def better(self, best: WayResults, rival: WayResults) -> WayResults:
        """A rival must be right on more puzzles, and not merely by one answer that happens to suit them."""
        if len(rival.right) > len(best.right) and (not rival.failed or self._has_different_answers(rival)):
            return rival
        self._passed_over.append(rival)
        return best

    def unproven(self, best: WayResults) -> Way | None:
        """A program that prints the same whatever it is given leaves no doubt."""
        for rival in () if best.solved else self._passed_over:
            if rival.solved and len({result.judgement.output for result in rival.by_puzzle.values()}) > 1:
                return rival.way
        return None

    def _other_outputs(self, sheet: WayResults) -> Iterator[Way]:
        """Each is tried only on a sign that it may help."""
        way, failed, is_live = sheet.way, sheet.failed, self._puzzles[0].outline.is_live
        if way.answer is None and not is_live:
            names = dict.fromkeys(name for puzzle in failed for name in sheet.by_puzzle[puzzle].files_written)
            yield from (replace(way, answer=name) for name in list(names)[:_FEW])
        if way.answer is None and way.terminal is None:
            # A game has a terminal already, where what a player logs to standard error may pass for moves.
            other, results = replace(way, terminal=not is_live), sheet.by_puzzle
            signs = [puzzle for puzzle in failed if is_live or results[puzzle].may_show_more]
            if mends(self._judge, other, sheet, signs):
                yield other

    def _has_different_answers(self, sheet: WayResults) -> bool:
        """Whether its answer to one of the puzzles that it is right on is wrong for another of them."""
        first, *others = sheet.right
        if not others:
            return False
        step = partial(judge_output, self._judge.answer(sheet.way, first), sheet.way, self._judge.rules)
        return any(not puzzle.is_right(puzzle.take(step)) for puzzle in others)
