"""Chooses where to guess next."""

import sys
from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from batch_crossword.search.board import Board
from batch_crossword.search.model import Cell, Entry
from batch_crossword.search.regions import regions

# Regions share no cell, but they do share words. Where those are scarce, the last cells of an entry often
# depend on which words other regions leave, so such loose ends wait until all regions are done.
LOOSE_ENDS = sys.maxsize
_LOOSE_CELLS = 2
# A high power puts long entries before short ones, which are easier to fit in afterwards.
_WEIGHT_POWER = 6

# An entry's stage (its region's number, or LOOSE_ENDS), its room, and its number.
_Rank = tuple[int, float, int]


class Ranking:
    """Takes one region at a time, and in it the entry with the fewest words for the weight of its cells."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._region_of = {entry: n for n, region in enumerate(regions(board.entries)) for entry in region}
        self.entries = self._region_of.keys()  # those that take guessing
        # A rank that is out of date stays in the heap until it reaches the top.
        self._heap: list[_Rank] = []
        self._rank_of: dict[Entry, _Rank] = {}

    def most_urgent(self) -> tuple[Entry, int]:
        """An entry that is not placed, of which there must be one, and its stage."""
        board, heap, rank_of = self._board, self._heap, self._rank_of
        for entry in board.changed:
            if not entry.placed:
                rank = rank_of[entry] = self._rank(entry)
                heappush(heap, rank)
        board.changed.clear()
        if len(heap) > 4 * len(rank_of):
            heap[:] = rank_of.values()
            heapify(heap)
        while (entry := board.entries[heap[0][2]]).placed or rank_of[entry] is not heap[0]:
            heappop(heap)
        return entry, heap[0][0]

    def blame(self, cells: Iterable[Cell]) -> None:
        """Note the cells that had a part in a dead end."""
        for cell in cells:
            cell.weight += 1
            for entry, _ in cell.columns:
                entry.last_word = 0
                self._board.changed[entry] = None

    def _rank(self, entry: Entry) -> _Rank:
        weight = open_cells = 0
        for cell in entry.cells:
            if cell.letters & (cell.letters - 1):
                weight += cell.weight
                open_cells += 1
        loose = open_cells <= _LOOSE_CELLS and entry.stock.scarce
        stage = LOOSE_ENDS if loose else self._region_of[entry]
        return stage, entry.size / weight**_WEIGHT_POWER, entry.number


def most_urgent_cell(entry: Entry) -> Cell:
    return max(entry.open_cells(), key=lambda cell: cell.weight / cell.letters.bit_count())
