"""A crossword, as the search and the checker take it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from batch_crossword.grid import BLOCK, Grid, Slot
from batch_crossword.signs import USUAL, Signs
from batch_crossword.words import Alphabet

# Of a longer list, only the words that fit some slot are kept. A shorter one is shared by all grids.
LONG_LIST = 1_000_000


class Selection(NamedTuple):
    """How to read word lists. With `repeats`, a word that is listed twice counts twice."""

    repeats: bool = False
    min_score: float | None = None
    lengths: frozenset[int] | None = None


@dataclass(frozen=True, eq=False)
class WordList:
    """Words in upper case, each with the number of times it may be used, in the order listed.

    Words with higher `scores` are tried first; a word with no score ranks below all that have one.
    Puzzles that share a dictionary share one WordList, so whatever is derived from it can be cached on it.
    """

    counts: Mapping[str, int]
    scores: Mapping[str, float] = field(default_factory=dict)
    clues: Mapping[str, str] = field(default_factory=dict)
    no_near_repeats: bool = False

    def without(self, words: Collection[str]) -> "WordList":
        if not any(word in self.counts for word in words):
            return self
        return replace(self, counts={word: count for word, count in self.counts.items() if word not in words})


def written_scores(typed: Iterable[str], scores: Mapping[str, float], alphabet: Alphabet) -> dict[str, float]:
    """The key `scores` for a document that lists these words. A whole number is written as one."""
    found = {each: scores[word] for each in typed if (word := alphabet.word(each)) in scores}
    return {each: int(score) if score % 1 == 0 and abs(score) < 2**53 else score for each, score in found.items()}


@dataclass(frozen=True, kw_only=True)
class Crossword:
    """A puzzle whose grid, words and solution are in the cells of its `alphabet`.

    `listed` holds its own words and its `theme`, without its dictionaries'. `scores` are as the word lists gave them,
    while `words.scores` put its own words first. `signs` are those of its answers.
    `solution` is not checked yet. The words under `without` have been taken out of all its lists.
    """

    grid: Grid
    words: WordList
    listed: Mapping[str, int]
    dictionary: WordList | None = None
    without: frozenset[str] = frozenset()
    theme: Mapping[str, int] = field(default_factory=dict)
    scores: Mapping[str, float] = field(default_factory=dict)
    alphabet: Alphabet = field(default_factory=Alphabet)
    signs: Signs = USUAL
    solution: tuple[str, ...] | None = None
    clues: Mapping[Slot, str] = field(default_factory=dict)
    circles: frozenset[int] = frozenset()
    givens: str | None = None
    unique: bool = False
    use_all_words: bool = False

    @property
    def unpinned_theme(self) -> Mapping[str, int]:
        """The theme words for which a fill has yet to find a place."""
        spelt = self.grid.entries(self.grid.cells) if self.theme else []
        return {word: count for word, count in self.theme.items() if spelt.count(word) < count}

    def clues_of(self, fill: str) -> dict[Slot, str]:
        """The clue of each slot that has one: its own, or else that of its word in the lists."""
        if not (self.clues or self.words.clues):
            return {}
        clues = {slot: self.clues.get(slot) or self.words.clues.get(slot.read(fill)) for slot in self.grid.slots}
        return {slot: clue for slot, clue in clues.items() if clue}

    def fill_of(self, typed: Iterable[str]) -> list[str]:
        """The rows of an answer, as the checker takes them."""
        rows = [self.alphabet.cells(row) for row in typed]
        if self.signs.block in (BLOCK, "") or len(rows) != self.grid.height:
            return rows
        return list(map(self._with_blocks, rows, self.grid.rows(self.grid.cells)))

    def _with_blocks(self, row: str, pattern: str) -> str:
        """The row with # for the course's own sign. That may be a letter, so it counts only on the grid's blocks."""
        if self.signs.block == " " and len(row) == len(pattern) - pattern.count(BLOCK):
            written = iter(row)
            return "".join(BLOCK if given == BLOCK else next(written) for given in pattern)
        sign = self.alphabet.cells(self.signs.block)
        return "".join(BLOCK if (cell, pattern[at : at + 1]) == (sign, BLOCK) else cell for at, cell in enumerate(row))
