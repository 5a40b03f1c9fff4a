"""Checks a filled grid against the rules.

It finds the entries in the filled rows by itself, and not through `Grid.slots`: a mistake that it
shared with the search would go unseen.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from batch import Message, quote
from batch_crossword.grid import BLOCK, FREE, Grid
from batch_crossword.puzzle import Crossword
from batch_crossword.rows import wrong_length
from batch_crossword.words import is_word, mixes_scripts

_LETTER = f"[^{BLOCK}]"
_RUN = re.compile(f"{_LETTER}{{2,}}")


@dataclass(frozen=True)
class Fault:
    """A broken rule, and the cells that break it: (row, column), from 0."""

    code: str
    message: str
    cells: Sequence[tuple[int, int]] = ()
    help: str | None = None


class _Entry(NamedTuple):
    word: str
    row: int
    col: int
    down: bool

    def __str__(self) -> str:
        if self.down:
            return Message("down from row {row}, column {col}", row=self.row + 1, col=self.col + 1)
        return Message("across from row {row}, column {col}", row=self.row + 1, col=self.col + 1)

    def cells(self) -> list[tuple[int, int]]:
        steps = range(len(self.word))
        return [(self.row + step, self.col) if self.down else (self.row, self.col + step) for step in steps]


def faults(puzzle: Crossword, rows: Sequence[str]) -> Iterator[Fault]:
    """What is wrong with the rows, as `Crossword.fill_of` gives them. Words are looked at once the cells are right."""
    yield from list(_shape_faults(puzzle.grid, rows)) or list(_cell_faults(puzzle, rows)) or _word_faults(puzzle, rows)


def _shape_faults(grid: Grid, rows: Sequence[str]) -> Iterator[Fault]:
    if len(rows) != grid.height:
        message = Message.counted(
            "the fill has {count:,} row, but the grid has {height}",
            "the fill has {count:,} rows, but the grid has {height}",
            len(rows),
            height=grid.height,
        )
        yield Fault("wrong-shape", message)
        return
    for row, text in enumerate(rows):
        if len(text) != grid.width:
            hint = Message("write # for each block")
            yield Fault("wrong-shape", wrong_length(row + 1, len(text), grid.width), [(row, 0)], hint)


def _cell_faults(puzzle: Crossword, rows: Sequence[str]) -> Iterator[Fault]:
    spell = puzzle.alphabet.spell
    for index, (given, written) in enumerate(zip(puzzle.grid.cells, "".join(rows), strict=True)):
        if (written.isalnum() or is_word(written)) if given == FREE else written == given:
            continue
        row, col = divmod(index, puzzle.grid.width)
        yield Fault("wrong-cell", _wrong_cell(spell(given), row + 1, col + 1, quote(spell(written))), [(row, col)])


def _wrong_cell(given: str, row: int, col: int, held: str) -> str:
    if given == FREE:
        return Message("row {row}, column {col} needs a letter, but holds {held}", row=row, col=col, held=held)
    if given == BLOCK:
        return Message("row {row}, column {col} is a block (#), but holds {held}", row=row, col=col, held=held)
    return Message(
        "row {row}, column {col} is given as {given}, but holds {held}", row=row, col=col, given=given, held=held
    )


def _word_faults(puzzle: Crossword, rows: Sequence[str]) -> Iterator[Fault]:
    """The rows and then the columns are searched as one text, with a block after each, and cut at the bars."""
    height, width, bars = len(rows), len(rows[0]), puzzle.grid.bars
    across = BLOCK.join(rows) + BLOCK
    text = across + BLOCK.join(map("".join, zip(*rows, strict=True)))
    cuts = [cell + cell // width + 1 for cell in bars.right]
    cuts += [len(across) + cell % width * (height + 1) + cell // width + 1 for cell in bars.below]

    def entry_at(run: re.Match[str]) -> _Entry:
        if run.start() < len(across):
            return _Entry(run[0], *divmod(run.start(), width + 1), down=False)
        col, row = divmod(run.start() - len(across), height + 1)
        return _Entry(run[0], row, col, down=True)

    found = [run for start, end in pairwise([0, *sorted(cuts), len(text)]) for run in _RUN.finditer(text, start, end)]
    if bars:
        taken = {cell for run in found for cell in entry_at(run).cells()}
        found += [run for run in re.finditer(_LETTER, across) if entry_at(run).cells()[0] not in taken]
    else:
        found += _lone_letter(width).finditer(across)
    uses: dict[str, list[re.Match[str]]] = {}
    for run in found:
        runs = uses.setdefault(run[0], [])
        runs.append(run)
        if len(runs) > (listed := puzzle.words.counts.get(run[0], 0)):
            word, entry = puzzle.alphabet.spell(run[0]), entry_at(run)
            yield _reused(word, entry, entry_at(runs[0]), listed) if listed else _unlisted(word, entry)


@cache
def _lone_letter(width: int) -> re.Pattern[str]:
    """A letter with no other to its left, above it, to its right or below it."""
    return re.compile(f"(?<!{_LETTER})(?<!{_LETTER}.{{{width}}}){_LETTER}(?!{_LETTER})(?!.{{{width}}}{_LETTER})")


def _unlisted(word: str, entry: _Entry) -> Fault:
    message = Message("{word}, {place}, is not in the word list", word=quote(word), place=str(entry))
    hint = Message("it mixes Latin and Cyrillic letters that look alike") if mixes_scripts(word) else None
    return Fault("not-a-word", message, entry.cells(), hint)


def _reused(word: str, entry: _Entry, first: _Entry, listed: int) -> Fault:
    message = Message("{word}, {place}, is also used {first}", word=quote(word), place=str(entry), first=str(first))
    hint = Message.counted(
        "it is listed {count:,} time, and may be used only as often",
        "it is listed {count:,} times, and may be used only as often",
        listed,
    )
    return Fault("word-reused", message, entry.cells() + first.cells(), hint)
