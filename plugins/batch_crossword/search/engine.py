"""The search for fills, as the rest of the plugin asks for it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from batch_crossword.grid import Grid, Slot
from batch_crossword.search.backtracking import Backtracker
from batch_crossword.search.budget import Budget
from batch_crossword.search.index import Index

_HEAD_START = 100  # steps for each slot; an easy grid takes about 30


class Search:
    """A search for the fills of some slots, each of a length that the index has words for.

    With `required`, only for those fills that hold these words, as often as it says.
    Each `seed` gives the fills in an order of its own.
    """

    def __init__(
        self,
        grid: Grid,
        slots: Sequence[Slot],
        index: Index,
        budget: Budget,
        required: Mapping[str, int] | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        self._backtracker = partial(Backtracker, grid, slots, budget=budget, required=required, seed=seed)
        self._leader = self._backtracker(index)
        self._index, self._budget, self._head_start = index, budget, _HEAD_START * len(slots)
        self._is_steered = index.is_scored and _scores_differ(grid, slots, index)

    def fills(self) -> Iterator[str]:
        """Every different fill, laid out like `Grid.cells`, always in the same order."""
        return filter(None, self._race() if self._is_steered else self._leader.tries())

    def culprits(self) -> list[Slot]:
        """Once `fills` has ended with none: slots that have no fill together, the most blamed first."""
        return self._leader.culprits()

    def _race(self) -> Iterator[str]:
        """Scores lead the search away from the easiest words, so a hard grid gets a second search that ignores them.

        The two searches take equal turns, and the first to find a fill, or that there is none, goes on alone.
        """
        runners, spent = [(self._leader, self._leader.tries())], [-self._head_start, 0]
        found: str | None = ""
        while found == "":
            turn = spent.index(min(spent))
            if turn == len(runners):
                plain = self._backtracker(self._index.unscored)
                runners.append((plain, plain.tries()))
            (self._leader, tries), before = runners[turn], self._budget.spent
            found = next(tries, None)
            spent[turn] += self._budget.spent - before
        if found:
            yield found
            yield from tries


def _scores_differ(grid: Grid, slots: Sequence[Slot], index: Index) -> bool:
    """Whether scores can make one word of a slot better than another. Words that the grid spells are no choice."""
    spelt = {slot.read(grid.cells) for slot in slots}
    return not all(index.shelf(length).is_level(spelt) for length in set(map(len, slots)))
