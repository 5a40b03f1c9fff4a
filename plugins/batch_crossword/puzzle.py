"""A crossword, as the search and the checker take it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from batch_crossword.grid import Grid


@dataclass(frozen=True, eq=False)
class WordList:
    """Words in upper case, each with the number of times it may be used, in the order listed.

    Words with higher `scores` are tried first; a word with no score ranks below all that have one.
    Puzzles that share a dictionary share one WordList, so whatever is derived from it can be cached on it.
    """

    counts: Mapping[str, int]
    scores: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Crossword:
    """`listed` holds the puzzle's own words, without its dictionary's. `fold` is for `str.translate`."""

    grid: Grid
    words: WordList
    listed: Mapping[str, int]
    fold: Mapping[int, str] = field(default_factory=dict)
    unique: bool = False
    use_all_words: bool = False
