"""The things that the search reasons about: cells, the entries that run through them, and nogoods."""

from collections.abc import Sequence

from batch_crossword.grid import Slot
from batch_crossword.search.index import Column, Shelf


class Cell:
    """A square, and the `letters` that it may still take.

    `crossing` has each entry through it, with the column of that entry's words that falls here.
    `history` has the places on the trail at which it lost letters.
    """

    __slots__ = ("crossing", "history", "letters", "saved", "watchers", "weight")

    def __init__(self, letters: int) -> None:
        self.letters = letters
        self.crossing: list[tuple[Entry, Column]] = []
        self.history: list[int] = []
        self.watchers: list[tuple[int, Nogood]] = []
        self.weight = 1.0
        self.saved = 0


class Stock:
    """The words of one length: those that are not used up, and the entries that hold the others."""

    __slots__ = ("entries", "holders", "shelf", "unused")

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.unused = shelf.everything
        self.entries: list[Entry] = []
        self.holders: dict[int, list[Entry]] = {}


class Entry:
    """A slot being filled. Of the words `fitting` its given letters, it may still take `words`.

    `words` may lag behind in one way: it can hold words that were used up after it was last narrowed.
    """

    __slots__ = ("cells", "fitting", "number", "placed", "queued", "region", "size", "slot", "stock", "words")

    def __init__(self, number: int, slot: Slot, stock: Stock, fitting: int) -> None:
        self.number = number
        self.slot = slot
        self.stock = stock
        self.fitting = self.words = fitting
        self.size = fitting.bit_count()
        self.cells: list[tuple[Cell, Column]] = []
        self.placed = False
        self.queued = True
        self.region = 0

    def recompute(self) -> None:
        """Work out `words` from the cells. This spares the trail a copy of every set of words."""
        words = self.fitting
        for cell, column in self.cells:
            if cell.history:
                words &= column[cell.letters]
        self.words = words
        self.size = words.bit_count()


Option = tuple[Cell, int]


class Nogood:
    """A lesson: every fill has, in the cell of at least one of the `options`, one of that option's letters.

    The first two options are watched. A nogood that has been forgotten is no longer `active`.
    """

    __slots__ = ("active", "options", "used")

    def __init__(self, options: list[Option]) -> None:
        self.options = options
        self.active = True
        self.used = 0


class DeadEnd(Exception):
    """No fill is left, because cells have `lost` these letters and entries have been `denied` these words."""

    def __init__(self, lost: Sequence[Option] = (), denied: Sequence[tuple[Entry, int]] = ()) -> None:
        self.lost = lost
        self.denied = denied
