"""How hard a board is, and how much of it a game has cleared."""

from collections.abc import Container, Mapping
from itertools import compress, count

from batch_minesweeper.board import MINE, Board
from batch_minesweeper.game import ZERO, Game

KEYS = ("bbbv", "solved_bbbv", "openings", "islands")


def _table(values: Container[int]) -> bytes:
    return bytes(value in values for value in range(256))


_IS_ZERO, _IS_SAFE, _IS_OPEN = _table({0}), _table(range(MINE)), _table(range(ZERO, ZERO + MINE))


def statistics(board: Board, game: Game) -> Mapping[str, int]:
    """3BV is the fewest clicks that clear the board: one for each opening and each cell outside them."""
    # A set of cells is one integer here, with a byte for each cell: 1 if it belongs.
    zeros, safe = (int.from_bytes(board.numbers.translate(table)) for table in (_IS_ZERO, _IS_SAFE))
    closed = safe & ~int.from_bytes(game.view.translate(_IS_OPEN))
    lone = safe & ~_with_neighbours(board, zeros)
    openings = list(board.groups(_cells(board, zeros)))
    unsolved = set(_cells(board, zeros & _with_neighbours(board, closed)))
    solved = sum(map(unsolved.isdisjoint, openings)) + (lone & ~closed).bit_count()
    islands = sum(1 for _ in board.groups(_cells(board, lone)))
    return dict(zip(KEYS, (len(openings) + lone.bit_count(), solved, len(openings), islands), strict=True))


def _with_neighbours(board: Board, cells: int) -> int:
    row = 8 * board.shape.cell(1, 0)
    wide = cells | cells << 8 | cells >> 8
    return wide | wide << row | wide >> row


def _cells(board: Board, cells: int) -> list[int]:
    return list(compress(count(), cells.to_bytes(len(board.numbers))))
