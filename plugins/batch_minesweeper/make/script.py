"""A log that is being written: a board, a game on it, and the means to choose the next cell."""

from collections.abc import Callable, Iterable
from random import Random

from batch_minesweeper.board import BORDER, MINE, Board
from batch_minesweeper.feed import board_rows, move_lines
from batch_minesweeper.game import CLOSED, Game
from batch_minesweeper.make.chance import one_of, some_of


class Unsuitable(Exception):
    """The board lacks what a test needs. Another one is drawn."""


class Script:
    def __init__(self, board: Board, random: Random) -> None:
        self.board = board
        self.shape = board.shape
        self.game = Game.on(board)
        self.moves: list[tuple[str, int]] = []
        self._random = random

    def play(self, action: str, *cells: int) -> None:
        for cell in cells:
            require(not self.game.over)
            self.game.play(action, cell)
            self.moves.append((action, cell))

    def pick(self, suits: Callable[[int], object]) -> int:
        """A closed safe cell that suits."""
        cells = [cell for cell in self.closed_safe(self.shape.cells()) if suits(cell)]
        require(cells)
        return one_of(self._random, cells)

    def shuffled(self, cells: list[int]) -> list[int]:
        return some_of(self._random, cells, len(cells))

    def number(self, cell: int) -> int:
        return self.board.numbers[cell]

    def around(self, cell: int) -> list[int]:
        return [cell + offset for offset in self.shape.around if self.number(cell + offset) != BORDER]

    def mines_around(self, cell: int) -> list[int]:
        return [near for near in self.around(cell) if self.number(near) == MINE]

    def closed_safe(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if self.game.view[cell] == CLOSED and self.number(cell) < MINE]

    def document(self) -> dict[str, object]:
        rows = "".join(f"{row}\n" for row in board_rows(self.board))
        return {"kind": "minesweeper", "board": rows, "moves": move_lines(self.shape, self.moves)}


def require(condition: object) -> None:
    if not condition:
        raise Unsuitable
