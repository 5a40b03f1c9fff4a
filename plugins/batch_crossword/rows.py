"""Reads the rows of a grid as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from batch import Context, Diagnostic, Malformed, Value, plural, quote
from batch_crossword.grid import BLOCK, FREE, MAX_SIDE, Grid
from batch_crossword.words import capitals

SIZE = re.compile(r"([0-9]+)(?:(?:\s*[xXхХ×]\s*|\s+)([0-9]+))?")
CELL = r"[\w#.]"
LEGEND = f"{BLOCK} is a block, {FREE} is a free cell, and a letter or digit is given"

_NOT_A_CELL = re.compile(r"[^\w#.]")


def cells_of(row: str) -> str:
    """A typed row, with one character for each cell."""
    return "".join(unicodedata.normalize("NFC", row).split())


def size_of(match: re.Match[str]) -> tuple[int, int]:
    """Rows and columns. Ten digits are enough to show that a size is past the limit."""
    rows, cols = (int(digits.lstrip("0")[:10] or 0) for digits in (match[1], match[2] or match[1]))
    return rows, cols


def cells_at(row: Value, first: int, count: int) -> Value:
    """The stretch of a typed row that holds so many cells from `first`, which counts from 0."""
    offsets = [offset for offset, char in enumerate(row.data) if not char.isspace()]
    if len(offsets) != len(cells_of(row.data)):  # some letter was typed as several characters
        return row
    return row.part(offsets[first], offsets[first + count - 1] - offsets[first] + 1)


def row_problem(row: str) -> tuple[str, str] | None:
    """What is wrong with a typed row, whatever its length: the offending character, and a sentence."""
    parts = unicodedata.normalize("NFC", row).split()
    if bad := _NOT_A_CELL.search("".join(parts)):
        return bad[0], f"{quote(bad[0])} is not a cell"
    if len(parts) > 1 and any(len(part) > 1 for part in parts):
        return next(char for char in row if char.isspace()), "spaces must separate all of a row's cells, or none"
    return None


def read_grid(value: Value, fold: Mapping[int, str], context: Context) -> Grid | None:
    """The grid, or None once its errors are reported."""
    lines = []
    for line in value.lines(cells=CELL):
        lines.append(line)
        if len(lines) > MAX_SIDE or (len(line.data) > MAX_SIDE and len(cells_of(line.data)) > MAX_SIDE):
            raise Malformed.of(line.error("too-large", f"the grid is over {MAX_SIDE} cells a side"))
    rows = [cells_of(line.data) for line in lines]
    errors = _row_errors(lines, rows) or _grid_errors(value, lines, "".join(rows))
    for error in errors:
        context.report(error)
    return None if errors else Grid.from_rows([capitals(row.replace(".", FREE), fold) for row in rows])


def _row_errors(lines: Sequence[Value], rows: Sequence[str]) -> list[Diagnostic]:
    problems = [row_problem(line.data) for line in lines]
    # The odd row out is the one to blame, even if it is the first.
    widths = Counter(len(row) for row, problem in zip(rows, problems, strict=True) if row and not problem)
    width = max(widths, key=widths.__getitem__, default=0)
    errors = []
    for number, (line, row, problem) in enumerate(zip(lines, rows, problems, strict=True), 1):
        if problem:
            place = line.part(max(0, line.data.find(problem[0])))
            errors.append(place.error("bad-cell", f"in row {number}, {problem[1]}", help=LEGEND))
        elif not row:
            errors.append(line.error("empty-row", f"row {number} of the grid is empty"))
        elif len(row) != width:
            errors.append(line.error("row-length", wrong_length(number, len(row), width)))
    return errors


def wrong_length(number: int, cells: int, width: int) -> str:
    return f"row {number} has {plural(cells, 'cell')}, but the grid is {width} wide"


def _grid_errors(grid: Value, lines: Sequence[Value], cells: str) -> list[Diagnostic]:
    if "." in cells and FREE in cells:
        line = next(line for line in lines if "." in line.data)
        hint = f"if . is a block, write {BLOCK}; if it is a free cell, write {FREE}"
        return [line.part(line.data.index(".")).error("ambiguous-grid", "the grid has both . and _", help=hint)]
    if not cells.strip(BLOCK):
        return [grid.error("no-slots", "the grid has no place for a word", help=LEGEND)]
    return []
