"""Finds the best words for a patch of a filled grid, by branch and bound.

A patch is small and tried thousands of times, so it is not worth a `Board`: a word is only checked against
the slots that it crosses.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from batch_crossword.grid import Slot
from batch_crossword.search.budget import Budget
from batch_crossword.search.index import Index

_WORDS_PER_STEP = 40
TIE = 1e-9  # sums that differ by less are equal


class _Crossing(NamedTuple):
    """A place in one slot's word, the number of the other slot there, and that slot's words by letter."""

    at: int
    other: int
    by_letter: Mapping[int, int]


class Refill:
    """A search for words that are worth more than `target` together, among those that are `fitting` for each slot.

    `used` counts the words in the rest of the grid. With them, a refill must hold all that are `required`.
    `best` has a word for each slot, once some are found, and `target` is then their worth.
    """

    def __init__(
        self,
        fitting: Mapping[Slot, int],
        index: Index,
        used: Counter[str],
        required: Mapping[str, int],
        target: float,
    ) -> None:
        self.best: list[str] | None = None
        self.target = target
        self._index, self._used, self._required = index, used, required
        self._shelves = [index.shelf(len(slot)) for slot in fitting]
        self._worths = [shelf.worths for shelf in self._shelves]
        self._fitting = list(fitting.values())
        self._crossings = self._find_crossings(list(fitting))
        self._chosen = [""] * len(fitting)
        self._toll = 0.0

    def search(self, budget: Budget, haste: float) -> None:
        """Without `haste`, try all that could be better. If this raises `OutOfSteps`, `best` is the best so far.

        Each crossing is likely to lower the bound. With `haste`, that share of the lead over the target is set
        aside for the crossings to come, so a start that has used up more than its part is dropped.
        """
        words = dict(enumerate(self._fitting))
        bound = sum(self._worths[slot][each.bit_length() - 1] for slot, each in words.items())
        crossings = sum(map(len, self._crossings)) // 2
        self._toll = haste * (bound - self.target) / max(1, crossings)
        self._extend(words, bound, crossings, budget)

    def _find_crossings(self, slots: Sequence[Slot]) -> list[list[_Crossing]]:
        crossings: list[list[_Crossing]] = [[] for _ in slots]
        first: dict[int, tuple[int, int]] = {}
        for number, slot in enumerate(slots):
            for at, cell in enumerate(slot.cells):
                other, there = first.setdefault(cell, (number, at))
                if other != number:
                    crossings[number].append(_Crossing(at, other, self._shelves[other].columns[there].by_letter))
                    crossings[other].append(_Crossing(there, number, self._shelves[number].columns[at].by_letter))
        return crossings

    def _extend(self, words: dict[int, int], bound: float, crossings: int, budget: Budget) -> None:
        """The open slots have these `words` and so many `crossings`. `bound` is the total if each got its best."""
        if not words:
            if all(self._used[word] >= count for word, count in self._required.items()):
                self.best, self.target = self._chosen.copy(), bound
            return
        slot = self._tightest(words, bound - self.target)
        crossings -= sum(crossing.other in words for crossing in self._crossings[slot])
        expected = bound - crossings * self._toll - TIE
        for loss, word, narrowed in self._choices(slot, words, expected - self.target, budget):
            if expected - loss <= self.target:
                return
            rest = words | narrowed
            del rest[slot]
            self._chosen[slot] = word
            self._used[word] += 1
            try:
                self._extend(rest, bound - loss, crossings, budget)
            finally:
                self._used[word] -= 1

    def _tightest(self, words: Mapping[int, int], slack: float) -> int:
        """The slot with the fewest words that are good enough."""
        tightest, fewest = 0, None
        for slot, each in words.items():
            worths = self._worths[slot]
            count = (each >> bisect_right(worths, worths[each.bit_length() - 1] - slack)).bit_count()
            if count <= 1:
                return slot
            if fewest is None or count < fewest:
                tightest, fewest = slot, count
        return tightest

    def _choices(
        self, slot: int, words: Mapping[int, int], slack: float, budget: Budget
    ) -> list[tuple[float, str, dict[int, int]]]:
        """The slot's words that lower the bound by less than the slack, best first, and what each leaves to others."""
        texts, own, left, bits = self._shelves[slot].words, self._worths[slot], words[slot], self._index.bits
        crossings = [
            (at, other, by_letter, words[other], worths, worths[words[other].bit_length() - 1])
            for at, other, by_letter in self._crossings[slot]
            if other in words and (worths := self._worths[other])
        ]
        choices, top, tried = [], own[left.bit_length() - 1], 0
        while left and (loss := top - own[number := left.bit_length() - 1]) < slack:
            left ^= 1 << number
            tried += 1
            word, narrowed = texts[number], {}
            for at, other, by_letter, had, worths, best in crossings:
                kept = narrowed[other] = had & by_letter.get(bits[word[at]], 0)
                loss += best - worths[kept.bit_length() - 1]
                if not kept or loss >= slack:
                    break
            else:
                if self._is_free(word):
                    choices.append((loss, word, narrowed))
        budget.spend(1 + tried // _WORDS_PER_STEP)
        return sorted(choices, key=lambda choice: choice[0])

    def _is_free(self, word: str) -> bool:
        used, index = self._used, self._index
        return used.get(word, 0) < index.counts[word] and not any(map(used.get, index.relatives.get(word, ())))
