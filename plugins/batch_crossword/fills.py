"""Finds the complete fills among the lines of an answer, however they are laid out.

The grid says how many letters each row has, so the letters alone settle a fill. What stands between them only has
to be fit for a separator, or for a block.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from batch_crossword.grid import BLOCK, FREE
from batch_crossword.printed import Line
from batch_crossword.puzzle import Crossword

_PROMPT_END = re.compile("[:=>?]")
_LEAD_END = re.compile(r"[:=>?]|_(?: ?#)*(?:\s{3}|\s*\|)")  # of a prompt, or of the empty grid at the left
_SPACING = re.compile(r"[\s|\u2500-\u257f]")
_SHORTEST_BARE_PROMPT = 4


class Stretch(NamedTuple):
    """A run of a line's letters. `start` is an index into `line.letters`."""

    line: Line
    start: int
    length: int

    @property
    def letters(self) -> str:
        return self.line.letters[self.start : self.start + self.length]

    @property
    def gaps(self) -> list[str]:
        first, *rest = self.line.gaps[self.start : self.start + self.length + 1]
        return [_LEAD_END.split(first)[-1], *rest]


class Fill(NamedTuple):
    """`rows` are for the checker, and `stretches` say where their letters stand. `has_blocks` if # was printed."""

    rows: list[str]
    stretches: Sequence[Stretch]
    has_blocks: bool

    @property
    def is_bare(self) -> bool:
        """Whether its lines hold only the fill, apart from a label of one letter, and a prompt on the first line."""
        return all(len(line.letters) <= length + 1 for line, _, length in self.stretches[1:])

    @property
    def first(self) -> Line:
        return self.stretches[0].line

    @property
    def last(self) -> Line:
        return self.stretches[-1].line


class _Row(NamedTuple):
    """`blocks` is how many stand before each letter, and after the last. It is None where two rows are joined."""

    number: int
    blocks: Sequence[int | None]


def fills(puzzle: Crossword, lines: Sequence[Line]) -> Iterator[Fill]:
    """Every run of lines that can be read as a fill, the last first."""
    cells = puzzle.grid.cells
    # A sign for blocks that is a letter has to be counted among the letters.
    patterns = [cells, FREE * len(cells)] if puzzle.signs.block.isalpha() else [cells]
    layouts = [(pattern, rows) for pattern in patterns for rows in _layouts(*puzzle.grid.rows(pattern))]
    for end in range(len(lines), 0, -1):
        for pattern, rows in layouts:
            for stretches in _readings(lines, end, rows):
                has_blocks = any(BLOCK in gap for stretch in stretches for gap in stretch.gaps)
                if not has_blocks or all(map(_shows_its_blocks, stretches, rows)):
                    yield Fill(_rows_of(puzzle, pattern, stretches), stretches, has_blocks)


@lru_cache(maxsize=32)
def _layouts(*pattern: str) -> Sequence[list[_Row]]:
    """The two ways to print a fill: a line for each row that has letters, or all the rows on one line."""
    counts = [[len(run) for run in re.split(f"[^{BLOCK}]", row)] for row in pattern]
    rows = [_Row(number, blocks) for number, blocks in enumerate(counts) if len(blocks) > 1]
    if len(rows) <= 1:
        return [rows]
    return [rows, [_Row(0, [None, *(count for row in rows for count in (*row.blocks[1:-1], None))])]]


def _rows_of(puzzle: Crossword, pattern: str, stretches: Sequence[Stretch]) -> list[str]:
    letters = iter("".join(stretch.letters for stretch in stretches))
    rows = puzzle.grid.rows("".join(BLOCK if cell == BLOCK else next(letters) for cell in pattern))
    return rows if pattern == puzzle.grid.cells else puzzle.fill_of(map(puzzle.alphabet.spell, rows))


def _readings(lines: Sequence[Line], end: int, rows: Sequence[_Row]) -> Iterator[list[Stretch]]:
    """Each way to read the lines above `end` as the rows. A row may follow a prompt, or have a remark after it."""
    top, seen = end - len(rows), []
    if top < 0 or len(lines[end - 1].letters) < len(rows[-1].blocks) - 1:
        return
    for first_ends_line, rest_end_lines in ((True, True), (True, False), (False, False)):
        stretches = []
        for at in reversed(range(len(rows))):
            stretch = _stretch(lines[top + at], rows[at], rest_end_lines if at else first_ends_line)
            if stretch is None or not _is_set_off(stretch, rows, at):
                break
            stretches.append(stretch)
        else:
            if (starts := [stretch.start for stretch in stretches]) not in seen:
                seen.append(starts)
                yield stretches[::-1]


def _stretch(line: Line, row: _Row, ends_line: bool) -> Stretch | None:
    """The letters at one end of a line, if there is a gap for each block, and the other gaps are all alike."""
    length = len(row.blocks) - 1
    if len(line.letters) < length:
        return None
    start = len(line.letters) - length if ends_line else 0
    inner = list(zip(line.gaps[start + 1 : start + length], row.blocks[1:-1], strict=True))
    if any(blocks and not gap for gap, blocks in inner):
        return None
    separators = {gap for gap, blocks in inner if blocks == 0}
    if len(separators) > 1 and (len(line.letters) > length or len({_SPACING.sub("", g) for g in separators}) > 1):
        return None
    return Stretch(line, start, length)


def _is_set_off(stretch: Stretch, rows: Sequence[_Row], at: int) -> bool:
    """Whether the line's other letters are words or a label, and not more cells."""
    line, start, length = stretch
    if len(line.letters) == length:
        return True
    others, gap = (line.letters[:start], line.gaps[start]) if start else (line.letters[length:], line.gaps[length])
    if start and _PROMPT_END.search(gap):
        return True
    if len(rows) == 1:  # any sentence with a word of the right length would pass
        return False
    if not gap:
        return len(others) >= _SHORTEST_BARE_PROMPT and at == (0 if start else len(rows) - 1)
    number = rows[at].number
    is_label = start > 0 and others in (str(number), str(number + 1), chr(ord("A") + number), chr(ord("А") + number))
    return is_label or "" in (line.gaps[1:start] if start else line.gaps[length + 1 : -1])


def _shows_its_blocks(stretch: Stretch, row: _Row) -> bool:
    """Each block may be drawn up to three signs wide, and the whole may have a frame of blocks."""
    pairs = [(gap.count(BLOCK), blocks) for gap, blocks in zip(stretch.gaps, row.blocks, strict=True)]
    for wide in (1, 2, 3):
        left, *inner, right = (0 if blocks is None else shown - wide * blocks for shown, blocks in pairs)
        if not any(inner) and left == right and left in (0, 1, wide):
            return True
    return False
