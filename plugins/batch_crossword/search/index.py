"""The word index: which words have which letter where."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from copy import copy
from functools import cached_property
from itertools import pairwise
from math import inf
from weakref import WeakKeyDictionary

from batch_crossword.grid import FREE
from batch_crossword.near_repeats import relatives
from batch_crossword.puzzle import WordList

# Up to this many words, a loop over them costs less than a pass over whole columns.
_SHORT_LIST = 64
# More words than this lack only the rarest letters, which are not worth the time to find.
_MOST_TELLING = 1000
_TIERS = 5
_STRETCH = 7  # letters
# The size in bits at which a cache is emptied. Caches save time and never change a result.
_CACHE_BITS = 1 << 22
_CACHE_ENTRY_BITS = 1000


def members(bits: int) -> Iterator[int]:
    """The numbers of the bits that are set, highest first."""
    while bits:
        top = bits.bit_length() - 1
        yield top
        bits ^= 1 << top


class Column(dict[int, int]):
    """One position in the words of one length. `column[letters]` is the words with any of them there."""

    __slots__ = ("_room", "_tallies", "by_letter")

    def __init__(self, by_letter: dict[int, int], word_count: int) -> None:
        self.by_letter = by_letter
        self._room = _CACHE_BITS // (word_count + _CACHE_ENTRY_BITS)
        self._tallies: dict[int, dict[int, int]] = {}

    def __missing__(self, letters: int) -> int:
        words, rest = 0, letters
        # There are too many sets of letters to keep, but few within a short stretch of the alphabet.
        while rest:
            start = (rest.bit_length() - 1) // _STRETCH * _STRETCH
            part = rest >> start << start
            if part == letters:
                top = 1 << rest.bit_length() - 1
                words = self.by_letter.get(top, 0) | self[letters ^ top]
            else:
                words |= self[part]
            rest ^= part
        if len(self) > self._room:
            self.clear()
        self[letters] = words
        return words

    def letters_of(self, words: int, among: int) -> int:
        """Those of the letters `among` that some of the words have here."""
        found = 0
        for letter, having in self.by_letter.items():
            if letter & among and having & words:
                found |= letter
        return found

    def tally(self, words: int, among: int) -> Mapping[int, int]:
        """How many of the words have each letter here. None of them has a letter that is not `among` these."""
        if (tally := self._tallies.get(words)) is None:
            if len(self._tallies) > self._room // 8:
                self._tallies.clear()
            tally = self._tallies[words] = {
                letter: both.bit_count()
                for letter, having in self.by_letter.items()
                if letter & among and (both := having & words)
            }
        return tally


class _ShortColumn(Column):
    """The column of a few words, whose letters are quicker to go through than to look up in parts."""

    __slots__ = ()

    def __missing__(self, letters: int) -> int:
        words = 0
        for letter, having in self.by_letter.items():
            if letter & letters:
                words |= having
        if len(self) < self._room:
            self[letters] = words
        return words


class Scores:
    """The scores of a word list, as they were `given`."""

    def __init__(self, given: Mapping[str, float]) -> None:
        self.given = given

    def worth(self, word: str) -> float:
        """The score on a scale from -1 to 1, where no sum overflows. A word with none has the lowest."""
        lowest, unit = self._scale
        return self.given.get(word, lowest) / unit

    @cached_property
    def _scale(self) -> tuple[float, float]:
        lowest = min(self.given.values(), default=0)
        return lowest, max(-lowest, max(self.given.values(), default=0)) or 1


class Shelf:
    """The words of one length. The higher a word's score, the higher its bit.

    A set of more than `telling` words is likely to have every letter everywhere, so it rules nothing out.
    """

    def __init__(self, words: list[str], scores: Scores, bits: Mapping[str, int]) -> None:
        self.words = words = words[::-1]
        if given := scores.given:
            words.sort(key=lambda word: given.get(word, -inf))
        self.everything = (1 << len(words)) - 1
        self._scores, self._worth = given, scores.worth
        self._bits = bits
        length, text = len(words[0]), "".join(words)
        build = _column_by_words if len(words) <= _SHORT_LIST else _column_by_halving
        sort = _ShortColumn if len(words) <= _STRETCH * 2 else Column
        self.columns = [sort(build(text[at::length], bits), len(words)) for at in range(length)]
        self.telling = _SHORT_LIST if len(words) <= _SHORT_LIST else self._telling()
        self._spellings: dict[int, int] = {}

    def fitting(self, pattern: str) -> int:
        """The words that agree with the pattern wherever it is not FREE."""
        words = self.everything
        if pattern.strip(FREE):
            for column, char in zip(self.columns, pattern, strict=True):
                if char != FREE:
                    words &= column.by_letter.get(self._bits.get(char, 0), 0)
        return words

    def spell(self, words: int) -> int:
        """The letters that a few words have at each position: one set after another, the first lowest."""
        spelling, known = 0, self._spellings
        while words:
            word = words.bit_length() - 1
            words ^= 1 << word
            spelling |= known.get(word) or self._spell_one(word)
        return spelling

    def best(self, words: int, leeway: float) -> int:
        """Those of the words that have their highest score, or are within this share of the shelf below it."""
        if not self._scores:
            return words
        lowest = self._first_of_score[self._scores.get(self.words[words.bit_length() - 1], -inf)]
        lowest = max(0, lowest - int(leeway * len(self.words)))
        return words >> lowest << lowest

    def is_level(self, apart_from: Container[str]) -> bool:
        """Whether all its other words have the same score."""
        orders = self.words, reversed(self.words)
        ends = [next((word for word in words if word not in apart_from), "") for words in orders]
        lowest, highest = map(self._scores.get, ends)
        return lowest == highest

    def above(self, words: int, cut: float) -> int:
        """Those of the words that are worth the cut or more. If none is, the best of them."""
        lowest = bisect_left(self.worths, min(cut, self.worths[words.bit_length() - 1]))
        return words >> lowest << lowest

    @cached_property
    def tiers(self) -> list[int]:
        """The words in about equal parts, the best first. Words of one score are in one part."""
        worths, count = self.worths, len(self.words)
        starts = sorted({bisect_left(worths, worths[count * tier // _TIERS]) for tier in range(_TIERS)})
        return [(1 << end) - (1 << start) for start, end in pairwise([*starts, count])][::-1]

    @cached_property
    def worths(self) -> list[float]:
        """What each word is worth, in rising order."""
        return list(map(self._worth, self.words))

    @cached_property
    def _first_of_score(self) -> dict[float, int]:
        return {self._scores.get(self.words[i], -inf): i for i in reversed(range(len(self.words)))}

    def _telling(self) -> int:
        rarest = min(words.bit_count() for column in self.columns for words in column.by_letter.values())
        return min(_MOST_TELLING, 2 * len(self.words) // rarest)

    def _spell_one(self, word: int) -> int:
        spelling, bits = 0, self._bits
        width = len(bits)
        for char in reversed(self.words[word]):
            spelling = spelling << width | bits[char]
        if len(self._spellings) * spelling.bit_length() > _CACHE_BITS * 4:
            self._spellings.clear()
        self._spellings[word] = spelling
        return spelling


class Index:
    """A word list, ready for search. A length is indexed when a slot first asks for it."""

    def __init__(self, words: WordList) -> None:
        self.counts, self.is_scored = words.counts, bool(words.scores)
        self.relatives = relatives(words.counts) if words.no_near_repeats else {}
        self.alphabet = sorted(set("".join(words.counts)))
        self.bits = {char: 1 << number for number, char in enumerate(self.alphabet)}
        self._scores = Scores(words.scores)
        self._shelves: dict[int, Shelf] = {}
        self._supply: dict[int, int] = {}
        self._by_length: defaultdict[int, list[str]] = defaultdict(list)
        for word in words.counts:
            self._by_length[len(word)].append(word)

    @cached_property
    def unscored(self) -> "Index":
        """The same words without their scores. Only the shelves differ, so the rest is shared."""
        if not self.is_scored:
            return self
        plain = copy(self)
        plain.is_scored, plain._scores, plain._shelves = False, Scores({}), {}
        return plain

    def worth(self, word: str) -> float:
        return self._scores.worth(word)

    def supply(self, length: int) -> int:
        """How many slots of this length the list could fill."""
        if length not in self._supply:
            self._supply[length] = sum(map(self.counts.__getitem__, self._by_length[length]))
        return self._supply[length]

    def shelf(self, length: int) -> Shelf:
        """The words of a length of which there is a supply."""
        if length not in self._shelves:
            self._shelves[length] = Shelf(self._by_length[length], self._scores, self.bits)
        return self._shelves[length]


_indexes: WeakKeyDictionary[WordList, Index] = WeakKeyDictionary()


def index_of(words: WordList) -> Index:
    """The list's index, made once and kept for as long as the list is."""
    if (index := _indexes.get(words)) is None:
        index = _indexes[words] = Index(words)
    return index


def _column_by_words(chars: str, bits: Mapping[str, int]) -> dict[int, int]:
    by_letter: dict[int, int] = {}
    for word, char in enumerate(chars):
        letter = bits[char]
        by_letter[letter] = by_letter.get(letter, 0) | 1 << word
    return by_letter


def _column_by_halving(chars: str, bits: Mapping[str, int]) -> dict[int, int]:
    """Split the words by each binary digit of their letter's number: a few passes for any alphabet."""
    present = sorted(set(chars))
    backwards = chars[::-1]
    groups = [(1 << len(chars)) - 1]
    for digit in range((len(present) - 1).bit_length()):
        table = {ord(char): "01"[number >> digit & 1] for number, char in enumerate(present)}
        ones = int(backwards.translate(table), 2)
        zeros = ~ones
        groups = [group & zeros for group in groups] + [group & ones for group in groups]
    return {bits[char]: group for char, group in zip(present, groups, strict=False)}
