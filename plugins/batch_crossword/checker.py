"""Checks a filled grid against the rules.

It finds the entries in the filled rows by itself, and not through `Grid.slots`: a mistake that it
shared with the search would go unseen.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from batch import plural, quote
from batch_crossword.grid import BLOCK, FREE, Grid
from batch_crossword.puzzle import Crossword
from batch_crossword.words import mixes_scripts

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
    """The rows and then the columns are searched as one text, with a block after each."""
    height, width = len(rows), len(rows[0])
    across = BLOCK.join(rows) + BLOCK
    text = across + BLOCK.join(map("".join, zip(*rows, strict=True)))

    def entry_at(run: re.Match[str]) -> _Entry:
        if run.start() < len(across):
            return _Entry(run[0], *divmod(run.start(), width + 1), down=False)
        col, row = divmod(run.start() - len(across), height + 1)
        return _Entry(run[0], row, col, down=True)

    uses: dict[str, list[re.Match[str]]] = {}
    for run in [*_RUN.finditer(text), *_lone_letter(width).finditer(across)]:
        runs = uses.setdefault(run[0], [])
        runs.append(run)
        if len(runs) > (listed := puzzle.words.counts.get(run[0], 0)):
            yield _reused(entry_at(run), entry_at(runs[0]), listed) if listed else _unlisted(entry_at(run))


@cache
def _lone_letter(width: int) -> re.Pattern[str]:
    """A letter with no other to its left, above it, to its right or below it."""
    return re.compile(f"(?<!{_LETTER})(?<!{_LETTER}.{{{width}}}){_LETTER}(?!{_LETTER})(?!.{{{width}}}{_LETTER})")


def _unlisted(entry: _Entry) -> Fault:
    hint = "it mixes Latin and Cyrillic letters that look alike" if mixes_scripts(entry.word) else None
    return Fault("not-a-word", f"{quote(entry.word)}, {entry}, is not in the word list", entry.cells(), hint)


def _reused(entry: _Entry, first: _Entry, listed: int) -> Fault:
    message = f"{quote(entry.word)}, {entry}, is also used {first}"
    hint = f"it is listed {plural(listed, 'time')}, and may be used only as often"
    return Fault("word-reused", message, entry.cells() + first.cells(), hint)
