"""Counts fills. Regions that share no undecided cell are counted apart, and their counts multiplied."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from heapq import nlargest
from itertools import islice

from batch_crossword.grid import Grid, Slot
from batch_crossword.search.board import Board
from batch_crossword.search.budget import Budget, OutOfSteps
from batch_crossword.search.engine import Search
from batch_crossword.search.index import Index, members
from batch_crossword.search.regions import regions

_FIRST_ROUND = 32  # fills
_STEPS_PER_FILL = 30  # what joining may spend, for each fill found one by one
_JOINS_PER_STEP = 4
_MOST_STEPS = 250_000  # of one joining, since each keeps something in memory


def count_fills(grid: Grid, index: Index, fills: Iterator[str], limit: int, budget: Budget) -> int:
    """The number of the grid's `fills`, of which there is at least one, up to the limit.

    Regions that compete for few words have many fills apart and few together. So the fills are also counted
    one by one, in rounds that double, and whichever way ends first gives the answer.
    """
    product = _Product(grid, index, budget)
    counted, size = 0, _FIRST_ROUND
    while True:
        found = sum(1 for _ in islice(fills, min(size, limit - counted)))
        counted += found
        if found < size or counted == limit:
            return counted
        if (count := product.count(size, limit)) is not None:
            return count
        size *= 2


class _Region:
    """Some fills of a region's slots, each as its words. `holding[word, n]` is those that hold it n times or more."""

    def __init__(self, slots: Sequence[Slot], fills: Iterator[str]) -> None:
        self.lengths = Counter(map(len, slots))
        self.fills: list[list[str]] = []
        self.holding: dict[tuple[str, int], int] = {}
        self.is_complete = False
        self._more = ([slot.read(fill) for slot in slots] for fill in fills)

    def find(self, count: int) -> None:
        """Look for so many more fills."""
        found = list(islice(self._more, count))
        self.is_complete = len(found) < count
        for number, words in enumerate(found, len(self.fills)):
            for word, uses in Counter(words).items():
                for use in range(1, uses + 1):
                    self.holding[word, use] = self.holding.get((word, use), 0) | 1 << number
        self.fills += found

    def most_uses(self) -> Counter[str]:
        """How often one fill may hold each word."""
        return Counter(word for word, _ in self.holding)


class _Product:
    """The fills of a grid, as one fill of each region, with no word used more often than it is listed."""

    def __init__(self, grid: Grid, index: Index, budget: Budget) -> None:
        self._grid, self._index, self._budget = grid, index, budget
        self._settled: Counter[str] = Counter()  # the words that take no guessing

    def count(self, more: int, limit: int) -> int | None:
        """The count up to the limit, or None if it takes more work than finding `more` fills would."""
        if len(self._regions) < 2:
            return None
        for region in self._regions:
            region.find(2 + 2 * more // len(self._regions))
        if self._at_least() >= limit:
            return limit
        with suppress(OutOfSteps):
            count = self._join(self._budget.share(min(more * _STEPS_PER_FILL, _MOST_STEPS)))
            if count >= limit or all(region.is_complete for region in self._regions):
                return min(count, limit)
        return None

    @cached_property
    def _regions(self) -> list[_Region]:
        """Sorted by their slots' lengths, so that regions which compete for the same words come together."""
        board = Board(self._grid, self._grid.slots, self._index, self._budget)
        board.settle()
        grid = replace(self._grid, cells=board.read())
        self._settled.update(entry.slot.read(grid.cells) for _, entry in board.placed)
        parts = [[entry.slot for entry in region] for region in regions(board.entries)]
        # With a seed for each, regions of one shape begin with different words.
        found = [
            _Region(slots, Search(grid, slots, self._index, self._budget, seed=number).fills())
            for number, slots in enumerate(parts)
        ]
        return sorted(found, key=lambda region: sorted(region.lengths))

    def _spoilt(self, region: _Region, word: str, used: int) -> int:
        """The region's fills that need more of the word than is left, once other regions have used it so often."""
        left = self._index.counts[word] - self._settled[word] - used
        return region.holding.get((word, max(left, 0) + 1), 0)

    def _usable(self, region: _Region) -> int:
        usable = (1 << len(region.fills)) - 1
        for word in region.most_uses():
            usable &= ~self._spoilt(region, word, 0)
        return usable

    def _at_least(self) -> int:
        """A lower bound: it supposes that earlier regions take the words that each later one needs most."""
        product, used, slots = 1, Counter[str](), Counter[int]()
        for region in self._regions:
            usable, uses = self._usable(region), region.most_uses()
            losses = {word: self._spoilt(region, word, used[word]) & usable for word in uses}
            worst = sum(
                sum(nlargest(slots[length], (lost.bit_count() for word, lost in losses.items() if len(word) == length)))
                for length in region.lengths
            )
            product *= max(usable.bit_count() - worst, _without(usable, losses.values()).bit_count())
            used.update(uses)
            slots.update(region.lengths)
        return product

    def _join(self, budget: Budget) -> int:
        """The exact count for the fills found, region by region. Only words that may yet run out are remembered."""
        uses = [region.most_uses() for region in self._regions]
        to_come: Counter[str] = Counter()
        for each in uses:
            to_come.update(each)
        contested = {word for word, most in to_come.items() if most + self._settled[word] > self._index.counts[word]}
        ways: Counter[tuple[str, ...]] = Counter({(): 1})
        for region, each in zip(self._regions, uses, strict=True):
            to_come.subtract(each)
            contested.difference_update(word for word in each if not to_come[word])
            ways = self._extend(ways, region, contested, budget)
        return ways.total()

    def _extend(
        self, ways: Counter[tuple[str, ...]], region: _Region, contested: set[str], budget: Budget
    ) -> Counter[tuple[str, ...]]:
        """From the number of ways to use each set of contested words before a region, to that after it."""
        usable = self._usable(region)
        harmless = _without(usable, (fills for (word, _), fills in region.holding.items() if word in contested))
        after: Counter[tuple[str, ...]] = Counter()
        for used, count in ways.items():
            fitting = _without(usable, (self._spoilt(region, word, used.count(word)) for word in used))
            kept = [word for word in used if word in contested]
            budget.spend(1 + (fitting & ~harmless).bit_count() // _JOINS_PER_STEP)
            if fitting & harmless:
                after[tuple(kept)] += count * (fitting & harmless).bit_count()
            for number in members(fitting & ~harmless):
                after[tuple(sorted([*kept, *filter(contested.__contains__, region.fills[number])]))] += count
        return after


def _without(bits: int, others: Iterable[int]) -> int:
    for other in others:
        bits &= ~other
    return bits
