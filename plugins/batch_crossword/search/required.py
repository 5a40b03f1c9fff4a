"""Steers the search towards fills that hold certain words."""

from collections.abc import Mapping

from batch_crossword.search.board import Board
from batch_crossword.search.model import Cell, DeadEnd


class RequiredWords:
    """Words of the index, each of a length that the board has, and how often each must appear."""

    def __init__(self, board: Board, counts: Mapping[str, int]) -> None:
        self._board = board
        # Long words have the fewest places to go.
        self._words = [
            (word, counts[word], board.stocks[len(word)].shelf.fitting(word))
            for word in sorted(counts, key=len, reverse=True)
        ]

    def next_guess(self) -> tuple[Cell, int] | None:
        """A letter towards the missing word with the fewest places, or None if none is missing.

        Raises `DeadEnd` if a word has too few places left.
        """
        choices = []
        for word, count, bit in self._words:
            stock = self._board.stocks[len(word)]
            held = len(stock.holders.get(bit.bit_length() - 1, ()))
            if held < count:
                self._board.budget.spend(1)
                places = [entry for entry in stock.entries if entry.words & bit and not entry.placed]
                if held + len(places) < count:
                    raise DeadEnd([entry for entry in stock.entries if not entry.words & bit])
                choices.append((word, places))
        if not choices:
            return None
        word, places = min(choices, key=lambda choice: len(choice[1]))
        # A place that has some of the word's letters already is small; one that has given trouble is heavy.
        entry = min(places, key=lambda entry: entry.size * sum(cell.weight for cell in entry.cells))
        wanted = zip(entry.cells, map(self._board.index.bits.__getitem__, word), strict=True)
        return next((cell, letter) for cell, letter in wanted if cell.letters != letter)
