"""Decides when to give up on the present guesses, since an early bad one can take very long to refute."""

from collections import deque
from collections.abc import Iterable

from batch_crossword.search.model import Cell, Entry

_FIRST_PATIENCE = 50  # dead ends
_FIRST_REACH = 200  # guesses; all of a newspaper grid, but only a corner of a huge one
_GROWTH = 1.1
_RECENT = 30  # dead ends


class Restarts:
    """`stalls` counts the runs since one placed more entries than ever before.

    Patience and reach grow with it, without limit, which keeps the search complete.
    """

    def __init__(self) -> None:
        self.stalls = 0
        self._dead_ends_left: float = _FIRST_PATIENCE
        self._most_in_run = 0
        self._most_ever = 0
        self._recent: deque[Iterable[Cell]] = deque(maxlen=_RECENT)

    @property
    def is_due(self) -> bool:
        return self._dead_ends_left <= 0

    @property
    def reach(self) -> int:
        """How many guesses a restart takes back at most."""
        return int(_FIRST_REACH * _GROWTH**self.stalls)

    def note_dead_end(self, placed: int, cells: Iterable[Cell]) -> None:
        self._recent.append(cells)
        self._dead_ends_left -= 1
        if placed > self._most_in_run:
            # A run that is still getting further is given more time.
            self._most_in_run = placed
            self._dead_ends_left = max(self._dead_ends_left, self._patience() * 0.7)

    def begin_run(self) -> None:
        self.stalls = 0 if self._most_in_run > self._most_ever else self.stalls + 1
        self._most_ever = max(self._most_ever, self._most_in_run)
        self._most_in_run = 0
        self._dead_ends_left = self._patience()

    def troubled(self) -> set[Entry]:
        """The entries of the recent dead ends, and those that cross them."""
        entries = {entry for cells in self._recent for cell in cells for entry, _ in cell.columns}
        return {other for entry in entries for cell in entry.cells for other, _ in cell.columns}

    def _patience(self) -> float:
        return _FIRST_PATIENCE * _GROWTH**self.stalls
