"""Chooses the next guess: one letter for one cell."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from batch_crossword.search.board import Board
from batch_crossword.search.model import Cell, Entry
from batch_crossword.search.regions import regions

# Each dead end counts for this much more than the one before, so that old trouble fades.
_GROWTH = 1.02
_MAX_WEIGHT = 1e100
_NOISE = 0.3
SEED = 1
SAVE = 1
MODE = 0


class Guesser:
    """Works through one region at a time, where the words are fewest and the dead ends have been."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._ranking: list[tuple[int, float, int]] = []
        self._rank_of: dict[Entry, tuple[int, float, int]] = {}
        self._blame = 1.0
        self._noise = 0.0
        self._random = SEED
        for number, region in enumerate(regions(board.entries)):
            for entry in region:
                entry.region = number

    def next_entry(self) -> Entry:
        """The most urgent entry of a board that is not full."""
        board, ranking, rank_of = self._board, self._ranking, self._rank_of
        for entry in board.changed:
            if not entry.placed:
                rank = rank_of[entry] = (entry.region, entry.size / _weight(entry), entry.number)
                heappush(ranking, rank)
        board.changed.clear()
        if len(ranking) > 4 * len(rank_of):
            ranking[:] = rank_of.values()
            heapify(ranking)
        while (entry := board.entries[ranking[0][2]]).placed or rank_of[entry] is not ranking[0]:
            heappop(ranking)
        return entry

    def guess(self, entry: Entry) -> tuple[Cell, int]:
        """The entry's most troublesome cell, and the letter that leaves most words through it."""
        cell = max((cell for cell, _ in entry.cells if cell.letters & (cell.letters - 1)), key=_urgency)
        if SAVE and cell.saved & cell.letters:
            return cell, cell.saved
        words = entry.stock.shelf.best(entry.words & entry.stock.unused)
        own = next(column for other, column in cell.crossing if other is entry)
        best, most = cell.letters & -cell.letters, 0.0
        for letter, having in own.by_letter.items():
            if letter & cell.letters and (promise := (having & words).bit_count() * self._jitter()):
                for other, column in cell.crossing:
                    if other is not entry:
                        promise *= (other.words & column[letter]).bit_count()
                if promise > most:
                    best, most = letter, promise
        return cell, best

    def blame(self, cells: Iterable[Cell]) -> None:
        """Note the cells that had a part in a dead end."""
        changed = self._board.changed
        for cell in cells:
            cell.weight += self._blame
            for entry, _ in cell.crossing:
                changed[entry] = None
        self._blame *= _GROWTH
        self._noise = _NOISE
        if self._blame > _MAX_WEIGHT:
            for cell in self._board.cells.values():
                cell.weight = cell.weight / self._blame + 1 / _MAX_WEIGHT
            self._blame = 1.0
            changed.update(dict.fromkeys(self._board.entries))

    def _jitter(self) -> float:
        self._random = self._random * 48271 % 0x7FFFFFFF
        return 1 + self._noise * self._random / 0x7FFFFFFF


def _weight(entry: Entry) -> float:
    weight = 0.0
    for cell, _ in entry.cells:
        if cell.letters & (cell.letters - 1):
            weight += cell.weight
    return weight


def _urgency(cell: Cell) -> float:
    return cell.weight / cell.letters.bit_count()
