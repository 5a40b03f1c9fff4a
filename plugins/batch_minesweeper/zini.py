"""Greedy ZiNi: about the fewest clicks that clear a known board, when flags and chords may be used.

A cell's premium is what a chord on it would gain: the units of 3BV that it opens, less the clicks that it takes.
The best chord is made while any gains or breaks even; otherwise the next unit of 3BV gets a plain click.
Ties go to the leftmost column, then to the top, as in the other programs that give this figure.
"""

from collections.abc import Collection, Iterable, Sequence, Set
from heapq import heappop, heappush

from batch_minesweeper.board import MINE, Board

# A closed cell starts from its flags, its opening and its chord. No gain can lift a mine or the border to 0.
_COSTS = [number + 2 for number in range(MINE)] + [100, 100]


def zini(board: Board, openings: Sequence[Collection[int]], lone_cells: Set[int]) -> int:
    """`openings` are the groups of zeros with their borders, and `lone_cells` the safe cells in none of them."""
    return _Clearing(board, openings, lone_cells).clicks()


class _Clearing:
    def __init__(self, board: Board, openings: Sequence[Collection[int]], lone_cells: Set[int]) -> None:
        self._numbers, self._around, self._stride = board.numbers, board.shape.around, board.shape.cell(1, 0)
        self._lone = lone_cells
        self._openings = {cell: opening for opening in openings for cell in opening if not board.numbers[cell]}
        self._done = bytearray(len(board.numbers))  # open, or flagged
        lone_nearby = board.shape.count_nearby(lone_cells)
        self._premiums = [gain - _COSTS[number] for gain, number in zip(lone_nearby, board.numbers, strict=True)]
        for opening in openings:
            for cell in opening:
                self._premiums[cell] += 1
        # A cell is queued anew when its premium rises. A fall is noticed when the cell's turn comes.
        self._queue = [(-gain, cell % self._stride, cell) for cell, gain in enumerate(self._premiums) if gain >= 0]
        self._queue.sort()

    def clicks(self) -> int:
        clicks = self._make_chords()
        closed = [(cell % self._stride, cell) for cell in (*self._lone, *self._openings) if not self._done[cell]]
        for _, cell in sorted(closed):
            if not self._done[cell]:
                self._open(cell)
                clicks += 1 + self._make_chords()
        return clicks

    def _make_chords(self) -> int:
        clicks, queue, premiums = 0, self._queue, self._premiums
        while queue:
            loss, col, cell = heappop(queue)
            if premiums[cell] == -loss:
                clicks += self._chord(cell)
            elif 0 <= premiums[cell] < -loss:
                heappush(queue, (-premiums[cell], col, cell))
        return clicks

    def _chord(self, cell: int) -> int:
        clicks, done, numbers = 1, self._done, self._numbers
        if not done[cell]:
            self._open(cell)
            clicks += 1
        for offset in self._around:
            if done[near := cell + offset]:
                continue
            if numbers[near] == MINE:
                done[near] = True
                self._raise(near, self._around)
                clicks += 1
            elif numbers[near] < MINE:
                self._open(near)
        return clicks

    def _open(self, cell: int) -> None:
        premiums, done = self._premiums, self._done
        if cell in self._lone:  # its own premium loses the unit, and is spared the click
            for offset in self._around:
                premiums[cell + offset] -= 1
        elif cell in self._openings:  # and so it is for each closed cell of an opening
            for near in self._openings[cell]:
                premiums[near] -= done[near]
                done[near] = True
        else:
            self._raise(cell, [0])
        done[cell] = True

    def _raise(self, cell: int, offsets: Iterable[int]) -> None:
        premiums = self._premiums
        for offset in offsets:
            near = cell + offset
            premiums[near] = premium = premiums[near] + 1
            if premium >= 0:
                heappush(self._queue, (-premium, near % self._stride, near))
