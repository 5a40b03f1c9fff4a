"""The search itself: guess, propagate, and learn from each dead end."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from batch_crossword.grid import Grid, Slot
from batch_crossword.search.board import Board
from batch_crossword.search.budget import Budget
from batch_crossword.search.guessing import Guesser
from batch_crossword.search.index import Index
from batch_crossword.search.learning import Inquiry
from batch_crossword.search.matching import check_matching
from batch_crossword.search.model import Cell, DeadEnd, Entry, Nogood, Option
from batch_crossword.search.nogoods import watch
from batch_crossword.search.required import RequiredWords

_RESTART = 50
_RESTART_GROWTH = 1.1
_KEEP = 1000
_REACH = 100
_MATCHING_GAP = 32


class Search:
    """A search for the fills of some slots, each of a length that the index has words for."""

    def __init__(
        self,
        grid: Grid,
        slots: Sequence[Slot],
        index: Index,
        budget: Budget,
        required: Mapping[str, int] | None = None,
    ) -> None:
        self._board = Board(grid, slots, index, budget)
        self._required = RequiredWords(self._board, required) if required else None
        self._guesser: Guesser | None = None
        self._regions: list[int] = []
        self._learnt: list[Nogood] = []
        self._found: list[tuple[set[Option], Nogood]] = []
        self._blamed: dict[Entry, int] = {}
        self._root_losses: dict[Cell, int] = {}
        self.dead_ends = 0
        self._next_matching = 4
        self._patience: float = _RESTART
        self._next_restart: float = _RESTART

    def fills(self) -> Iterator[str]:
        """Every different fill, laid out like `Grid.cells`, always in the same order."""
        while True:
            try:
                self._fill()
                yield self._board.read()
                if not self._rule_out_fill():
                    return
            except DeadEnd as dead_end:
                if not self._learn(dead_end):
                    return

    def culprits(self) -> list[Slot]:
        """Once `fills` has ended with none: slots that have no fill, the most often blamed first."""
        inquiry = Inquiry(self._board, DeadEnd(lost=list(self._root_losses.items())))
        inquiry.trace_to_the_end()
        blamed = dict.fromkeys(inquiry.blamed, 0) | self._blamed
        return [entry.slot for entry in sorted(blamed, key=blamed.__getitem__, reverse=True)]

    def _fill(self) -> None:
        board = self._board
        board.propagate()
        if self.dead_ends >= self._next_matching:
            check_matching(board)
            self._next_matching = self.dead_ends + _MATCHING_GAP
        if self.dead_ends >= self._next_restart:
            self._restart()
        while self._required and (guess := self._required.next_guess()):
            self._try(*guess, -1)
        while not board.is_full:
            self._guesser = guesser = self._guesser or Guesser(board)
            entry = guesser.next_entry()
            if not self._regions or self._regions[-1] != entry.region:
                board.open_level()
                self._regions.append(entry.region)
            self._try(*guesser.guess(entry), entry.region)

    def _try(self, cell: Cell, letter: int, region: int) -> None:
        self._board.open_level()
        self._regions.append(region)
        self._board.narrow(cell, letter, None)
        self._board.propagate()
        cell.saved = letter

    def _learn(self, dead_end: DeadEnd) -> bool:
        inquiry = Inquiry(self._board, dead_end)
        turn = inquiry.trace_to_one_cell()
        self.dead_ends += 1
        for entry in inquiry.blamed:
            self._blamed[entry] = self._blamed.get(entry, 0) + 1
        for nogood in inquiry.nogoods:
            nogood.used = self.dead_ends
        options = self._beyond_root(inquiry.lost)
        if turn is None:
            return False
        cell, level, lower = turn
        if self._guesser:
            self._guesser.blame(inquiry.cells)
        nogood = Nogood([(cell, options.pop(cell)), *self._latest_first(options)])
        nogood.used = self.dead_ends
        self._learnt.append(nogood)
        floor = min(self._floor(level), level - 1)
        target = max(lower, floor)
        self._apply(nogood, target if level - target <= _REACH else level - 1)
        return True

    def _beyond_root(self, lost: Mapping[Cell, int]) -> dict[Cell, int]:
        board, options = self._board, {}
        root_end = board.starts[0] if board.starts else len(board.trail)
        for cell, letters in lost.items():
            for at in cell.history:
                if at >= root_end:
                    break
                if for_good := letters & board.trail[at][1]:
                    self._root_losses[cell] = self._root_losses.get(cell, 0) | for_good
                    letters ^= for_good
            if letters:
                options[cell] = letters
        return options

    def _latest_first(self, options: Mapping[Cell, int]) -> list[Option]:
        trail = self._board.trail

        def closed_at(option: Option) -> int:
            return next(at for at in reversed(option[0].history) if trail[at][1] & option[1])

        return sorted(options.items(), key=closed_at, reverse=True)

    def _floor(self, level: int) -> int:
        return bisect_left(self._regions, self._regions[level - 1], 0, level) + 1

    def _apply(self, nogood: Nogood, level: int) -> None:
        self._undo(level)
        watch(nogood)
        cell, letters = nogood.options[0]
        self._board.narrow(cell, cell.letters & letters, nogood)

    def _undo(self, level: int) -> None:
        self._board.undo(level)
        del self._regions[level:]

    def _restart(self) -> None:
        self._patience *= _RESTART_GROWTH
        self._next_restart = self.dead_ends + self._patience
        level = len(self._regions)
        if level and (floor := self._floor(level)) < level:
            self._undo(floor)
        keep = _KEEP + int(self._patience)
        if len(self._learnt) > keep:
            self._learnt.sort(key=lambda nogood: nogood.used, reverse=True)
            for nogood in self._learnt[keep // 2 :]:
                nogood.active = False
            del self._learnt[keep // 2 :]

    def _rule_out_fill(self) -> bool:
        board = self._board
        guesses = {at: level for level, at in enumerate(board.starts)}
        guesses = {at: level for at, level in guesses.items() if board.trail[at][2] is None}
        if not guesses:
            return False
        options = [(board.trail[at][0], ~board.trail[at][0].letters) for at in reversed(guesses)]
        nogood, as_set = Nogood(options), set(options)
        while self._found and as_set <= self._found[-1][0]:
            self._found.pop()[1].active = False
        self._found.append((as_set, nogood))
        self._apply(nogood, max(guesses.values()))
        return True
