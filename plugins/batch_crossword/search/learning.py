"""Traces a dead end back along the trail, to the latest guess that had a part in it."""

from bisect import bisect_left

from batch_crossword.search.board import Board
from batch_crossword.search.model import Cell, DeadEnd, Entry, Nogood


class Lesson:
    """Why a dead end came about.

    `guess` is the number of the guess to blame, from 0, or None if there is no fill whatever is guessed.
    `causes` are the entries and nogoods that led from it to the dead end, nearest the dead end first,
    and `narrowed` the cells that they did it through.

    It follows cells, not single letters. That would teach more, but at several times the cost.
    """

    def __init__(self, board: Board, dead_end: DeadEnd) -> None:
        self.guess: int | None = None
        self.causes: dict[Entry | Nogood, None] = {}
        self.narrowed: dict[Cell, None] = {}
        self._involved: dict[Cell, object] = {}
        for cause in dead_end.causes:
            self._involve(cause)
        self._trace(board)

    def nogood(self, guessed: Cell, letter: int) -> Nogood:
        """Once the guess is undone: it fails whenever the cells involved are as narrow as they are now."""
        cells = {guessed: 0}
        for cell in reversed(self._involved):
            if cell.letters != cell.first_letters:
                cells[cell] = cell.first_letters ^ cell.letters
        cells[guessed] = guessed.first_letters ^ letter
        return Nogood(cells)

    def _trace(self, board: Board) -> None:
        trail, involved = board.trail, self._involved
        for at in reversed(range(len(trail))):
            cell, _, cause, taken = trail[at]
            if cell in involved:
                self.narrowed[cell] = None
                if cause is None:
                    self.guess = bisect_left(board.guesses, at)
                    return
                if cause not in self.causes:
                    self._involve(cause)
                if taken and isinstance(cause, Entry):
                    for rival in cause.stock.holders_of(taken):
                        self._involve(rival)

    def _involve(self, cause: Entry | Nogood) -> None:
        self.causes[cause] = None
        self._involved.update(cause.cells)
