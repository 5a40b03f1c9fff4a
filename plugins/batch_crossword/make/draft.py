"""A crossword that is being made or cut down, and the document that it becomes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from batch_crossword.grid import BLOCK, Grid
from batch_crossword.puzzle import WordList
from batch_crossword.search.budget import Budget
from batch_crossword.search.engine import Search
from batch_crossword.search.index import Index


@dataclass(frozen=True)
class Draft:
    """A grid, and its words in the order in which they are listed."""

    grid: Grid
    words: Sequence[str]

    @classmethod
    def from_fill(cls, fill: Grid) -> "Draft":
        """The puzzle that a filled grid answers."""
        empty = fill.blank()
        return cls(empty, empty.entries(fill.cells))

    @property
    def size(self) -> tuple[int, int, int]:
        """What makes one puzzle smaller than another: its slots, then its words, then its cells."""
        return len(self.grid.slots), len(self.words), len(self.grid.cells)

    def shuffled(self, random: Random) -> "Draft":
        """With the words in an order that does not give the fill away."""
        words = list(self.words)
        while len(set(words)) > 1 and words == list(self.words):
            random.shuffle(words)
        return Draft(self.grid, words)

    def fills(self, budget: Budget) -> Iterator[str]:
        """Every different fill, laid out like `Grid.cells`."""
        if self.grid.slot_counts <= Counter(map(len, self.words)):
            yield from Search(self.grid, self.grid.slots, Index(WordList(Counter(self.words))), budget).fills()

    def document(self, spell: Callable[[str], str]) -> dict[str, object]:
        rows = self.grid.rows(self.grid.cells)
        return {"kind": "crossword", "grid": list(map(spell, rows)), "words": list(map(spell, self.words))}


def square(rows: Sequence[str]) -> Grid:
    """The rows, with blocks added on the right and below to make a square."""
    side = max(len(rows), *map(len, rows))
    return Grid(side, "".join(row.ljust(side, BLOCK) for row in rows).ljust(side * side, BLOCK))


def transposed(grid: Grid) -> Grid:
    return Grid.from_rows([grid.cells[col :: grid.width] for col in range(grid.width)])


def crossings(grid: Grid) -> set[int]:
    """The cells that two slots share."""
    return {cell for cell, slots in grid.slots_through.items() if len(slots) > 1}


def crossed_positions(grid: Grid) -> set[tuple[int, int]]:
    """Each length of word and position in it at which some slot is crossed. Only those letters decide a fill."""
    shared = crossings(grid)
    return {(len(slot), at) for slot in grid.slots for at, cell in enumerate(slot.cells) if cell in shared}
