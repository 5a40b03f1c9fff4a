"""Reads the rows of a grid as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from batch import Context, Diagnostic, Malformed, Message, Value, quote
from batch_crossword.grid import BLOCK, FREE, MAX_SIDE, Grid
from batch_crossword.signs import NUMBERS, USUAL, Signs, advice
from batch_crossword.words import Alphabet, letters

SIZE = re.compile(r"([0-9]+)(?:(?:\s*[xXхХ×]\s*|\s+)([0-9]+))?")
CELL = USUAL.cell
LEGEND = Message("# is a block, _ is a free cell, and a letter or digit is given")
TOO_LARGE = Message("the grid is over {limit} cells a side", limit=MAX_SIDE)

_PLAIN_ROW = re.compile(f"{CELL}*")


class RowProblem(NamedTuple):
    character: str
    message: str


def cells_of(row: str) -> str:
    """A typed row without its spaces."""
    return "".join(unicodedata.normalize("NFC", row).split())


def width_of(row: str) -> int:
    """The number of cells in a typed row."""
    cells = cells_of(row)
    return len(cells if cells.isascii() or len(cells) > 100 * MAX_SIDE else letters(cells))


def size_of(match: re.Match[str]) -> tuple[int, int]:
    """Rows and columns. Ten digits are enough to show that a size is past the limit."""
    rows, cols = (int(digits.lstrip("0")[:10] or 0) for digits in (match[1], match[2] or match[1]))
    return rows, cols


def cells_at(row: Value, first: int, count: int) -> Value:
    """The stretch of a typed row that holds so many cells from `first`, which counts from 0."""
    offsets = [offset for offset, char in enumerate(row.data) if not char.isspace()]
    if not first + count <= len(offsets) == width_of(row.data):  # some letter was typed as several characters
        return row
    return row.part(offsets[first], offsets[first + count - 1] - offsets[first] + 1)


def row_problem(row: str) -> RowProblem | None:
    """What is wrong with a row in the usual signs, whatever its length."""
    if _PLAIN_ROW.fullmatch(row):
        return None
    parts = [letters(part) for part in unicodedata.normalize("NFC", row).split()]
    if bad := next((cell for part in parts for cell in part if not _PLAIN_ROW.fullmatch(cell[0])), None):
        return RowProblem(bad, Message("{character} is not a cell", character=quote(bad)))
    if len(parts) > 1 and any(len(part) > 1 for part in parts):
        space = next(char for char in row if char.isspace())
        return RowProblem(space, Message("spaces must separate all of a row's cells, or none"))
    return None


def wrong_length(number: int, cells: int, width: int) -> str:
    return Message.counted(
        "row {row} has {count:,} cell, but the grid is {width} wide",
        "row {row} has {count:,} cells, but the grid is {width} wide",
        cells,
        row=number,
        width=width,
    )


def read_grid(value: Value, signs: Signs, alphabet: Alphabet, context: Context) -> Grid | None:
    """The grid, or None once its errors are reported."""
    lines, typed = [], []
    for line in value.lines(cells=signs.cell):
        lines.append(line)
        typed.append(signs.usual(line.data))
        if len(lines) > MAX_SIDE or (len(typed[-1]) > MAX_SIDE and width_of(typed[-1]) > MAX_SIDE):
            raise Malformed.of(line.error("too-large", TOO_LARGE))
    rows = [alphabet.cells(row.replace(".", FREE)) for row in typed]
    errors = _row_errors(lines, typed, rows) or _grid_errors(value, lines, typed)
    for error in errors:
        context.report(error)
    if errors:
        return None
    grid = Grid.from_rows(rows)
    if FREE not in grid.cells and (doubt := _doubtful_signs(grid)):
        context.report(value.warning("doubtful-signs", Message("the grid has no free cell"), help=doubt))
    return grid


def _doubtful_signs(grid: Grid) -> str | None:
    """Help for a full grid whose few letters are more likely to be signs."""
    given = sorted(set(grid.cells) - {BLOCK})
    if len(given) > 2 or grid.height == 1 or not "".join(given).isalnum():
        return None
    return Message.joined("; ", map(advice, given))


def _row_errors(lines: Sequence[Value], typed: Sequence[str], rows: Sequence[str]) -> list[Diagnostic]:
    problems, lengths = list(map(row_problem, typed)), list(map(width_of, typed))
    if not any(problems) and all(lengths) and len({*lengths, *map(len, rows)}) == 1:
        return []
    # The odd row out is the one to blame, even if it is the first.
    widths = Counter(length for length, problem in zip(lengths, problems, strict=True) if length and not problem)
    width = max(widths, key=widths.__getitem__, default=0)
    errors = []
    for number, (line, row, length, problem) in enumerate(zip(lines, rows, lengths, problems, strict=True), 1):
        if problem:
            message = Message("in row {row}, {problem}", row=number, problem=problem.message)
            place = line.part(max(0, line.data.find(problem.character)))
            errors.append(place.error("bad-cell", message, help=_cell_help(problem, typed)))
        elif not length:
            errors.append(line.error("empty-row", Message("row {row} of the grid is empty", row=number)))
        elif length != width:
            errors.append(line.error("row-length", wrong_length(number, length, width)))
        elif length != len(row):
            message = Message("row {row} gives a letter that folds to several", row=number)
            errors.append(line.error("bad-cell", message, help=Message("give each of those letters a cell")))
    return errors


def _cell_help(problem: RowProblem, typed: Sequence[str]) -> str:
    if not problem.character.isspace():
        return Message.joined("; ", [LEGEND, advice(problem.character)])
    return numbers_advice(typed) or LEGEND


def numbers_advice(typed: Sequence[str]) -> str | None:
    """Help for rows that seem to show their clue numbers."""
    if not any(re.search(r"(?<!\S)[0-9]{2}(?!\S)", row) and FREE in row for row in typed):
        return None
    return Message("if the numbers are those of clues, pass --free {value}", value=NUMBERS)


def _grid_errors(grid: Value, lines: Sequence[Value], typed: Sequence[str]) -> list[Diagnostic]:
    cells = "".join(typed)
    if "." in cells and FREE in cells:
        line = next(line for line in lines if "." in line.data)
        hint = Message('if . is a block, write # or pass --block "."; if it is a free cell, write _ or pass --free "."')
        message = Message("the grid has both . and _")
        return [line.part(line.data.index(".")).error("ambiguous-grid", message, help=hint)]
    if not cells_of(cells).strip(BLOCK):
        return [grid.error("no-slots", Message("the grid has no place for a word"), help=LEGEND)]
    return []
