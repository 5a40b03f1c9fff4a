"""How hard a board is, and how well a game has cleared it."""

from collections.abc import Container
from itertools import compress, count
from math import sqrt
from typing import TypedDict

from batch_minesweeper.board import MINE, Board, Shape
from batch_minesweeper.game import ZERO, Game
from batch_minesweeper.zini import zini

# The factor that makes the STNB of the three levels comparable.
_STNB_FACTORS = {(Shape(8, 8), 10): 36, (Shape(16, 16), 40): 162, (Shape(16, 30), 99): 435}


class Difficulty(TypedDict):
    """Each is None while a seeded board is not yet laid."""

    bbbv: int | None
    solved_bbbv: int | None
    openings: int | None
    islands: int | None
    zini: int | None


def _table(values: Container[int]) -> bytes:
    return bytes(value in values for value in range(256))


_IS_ZERO, _IS_SAFE, _IS_OPEN = _table({0}), _table(range(MINE)), _table(range(ZERO, ZERO + MINE))


def difficulty(board: Board | None, game: Game) -> Difficulty:
    """3BV is the fewest clicks that clear the board: one for each opening and each cell outside them."""
    if board is None:
        return Difficulty(bbbv=None, solved_bbbv=None, openings=None, islands=None, zini=None)
    # A set of cells is one integer here, with a byte for each cell: 1 if it belongs.
    zeros, safe = (int.from_bytes(board.numbers.translate(table)) for table in (_IS_ZERO, _IS_SAFE))
    closed = safe & ~int.from_bytes(game.view.translate(_IS_OPEN))
    lone = safe & ~_with_neighbours(board, zeros)
    openings, lone_cells = list(board.groups(_cells(board, zeros))), _cells(board, lone)
    unsolved = set(_cells(board, zeros & _with_neighbours(board, closed))) if closed else set()
    return Difficulty(
        bbbv=len(openings) + len(lone_cells),
        solved_bbbv=sum(map(unsolved.isdisjoint, openings)) + (lone & ~closed).bit_count(),
        openings=len(openings),
        islands=sum(1 for _ in board.groups(lone_cells)),
        zini=zini(board, openings, lone_cells),
    )


def ratio(part: float | None, whole: float | None) -> float | None:
    return round(part / whole, 3) if part is not None and whole else None


def stnb(shape: Shape, mines: int, figures: Difficulty, seconds: float | None) -> float | None:
    """Speed on a scale that is the same for the three levels, less for a board that is not cleared."""
    factor, solved, bbbv = _STNB_FACTORS.get((shape, mines)), figures["solved_bbbv"], figures["bbbv"]
    if not (factor and seconds and bbbv) or solved is None:
        return None
    return ratio(factor * solved * sqrt(solved / bbbv), seconds**1.7)


def _with_neighbours(board: Board, cells: int) -> int:
    row = 8 * board.shape.cell(1, 0)
    wide = cells | cells << 8 | cells >> 8
    return wide | wide << row | wide >> row


def _cells(board: Board, cells: int) -> list[int]:
    return list(compress(count(), cells.to_bytes(len(board.numbers))))
