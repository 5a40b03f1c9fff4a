"""Finds the one mistyped word that spoils a fill-in, a puzzle with as many words as slots."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from batch_crossword.grid import Grid, Slot
from batch_crossword.search.budget import Budget
from batch_crossword.search.engine import Search
from batch_crossword.search.index import Index


class Typo(NamedTuple):
    """All other words fill all other slots, and leave `pattern` in `slot`, which `word` does not fit."""

    word: str
    slot: Slot
    pattern: str


def typos(grid: Grid, conflict: Sequence[Slot], index: Index, budget: Budget) -> Iterator[Typo]:
    """The ways to blame a fill-in's conflict on one word. May raise `OutOfSteps`.

    The rest has a fill without the mistyped word's slot, so that slot is in every conflict.
    """
    suspects = list(conflict)
    while suspects:
        suspect = suspects.pop(0)
        others = [slot for slot in grid.slots if slot != suspect]
        search = Search(grid, others, index, budget)
        if (fill := next(search.fills(), None)) is None:
            culprits = set(search.culprits())
            suspects = [slot for slot in suspects if slot in culprits]
        else:
            (word,) = Counter(index.counts) - Counter(slot.read(fill) for slot in others)
            yield Typo(word, suspect, suspect.read(fill))
