"""Where the cells and the mines are.

A cell is an index into rows laid end to end, with a border one cell wide all round. Every cell's
neighbours are then at the same eight offsets, and no loop has to mind the edges.
"""

import hashlib
import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

MAX_SIDE = 1000

# In `Board.numbers`, beside the counts 0 to 8.
MINE = 9
BORDER = 10
_BORDER_BIT = 16
_NUMBERS = bytes(range(_BORDER_BIT)).ljust(256, bytes([BORDER]))


@dataclass(frozen=True)
class Shape:
    rows: int
    cols: int

    @cached_property
    def around(self) -> tuple[int, ...]:
        """The offsets from a cell to its neighbours."""
        stride = self.cols + 2
        return (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def holds(self, row: int, col: int) -> bool:
        return 1 <= row <= self.rows and 1 <= col <= self.cols

    def cell(self, row: int, col: int) -> int:
        """The cell at a row and a column, which count from 1."""
        return row * (self.cols + 2) + col

    def place(self, cell: int) -> tuple[int, int]:
        return divmod(cell, self.cols + 2)

    def cells(self) -> Iterator[int]:
        """Every cell, in reading order."""
        for row in range(1, self.rows + 1):
            yield from range(self.cell(row, 1), self.cell(row, self.cols + 1))

    def filled(self, inside: int, border: int) -> bytearray:
        """A byte for each cell, the border's too."""
        edge = bytes([border]) * (self.cols + 2)
        return bytearray(edge + bytes([border, *[inside] * self.cols, border]) * self.rows + edge)

    def count_nearby(self, cells: Iterable[int]) -> bytes:
        """For each cell, the border's too: how many of these cells are in the 3 by 3 square around it."""
        # A byte for each cell, in one integer: a shift then moves every cell onto a neighbour at once.
        marks = self.filled(0, 0)
        for cell in cells:
            marks[cell] = 1
        own, row = int.from_bytes(marks), 8 * (self.cols + 2)
        wide = own + (own << 8) + (own >> 8)
        return (wide + (wide << row) + (wide >> row)).to_bytes(len(marks))

    def cut(self, cells: str) -> list[str]:
        """The rows, without the border, of a text with a character for each cell."""
        return [cells[self.cell(row, 1) : self.cell(row, self.cols + 1)] for row in range(1, self.rows + 1)]


LEVELS = {"beginner": (Shape(9, 9), 10), "intermediate": (Shape(16, 16), 40), "expert": (Shape(16, 30), 99)}
_LEVEL_NAMES = {size: name for name, size in LEVELS.items()} | {(Shape(8, 8), 10): "beginner"}


def level_of(shape: Shape, mines: int) -> str:
    return _LEVEL_NAMES.get((shape, mines), "custom")


@dataclass(frozen=True)
class Board:
    shape: Shape
    mines: frozenset[int]

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Board":
        """From rows of equal length in which `*` is a mine."""
        shape = Shape(len(rows), len(rows[0]))
        cells = enumerate("  ".join(rows), shape.cell(1, 1))
        return cls(shape, frozenset([cell for cell, char in cells if char == "*"]))

    @classmethod
    def from_seed(cls, shape: Shape, mines: int, seed: int, first: int) -> "Board":
        """Lay mines anywhere but on the first cell opened, by a rule that any language can repeat."""

        def lot(cell: int) -> bytes:
            return hashlib.sha256(b"%d:%d:%d" % (seed, *shape.place(cell))).digest()

        others = (cell for cell in shape.cells() if cell != first)
        return cls(shape, frozenset(heapq.nsmallest(mines, others, key=lot)))

    @cached_property
    def numbers(self) -> bytes:
        """For each cell: the count of mines around it, or MINE, or BORDER."""
        counts = bytearray(self.shape.count_nearby(self.mines))
        for mine in self.mines:
            counts[mine] = MINE
        border = self.shape.filled(0, _BORDER_BIT)
        return (int.from_bytes(counts) | int.from_bytes(border)).to_bytes(len(counts)).translate(_NUMBERS)

    def relocated(self, first: int) -> "Board":
        """The board as Windows mends it: a mine under the first click moves to the first free cell."""
        if first not in self.mines:
            return self
        free = next(cell for cell in self.shape.cells() if cell not in self.mines)
        return Board(self.shape, self.mines - {first} | {free})

    def groups(self, cells: Iterable[int]) -> Iterator[list[int]]:
        """Split cells into the groups that touch, by a side or a corner."""
        left, around = set(cells), self.shape.around
        while left:
            group = [left.pop()]
            for cell in group:
                for offset in around:
                    if cell + offset in left:
                        left.remove(cell + offset)
                        group.append(cell + offset)
            yield group
