"""Raises the worth of a fill by refilling one patch of it after another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from random import Random

from batch_crossword.grid import FREE, Grid, written
from batch_crossword.search.budget import Budget, OutOfSteps
from batch_crossword.search.index import Index
from batch_crossword.search.refill import Refill

_FIRST_SIZE, _LEAST_SIZE = 12, 2  # cells
_MOST_SLOTS = 200  # of a patch, since its search recurses
_FIRST_STEPS = 1000  # for one patch
_GROWTH = 1.015  # of those steps, with each patch in a row that gains nothing
_HASTE = 0.7, 1.1
_SHAPE_NOISE = 0.5


class Polisher:
    """Holds a fill and its `worth`. A patch grows while its search ends in time, and shrinks when it does not.

    So the patch of a small grid comes to be all of it, and then the fill is proved to be `optimal`.
    """

    def __init__(self, grid: Grid, fill: str, index: Index, required: Mapping[str, int], random: Random) -> None:
        self.fill = fill
        self.worth = sum(map(index.worth, grid.entries(fill)))
        self._grid, self._index, self._required, self._random = grid, index, required, random
        self._used = Counter(grid.entries(fill))
        self._slots = [slot for slot in grid.slots if FREE in slot.read(grid.cells)]
        self._through: defaultdict[int, list[int]] = defaultdict(list)
        for number, slot in enumerate(self._slots):
            for cell in slot.cells:
                if grid.cells[cell] == FREE:
                    self._through[cell].append(number)
        self._size = _FIRST_SIZE
        self._steps: float = _FIRST_STEPS
        self.optimal = not self._slots

    def polish(self, budget: Budget, steps: float) -> Iterator[None]:
        """Work for about so many steps, and pause after each gain."""
        end = budget.spent + steps
        while budget.spent < end and not self.optimal:
            before, attempt = self.worth, budget.share(self._steps)
            self._refill(self._patch(), attempt)
            if self.worth > before:
                self._steps = max(_FIRST_STEPS, self._steps / 2)
                yield
            else:
                self._steps *= _GROWTH
            budget.spend(attempt.spent)

    def _patch(self) -> set[int]:
        """The free cells of some slots around a poor word. Slots that are nearly freed join first, to keep it dense."""
        cells: set[int] = set()
        freed: Counter[int] = Counter()
        waiting: list[tuple[float, int]] = []
        while len(cells) < min(self._size, len(self._through)) and len(freed) < _MOST_SLOTS:
            for cell in self._slots[heappop(waiting)[1] if waiting else self._poor_slot()].cells:
                if cell in self._through and cell not in cells:
                    cells.add(cell)
                    for other in self._through[cell]:
                        freed[other] += 1
                        share = freed[other] / len(self._slots[other])
                        heappush(waiting, (self._random.random() * _SHAPE_NOISE - share, other))
        return cells

    def _poor_slot(self) -> int:
        pair = self._random.choices(range(len(self._slots)), k=2)
        return min(pair, key=lambda number: self._index.worth(self._slots[number].read(self.fill)))

    def _refill(self, cells: set[int], budget: Budget) -> None:
        slots = [self._slots[number] for number in sorted({n for cell in cells for n in self._through[cell]})]
        patterns = {slot: "".join(FREE if at in cells else self.fill[at] for at in slot.cells) for slot in slots}
        fitting = {slot: self._index.shelf(len(slot)).fitting(pattern) for slot, pattern in patterns.items()}
        words = [slot.read(self.fill) for slot in slots]
        worth = sum(map(self._index.worth, words))
        self._used.subtract(words)
        refill = Refill(fitting, self._index, self._used, self._required, worth)
        try:
            refill.search(budget, self._random.uniform(*_HASTE))
            self._size = min(self._size, len(cells)) + 1
            if len(cells) == len(self._through):
                refill.search(budget, haste=0)
                self.optimal = True
        except OutOfSteps:
            self._size = max(_LEAST_SIZE, self._size - 1)
        self._used.update(refill.best or words)
        if refill.best:
            self.worth += refill.target - worth
            self.fill = written(self.fill, dict(zip(slots, refill.best, strict=True)))
