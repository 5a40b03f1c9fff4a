"""Checks a filled grid against the rules.

It finds the entries in the filled rows by itself, and not through `Grid.slots`: a mistake that it
shared with the search would go unseen.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from batch import plural, quote
from batch_crossword.grid import BLOCK, FREE, Grid
from batch_crossword.puzzle import Crossword
from batch_crossword.words import mixes_scripts

_RUN = re.compile(f"[^{BLOCK}]+")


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
        return f"{'down' if self.down else 'across'} from row {self.row + 1}, column {self.col + 1}"

    def cells(self) -> list[tuple[int, int]]:
        steps = range(len(self.word))
        return [(self.row + step, self.col) if self.down else (self.row, self.col + step) for step in steps]


def faults(puzzle: Crossword, rows: Sequence[str]) -> Iterator[Fault]:
    """What is wrong with the rows, which are in upper case. Words are looked at once the cells are right."""
    yield from (
        list(_shape_faults(puzzle.grid, rows)) or list(_cell_faults(puzzle.grid, rows)) or _word_faults(puzzle, rows)
    )


def _shape_faults(grid: Grid, rows: Sequence[str]) -> Iterator[Fault]:
    if len(rows) != grid.height:
        yield Fault("wrong-shape", f"the fill has {plural(len(rows), 'row')}, but the grid has {grid.height}")
        return
    for row, text in enumerate(rows):
        if len(text) != grid.width:
            message = f"row {row + 1} has {plural(len(text), 'cell')}, but the grid is {grid.width} wide"
            yield Fault("wrong-shape", message, [(row, 0)], help=f"write {BLOCK} for each block")


def _cell_faults(grid: Grid, rows: Sequence[str]) -> Iterator[Fault]:
    for index, (given, written) in enumerate(zip(grid.cells, "".join(rows), strict=True)):
        if written.isalnum() if given == FREE else written == given:
            continue
        row, col = divmod(index, grid.width)
        wanted = {FREE: "needs a letter", BLOCK: f"is a block ({BLOCK})"}.get(given, f"is given as {given}")
        message = f"row {row + 1}, column {col + 1} {wanted}, but holds {quote(written)}"
        yield Fault("wrong-cell", message, [(row, col)])


def _word_faults(puzzle: Crossword, rows: Sequence[str]) -> Iterator[Fault]:
    first: dict[str, _Entry] = {}
    uses: Counter[str] = Counter()
    for entry in _entries(rows):
        word, listed = entry.word, puzzle.words.counts.get(entry.word, 0)
        first.setdefault(word, entry)
        uses[word] += 1
        if not listed:
            hint = "it mixes Latin and Cyrillic letters that look alike" if mixes_scripts(word) else None
            yield Fault("not-a-word", f"{quote(word)}, {entry}, is not in the word list", entry.cells(), hint)
        elif uses[word] > listed:
            message = f"{quote(word)}, {entry}, is also used {first[word]}"
            hint = f"it is listed {plural(listed, 'time')}, and may be used only as often"
            yield Fault("word-reused", message, entry.cells() + first[word].cells(), hint)


def _entries(rows: Sequence[str]) -> list[_Entry]:
    columns = map("".join, zip(*rows, strict=True))
    across = [_Entry(m[0], r, m.start(), False) for r, row in enumerate(rows) for m in _RUN.finditer(row)]
    down = [_Entry(m[0], m.start(), c, True) for c, col in enumerate(columns) for m in _RUN.finditer(col)]
    # A single letter is an entry only where it is single in both directions.
    alone = {(entry.row, entry.col) for entry in down if len(entry.word) == 1}
    across = [entry for entry in across if len(entry.word) > 1 or (entry.row, entry.col) in alone]
    return across + [entry for entry in down if len(entry.word) > 1]
