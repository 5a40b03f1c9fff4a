"""Lays the blocks of an American grid around a theme, so that a dictionary is likely to fill the rest.

A grid is rated by the logarithm of the number of fills that it can be expected to have: the product of its slots'
numbers of words, times the chance that two words agree at each cell. Simulated annealing then moves the blocks.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log, sqrt
from random import Random

from batch_crossword.grid import BLOCK, FREE, Grid
from batch_crossword.make.theme import SHORTEST, place_theme
from batch_crossword.search.index import Index
from batch_crossword.search.regions import connected

_MOVES_FOR_A_CELL = 100
# These are in the rating's units.
_HOT, _COLD = 10.0, 1.0
_UNFILLABLE = 22  # for a slot that is too short, or that no word fits
_ONE_WORD = 10  # for a slot with no choice; it fades as the words grow in number
_ENTRY_TOO_MANY = 15
_BLOCK_TOO_MANY = 7


def most_entries(side: int) -> int:
    """About what newspapers allow: 78 at 15×15, and 141 at 21×21."""
    return side * (side + 6) // 4


def most_blocks(side: int) -> int:
    return side * side // 5


class Blocks:
    """Draws grids of one size, for one theme and one dictionary."""

    def __init__(self, side: int, theme: Sequence[str], index: Index) -> None:
        self._side, self._theme, self._index = side, theme, index
        letters = Counter("".join(index.counts))
        self._agreement = log(sum((count / letters.total()) ** 2 for count in letters.values()))
        self._words = cache(self._count_words)

    def draw(self, random: Random, blocks: int) -> Grid | None:
        """A sound grid with the theme in it and about so many blocks, or None if this try found none."""
        fixed = place_theme(self._side, self._theme, random)
        if fixed is None:
            return None
        grid = self._anneal(fixed, blocks, random)
        is_fillable = all(self._words(entry) for line in _lines(grid) for entry in _runs(line))
        is_small = len(grid.slots) <= most_entries(self._side) and grid.cells.count(BLOCK) <= most_blocks(self._side)
        return grid if is_fillable and is_small and _is_in_one_piece(grid) else None

    def _anneal(self, fixed: dict[int, str], most: int, random: Random) -> Grid:
        side, rate_line, limit = self._side, cache(self._rate_line), most_entries(self._side)
        lines = _lines(Grid(side, "".join(fixed.get(cell, FREE) for cell in range(side * side))))
        movable = [cell for cell in range((side * side + 1) // 2) if cell not in fixed]
        entries, blocks = sum(rate_line(line)[1] for line in lines), list(fixed.values()).count(BLOCK)
        moves = _MOVES_FOR_A_CELL * len(movable)
        for move in range(moves):
            changed, more_blocks = _toggled(lines, *divmod(random.choice(movable), side))
            gain = sum(rate_line(line)[0] - rate_line(lines[at])[0] for at, line in changed.items())
            more_entries = sum(rate_line(line)[1] - rate_line(lines[at])[1] for at, line in changed.items())
            gain -= _ENTRY_TOO_MANY * (max(entries + more_entries, limit) - max(entries, limit))
            gain -= _BLOCK_TOO_MANY * (max(blocks + more_blocks, most) - max(blocks, most))
            if gain > _HOT * (_COLD / _HOT) ** (move / moves) * log(1 - random.random()):
                entries, blocks = entries + more_entries, blocks + more_blocks
                for at, line in changed.items():
                    lines[at] = line
        return Grid.from_rows(lines[:side])

    def _rate_line(self, line: str) -> tuple[float, int]:
        """A row's or a column's part of the rating, and its number of entries."""
        patterns = _runs(line)
        return sum(map(self._rate_slot, patterns)), len(patterns)

    def _rate_slot(self, pattern: str) -> float:
        """A free cell is in two slots, so each takes half of its part. A slot with few words gets a penalty."""
        words = self._words(pattern)
        choice = log(words) - _ONE_WORD / sqrt(words) if words else -_UNFILLABLE
        return choice + pattern.count(FREE) * self._agreement / 2

    def _count_words(self, pattern: str) -> int:
        if len(pattern) < SHORTEST or not self._index.supply(len(pattern)):
            return 0
        return self._index.shelf(len(pattern)).fitting(pattern).bit_count()


def _lines(grid: Grid) -> list[str]:
    """The rows, and then the columns."""
    return [*grid.rows(grid.cells), *(grid.cells[col :: grid.width] for col in range(grid.width))]


def _runs(line: str) -> list[str]:
    return line.replace(BLOCK, " ").split()


def _toggled(lines: Sequence[str], row: int, col: int) -> tuple[dict[int, str], int]:
    """The lines that change if a cell and its opposite turn from free to block or back, and the blocks gained."""
    side = len(lines) // 2
    cells = {(row, col), (side - 1 - row, side - 1 - col)}
    sign = FREE if lines[row][col] == BLOCK else BLOCK
    changed: dict[int, str] = {}
    for r, c in cells:
        for at, place in ((r, c), (side + c, r)):
            line = changed.get(at, lines[at])
            changed[at] = line[:place] + sign + line[place + 1 :]
    return changed, len(cells) if sign == BLOCK else -len(cells)


def _is_in_one_piece(grid: Grid) -> bool:
    pieces = connected(grid.slots, lambda slot: [other for cell in slot.cells for other in grid.slots_through[cell]])
    return len(list(pieces)) == 1
