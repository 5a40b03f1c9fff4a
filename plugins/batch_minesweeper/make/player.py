"""Plays a board by the steps that a person takes: one number at a time, then two, then the count of mines.

A set of cells is one integer with a bit for each, so that a step is taken all over the board at once. Knowing the
mines spares all counting: a number has all its mines flagged just when no unflagged mine touches it. Yet each step
is one that the view alone would prove.
"""

from functools import cache, reduce
from itertools import compress, count
from operator import or_

from batch_minesweeper.board import Shape


class Player:
    """`mines` may be changed between calls of `play`, as long as the cells that are known stay what they are."""

    def __init__(self, shape: Shape, mines: int, start: int) -> None:
        self.shape = shape
        self.mines = mines
        self.opened = 1 << start
        self.unknown = all_cells(shape) ^ self.opened
        self.steps = 0

    @property
    def has_won(self) -> bool:
        return not self.unknown & ~self.mines

    def play(self) -> None:
        """Go on until the board is won or no step is left."""
        while not self.has_won and (found := self._by_one_number() or self._by_two_numbers() or self._by_total()):
            self.steps += 1
            self.unknown ^= found
            self.opened |= found & ~self.mines

    def frontier(self) -> int:
        """The open cells that touch an unknown one."""
        return self.opened & spread(self.shape, self.unknown)

    def _by_one_number(self) -> int:
        mines = self.unknown & self.mines
        undecided = spread(self.shape, mines) & spread(self.shape, self.unknown ^ mines)
        return spread(self.shape, self.opened & ~undecided) & self.unknown

    def _by_two_numbers(self) -> int:
        """If one number exceeds another by all the cells that it alone touches, they are mines, the other's safe."""
        mines, frontier = self.unknown & self.mines, self.frontier()
        mine_at = {offset: _moved(mines, -offset) for offset in self.shape.around}
        safe_at = {offset: _moved(self.unknown ^ mines, -offset) for offset in self.shape.around}
        found = 0
        for apart, own in _pairs(self.shape):
            full = empty = frontier
            for offset in own:
                full &= ~safe_at[offset]
                empty &= ~mine_at[-offset]
            if pairs := full & _moved(empty, -apart):
                found |= reduce(or_, (_moved(pairs, offset) | _moved(pairs, apart - offset) for offset in own))
        return found & self.unknown

    def _by_total(self) -> int:
        return 0 if self.unknown & self.mines else self.unknown


def spread(shape: Shape, cells: int) -> int:
    """The cells with all their neighbours, the border's too."""
    stride = shape.cols + 2
    cells |= cells << 1 | cells >> 1
    return cells | cells << stride | cells >> stride


@cache
def all_cells(shape: Shape) -> int:
    return sum((1 << shape.cols) - 1 << shape.cell(row, 1) for row in range(1, shape.rows + 1))


def members(cells: int) -> list[int]:
    return list(compress(count(), bin(cells)[:1:-1].encode().replace(b"0", b"\0")))


@cache
def _pairs(shape: Shape) -> list[tuple[int, list[int]]]:
    """For each way in which two numbers can share cells: their offset, and those of the first one's own cells."""
    around = shape.around
    aparts = sorted({one + other for one in around for other in around} - {0})
    return [(apart, [offset for offset in around if offset - apart not in (0, *around)]) for apart in aparts]


def _moved(cells: int, offset: int) -> int:
    return cells << offset if offset > 0 else cells >> -offset
