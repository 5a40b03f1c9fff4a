"""Plays a log's moves, and stops at the first that breaks a rule."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from batch import Diagnostic, Message
from batch_minesweeper import phrases
from batch_minesweeper.moves import line_at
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

    def error(self, move: Move, code: str, fault: Message, hint: Message | None = None) -> Diagnostic:
        """An error about the move that is next."""
        if move.typed is None and self.puzzle.log is not None:
            move = move._replace(typed=line_at(self.puzzle.log, len(self.played)))
        return about(move, code, Message("move {number} {fault}", number=len(self.played) + 1, fault=fault), hint)

    def _illegal(self, move: Move) -> Diagnostic | None:
        shape = self.puzzle.shape
        if self.game.outcome != "unfinished":
            won = self.game.outcome == "won"
            fault = Message("comes after the game was won") if won else Message("comes after the game was lost")
            return self.error(move, "move-after-end", fault)
        if not shape.holds(move.row, move.col):
            fault = Message("is off the board of {size}", size=phrases.size(shape))
            return self.error(move, "off-board", fault, self._notation_hint())
        if move.time is not None and self._clock is not None and move.time < self._clock:
            fault = Message("is at {time} s, but an earlier one at {earlier} s", time=move.time, earlier=self._clock)
            return self.error(move, "time-backwards", fault)
        return None

    def _open_first(self, move: Move, cell: int) -> Diagnostic | None:
        puzzle = self.puzzle
        if puzzle.start not in (None, (move.row, move.col)):
            assert puzzle.start
            hint = Message("begin with: {move}", move=puzzle.notation.line(Move("open", *puzzle.start)))
            return self.error(move, "wrong-start", Message("is the first open, but not at the start"), hint)
        if puzzle.first_click == "safe" and puzzle.board and cell in puzzle.board.mines:
            hint = Message(
                "a board is the final layout; `first_click: relocate` moves that mine, and `unsafe` lets it lose"
            )
            return self.error(move, "first-move-mine", Message("is the first open, and is on a mine"), hint)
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
        hint = Message("no cell was certainly safe") if guess.forced else Message("another cell was certainly safe")
        if risk == 1:
            return self.error(move, "guess", Message("is a guess: the numbers show a mine there"), hint)
        fault = Message("is a guess: the chance of a mine was {risk}", risk=percent(guess.risk))
        return self.error(move, "guess", fault, hint)

    def _notation_hint(self) -> Message:
        notation = self.puzzle.notation
        order = Message("the column comes first") if notation.column_first else Message("the row comes first")
        return Message(
            "here {order} and cells count from {origin} (see `order` and `origin`)", order=order, origin=notation.origin
        )


def about(move: Move, code: str, message: str, hint: str | None = None) -> Diagnostic:
    """An error that points at the move's line, if it has one."""
    if move.typed is None:
        return Diagnostic(code=code, message=message, help=hint)
    return move.typed.error(code, message, help=hint)


def percent(risk: float) -> str:
    return f"{100 * risk:.3g}%"
