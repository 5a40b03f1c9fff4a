"""Minesweeper in the slowest and plainest way, to check the engine and the logic against."""

from fractions import Fraction
from itertools import combinations, product

from hypothesis import strategies as st


class NaiveGame:
    def __init__(self, board):
        self.cells = list(product(range(1, len(board) + 1), range(1, len(board[0]) + 1)))
        self.mines = {(row, col) for row, col in self.cells if board[row - 1][col - 1] == "*"}
        self.open, self.flags, self.hit = set(), set(), set()

    def around(self, cell):
        return {other for other in self.cells if max(abs(cell[0] - other[0]), abs(cell[1] - other[1])) == 1}

    @property
    def outcome(self):
        return "lost" if self.hit else "won" if len(self.open | self.mines) == len(self.cells) else "unfinished"

    def targets(self, action, cell):
        if action == "open":
            return {cell} - self.open - self.flags
        near = self.around(cell)
        chords = action == "chord" and cell in self.open and len(near & self.flags) == len(near & self.mines)
        return near - self.open - self.flags if chords else set()

    def play(self, action, cell):
        for target in self.targets(action, cell):
            self.reveal(target)
        if action == "flag" or (action == "toggle" and cell not in self.flags):
            self.flags |= {cell} - self.open
        elif action in ("mark", "unflag", "toggle"):
            self.flags.discard(cell)

    def reveal(self, cell):
        if cell in self.mines:
            self.hit.add(cell)
        elif cell not in self.open | self.flags:
            self.open.add(cell)
            for near in self.around(cell) if not self.around(cell) & self.mines else ():
                self.reveal(near)

    def risks(self):
        """The chance of a mine on each closed cell, from a list of every layout."""
        closed = [cell for cell in self.cells if cell not in self.open]
        numbers = [(near, len(near & self.mines)) for near in map(self.around, self.open)]
        layouts = [
            layout
            for layout in map(set, combinations(closed, len(self.mines)))
            if all(len(near & layout) == number for near, number in numbers)
        ]
        return {cell: Fraction(sum(cell in layout for layout in layouts), len(layouts)) for cell in closed}

    def bbbv(self):
        """Click every zero and then every other safe cell, and count the clicks that were needed."""
        clicks = 0
        for cell in sorted(set(self.cells) - self.mines, key=lambda cell: len(self.around(cell) & self.mines)):
            clicks += cell not in self.open
            self.reveal(cell)
        return clicks

    def zini(self):
        """Work every premium out afresh at each step."""
        near = {cell: self.around(cell) for cell in self.cells}
        safe = sorted(set(self.cells) - self.mines, key=lambda cell: cell[::-1])
        zeros = {cell for cell in safe if not near[cell] & self.mines}
        lone = {cell for cell in safe if not (near[cell] | {cell}) & zeros}
        opening = {zero: zero for zero in zeros}
        while any(opening[a] != opening[b] for a in zeros for b in near[a] & zeros):
            opening = {zero: min(opening[each] for each in near[zero] & zeros | {zero}) for zero in zeros}

        def premium(cell):
            closed = (near[cell] | {cell}) - self.open
            gain = len(closed & lone) + len({opening[zero] for zero in closed & zeros})
            return gain - len(near[cell] & self.mines - self.flags) - 1 - (cell not in self.open)

        clicks = 0
        while self.outcome != "won":
            best = max(safe, key=premium)
            if premium(best) >= 0:
                clicks += (best not in self.open) + len(near[best] & self.mines - self.flags)
                self.flags |= near[best] & self.mines
                self.reveal(best)
                self.play("chord", best)
            else:
                self.reveal(next(cell for cell in safe if cell in (zeros | lone) - self.open))
            clicks += 1
        return clicks


@st.composite
def boards(draw, most_rows=4, most_cols=5, most_mines=5):
    """Rows of a board whose top left cell is safe."""
    rows, cols = draw(st.integers(1, most_rows)), draw(st.integers(3, most_cols))
    mines = draw(st.sets(st.integers(1, rows * cols - 1), min_size=1, max_size=most_mines))
    return ["".join("*" if row * cols + col in mines else "." for col in range(cols)) for row in range(rows)]
