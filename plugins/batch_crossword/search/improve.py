"""Finds ever better fills. It cuts the word list as high as it can, and polishes the fills that this gives."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random

from batch_crossword.grid import Grid
from batch_crossword.search.backtracking import Backtracker
from batch_crossword.search.budget import Budget, OutOfSteps
from batch_crossword.search.index import Index
from batch_crossword.search.polish import Polisher
from batch_crossword.search.refill import TIE

_CUTS = 12
_FIRST_STEPS_PER_SLOT = 150  # for one fill of a cut list
_FILLS_IN_A_ROUND = 2  # it has the steps for so many, and most take fewer
_POLISH_STEPS = 3  # for each that a fill may take
_GROWTH = 1.4


def better_fills(
    grid: Grid, fill: str, index: Index, budget: Budget, required: Mapping[str, int], seed: int
) -> Iterator[str]:
    """Fills that are each worth more than the one before. They end only if the last is proved to be the best."""
    random = Random(b"%x" % seed)
    best, ceiling = Polisher(grid, fill, index, required, random), _ceiling(grid, index)
    if best.worth >= ceiling - TIE:
        return
    record = best.worth
    for each in _Rounds(grid, index, budget, required, random).advances(best):
        if each.worth > record + TIE:
            record = each.worth
            yield each.fill
            if record >= ceiling - TIE:
                return


def _ceiling(grid: Grid, index: Index) -> float:
    """The worth of the best words of each length, whether they cross or not."""
    total = 0.0
    for length, count in grid.slot_counts.items():
        words = [word for word in index.shelf(length).words[-count:] for _ in range(min(count, index.counts[word]))]
        total += sum(map(index.worth, words[-count:]))
    return total


class _Rounds:
    """Polishing seldom moves a long word, and a cut seldom gives the best short ones. So they take turns."""

    def __init__(self, grid: Grid, index: Index, budget: Budget, required: Mapping[str, int], random: Random) -> None:
        self._grid, self._index, self._budget, self._required, self._random = grid, index, budget, required, random
        worths = sorted(worth for length in grid.lengths for worth in index.shelf(length).worths)
        self._cuts = sorted({worths[len(worths) * n // _CUTS] for n in range(_CUTS)})
        self._level = 0

    def advances(self, best: Polisher) -> Iterator[Polisher]:
        """Each fill that is new or has gained, in rounds that grow longer."""
        steps: float = _FIRST_STEPS_PER_SLOT * len(self._grid.slots)
        yield from (best for _ in best.polish(self._budget, steps / _CUTS))  # a tiny grid needs no more
        while not best.optimal:
            rivals = []
            for fill in self._fills_of_cuts(steps):
                rivals.append(Polisher(self._grid, fill, self._index, self._required, self._random))
                yield rivals[-1]
            rival = max(rivals, key=lambda each: each.worth, default=best)
            yield from (rival for _ in rival.polish(self._budget, steps * _POLISH_STEPS))
            best = max(rival, best, key=lambda each: each.worth + TIE * each.optimal)
            for _ in best.polish(self._budget, steps * _POLISH_STEPS):
                yield best
            steps *= _GROWTH

    def _fills_of_cuts(self, steps: float) -> Iterator[str]:
        """The cut rises after a fill and falls after a failure, so it stays where these steps are just enough."""
        end = self._budget.spent + steps * _FILLS_IN_A_ROUND
        while self._budget.spent < end:
            fill = self._fill(self._cuts[self._level], self._budget.share(steps))
            self._level = min(self._level + 1, len(self._cuts) - 1) if fill else max(self._level - 1, 0)
            if fill:
                yield fill

    def _fill(self, cut: float, attempt: Budget) -> str | None:
        grid, seed, fill = self._grid, self._random.getrandbits(32), None
        with suppress(OutOfSteps):
            search = Backtracker(grid, grid.slots, self._index, attempt, self._required, seed=seed, cut=cut)
            fill = next(filter(None, search.tries()), None)
        self._budget.spend(attempt.spent)
        return fill
