"""Replaces one word of a fill, and as few others as that takes."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from batch_crossword.grid import FREE, Grid, Slot, written
from batch_crossword.search.budget import Budget
from batch_crossword.search.index import Column, Index
from batch_crossword.search.refill import Refill

_MOST_EMPTIED = 20  # slots; long before that, the steps run out in any but a very sparse grid
_FEW_WORDS = 100  # more than this have nearly every letter in every place


class _Place(NamedTuple):
    """One cell of a slot: the slot's words by their letter there, those that keep the old letter, and its crossing."""

    column: Column
    keeping: int
    across: Slot | None


@dataclass
class _Patch:
    """The emptied slots, each with the words that it may take. All other slots keep theirs.

    An `undecided` cell may change only if the slot across it is emptied too. In a `shared` one, both are.
    `more` is the number of slots that are still to be emptied.
    """

    more: int
    words: dict[Slot, int] = field(default_factory=dict)
    undecided: dict[int, Slot] = field(default_factory=dict)
    shared: set[int] = field(default_factory=set)

    def copy(self) -> "_Patch":
        return _Patch(self.more, self.words.copy(), self.undecided.copy(), self.shared.copy())


class Mender:
    """Tries each patch of one slot, then each of two, and so on. The letters that `grid` gives stay.

    The `lost` slots differ from the first fill in any case, and so are emptied at no cost.
    `used` says how often each word is in use already.
    """

    def __init__(self, grid: Grid, fill: str, index: Index, used: Counter[str], lost: Collection[Slot]) -> None:
        self._grid, self._fill, self._index, self._used, self._lost = grid, fill, index, used, lost
        self._places: dict[Slot, dict[int, _Place]] = {}

    def fills(self, slot: Slot, budget: Budget) -> Iterator[str]:
        """Each has another word in the slot. Those that change fewest entries come first, and of those the best."""
        offered = Counter[str]()
        for more in range(min(len(self._grid.slots), _MOST_EMPTIED)):
            first = _Patch(more)
            self._empty(first, slot)
            patches = list(self._patches(first, {slot}, budget))
            while fill := self._best(patches, offered, budget):
                offered[slot.read(fill)] = self._index.counts[slot.read(fill)]
                yield fill

    def _patches(self, patch: _Patch, narrowed: set[Slot], budget: Budget) -> Iterator[_Patch]:
        """Each way to decide the patch's cells. The words of some of its slots have just been `narrowed`."""
        if not self._follow_up(patch, narrowed, budget):
            return
        if not patch.undecided:
            if patch.more == 0:
                yield patch
            return
        cell = self._next_cell(patch)
        slot = patch.undecided[cell]
        _, keeping, across = self._places[slot][cell]
        if same := patch.words[slot] & keeping:
            kept = patch.copy()
            kept.words[slot] = same
            del kept.undecided[cell]
            yield from self._patches(kept, {slot} if same != patch.words[slot] else set(), budget)
        patch.words[slot] ^= same
        patch.more -= across not in self._lost
        if across and patch.words[slot] and patch.more >= 0:
            self._empty(patch, across)
            yield from self._patches(patch, self._crossing(patch, across) | {across}, budget)

    def _crossing(self, patch: _Patch, slot: Slot) -> set[Slot]:
        return {across for cell, (_, _, across) in self._places[slot].items() if across and cell in patch.shared}

    def _next_cell(self, patch: _Patch) -> int:
        """The cell that can least keep its letter: where none of the words does, there is nothing to guess."""

        def words_that_keep(cell: int) -> int:
            slot = patch.undecided[cell]
            return (patch.words[slot] & self._places[slot][cell].keeping).bit_count()

        return min(patch.undecided, key=words_that_keep)

    def _empty(self, patch: _Patch, slot: Slot) -> None:
        """Add a slot to the patch. It must get another word than it has."""
        shelf = self._index.shelf(len(slot))
        words = shelf.everything ^ shelf.fitting(slot.read(self._fill))
        for cell, (_, keeping, across) in self._places_of(slot).items():
            if cell in patch.undecided:
                del patch.undecided[cell]
                patch.shared.add(cell)
            elif self._grid.cells[cell] != FREE or across in patch.words:
                words &= keeping
            elif across:
                patch.undecided[cell] = slot
        patch.words[slot] = words

    def _follow_up(self, patch: _Patch, narrowed: set[Slot], budget: Budget) -> bool:
        """Strike the words that would empty too many slots, or that no word across agrees with. False at a dead end."""
        budget.spend(1)
        for slot in dict.fromkeys(patch.undecided.values()):
            if (words := self._affordable(patch, slot)) != patch.words[slot]:
                patch.words[slot] = words
                narrowed.add(slot)
        while narrowed:
            budget.spend(1)
            slot = min(narrowed, key=lambda slot: (patch.words[slot].bit_count(), slot.direction, slot.number))
            narrowed.remove(slot)
            if not (words := patch.words[slot]):
                return False
            if words.bit_count() > _FEW_WORDS:
                continue
            for cell, (column, _, across) in self._places[slot].items():
                if across and cell in patch.shared:
                    left = patch.words[across] & self._places[across][cell].column[column.letters_of(words, -1)]
                    if left != patch.words[across]:
                        patch.words[across] = left
                        narrowed.add(across)
        return True

    def _affordable(self, patch: _Patch, slot: Slot) -> int:
        """The slot's words that change no more of the slots across it than may still be emptied."""
        keepings = [
            keeping
            for cell, (_, keeping, across) in self._places[slot].items()
            if cell in patch.undecided and across not in self._lost
        ]
        if len(keepings) <= patch.more:
            return patch.words[slot]
        by_changes = [patch.words[slot]] * (patch.more + 1)
        for keeping in keepings:
            by_changes = [words & keeping | fewer for words, fewer in zip(by_changes, [0, *by_changes], strict=False)]
        return by_changes[-1]

    def _best(self, patches: list[_Patch], offered: Counter[str], budget: Budget) -> str | None:
        """The fill that gains most in any of the patches, and brings in no word that was offered before."""
        best, gain = None, -2.0 * len(self._grid.slots) - 1  # a word is worth from -1 to 1
        for patch in patches:
            old = [slot.read(self._fill) for slot in patch.words]
            worth = sum(map(self._index.worth, old))
            refill = Refill(patch.words, self._index, self._used - Counter(old) + offered, {}, worth + gain)
            refill.search(budget, haste=0)
            if refill.best:
                best, gain = dict(zip(patch.words, refill.best, strict=True)), refill.target - worth
        return written(self._fill, best) if best else None

    def _places_of(self, slot: Slot) -> dict[int, _Place]:
        if slot not in self._places:
            columns = zip(slot.cells, self._index.shelf(len(slot)).columns, strict=True)
            self._places[slot] = {cell: self._place(slot, cell, column) for cell, column in columns}
        return self._places[slot]

    def _place(self, slot: Slot, cell: int, column: Column) -> _Place:
        keeping = column.by_letter.get(self._index.bits.get(self._fill[cell], 0), 0)
        return _Place(column, keeping, next((each for each in self._grid.slots_through[cell] if each != slot), None))
