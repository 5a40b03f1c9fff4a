"""The search itself: guess, follow up, and learn from each dead end."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from batch_crossword.grid import Grid, Slot
from batch_crossword.search.board import Board
from batch_crossword.search.budget import Budget
from batch_crossword.search.index import Index
from batch_crossword.search.learning import Lesson
from batch_crossword.search.matching import check_matching
from batch_crossword.search.model import Cell, DeadEnd, Entry, Nogood
from batch_crossword.search.nogoods import forget, watch
from batch_crossword.search.promise import WordChooser
from batch_crossword.search.ranking import LOOSE_ENDS, Ranking, most_urgent_cell
from batch_crossword.search.required import RequiredWords
from batch_crossword.search.restarts import Restarts

_NOGOODS_KEPT = 500
_MATCHING_GAP = 32  # dead ends
_SCORES_GIVE_WAY = 4  # stalls, after which any word may be tried first
_SEEDED_LEEWAY = 0.03  # of a shelf; where no two scores are equal, a seed would otherwise have no choice
_LOOSE_ENDS_PER_WORD = 20
_BEFORE_ALL_REGIONS = -1


class Backtracker:
    """One search, with the arguments of `Search`.

    Words that are worth less than the `cut` are left out, though a slot always keeps its best ones. With a cut, words
    are chosen by both their scores and the room that they leave, and not simply in the order of their scores.
    """

    def __init__(
        self,
        grid: Grid,
        slots: Sequence[Slot],
        index: Index,
        budget: Budget,
        required: Mapping[str, int] | None = None,
        *,
        seed: int | None = None,
        cut: float | None = None,
    ) -> None:
        self._board = Board(grid, slots, index, budget, cut)
        self._required = RequiredWords(self._board, required) if required else None
        self._chooser = WordChooser(index, seed, weighs_scores=cut is not None)
        self._leeway = 1 if cut is not None else 0 if seed is None else _SEEDED_LEEWAY
        self._restarts = Restarts()
        self._stages: list[int] = []  # of each guess on the board; they never decrease
        self._learnt: deque[Nogood] = deque()
        self._ruled_out: list[Nogood] = []
        self._blame: dict[Entry, int] = {}
        self._until_matching = _MATCHING_GAP
        self._until_tying = 0

    def start_from(self, fill: str) -> None:
        """Try this fill's words first, for as long as they give no trouble."""
        for entry in self._board.entries:
            entry.last_word = entry.stock.shelf.fitting(entry.slot.read(fill))

    def tries(self) -> Iterator[str]:
        """Every different fill, and an empty text after each dead end, at which the search can be paused."""
        more = True
        while more:
            try:
                self._complete()
            except DeadEnd as dead_end:
                more = self._learn(dead_end)
                yield ""
            else:
                yield self._board.read()
                more = self._rule_out_fill()

    def culprits(self) -> list[Slot]:
        """Once `tries` has ended with no fill: slots that have no fill together, the most blamed first."""
        return [entry.slot for entry in sorted(self._blame, key=self._blame.__getitem__, reverse=True)]

    @cached_property
    def _ranking(self) -> Ranking:
        """It is made when the board has settled, and before the first guess, so that its regions never change."""
        self._board.settle()
        return Ranking(self._board)

    def _complete(self) -> None:
        """Go on guessing until the board is full, or raise `DeadEnd`."""
        board = self._board
        board.propagate()
        ranking = self._ranking
        if self._until_matching <= 0:
            # If this fails it stays due, and so takes back guess after guess until the shortage is gone.
            check_matching(board)
            self._until_matching = _MATCHING_GAP + len(board.entries) // 10
        if self._restarts.is_due:
            self._restart()
        while self._required and (guess := self._required.next_guess()):
            self._guess(*guess, _BEFORE_ALL_REGIONS)
        while not board.is_full:
            entry, stage = ranking.most_urgent()
            if not (stage == LOOSE_ENDS and self._tie_loose_ends()):
                self._try_a_word(entry, stage)

    def _tie_loose_ends(self) -> bool:
        """True if striking the used words settles a cell. A large grid skips some turns, or it would be quadratic."""
        board = self._board
        self._until_tying -= 1
        if self._until_tying > 0 and self._stages and self._stages[-1] == LOOSE_ENDS:
            return False
        self._until_tying = (len(board.entries) - len(board.placed)) // _LOOSE_ENDS_PER_WORD
        return board.strike_taken_words(self._ranking.entries)

    def _try_a_word(self, entry: Entry, stage: int) -> None:
        """A letter at a time, so that one dead end rules out all words that share the letters so far."""
        words, shelf = entry.free_words(), entry.stock.shelf
        if not words:
            raise DeadEnd.of_entry(entry)
        words = words & entry.last_word or shelf.best(words, self._leeway + self._restarts.stalls / _SCORES_GIVE_WAY)
        word = self._chooser.most_promising(entry, words)
        chars = dict(zip(entry.cells, shelf.words[word], strict=True))
        while not entry.placed and entry.words >> word & 1:
            cell = most_urgent_cell(entry)
            self._guess(cell, self._board.index.bits[chars[cell]], stage)

    def _guess(self, cell: Cell, letter: int, stage: int) -> None:
        self._stages.append(stage)
        self._board.guess(cell, letter)

    def _learn(self, dead_end: DeadEnd) -> bool:
        """Go back to the guess that is to blame, and rule it out. False if there is none."""
        lesson = Lesson(self._board, dead_end)
        for cause in lesson.causes:
            if isinstance(cause, Entry):
                self._blame[cause] = self._blame.get(cause, 0) + 1
        if lesson.guess is None:
            return False
        self._until_matching -= 1
        self._restarts.note_dead_end(len(self._board.placed), lesson.narrowed)
        cell = self._board.guessed_cell(lesson.guess)
        letter = cell.letters
        self._undo(lesson.guess)
        self._ranking.blame(lesson.narrowed)
        self._learnt.append(nogood := lesson.nogood(cell, letter))
        if len(self._learnt) > _NOGOODS_KEPT:
            forget(self._learnt.popleft())
        self._enforce(nogood, cell)
        return True

    def _rule_out_fill(self) -> bool:
        """Forbid, for good, the guesses that led to this fill. False if there were none."""
        cells = [self._board.guessed_cell(guess) for guess in reversed(range(len(self._stages)))]
        if not cells:
            return False
        nogood = Nogood({cell: cell.first_letters ^ cell.letters for cell in cells})
        # To forbid some guesses is to forbid all that goes on from them, so a long count keeps few nogoods.
        while self._ruled_out and nogood.cells.items() <= self._ruled_out[-1].cells.items():
            forget(self._ruled_out.pop())
        self._ruled_out.append(nogood)
        self._undo(len(cells) - 1)
        self._enforce(nogood, cells[0])
        return True

    def _enforce(self, nogood: Nogood, cell: Cell) -> None:
        """Apply a new nogood that only its first cell can satisfy."""
        watch(nogood)
        self._board.narrow(cell, cell.letters & nogood.cells[cell], nogood)

    def _restart(self) -> None:
        """Start the region again. Away from the trouble, the same words will be tried first."""
        self._restarts.begin_run()
        if stages := self._stages:
            # A required word may be what spoils the region, and those were placed before all else.
            first = 0 if self._required else bisect_left(stages, stages[-1])
            self._undo(max(first, len(stages) - self._restarts.reach))
        for entry in self._restarts.troubled():
            entry.last_word = 0

    def _undo(self, keep: int) -> None:
        self._board.undo(keep)
        del self._stages[keep:]
