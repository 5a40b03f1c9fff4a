"""A Minesweeper document, as the replay and the logic take it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from batch import Value
from batch_minesweeper.board import Board, Shape
from batch_minesweeper.game import Game

Mode = Literal["standard", "known-board", "no-guess", "lucky", "density", "win7", "other"]

# A game's `details` in `results.json`. Reporters read them back from there, so they have no closer type.
Details = Mapping[str, Any]


class Move(NamedTuple):
    """`row` and `col` count from 1, whatever the log's notation. `typed` is the move's line in an answer."""

    action: str
    row: int
    col: int
    time: float | None = None
    typed: Value | None = None


@dataclass(frozen=True)
class Notation:
    """How a log writes a cell: from which number it counts, and which of the two comes first."""

    origin: int = 1
    column_first: bool = False

    def read(self, first: int, second: int) -> tuple[int, int]:
        row, col = (second, first) if self.column_first else (first, second)
        return row + 1 - self.origin, col + 1 - self.origin

    def write(self, row: int, col: int) -> tuple[int, int]:
        row, col = row - 1 + self.origin, col - 1 + self.origin
        return (col, row) if self.column_first else (row, col)

    def line(self, move: Move) -> str:
        first, second = self.write(move.row, move.col)
        return f"{move.action} {first} {second}" + ("" if move.time is None else f" {move.time:.3f}")


@dataclass(frozen=True, kw_only=True)
class Minesweeper:
    """It has a `board` or a `seed`. Without `moves` it is an assignment, and has a `start`.

    `log` is the document's key `moves`, in which an error finds its move's line. To keep a place with each move would
    take more memory than the moves do.
    """

    shape: Shape
    mines: int
    board: Board | None = None
    seed: int = 0
    moves: Sequence[Move] | None = None
    log: Value | None = None
    start: tuple[int, int] | None = None
    notation: Notation = Notation()
    first_click: str = "safe"
    through_flags: bool = False
    no_guess: bool = False
    mode: Mode = "standard"
    recording: Value | None = None

    def new_game(self) -> Game:
        return Game(self.shape, self._lay, through_flags=self.through_flags)

    def _lay(self, first: int) -> Board:
        if self.board is None:
            return Board.from_seed(self.shape, self.mines, self.seed, first)
        return self.board.relocated(first) if self.first_click == "relocate" else self.board
