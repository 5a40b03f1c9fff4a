"""Traces a dead end back along the trail, to the few lost letters that made it certain."""

from bisect import bisect_right
from heapq import heappop, heappush

from batch_crossword.search.board import Board
from batch_crossword.search.index import Column, members
from batch_crossword.search.model import Cell, DeadEnd, Entry, Nogood


class Inquiry:
    """A set of losses that leaves no fill. It stays so when a loss is replaced by its causes.

    `lost` has the letters by cell. `blamed` collects the entries whose words the argument relies on.
    """

    def __init__(self, board: Board, dead_end: DeadEnd) -> None:
        self.lost: dict[Cell, int] = {}
        self.blamed: dict[Entry, None] = {}
        self.cells: dict[Cell, None] = {}
        self.nogoods: list[Nogood] = []
        self._board = board
        self._latest_first: list[int] = []
        self._pending: set[int] = set()
        for cell, letters in dead_end.lost:
            self._add_letters(cell, letters)
        for entry, words in dead_end.denied:
            self._add_words(entry, words, len(board.trail))

    def trace_to_one_cell(self) -> tuple[Cell, int, int] | None:
        """Trace back until only one cell's losses are on the latest level, and a guess began that level.

        Returns that cell, its level, and the next level down that matters; or None if no guess is to blame.
        """
        trail, starts, heap = self._board.trail, self._board.starts, self._latest_first
        while heap and (level := bisect_right(starts, -heap[0])):
            start = starts[level - 1]
            cell = trail[-heap[0]][0]
            if trail[start][2] is None:
                own = [at for at in cell.history if at >= start and at in self._pending]
                # A heap keeps its first few items within as many rows of the top.
                others = [-at for at in heap[: 2 << len(own)] if -at not in own]
                if (latest := max(others, default=-1)) < start:
                    return cell, level, bisect_right(starts, latest)
            self._replace_latest()
        return None

    def trace_to_the_end(self) -> None:
        """Replace every loss, so that `blamed` alone leaves no fill. No guess may be among the causes."""
        while self._latest_first:
            self._replace_latest()

    def _replace_latest(self) -> None:
        at = -heappop(self._latest_first)
        self._pending.remove(at)
        cell, lost, cause = self._board.trail[at]
        letters = self.lost[cell] & lost
        self.lost[cell] ^= letters
        self._board.budget.spend(1)
        if isinstance(cause, Entry):
            column = next(column for entry, column in cell.crossing if entry is cause)
            self._add_words(cause, column[letters], at)
        elif cause is not None:
            self.nogoods.append(cause)
            for other, letters in cause.options:
                if other is not cell:
                    self._add_letters(other, letters)

    def _add_letters(self, cell: Cell, letters: int) -> None:
        trail = self._board.trail
        for at in cell.history:
            if lost := trail[at][1] & letters:
                self._add_loss(at, cell, lost)

    def _add_loss(self, at: int, cell: Cell, letters: int) -> None:
        self.lost[cell] = self.lost.get(cell, 0) | letters
        if at not in self._pending:
            self._pending.add(at)
            heappush(self._latest_first, -at)
            self.cells[cell] = None

    def _add_words(self, entry: Entry, words: int, before: int) -> None:
        """Add losses from before this place on the trail that deny the entry all these words."""
        self.blamed[entry] = None
        words &= entry.fitting
        for cell, column in entry.cells:
            if letters := self.lost.get(cell):
                words ^= words & column[letters]
        culprits, used_up = self._first_to_deny(entry, words, before)
        # A late loss often denies what earlier ones did, so going backwards leaves many of them out.
        for at, cell, column, denied in reversed(culprits):
            if denied := denied & words:
                letters = column.letters_of(denied, self._board.trail[at][1])
                self._add_loss(at, cell, letters)
                words ^= words & column[letters]
        for word in members(used_up):
            for holder in entry.stock.holders[word]:
                self.blamed[holder] = None
                for cell, _ in holder.cells:
                    self._add_letters(cell, ~cell.letters)

    def _first_to_deny(
        self, entry: Entry, words: int, before: int
    ) -> tuple[list[tuple[int, Cell, Column, int]], int]:
        """Each loss with the words that it was the first to deny, and the words that no loss denies."""
        trail, culprits = self._board.trail, []
        losses = [(at, cell, column) for cell, column in entry.cells for at in cell.history if at < before]
        for at, cell, column in sorted(losses):
            if not words:
                break
            if denied := words & column[trail[at][1]]:
                words ^= denied
                culprits.append((at, cell, column, denied))
        return culprits, words
