"""Makes a fill-in puzzle of a published crossword: its pattern, and its entries as the words."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from batch import Diagnostic, Malformed, Source, plural, quote
from batch_crossword.grid import BLOCK, FREE, MAX_SIDE, Grid

# What each cell of the solution holds, row by row. None is a block; an empty string is a missing answer.
Solution = Sequence[Sequence[str | None]]


def fill_in(source: Source, solution: Solution, title: str) -> dict[str, Any]:
    """The crossword document of a rectangular solution."""
    width = len(solution[0]) if solution else 0
    check_size(len(solution), width)
    cells = [cell and unicodedata.normalize("NFC", cell) for row in solution for cell in row]
    if not any(cells):
        raise no_solution()
    letters = "".join(_letter(cell, _place(index, width)) for index, cell in enumerate(cells))
    if rebuses := [index for index, cell in enumerate(cells) if cell and len(cell) > 1]:
        source.report(_rebus_warning(len(rebuses), cells[rebuses[0]], _place(rebuses[0], width)))
    grid = Grid(width, "".join(BLOCK if letter == BLOCK else FREE for letter in letters))
    document = {
        "kind": "crossword",
        "grid": grid.rows(grid.cells),
        "words": "\n".join(slot.read(letters) for slot in grid.slots),
    }
    return document | {"title": title.strip()} if title.strip() else document


def check_not_empty(content: bytes | str) -> None:
    if not content.strip():
        raise Malformed("the file is empty", code="empty-file", help="download or export the crossword again")


def check_size(height: int, width: int) -> None:
    if max(height, width) > MAX_SIDE:
        raise Malformed(
            f"the grid is {height:,} by {width:,} cells",
            code="too-large",
            help=f"a crossword may be up to {MAX_SIDE} cells a side",
        )


def no_solution() -> Malformed:
    return Malformed(
        "the file holds no solution, so there are no words to fill in",
        code="unsupported",
        help="export the crossword with its solution",
    )


def barred() -> Malformed:
    return Malformed(
        "the grid has bars between its cells",
        code="unsupported",
        help="only grids in which blocks end the words can be read",
    )


def _letter(cell: str | None, place: str) -> str:
    if cell is None:
        return BLOCK
    if letter := next(filter(str.isalnum, cell), None):
        return letter
    raise Malformed(
        f"the solution has {quote(cell) if cell else 'no letter'} at {place}",
        code="unsupported",
        help="every cell of the solution must be a block, or hold a letter or a digit",
    )


def _place(index: int, width: int) -> str:
    return f"row {index // width + 1}, column {index % width + 1}"


def _rebus_warning(count: int, first: str | None, place: str) -> Diagnostic:
    return Diagnostic(
        severity="warning",
        code="rebus",
        message=f"the solution has {plural(count, 'cell')} of several letters: {quote(first)} at {place}",
        help="such a cell counts as its first letter",
    )
