"""Chooses the word to try: the one that leaves the entries across it the most room."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from math import log
from zlib import crc32

from batch_crossword.search.index import Column, Index, members
from batch_crossword.search.model import Cell, Entry

# How welcome each letter is in some cell. Only the ratios matter.
Welcome = Mapping[int, float]
# Sets of words, each after its grade. The best grade is 0.
Graded = list[tuple[int, int]]

_SHORTLIST = 40  # words that are judged one by one
_MANY_WORDS = 100
_TROUBLED_WEIGHT = 2  # the mean of an entry's cells
# Each grade is this many times less welcome than the one before. Whole grades add up for all words at once.
_GRADE_RATIO = 2.5
_GRADES = 5
_UNWELCOME = 1e-6
_NOISE = 0.2
_SEEDED_NOISE = 1.0
_MULTIPLIER, _MODULUS = 48271, 2**31 - 1


class WordChooser:
    """Judges words with a little noise, the same on every run, so that a restart goes another way.

    If it `weighs_scores`, a word counts for a grade less with each tier that it is below the best, here and across.
    """

    def __init__(self, index: Index, seed: int | None, *, weighs_scores: bool) -> None:
        self._weighs_scores = weighs_scores
        self._bits = index.bits
        self._is_seeded = seed is not None
        self._noise = _NOISE if seed is None or weighs_scores else _SEEDED_NOISE
        self._state = 1 if seed is None else 1 + crc32(b"%x" % seed) % (_MODULUS - 1)

    def most_promising(self, entry: Entry, words: int) -> int:
        """The number of one of these words of the entry. Among equals, the first on the list unless it is seeded."""
        size = words.bit_count()
        if size == 1 or not (crossings := _open_crossings(entry)):
            return next(self._rotated(words))
        looks_ahead = _is_worth_weighing(entry, size)
        welcomes = {at: self._blurred(self._welcome(other, cell, looks_ahead)) for at, cell, other in crossings}
        texts, bits = entry.stock.shelf.words, self._bits

        def promise(word: int) -> float:
            text, product = texts[word], _GRADE_RATIO ** (word * slope)
            for at, welcome in welcomes.items():
                product *= welcome.get(bits[text[at]], _UNWELCOME)
            return product

        shelf = entry.stock.shelf
        slope = len(shelf.tiers) / len(texts) if self._weighs_scores else 0
        shortlist = self._rotated(words) if size <= _SHORTLIST else self._shortlist(entry, words, welcomes)
        return max(shortlist, key=promise, default=words.bit_length() - 1)

    def _welcome(self, entry: Entry, cell: Cell, looks_ahead: bool) -> Welcome:
        """How many of the entry's words have each letter here. To look ahead, its other crossings weigh each word."""
        counts = _counted_words(entry, cell)
        if not (looks_ahead or self._weighs_scores):
            return counts
        grades = [
            (entry.cells[crossing], _letter_grades(_counted_words(other, crossing)))
            for _, crossing, other in (_open_crossings(entry) if looks_ahead else ())
            if crossing is not cell
        ]
        welcome = {letter: count * _UNWELCOME for letter, count in counts.items()}
        by_letter = entry.cells[cell].by_letter
        for grade, words in _graded(self._by_score(entry, entry.words), grades):
            worth = _GRADE_RATIO**-grade
            for letter in welcome:
                welcome[letter] += (words & by_letter[letter]).bit_count() * worth
        return welcome

    def _shortlist(self, entry: Entry, words: int, welcomes: Mapping[int, Welcome]) -> Iterable[int]:
        grades = [(entry.stock.shelf.columns[at], _letter_grades(welcome)) for at, welcome in welcomes.items()]
        graded = _graded(self._by_score(entry, words), grades)
        return islice((word for _, group in graded for word in members(group)), _SHORTLIST)

    def _by_score(self, entry: Entry, words: int) -> Graded:
        if not self._weighs_scores:
            return [(0, words)]
        return [(grade, both) for grade, tier in enumerate(entry.stock.shelf.tiers) if (both := words & tier)]

    def _rotated(self, words: int) -> Iterator[int]:
        """The words' numbers, from a place that the seed picks."""
        if not self._is_seeded:
            return members(words)
        self._state = self._state * _MULTIPLIER % _MODULUS
        lowest = (words & -words).bit_length()
        later = words & (1 << lowest + (words.bit_length() - lowest + 1) * self._state // _MODULUS) - 1
        return chain(members(later), members(words ^ later))

    def _blurred(self, welcome: Welcome) -> Welcome:
        # Lehmer's generator, since seeding `random.Random` would be much of the cost of a small puzzle.
        blurred, state = {}, self._state
        for letter, amount in welcome.items():
            state = state * _MULTIPLIER % _MODULUS
            blurred[letter] = amount * (1 + self._noise * state / _MODULUS)
        self._state = state
        return blurred


def _is_worth_weighing(entry: Entry, size: int) -> bool:
    """Looking a second crossing ahead pays only in a troubled place, and with a real choice of words."""
    if size <= _MANY_WORDS or entry.stock.scarce:
        return False
    return sum(cell.weight for cell in entry.cells) > _TROUBLED_WEIGHT * len(entry.cells)


def _open_crossings(entry: Entry) -> list[tuple[int, Cell, Entry]]:
    return [
        (at, cell, other)
        for at, cell in enumerate(entry.cells)
        if cell.letters & (cell.letters - 1)
        for other, _ in cell.columns
        if other is not entry
    ]


def _counted_words(entry: Entry, cell: Cell) -> Welcome:
    """How many of the entry's words have each letter in this cell."""
    # Where few words are used up, leaving them in lets entries share a cached tally.
    return entry.cells[cell].tally(entry.free_words() if entry.stock.scarce else entry.words, cell.letters)


def _letter_grades(welcome: Welcome) -> dict[int, int]:
    """The letters by grade. The most welcome have grade 0; the least are left out."""
    grades: dict[int, int] = {}
    most = max(welcome.values(), default=0)
    for letter, amount in welcome.items():
        if (grade := round(log(most / amount, _GRADE_RATIO))) < _GRADES:
            grades[grade] = grades.get(grade, 0) | letter
    return grades


def _graded(groups: Graded, grades: list[tuple[Column, dict[int, int]]]) -> Graded:
    """The best of the words, grouped by the sum of their letters' grades, counted from the best."""
    for column, letter_grades in grades:
        sums: dict[int, int] = {}
        for letter_grade, letters in letter_grades.items():
            having = column[letters]
            for grade, group in groups:
                if both := group & having:
                    sums[grade + letter_grade] = sums.get(grade + letter_grade, 0) | both
        best = min(sums, default=0)
        groups = sorted((grade - best, group) for grade, group in sums.items() if grade - best < _GRADES)
    return groups
