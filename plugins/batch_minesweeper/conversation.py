"""An assignment that a student's program plays move by move, seeing only what a player would."""

import re
from collections import deque

from batch_minesweeper.puzzle import Minesweeper, Move, Notation
from batch_minesweeper.written_moves import move_in

_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\0")
_REMARKS_KEPT = 20
_LONGEST_REMARK = 500
# Between two opens a player may flag, unflag and try to chord every cell, and still be getting somewhere.
_IDLE_MOVES_PER_CELL = 4


class PlayerConversation:
    """It only plays. Whether the moves win, and whether one was a guess, is for the judge to say."""

    def __init__(self, puzzle: Minesweeper) -> None:
        assert puzzle.start
        self._puzzle = puzzle
        self._game = puzzle.new_game()
        self._log: list[str] = []
        self._remarks: deque[str] = deque(maxlen=_REMARKS_KEPT)  # since the last move: one may say "impossible"
        self._idle_moves = 0
        self._has_ended = False
        self._play(Move("open", *puzzle.start))

    def view(self) -> str:
        return "\n".join(self._game.rows()).replace("?", "_") + "\n"

    def reply(self, line: str) -> str | None:
        if self._has_ended:
            return None
        line = _COLOURS.sub("", line).strip()
        # The input cannot state the puzzle's notation, so a program always writes ROW COL, from 1.
        move = move_in(line, Notation())
        if move is None:
            self._remarks.extend([line[-_LONGEST_REMARK:]] if line else [])
            return ""
        self._remarks.clear()
        self._play(move._replace(time=None))
        return None if self._has_ended else self.view()

    def answer(self) -> str:
        return "\n".join([*self._log, *self._remarks]) + "\n"

    def _play(self, move: Move) -> None:
        game, shape = self._game, self._puzzle.shape
        self._log.append(self._puzzle.notation.line(move))
        if not shape.holds(move.row, move.col):
            self._has_ended = True
            return
        opened = game.opened
        game.play(move.action, shape.cell(move.row, move.col))
        self._idle_moves = 0 if game.opened > opened else self._idle_moves + 1
        self._has_ended = game.over or self._idle_moves > _IDLE_MOVES_PER_CELL * shape.rows * shape.cols
