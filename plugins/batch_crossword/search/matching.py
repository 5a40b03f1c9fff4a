"""Finds slots that have too few words between them, which guessing would take for ever to prove."""

from collections import deque

from batch_crossword.search.board import Board
from batch_crossword.search.index import members
from batch_crossword.search.model import DeadEnd, Entry, Stock


def check_matching(board: Board) -> None:
    """Raise `DeadEnd` unless every entry can have a word of its own, whatever the crossings say."""
    for stock in board.stocks.values():
        matching = _Matching(board, stock)
        # An entry with as many words as there are entries finds one whatever the others take.
        for entry in stock.entries:
            if entry.size < len(stock.entries):
                matching.add(entry)


class _Matching:
    """A word for each entry added so far. The `spare` words can take another entry."""

    def __init__(self, board: Board, stock: Stock) -> None:
        self._board = board
        self._shelf = stock.shelf
        self._spare = stock.shelf.everything
        self._takers: dict[int, list[Entry]] = {}
        self._word_of: dict[Entry, int] = {}

    def add(self, newcomer: Entry) -> None:
        """Look, breadth first, for a chain of entries that can each give way to the one before."""
        asked_by: dict[Entry, Entry | None] = {newcomer: None}
        waiting, contested = deque([newcomer]), 0
        while waiting:
            entry = waiting.popleft()
            if spare := entry.words & self._spare:
                self._shift(entry, spare.bit_length() - 1, asked_by)
                return
            self._board.budget.spend(1)
            for word in members(entry.words & ~contested):
                asked_by.update(dict.fromkeys(self._takers[word], entry))
                waiting.extend(self._takers[word])
            contested |= entry.words
        raise DeadEnd(list(asked_by))

    def _shift(self, last: Entry, word: int, asked_by: dict[Entry, Entry | None]) -> None:
        takers = self._takers.setdefault(word, [])
        if len(takers) + 1 == self._board.index.counts[self._shelf.words[word]]:
            self._spare ^= 1 << word
        entry = last
        while (asker := asked_by[entry]) is not None:
            given_up = self._word_of[entry]
            self._takers[given_up].remove(entry)
            self._give(entry, word)
            entry, word = asker, given_up
        self._give(entry, word)

    def _give(self, entry: Entry, word: int) -> None:
        self._word_of[entry] = word
        self._takers[word].append(entry)
