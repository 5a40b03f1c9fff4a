"""One game as a person plays it: the mouse, the clock and the log, with no window."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from batch import Message
from batch_minesweeper.board import Shape
from batch_minesweeper.game import FLAG, WRONG_FLAG
from batch_minesweeper.mouse import OFF_BOARD, Controls, Mouse
from batch_minesweeper.puzzle import Minesweeper, Move
from batch_minesweeper.replay import Replay

MAX_ROWS, MAX_COLS = 60, 100  # what a large screen can show


def size_problem(rows: int, cols: int, mines: int) -> Message | None:
    if not (1 <= rows <= MAX_ROWS and 1 <= cols <= MAX_COLS):
        return Message("the window holds 1 to {rows} rows and 1 to {columns} columns", rows=MAX_ROWS, columns=MAX_COLS)
    return None if 0 <= mines < rows * cols else Message("this board holds 0 to {most} mines", most=rows * cols - 1)


@dataclass(frozen=True)
class Deal:
    """A board to play: the puzzle, and the keys that describe it in a log."""

    puzzle: Minesweeper
    keys: Mapping[str, Any]

    @classmethod
    def seeded(cls, shape: Shape, mines: int, seed: int | None = None) -> "Deal":
        seed = secrets.randbelow(10**9) if seed is None else seed
        keys = {"kind": "minesweeper", "rows": shape.rows, "cols": shape.cols, "mines": mines, "seed": seed}
        return cls(Minesweeper(shape=shape, mines=mines, seed=seed), keys)

    def again(self) -> "Deal":
        """The next game: an assignment over again, or else new mines."""
        return self if self.puzzle.start else Deal.seeded(self.puzzle.shape, self.puzzle.mines)


class LiveGame:
    def __init__(self, deal: Deal, *, marks: bool = False) -> None:
        self.deal = deal
        # A guess is played, not refused: a refusal would tell the player which cells are safe.
        self.replay = Replay(replace(deal.puzzle, no_guess=False), lambda: None, audit=deal.puzzle.no_guess)
        self.game = self.replay.game
        self.moved = False
        self._handlers = Mouse(self.game.view, Controls(marks=marks)).handlers()
        self._started: float | None = None
        if deal.puzzle.start:
            self.replay.play(Move("open", *deal.puzzle.start, 0.0))

    @property
    def seconds(self) -> float:
        """The clock, which runs from the first cell that the player opens to the end of the game."""
        if self._started is None:
            return 0.0
        return (self.replay.time or 0.0) if self.game.over else time.monotonic() - self._started

    @property
    def mines_left(self) -> int:
        flags = self.game.view.count(FLAG) + self.game.view.count(WRONG_FLAG)
        return 0 if self.game.outcome == "won" else self.deal.puzzle.mines - flags

    @property
    def counts_as_win(self) -> bool:
        return self.game.outcome == "won" and not self.replay.guesses

    def mouse(self, event: str, row: int, col: int) -> None:
        """Take a press or a release by its name in `mouse`, which may be off the board."""
        shape = self.game.shape
        cell = shape.cell(row, col) if shape.holds(row, col) else OFF_BOARD
        action = self._handlers[event](cell)
        if not action or cell == OFF_BOARD or self.game.over:
            return
        opens = bool(self.game.targets(action, cell))
        if opens or action not in ("open", "chord"):
            self.replay.play(Move(action, row, col, round(self.seconds, 3)))
            self.moved = True
        if opens and self._started is None:
            self._started = time.monotonic()

    def log(self) -> dict[str, Any]:
        moves = "".join(f"{self.deal.puzzle.notation.line(move)}\n" for move in self.replay.played)
        claim: dict[str, Any] = {"outcome": self.game.outcome}
        if self.replay.time is not None:
            claim["time"] = self.replay.time
        return {**self.deal.keys, "moves": moves, "claim": claim}
