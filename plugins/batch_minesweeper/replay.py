"""Plays a log's moves, and stops at the first that breaks a rule."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from batch import Diagnostic, plural
from batch_minesweeper.puzzle import Minesweeper, Move

if TYPE_CHECKING:
    from batch_minesweeper.logic.reasoner import Reasoner

_MOVES_BETWEEN_TIME_CHECKS = 1024


@dataclass(frozen=True)
class Guess:
    move: int
    risk: float
    forced: bool


class Replay:
    def __init__(self, puzzle: Minesweeper, check_time: Callable[[], None], *, audit: bool = False) -> None:
        self.puzzle = puzzle
        self.game = puzzle.new_game()
        self.played: list[Move] = []
        self.guesses: list[Guess] = []
        self._check_time = check_time
        self._first_open: Move | None = None
        self._clock: float | None = None
        self._reasoner: Reasoner | None = None
        if audit or puzzle.no_guess:
            from batch_minesweeper.logic import reasoner

            self._reasoner = reasoner.Reasoner(self.game, puzzle.mines, check_time)

    @property
    def time(self) -> float | None:
        """From the first open to the last move."""
        if self._first_open is None or self._first_open.time is None or self.played[-1].time is None:
            return None
        return round(float(self.played[-1].time - self._first_open.time), 6)

    def play_all(self, moves: Iterable[Move]) -> Diagnostic | None:
        return next(filter(None, map(self.play, moves)), None)

    def play(self, move: Move) -> Diagnostic | None:
        """Make the move, or say why it may not be made."""
        if len(self.played) % _MOVES_BETWEEN_TIME_CHECKS == 0:
            self._check_time()
        if error := self._illegal(move):
            return error
        game, cell = self.game, self.puzzle.shape.cell(move.row, move.col)
        if self._first_open is None:
            error = self._open_first(move, cell) if game.targets(move.action, cell) else None
        elif self._reasoner:
            error = self._audit(self._reasoner, move, game.targets(move.action, cell))
        if error:
            return error
        changed = game.play(move.action, cell)
        if self._reasoner:
            self._reasoner.see(changed)
        self.played.append(move)
        self._clock = self._clock if move.time is None else move.time
        return None

    def error(self, move: Move, code: str, message: str, hint: str | None = None) -> Diagnostic:
        """An error about the move that is next."""
        return about(move, code, f"move {len(self.played) + 1} {message}", hint)

    def _illegal(self, move: Move) -> Diagnostic | None:
        shape = self.puzzle.shape
        if self.game.outcome != "unfinished":
            return self.error(move, "move-after-end", f"comes after the game was {self.game.outcome}")
        if not shape.holds(move.row, move.col):
            size = f"{plural(shape.rows, 'row')} and {plural(shape.cols, 'column')}"
            return self.error(move, "off-board", f"is off the board of {size}", self._notation_hint())
        if move.time is not None and self._clock is not None and move.time < self._clock:
            return self.error(move, "time-backwards", f"is at {move.time} s, but an earlier one at {self._clock} s")
        return None

    def _open_first(self, move: Move, cell: int) -> Diagnostic | None:
        puzzle = self.puzzle
        if puzzle.start not in (None, (move.row, move.col)):
            assert puzzle.start
            wanted = puzzle.notation.line(Move("open", *puzzle.start))
            return self.error(move, "wrong-start", "is the first open, but not at the start", f"begin with: {wanted}")
        if puzzle.first_click == "safe" and puzzle.board and cell in puzzle.board.mines:
            hint = "a board is the final layout; `first_click: relocate` moves that mine, and `unsafe` lets it lose"
            return self.error(move, "first-move-mine", "is the first open, and is on a mine", hint)
        self._first_open = move
        return None

    def _audit(self, reasoner: "Reasoner", move: Move, targets: list[int]) -> Diagnostic | None:
        risk = reasoner.risk(targets)
        if not risk:
            return None
        guess = Guess(len(self.played) + 1, float(risk), forced=not reasoner.safe_cells())
        self.guesses.append(guess)
        if not self.puzzle.no_guess:
            return None
        hint = "no cell was certainly safe" if guess.forced else "another cell was certainly safe"
        odds = "the numbers show a mine there" if risk == 1 else f"the chance of a mine was {percent(guess.risk)}"
        return self.error(move, "guess", f"is a guess: {odds}", hint)

    def _notation_hint(self) -> str:
        notation = self.puzzle.notation
        first = "column" if notation.column_first else "row"
        return f"here the {first} comes first and cells count from {notation.origin} (see `order` and `origin`)"


def about(move: Move, code: str, message: str, hint: str | None = None) -> Diagnostic:
    """An error that points at the move's line, if it has one."""
    if move.typed is None:
        return Diagnostic(code=code, message=message, help=hint)
    typed = move.typed.part(move.span[0], move.span[1] - move.span[0]) if move.span else move.typed
    return typed.error(code, message, help=hint)


def percent(risk: float) -> str:
    return f"{100 * risk:.3g}%"
