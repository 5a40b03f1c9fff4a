"""Greedy ZiNi: about the fewest clicks that clear a known board, when flags and chords may be used.

A cell's premium is what a chord on it would gain: the units of 3BV that it opens, less the clicks that it takes.
The best chord is made while any gains or breaks even; otherwise the next unit of 3BV gets a plain click.
Ties go to the leftmost column, then to the top, as in the other programs that give this figure.
"""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from batch_minesweeper.board import MINE, Board

# The premium of a mine or of the border, which no gain can lift to 0.
_NEVER = -100
_START = [-number - 2 for number in range(MINE)] + [_NEVER] * (256 - MINE)


def zini(board: Board, openings: Sequence[Sequence[int]], lone_cells: Sequence[int]) -> int:
    """`openings` are the groups of zeros, and `lone_cells` the safe cells that touch none."""
    return _Clearing(board, openings, lone_cells).clicks()


class _Clearing:
    def __init__(self, board: Board, openings: Sequence[Sequence[int]], lone_cells: Sequence[int]) -> None:
        self._numbers, self._around = numbers, around = board.numbers, board.shape.around
        self._stride = board.shape.cell(1, 0)
        self._done = bytearray(len(numbers))  # open, or flagged
        self._premiums = premiums = [_START[number] for number in numbers]
        self._queue: list[tuple[int, int, int]] = []
        # For each cell whose click opens a unit of 3BV, the cells whose premium counts that unit.
        self._units: dict[int, Sequence[int]] = {
            cell: [cell + offset for offset in (0, *around)] for cell in lone_cells
        }
        units = list(self._units.values())
        for zeros in openings:
            units.append(list({zero + offset for zero in zeros for offset in (0, *around)}))
            self._units.update(dict.fromkeys(zeros, units[-1]))
        for unit in units:
            for cell in unit:
                premiums[cell] += 1
        self._offer(cell for cell, premium in enumerate(premiums) if premium >= 0)

    def clicks(self) -> int:
        clicks = self._make_chords()
        for cell in sorted(self._units, key=lambda cell: (cell % self._stride, cell)):
            if not self._done[cell]:
                self._open(cell)
                clicks += 1 + self._make_chords()
        return clicks

    def _make_chords(self) -> int:
        clicks = 0
        while self._queue:
            loss, _, cell = heappop(self._queue)
            if self._premiums[cell] == -loss:
                clicks += self._chord(cell)
            elif self._premiums[cell] < -loss:  # a fall is noticed only here, while a rise is queued at once
                self._offer([cell])
        return clicks

    def _chord(self, cell: int) -> int:
        clicks = 1
        if not self._done[cell]:
            self._open(cell)
            clicks += 1
        for offset in self._around:
            near = cell + offset
            if self._done[near]:
                continue
            if self._numbers[near] == MINE:
                self._done[near] = True
                self._raise([near + step for step in self._around])
                clicks += 1
            elif self._numbers[near] < MINE:
                self._open(near)
        return clicks

    def _open(self, cell: int) -> None:
        unit, done = self._units.get(cell, ()), self._done
        for near in unit:
            self._premiums[near] -= 1
        opened = [cell] if self._numbers[cell] else [near for near in unit if not done[near]]
        for near in opened:
            done[near] = True
        self._raise(opened)

    def _raise(self, cells: Sequence[int]) -> None:
        for cell in cells:
            self._premiums[cell] += 1
        self._offer(cells)

    def _offer(self, cells: Iterable[int]) -> None:
        for cell in cells:
            if (premium := self._premiums[cell]) >= 0:
                heappush(self._queue, (-premium, cell % self._stride, cell))
