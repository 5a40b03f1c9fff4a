"""The rules of play. The verifier, the grader, the readers of recordings and the window all use these."""

from collections.abc import Callable
from typing import Literal

from batch_minesweeper.board import Board, Shape

ACTIONS = ("open", "chord", "flag", "mark", "unflag", "toggle")
Ending = Literal["won", "lost", "unfinished"]

# What `Game.view` holds for a cell that is not open; an open one holds its digit.
CLOSED, FLAG, MARK, OUTSIDE = b"_F? "
HIT, MISSED_MINE, WRONG_FLAG = b"!*X"
ZERO = ord("0")
COVERED = frozenset({CLOSED, FLAG, MARK})
_UNPROTECTED = frozenset({CLOSED, MARK})
_LABELS = {"flag": FLAG, "mark": MARK, "unflag": CLOSED, "toggle": FLAG}


class Game:
    """One game. `lay(first)` gives the board once the first cell is opened."""

    def __init__(self, shape: Shape, lay: Callable[[int], Board], *, through_flags: bool = False) -> None:
        self.shape = shape
        self.view = shape.filled(CLOSED, OUTSIDE)
        self.board: Board | None = None
        self.outcome: Ending = "unfinished"
        self.opened = 0
        self._lay = lay
        self._floodable = COVERED if through_flags else _UNPROTECTED

    @classmethod
    def on(cls, board: Board) -> "Game":
        return cls(board.shape, lambda first: board)

    @property
    def over(self) -> bool:
        return self.outcome != "unfinished"

    def play(self, action: str, cell: int) -> list[int]:
        """Make a move, and return the cells whose look it changed. After the end, none does anything."""
        if self.outcome != "unfinished":
            return []
        if action not in ("open", "chord"):
            return self._label(action, cell)
        targets = self.targets(action, cell)
        return self._open(targets) if targets else targets

    def targets(self, action: str, cell: int) -> list[int]:
        """The cells that a move would open directly, before any flood."""
        view = self.view
        if action == "open":
            return [cell] if view[cell] in _UNPROTECTED else []
        if action != "chord" or view[cell] in COVERED:
            return []
        flags, targets = 0, []
        for offset in self.shape.around:
            look = view[cell + offset]
            if look == FLAG:
                flags += 1
            elif look in _UNPROTECTED:
                targets.append(cell + offset)
        return targets if view[cell] == ZERO + flags else []

    def rows(self) -> list[str]:
        return self.shape.cut(self.view.decode())

    def showing(self, look: int) -> list[int]:
        """The cells with this look, in reading order."""
        cells = []
        cell = -1
        while (cell := self.view.find(look, cell + 1)) >= 0:
            cells.append(cell)
        return cells

    def _label(self, action: str, cell: int) -> list[int]:
        old = self.view[cell]
        new = CLOSED if action == "toggle" and old == FLAG else _LABELS[action]
        if old not in COVERED or old == new:
            return []
        self.view[cell] = new
        return [cell]

    def _open(self, cells: list[int]) -> list[int]:
        board = self.board = self.board or self._lay(cells[0])
        if not board.mines.isdisjoint(cells):
            hit = [cell for cell in cells if cell in board.mines]
            return self._flood(board, [cell for cell in cells if cell not in hit]) + self._lose(board, hit)
        changed = self._flood(board, cells)
        if self.opened + len(board.mines) == self.shape.rows * self.shape.cols:
            self.outcome = "won"
        return changed

    def _flood(self, board: Board, cells: list[int]) -> list[int]:
        """Open safe cells and spread from each zero. The list is its own queue."""
        view, numbers, floodable = self.view, board.numbers, self._floodable
        for cell in cells:
            view[cell] = ZERO + numbers[cell]
        for cell in cells:
            if numbers[cell]:
                continue
            for offset in self.shape.around:
                near = cell + offset
                if view[near] in floodable:
                    view[near] = ZERO + numbers[near]
                    cells.append(near)
        self.opened += len(cells)
        return cells

    def _lose(self, board: Board, hit: list[int]) -> list[int]:
        self.outcome = "lost"
        looks = {mine: MISSED_MINE for mine in board.mines if self.view[mine] != FLAG}
        looks |= {flag: WRONG_FLAG for flag in self.showing(FLAG) if flag not in board.mines}
        looks |= dict.fromkeys(hit, HIT)
        for cell, look in looks.items():
            self.view[cell] = look
        return list(looks)
