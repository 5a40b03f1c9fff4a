"""A fill-in whose cells are all crossed has each letter in two words. One wrong letter makes two counts odd."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from batch_crossword.grid import BLOCK, Grid
from batch_crossword.puzzle import WordList
from batch_crossword.search.budget import Budget
from batch_crossword.search.engine import Search
from batch_crossword.search.index import Index
from batch_crossword.search.typo import Typo, typos


def odd_letters(grid: Grid, index: Index) -> list[str]:
    """The letters that cannot be paired off, if the puzzle is such a fill-in. With any, it has no fill."""
    cells = len(grid.cells) - grid.cells.count(BLOCK)
    if sum(map(len, grid.slots)) != 2 * cells or sum(index.counts.values()) != len(grid.slots):
        return []
    letters = Counter("".join(word for word, count in index.counts.items() if count % 2))
    return sorted(letter for letter, count in letters.items() if count % 2)


def swapped_letters(grid: Grid, odd: Sequence[str], index: Index, budget: Budget) -> Iterator[Typo]:
    """The ways to blame two odd letters on one word. May raise `OutOfSteps`.

    With the two read as one, the grid has a fill. That gives all the other cells, and leaves a small puzzle.
    """
    kept, folded = odd
    counts: Counter[str] = Counter()
    for word, count in index.counts.items():
        counts[word.replace(folded, kept)] += count
    blurred = replace(grid, cells=grid.cells.replace(folded, kept))
    if fill := next(Search(blurred, grid.slots, Index(WordList(counts)), budget).fills(), None):
        cells = (given if char == kept else char for given, char in zip(grid.cells, fill, strict=True))
        rest = replace(grid, cells="".join(cells))
        search = Search(rest, rest.slots, index, budget)
        if next(search.fills(), None) is None:
            yield from typos(rest, search.culprits(), index, budget)
