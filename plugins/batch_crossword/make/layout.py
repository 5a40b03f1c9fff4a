"""Words laid crosswise in a square. They touch only where they cross, so every run of letters is one of them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from batch_crossword.grid import BLOCK, FREE, Grid

ACROSS = 1


class Placement(NamedTuple):
    """A word, and the cells of a `Layout` that it runs through."""

    word: str
    cells: range


class Layout:
    """One connected piece. Each row has a spare cell at its end, so that no word can run on into the next row."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.down = side + 1  # the step from a cell to the one below it
        self.placements: list[Placement] = []
        self.words: set[str] = set()
        self.letters: dict[int, str] = {}
        self._spelt: defaultdict[tuple[int, int, str], set[str]] = defaultdict(set)  # by length, position, letter
        self._taken: set[tuple[int, int]] = set()  # each cell, with the step of each word through it

    def add(self, placement: Placement) -> None:
        self.placements.append(placement)
        self.words.add(placement.word)
        self.letters.update(zip(placement.cells, placement.word, strict=True))
        self._taken.update((cell, placement.cells.step) for cell in placement.cells)
        for at, letter in enumerate(placement.word):
            self._spelt[len(placement.word), at, letter].add(placement.word)

    def turned(self, step: int) -> int:
        """The step of the other direction."""
        return self.down if step == ACROSS else ACROSS

    def is_open(self, cell: int, step: int) -> bool:
        """Whether a new word in this direction may run through the cell."""
        if cell in self.letters:
            return (cell, step) not in self._taken
        row, col = divmod(cell, self.down)
        aside = self.turned(step)
        is_inside = 0 <= row < self.side and col < self.side
        return is_inside and cell - aside not in self.letters and cell + aside not in self.letters

    def accepts(self, placement: Placement) -> bool:
        word, cells = placement
        if cells[0] - cells.step in self.letters or cells[-1] + cells.step in self.letters:
            return False
        return all(
            self.letters.get(cell, letter) == letter and self.is_open(cell, cells.step)
            for cell, letter in zip(cells, word, strict=True)
        )

    def crossings(self, cells: range) -> int:
        return sum(cell in self.letters for cell in cells)

    def has_rival(self, cells: range) -> bool:
        """Whether a word that is already laid would fit here too. Most second fills come of that."""
        fits = [
            self._spelt[len(cells), at, self.letters[cell]] for at, cell in enumerate(cells) if cell in self.letters
        ]
        return bool(fits and set.intersection(*fits))

    def pattern(self, cells: range) -> str:
        return "".join([self.letters.get(cell, FREE) for cell in cells])

    def places_through(self, cell: int, step: int, longest: int) -> Iterator[range]:
        """Every run of cells through this one that a new word could take."""
        if not self.is_open(cell, step):
            return
        lasts = list(self._ends(cell, step, longest))
        for first in self._ends(cell, -step, longest):
            yield from (range(first, last + step, step) for last in lasts if last - first < longest * step)

    def without(self, dropped: Collection[Placement]) -> "Layout":
        """The largest piece that the other words still make."""
        largest = Layout(self.side)
        rest = [placement for placement in self.placements if placement not in dropped]
        while len(rest) > len(largest.placements):
            piece = self._piece_of_first(rest)
            rest = [placement for placement in rest if placement.word not in piece.words]
            largest = max(largest, piece, key=lambda layout: len(layout.placements))
        return largest

    def fill(self) -> Grid:
        """The filled square, with the words in its middle."""
        rows, cols = zip(*(divmod(cell, self.down) for cell in self.letters), strict=True)
        top, left = (min(lines) - (self.side - 1 - max(lines) + min(lines)) // 2 for lines in (rows, cols))
        cells = [BLOCK] * self.side**2
        for row, col, letter in zip(rows, cols, self.letters.values(), strict=True):
            cells[(row - top) * self.side + col - left] = letter
        return Grid(self.side, "".join(cells))

    def _ends(self, cell: int, step: int, longest: int) -> Iterator[int]:
        """Where a word that goes on from this cell could stop."""
        for end in range(cell, cell + longest * step, step):
            if not self.is_open(end, abs(step)):
                return
            if end + step not in self.letters:
                yield end

    def _piece_of_first(self, placements: list[Placement]) -> "Layout":
        """The words that are joined to the first. Each is checked again, since two may now touch without crossing."""
        through: dict[int, list[Placement]] = {}
        for placement in placements:
            for cell in placement.cells:
                through.setdefault(cell, []).append(placement)
        piece, waiting = Layout(self.side), placements[:1]
        for placement in waiting:
            if placement.word not in piece.words and piece.accepts(placement):
                piece.add(placement)
                waiting.extend(other for cell in placement.cells for other in through[cell] if other != placement)
        return piece
