"""Follows a game, and knows which closed cells are safe: by easy steps where they do, else by counting."""

from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction

from batch_minesweeper.game import ZERO, Game
from batch_minesweeper.logic.position import Position
from batch_minesweeper.logic.region import Clue, Region


class Reasoner:
    """It looks only at `game.view`, never at the board."""

    def __init__(self, game: Game, mines: int, check_time: Callable[[], None]) -> None:
        self._view = game.view
        self._around = game.shape.around
        self._check_time = check_time
        self._undecided = set(game.shape.cells())
        self._mines_left = mines
        self._mines: set[int] = set()
        self._safe: set[int] = set()  # and still closed
        self._clues: dict[int, Clue] = {}  # by open cell, about its undecided neighbours
        self._stale: set[int] = set()  # the open cells whose clue has to be worked out again
        self._regions: dict[tuple[Clue, ...], Region] = {}
        self._position: Position | None = None  # set while nothing more can be deduced

    def see(self, cells: Iterable[int]) -> None:
        """Take in the cells that a move has changed."""
        for cell in cells:
            if 0 <= self._view[cell] - ZERO <= 8:
                if cell in self._undecided:
                    self._decide([cell], mine=False)
                self._safe.discard(cell)
                self._stale.add(cell)
                self._position = None

    def safe_cells(self) -> Collection[int]:
        """Some closed cells that are certainly safe; none only if there is none."""
        self._deduce_until(lambda: bool(self._safe))
        return self._safe

    def risk(self, cells: Collection[int]) -> Fraction:
        """The highest chance of a mine among closed cells."""
        self._deduce_until(lambda: self._undecided.isdisjoint(cells))
        if not self._mines.isdisjoint(cells):
            return Fraction(1)
        undecided = self._undecided.intersection(cells)
        return max((self._position.risk(cell) for cell in undecided if self._position), default=Fraction(0))

    def _deduce_until(self, enough: Callable[[], bool]) -> None:
        while not enough() and self._position is None:
            self._check_time()
            if self._stale:
                self._apply_single_clues()
            else:
                self._count_layouts()

    def _decide(self, cells: Iterable[int], *, mine: bool) -> None:
        for cell in self._undecided.intersection(cells):
            self._undecided.remove(cell)
            (self._mines if mine else self._safe).add(cell)
            self._mines_left -= mine
            for offset in self._around:
                if cell + offset in self._clues:
                    self._stale.add(cell + offset)

    def _apply_single_clues(self) -> None:
        while self._stale:
            cell = self._stale.pop()
            around = [cell + offset for offset in self._around]
            cells = self._undecided.intersection(around)
            mines = self._view[cell] - ZERO - len(self._mines.intersection(around)) if cells else 0
            if 0 < mines < len(cells):
                self._clues[cell] = Clue(frozenset(cells), mines)
            else:
                self._clues.pop(cell, None)
                if cells:
                    self._decide(cells, mine=mines > 0)

    def _count_layouts(self) -> None:
        # A move changes one or two regions. The others are kept, with all that is known of them.
        known = self._regions
        self._regions = {clues: known.get(clues) or Region(clues, self._check_time) for clues in self._parts()}
        regions = list(self._regions.values())
        undecided = len(self._undecided)
        position = Position(regions, undecided - sum(len(region.cells) for region in regions), self._mines_left)
        if position.interior and position.interior_is_safe():
            self._decide(self._undecided.difference(*(region.cells for region in regions)), mine=False)
        for region, totals in position.possible_totals():
            safe, mines = region.certainties(totals)
            self._decide(safe, mine=False)
            self._decide(mines, mine=True)
        if len(self._undecided) == undecided:
            self._position = position

    def _parts(self) -> Iterator[tuple[Clue, ...]]:
        """The clues, in groups that share no cell."""
        left = dict(self._clues)
        while left:
            part = [left.popitem()]
            for _, clue in part:
                touching = {cell + offset for cell in clue.cells for offset in self._around}
                part += [(cell, left.pop(cell)) for cell in touching if cell in left]
            yield tuple(clue for _, clue in sorted(part, key=lambda pair: pair[0]))
