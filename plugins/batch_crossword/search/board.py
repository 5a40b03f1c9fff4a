"""A partly filled grid: what follows from each change, and the way back."""

from collections.abc import Sequence
from heapq import heappop, heappush

from batch_crossword.grid import FREE, Grid, Slot
from batch_crossword.search.budget import Budget
from batch_crossword.search.index import Index
from batch_crossword.search.model import Cell, DeadEnd, Entry, Nogood, Stock
from batch_crossword.search.nogoods import consequences

# A cell, the letters that it lost, and what took them away: None for a guess.
Loss = tuple[Cell, int, Entry | Nogood | None]

# Up to this many words, reading their letters is quicker than asking about every letter.
_FEW_WORDS = 24
# An entry with more words than this rules out only rare letters, which is not worth the time.
_MANY_WORDS = 300
_STEPS_PER_CHECK = 200


class Board:
    """Some slots of a grid, each of a length that the index has words for.

    Every loss of letters goes on the `trail`. The trail is cut into levels, which are undone whole;
    `starts` has the place at which each level after the root begins. `changed` collects the entries
    whose words have changed, for whoever ranks them.
    """

    def __init__(self, grid: Grid, slots: Sequence[Slot], index: Index, budget: Budget) -> None:
        self.index = index
        self.budget = budget
        self.cells: dict[int, Cell] = {}
        self.stocks: dict[int, Stock] = {}
        self.trail: list[Loss] = []
        self.starts: list[int] = []
        self._grid = grid
        self._any_letter = (1 << len(index.alphabet)) - 1
        self.entries = [self._add_entry(number, slot) for number, slot in enumerate(slots)]
        self.changed = dict.fromkeys(self.entries)
        self._placed: list[tuple[int, Entry]] = []
        self._woken: list[Cell] = []
        self._queue = sorted([(entry.size, entry.number) for entry in self.entries])
        budget.spend(len(slots))

    @property
    def is_full(self) -> bool:
        return len(self._placed) == len(self.entries)

    def read(self) -> str:
        """The fill, laid out like `Grid.cells`. A cell in none of the board's slots stays as in the grid."""
        chars, alphabet = list(self._grid.cells), self.index.alphabet
        for at, cell in self.cells.items():
            chars[at] = alphabet[cell.letters.bit_length() - 1]
        return "".join(chars)

    def open_level(self) -> None:
        self.starts.append(len(self.trail))

    def narrow(self, cell: Cell, letters: int, cause: Entry | Nogood | None) -> None:
        """Leave the cell only these letters, which are some but not all of its own."""
        cell.history.append(len(self.trail))
        self.trail.append((cell, cell.letters ^ letters, cause))
        cell.letters = letters
        if cell.watchers:
            self._woken.append(cell)
        for entry, column in cell.crossing:
            if entry is not cause and (words := entry.words & column[letters]) != entry.words:
                entry.words = words = words & entry.stock.unused
                entry.size = size = words.bit_count()
                self.changed[entry] = None
                if size <= _MANY_WORDS:
                    entry.queued = True
                    heappush(self._queue, (size, entry.number))

    def propagate(self) -> None:
        """Follow up the last changes, or raise `DeadEnd`. Small entries say most, so they go first."""
        queue, woken, entries, steps = self._queue, self._woken, self.entries, 1
        try:
            while queue or woken:
                if woken:
                    for cell, letters, nogood in consequences(woken.pop()):
                        self.narrow(cell, letters, nogood)
                elif (entry := entries[heappop(queue)[1]]).queued:
                    self._revise(entry)
                    steps += 1
                    if steps == _STEPS_PER_CHECK:
                        self.budget.spend(steps)
                        steps = 0
        finally:
            self.budget.spend(steps)

    def undo(self, level: int) -> None:
        """Go back to the end of a lower level."""
        touched: dict[Entry, None] = {}
        while self._placed and self._placed[-1][0] > level:
            entry = self._placed.pop()[1]
            touched[entry] = None
            _take_back(entry)
        start = self.starts[level]
        for cell, lost, _ in reversed(self.trail[start:]):
            cell.letters |= lost
            cell.history.pop()
            for entry, _column in cell.crossing:
                touched[entry] = None
        for entry in touched:
            entry.recompute()
        self.changed.update(touched)
        del self.trail[start:], self.starts[level:], self._queue[:], self._woken[:]

    def _add_entry(self, number: int, slot: Slot) -> Entry:
        pattern = slot.read(self._grid.cells)
        if (stock := self.stocks.get(len(pattern))) is None:
            stock = self.stocks[len(pattern)] = Stock(self.index.shelf(len(pattern)))
        entry = Entry(number, slot, stock, stock.shelf.fitting(pattern))
        stock.entries.append(entry)
        for at, char, column in zip(slot.cells, pattern, stock.shelf.columns, strict=True):
            if (cell := self.cells.get(at)) is None:
                letters = self._any_letter if char == FREE else self.index.bits.get(char, 0)
                cell = self.cells[at] = Cell(letters)
            cell.crossing.append((entry, column))
            entry.cells.append((cell, column))
        return entry

    def _revise(self, entry: Entry) -> None:
        """Take from the entry's cells the letters that none of its words has there."""
        entry.queued = False
        words = entry.words & entry.stock.unused
        if not words:
            raise DeadEnd(denied=[(entry, entry.fitting)])
        if entry.size <= _FEW_WORDS:
            spelling, width = entry.stock.shelf.spell(words), len(self.index.alphabet)
            for cell, _ in entry.cells:
                if (letters := cell.letters & spelling) != cell.letters:
                    self.narrow(cell, letters, entry)
                spelling >>= width
        else:
            for cell, column in entry.cells:
                had = cell.letters
                if had & (had - 1) and (letters := column.letters_of(words, had)) != had:
                    self.narrow(cell, letters, entry)
        if not words & (words - 1):
            self._place(entry, words)

    def _place(self, entry: Entry, word: int) -> None:
        stock, number = entry.stock, word.bit_length() - 1
        entry.words, entry.size, entry.placed = word, 1, True
        self._placed.append((len(self.starts), entry))
        holders = stock.holders.setdefault(number, [])
        holders.append(entry)
        # The other entries find out when they are next narrowed. Telling them now would be quadratic.
        if len(holders) == self.index.counts[stock.shelf.words[number]]:
            stock.unused ^= word


def _take_back(entry: Entry) -> None:
    entry.placed = False
    entry.stock.holders[entry.words.bit_length() - 1].pop()
    entry.stock.unused |= entry.words
