"""Checks a filled grid against the rules.

It finds the entries by itself, and not through `Grid.slots`: a mistake that it shared with the search would go
unseen.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from batch import Message, quote
from batch_crossword.grid import BLOCK, FREE, Grid
from batch_crossword.near_repeats import near_repeats
from batch_crossword.puzzle import Crossword
from batch_crossword.rows import wrong_length
from batch_crossword.words import is_word, mixes_scripts

_RUN = re.compile(f"[^{BLOCK}]+")
_GRIDS_KEPT = 32  # a class answers the same few


@dataclass(frozen=True)
class Fault:
    """A broken rule, and the cells that break it: (row, column), from 0."""

    code: str
    message: str
    cells: Sequence[tuple[int, int]] = ()
    help: str | None = None


class _Entry(NamedTuple):
    length: int
    row: int
    col: int
    down: bool

    def __str__(self) -> str:
        if self.down:
            return Message("down from row {row}, column {col}", row=self.row + 1, col=self.col + 1)
        return Message("across from row {row}, column {col}", row=self.row + 1, col=self.col + 1)

    def cells(self) -> list[tuple[int, int]]:
        steps = range(self.length)
        return [(self.row + step, self.col) if self.down else (self.row, self.col + step) for step in steps]


def faults(puzzle: Crossword, rows: Sequence[str]) -> Iterator[Fault]:
    """The faults of rows from `Crossword.fill_of`: in their shape, or else in their cells, or else in their words."""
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
    spell, cells = puzzle.alphabet.spell, "".join(rows)
    if _is_plainly_filled(puzzle.grid, cells):
        return
    for index, (given, written) in enumerate(zip(puzzle.grid.cells, cells, strict=True)):
        if (written.isalnum() or is_word(written)) if given == FREE else written == given:
            continue
        row, col = divmod(index, puzzle.grid.width)
        yield Fault("wrong-cell", _wrong_cell(spell(given), row + 1, col + 1, quote(spell(written))), [(row, col)])


def _is_plainly_filled(grid: Grid, cells: str) -> bool:
    letters = cells.replace(BLOCK, "")
    has_all_letters = letters.isalnum() and len(cells) - len(letters) == grid.cells.count(BLOCK)
    return has_all_letters and all(cells[index] == given for index, given in _given_cells(grid))


@lru_cache(maxsize=_GRIDS_KEPT)
def _given_cells(grid: Grid) -> list[tuple[int, str]]:
    return [(index, given) for index, given in enumerate(grid.cells) if given != FREE]


def _wrong_cell(given: str, row: int, col: int, held: str) -> str:
    if given == FREE:
        return Message("row {row}, column {col} needs a letter, but holds {held}", row=row, col=col, held=held)
    if given == BLOCK:
        return Message("row {row}, column {col} is a block (#), but holds {held}", row=row, col=col, held=held)
    return Message(
        "row {row}, column {col} is given as {given}, but holds {held}", row=row, col=col, given=given, held=held
    )


def _word_faults(puzzle: Crossword, rows: Sequence[str]) -> Iterator[Fault]:
    text, runs = _in_one_line(rows), _runs(puzzle.grid)
    words = [text[run] for run in runs]
    if len(set(words)) < len(words) or not all(map(puzzle.words.counts.get, words)):
        yield from _list_faults(puzzle, words, runs)
    for word, count in puzzle.theme.items():
        if words.count(word) < count:
            message = Message("the theme word {word} is not in the fill", word=quote(puzzle.alphabet.spell(word)))
            yield Fault("theme-not-placed", message)
    if puzzle.words.no_near_repeats:
        places = dict(zip(words, runs, strict=True))
        for pair in near_repeats(places):
            start, word = (quote(puzzle.alphabet.spell(each)) for each in pair)
            cells = [cell for each in pair for cell in _entry_at(puzzle.grid, places[each]).cells()]
            yield Fault("near-repeat", Message("{word} nearly repeats {start}", word=word, start=start), cells)


def _list_faults(puzzle: Crossword, words: Sequence[str], runs: Sequence[slice]) -> Iterator[Fault]:
    uses: dict[str, list[slice]] = {}
    for word, run in zip(words, runs, strict=True):
        uses.setdefault(word, []).append(run)
        if len(uses[word]) > (listed := puzzle.words.counts.get(word, 0)):
            entry, first = (_entry_at(puzzle.grid, each) for each in (run, uses[word][0]))
            spelt = puzzle.alphabet.spell(word)
            yield _reused(spelt, entry, first, listed) if listed else _unlisted(spelt, entry, word in puzzle.without)


def _in_one_line(rows: Sequence[str]) -> str:
    """The rows and then the columns, with a block between each two."""
    return BLOCK.join([*rows, *map("".join, zip(*rows, strict=True))])


@lru_cache(maxsize=_GRIDS_KEPT)
def _runs(grid: Grid) -> list[slice]:
    """Where the entries stand in `_in_one_line`, which is cut at the bars."""
    text, width, bars = _in_one_line(grid.rows(grid.cells)), grid.width, grid.bars
    columns = grid.height * (width + 1)
    cuts = [cell + cell // width + 1 for cell in bars.right]
    cuts += [columns + cell % width * (grid.height + 1) + cell // width + 1 for cell in bars.below]
    found = [run for start, end in pairwise([0, *sorted(cuts), len(text)]) for run in _RUN.finditer(text, start, end)]
    pieces = [slice(*run.span()) for run in found]
    # A cell that stands alone both across and down is an entry of one letter, which counts as across.
    single = {_entry_at(grid, piece): piece for piece in pieces if piece.stop - piece.start == 1}
    lone = [piece for entry, piece in single.items() if not entry.down and entry._replace(down=True) in single]
    return [piece for piece in pieces if piece.stop - piece.start > 1] + lone


def _entry_at(grid: Grid, run: slice) -> _Entry:
    length, columns = run.stop - run.start, grid.height * (grid.width + 1)
    if run.start < columns:
        row, col = divmod(run.start, grid.width + 1)
        return _Entry(length, row, col, down=False)
    col, row = divmod(run.start - columns, grid.height + 1)
    return _Entry(length, row, col, down=True)


def _unlisted(word: str, entry: _Entry, is_left_out: bool) -> Fault:
    message = Message("{word}, {place}, is not in the word list", word=quote(word), place=str(entry))
    hint = Message("it mixes Latin and Cyrillic letters that look alike") if mixes_scripts(word) else None
    if is_left_out:
        hint = Message("the puzzle names it under `without`")
    return Fault("not-a-word", message, entry.cells(), hint)


def _reused(word: str, entry: _Entry, first: _Entry, listed: int) -> Fault:
    message = Message("{word}, {place}, is also used {first}", word=quote(word), place=str(entry), first=str(first))
    hint = Message.counted(
        "it is listed {count:,} time, and may be used only as often",
        "it is listed {count:,} times, and may be used only as often",
        listed,
    )
    return Fault("word-reused", message, entry.cells() + first.cells(), hint)
