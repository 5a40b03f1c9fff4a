"""The lines of an answer as letters and the gaps between them, without the puzzle's own echo."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

from batch_crossword.grid import BLOCK, FREE
from batch_crossword.puzzle import Crossword, WordList
from batch_crossword.rows import SIZE

_STAND_IN = "[\U000f0000-\U000ffffd]"  # for a letter with marks
_LETTER = re.compile(rf"([^\W\d_]|{_STAND_IN})")
_LETTER_OR_DIGIT = re.compile(rf"([^\W_]|{_STAND_IN})")
_BLANK = re.compile(r"\s")
_LINE_END = re.compile(r"\\[nr](?=['\"\\])")  # a list of rows may show their line ends
_LONGEST_LINE = 2000
_WIDEST_CELL = 8
_CHARACTERS_AT_EACH_END = 1 << 20  # of the answer, so that junk costs a bounded time


@dataclass
class Line:
    """A line in the cells of the puzzle's alphabet. `gaps` stand before each letter, and after the last."""

    index: int
    text: str
    letters: str
    gaps: Sequence[str]
    is_word: bool = False
    is_in_list: bool = False  # it is in a run of listed words that is longer than a fill

    @cached_property
    def offsets(self) -> list[int]:
        """Where each letter stands in the text."""
        offsets = [len(self.gaps[0])]
        for gap in self.gaps[1:-1]:
            offsets.append(offsets[-1] + 1 + len(gap))
        return offsets


def printed_lines(puzzle: Crossword, typed: Sequence[str]) -> list[Line]:
    """The lines that have letters. Unfilled rows and echoes of the words stay as lines with none, to part grids."""
    lines = list(_lines(puzzle, typed))
    height = sum(bool(row.strip(BLOCK)) for row in puzzle.grid.rows(puzzle.grid.cells))
    echoes = [*_echoes_in_order(puzzle, lines, typed, height), *_lists(puzzle, lines, height)]
    for line in echoes:
        line.text, line.letters, line.gaps, line.is_word = "", "", [""], False
    return lines


def _lines(puzzle: Crossword, typed: Sequence[str]) -> Iterator[Line]:
    """Unless the words have digits, a digit is no letter: it numbers a row or a column, or stands for a block."""
    grid = puzzle.grid
    letter = _LETTER_OR_DIGIT if _has_digits(puzzle.words) else _LETTER
    empty_rows = {row for row in grid.rows(grid.cells) if FREE in row}
    indexes = _lines_to_read(typed, _LONGEST_LINE + _WIDEST_CELL * len(grid.cells))
    # All at once, and with the blanks disguised: `cells` would drop them, but they tell where a blank block is.
    disguised = "\1".join(typed[index].replace("\1", " ") for index in indexes)
    texts = puzzle.alphabet.cells(_BLANK.sub("\0", _LINE_END.sub("  ", disguised))).replace("\0", " ").split("\1")
    for index, text in zip(indexes, texts, strict=False):
        parts = letter.split(text)
        letters = "".join(parts[1::2])
        if letters or text.replace(" ", "") in empty_rows:
            is_word = letters in puzzle.words.counts and BLOCK not in text and not any(parts[2:-1:2])
            yield Line(index, text, letters, parts[::2], is_word)


def _lines_to_read(typed: Sequence[str], longest: int) -> list[int]:
    """The indexes of the lines to read: those near either end of the answer that are not too long."""
    chosen = set()
    for indexes in (range(len(typed)), reversed(range(len(typed)))):
        left = _CHARACTERS_AT_EACH_END
        for index in (index for index in indexes if len(typed[index]) <= longest):
            if (left := left - len(typed[index])) < 0:
                break
            chosen.add(index)
    return sorted(chosen)


@lru_cache(maxsize=32)
def _has_digits(words: WordList) -> bool:
    return re.search(r"\d", "".join(words.counts)) is not None


def _echoes_in_order(puzzle: Crossword, lines: Sequence[Line], typed: Sequence[str], height: int) -> Iterator[Line]:
    """The lines that repeat the puzzle's words in their order, on one line or each on its own."""
    if len(puzzle.words.counts) > sum(len(line.letters) for line in lines):
        return
    words = list(Counter(puzzle.words.counts).elements())
    in_one = "".join(words)
    for start, line in enumerate(lines):
        if len(words) > 1 and line.letters.endswith(in_one) and BLOCK not in line.text:
            yield line
        elif start + len(words) <= len(lines) and _are_the_words(lines, start, words):
            may_be_the_fill = len(words) <= height and not _follows_grid(puzzle, typed, line)
            if not may_be_the_fill:
                yield from lines[start : start + len(words)]


def _are_the_words(lines: Sequence[Line], start: int, words: Sequence[str]) -> bool:
    if not all(
        lines[at].letters.endswith(word) and BLOCK not in lines[at].text for at, word in enumerate(words, start)
    ):
        return False
    return len({after.index - line.index for line, after in pairwise(lines[start : start + len(words)])}) <= 1


def _follows_grid(puzzle: Crossword, typed: Sequence[str], first_word: Line) -> bool:
    """Whether the size and the empty grid stand right above this line, as in the puzzle's file."""
    height = puzzle.grid.height
    above = [text.strip() for text in typed[max(0, first_word.index - 2 * height - 4) : first_word.index]]
    above = [text for text in above if text]
    above = above[:-1] if above and above[-1].isdecimal() else above
    return len(above) > height and FREE in "".join(above[-height:]) and bool(SIZE.fullmatch(above[-height - 1]))


def _lists(puzzle: Crossword, lines: Sequence[Line], height: int) -> Iterator[Line]:
    """Mark each list of some of the words, and yield the lines of one that has them all, in whatever order."""
    counts = puzzle.words.counts
    for (is_word, _), numbered in groupby(enumerate(lines), lambda pair: (pair[1].is_word, pair[1].index - pair[0])):
        run = [line for _, line in numbered]
        if not is_word or len(run) <= height:
            continue
        uses = Counter(line.letters for line in run)
        if uses == counts:
            yield from run
        elif all(count <= counts[word] for word, count in uses.items()):
            for line in run:
                line.is_in_list = True
