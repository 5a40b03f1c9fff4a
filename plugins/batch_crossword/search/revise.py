"""Takes words out of a fill. Each is mended in place if it can be, and else more and more around it is filled anew."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

from batch import OutOfTime
from batch_crossword.grid import FREE, Grid, Slot, written
from batch_crossword.near_repeats import near_repeats
from batch_crossword.puzzle import WordList
from batch_crossword.search.backtracking import Backtracker
from batch_crossword.search.budget import Budget, OutOfSteps
from batch_crossword.search.index import Index
from batch_crossword.search.mend import Mender
from batch_crossword.search.polish import Polisher

_MENDING_STEPS = 8_000  # for one word
_SUGGESTIONS = 9  # for one word, among which the seeds choose
_FIRST_STEPS_PER_SLOT = 40  # for the search of one region
_STEPS_GROWTH = 3
_REGION_GROWTH = 1.5
_RESTORING_STEPS_PER_SLOT = 10  # for one entry
_POLISH_STEPS = 2_000


class Revision:
    """A search for a fill like the `old` one that has none of the `unwanted` words, and still has the `theme`.

    New entries come from `words`. An old entry that is not among them may stay, but only where it is.
    """

    def __init__(
        self,
        grid: Grid,
        old: str,
        words: WordList,
        unwanted: Collection[str],
        theme: Mapping[str, int],
        seed: int | None,
    ) -> None:
        self._grid, self._old, self._theme, self._seed = grid, old, theme, seed
        self._theme_cells = {cell for slot in grid.slots if slot.read(old) in theme for cell in slot.cells}
        entries = Counter(word for word in grid.entries(old) if word not in unwanted)
        self._unlisted = {word for word in entries if word not in words.counts}
        counts = {**words.counts, **{word: max(count, words.counts.get(word, 0)) for word, count in entries.items()}}
        for word in unwanted:
            counts.pop(word, None)
        self._index = Index(replace(words, counts=counts))
        self._no_near_repeats = words.no_near_repeats

    def fill(self, budget: Budget) -> str | None:
        """None if there is proved to be none. Raises `OutOfTime` if none is found in time."""
        if not all(map(self._index.supply, self._grid.lengths)):
            return None
        fill: str | None = self._old
        while fill and (faulty := self._faulty(fill)):
            fill = self._mended(fill, faulty, budget) or self._refilled(fill, faulty, budget)
        return fill

    def _faulty(self, fill: str) -> list[Slot]:
        """The slots whose words must go. Of two near repeats the longer goes, unless it is typed or in the theme."""
        words = {slot: slot.read(fill) for slot in self._grid.slots}
        uses = Counter(words.values())
        pairs = near_repeats(uses) if self._no_near_repeats else ()
        fixed = {*self._theme, *self._grid.entries(self._grid.cells)}
        repeats = {start if word in fixed else word for start, word in pairs}
        return [slot for slot, word in words.items() if word in repeats or uses[word] > self._index.counts.get(word, 0)]

    def _changed(self, fill: str) -> list[Slot]:
        return [slot for slot in self._grid.slots if slot.read(fill) != slot.read(self._old)]

    def _mended(self, fill: str, faulty: Sequence[Slot], budget: Budget) -> str | None:
        """The best fill without the first faulty word, or with a seed one of the next best."""
        grid = self._emptied(fill, set(range(len(fill))) - self._theme_cells)
        used = Counter(grid.entries(fill))
        used.update({word: self._index.counts[word] for word in self._unlisted})
        mender = Mender(grid, fill, self._index, used, {*faulty, *self._changed(fill)})
        wanted = 1 if self._seed is None else 2 + (self._seed - 1) % _SUGGESTIONS
        found: list[str] = []
        with suppress(OutOfSteps):
            found += islice(mender.fills(faulty[0], budget.share(_MENDING_STEPS * min(wanted, 3))), wanted)
        if len(found) < 2:
            return next(iter(found), None)
        return found[1 + (wanted - 2) % (len(found) - 1)]

    def _refilled(self, fill: str, faulty: Sequence[Slot], budget: Budget) -> str | None:
        """A fill without the first faulty word. The theme moves only if nothing else will do."""
        regions = [cells - self._theme_cells for cells in self._regions(faulty[0])]
        found = self._in_regions(fill, regions, faulty[1:], budget)
        if found is None and self._theme_cells:
            found = self._search(fill, range(len(fill)), (), budget)
        return found and self._tidied(found, budget)

    def _in_regions(self, fill: str, regions: list[set[int]], later: Collection[Slot], budget: Budget) -> str | None:
        """A fill from the smallest region that soon gives one. None if the largest has none."""
        steps = _FIRST_STEPS_PER_SLOT * len(self._grid.slots)
        while regions:
            undecided: list[set[int]] = []
            for cells in regions:
                try:
                    if found := self._search(fill, cells, later, budget.share(steps)):
                        return found
                    undecided.clear()  # the smaller regions lie within this one
                except OutOfSteps:
                    undecided.append(cells)
            regions, steps = undecided, steps * _STEPS_GROWTH
        return None

    def _regions(self, slot: Slot) -> Iterator[set[int]]:
        """Ever more cells around the slot, and at last all of them."""
        cells, edge, size = set[int](), set(slot.cells), 0.0
        while edge:
            cells |= edge
            if len(cells) >= size:
                yield cells.copy()
                size = len(cells) * _REGION_GROWTH
            edge = {beside for cell in edge for beside in self._beside(cell)} - cells
        yield set(self._grid.slots_through)

    def _beside(self, cell: int) -> Iterator[int]:
        for slot in self._grid.slots_through[cell]:
            yield from (other for other in (cell - slot.cells.step, cell + slot.cells.step) if other in slot.cells)

    def _search(self, fill: str, cells: Collection[int], later: Collection[Slot], budget: Budget) -> str | None:
        """A fill that differs only in these cells. Faulty slots that they do not touch are left for `later`."""
        grid = self._emptied(fill, cells)
        slots = [slot for slot in grid.slots if slot not in later or FREE in slot.read(grid.cells)]
        search = Backtracker(grid, slots, self._index.unscored, budget, self._theme, seed=self._seed)
        search.start_from(fill)
        return next((found for found in search.tries() if found and self._moves_nothing_unlisted(found)), None)

    def _tidied(self, fill: str, budget: Budget) -> str:
        """The fill with as many old entries put back as will fit, and then with better words in the other slots."""
        with suppress(OutOfTime):
            for slot in self._changed(fill):
                fill = self._restored(fill, slot, budget) or fill
            grid = self._emptied(fill, self._cells_of_only(self._changed(fill)))
            polisher = Polisher(grid, fill, self._index, self._theme, Random(self._seed or 0))
            for _ in polisher.polish(budget, _POLISH_STEPS):
                fill = polisher.fill if self._moves_nothing_unlisted(polisher.fill) else fill
        return fill

    def _restored(self, fill: str, slot: Slot, budget: Budget) -> str | None:
        """A fill that has the slot's old word, and changes no entry that this one keeps."""
        others = [other for other in self._changed(fill) if other != slot]
        word = slot.read(self._old)
        if word == slot.read(fill) or word not in self._index.counts:
            return None
        with suppress(OutOfSteps):
            attempt = budget.share(_RESTORING_STEPS_PER_SLOT * len(self._grid.slots))
            return self._search(written(fill, {slot: word}), self._cells_of_only(others), self._faulty(fill), attempt)
        return None

    def _cells_of_only(self, slots: Iterable[Slot]) -> set[int]:
        """The cells that no other slot runs through."""
        among = set(slots)
        return {cell for slot in among for cell in slot.cells if among.issuperset(self._grid.slots_through[cell])}

    def _emptied(self, fill: str, cells: Collection[int]) -> Grid:
        """The grid with the fill's letters given. These cells are as in the puzzle: free, or given by it."""
        given = self._grid.cells
        return replace(self._grid, cells="".join(given[at] if at in cells else char for at, char in enumerate(fill)))

    def _moves_nothing_unlisted(self, fill: str) -> bool:
        return self._unlisted.isdisjoint(slot.read(fill) for slot in self._changed(fill))
