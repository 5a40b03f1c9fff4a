"""Judges a student's fill by the rules, never by comparing it with one solution."""

from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, islice

from batch import MAX_ERRORS, Answer, Value, Verdict
from batch_crossword.checker import Fault, faults
from batch_crossword.grid import BLOCK
from batch_crossword.puzzle import Crossword
from batch_crossword.rows import CELL, SIZE, cells_at, cells_of
from batch_crossword.words import capitals, normalise

_MOST_LINES = 100_000


def judge(puzzle: Crossword, answer: Answer) -> Verdict:
    grid, value = puzzle.grid, answer.value("grid")
    lines = _rows_among(list(islice(value.lines(cells=CELL), _MOST_LINES)), puzzle)
    rows = [capitals("".join(line.data.split()), puzzle.fold) for line in lines]
    found = list(islice(faults(puzzle, rows), MAX_ERRORS))
    if not found:
        return Verdict(status="correct", details={"grid": rows})
    fits = found[0].code != "wrong-shape"
    is_fill = fits and found[0].code != "wrong-cell"
    # In a grid of one row, the word IMPOSSIBLE may have the very shape of a fill.
    if answer.says_impossible and (not is_fill or grid.height == 1):
        return Verdict(status="correct-if-unsolvable")
    diagnostics = [_place(f, value, lines).error(f.code, f.message, help=f.help) for f in found]
    details = {"grid": rows, "wrong": [cell for fault in found for cell in fault.cells]} if fits else {}
    return Verdict(status="wrong", diagnostics=diagnostics, details=details)


def _rows_among(lines: list[Value], puzzle: Crossword) -> list[Value]:
    """Leave out what surely is no row: the size, a remark above or below, the word list of a filled-in puzzle."""
    grid = puzzle.grid

    def is_remark(line: Value) -> bool:
        return BLOCK not in line.data and len(cells_of(line.data)) != grid.width

    if len(lines) <= grid.height:
        return lines
    size = SIZE.fullmatch(lines[0].data)
    if size and size[1] == str(grid.height) and size[2] in (None, str(grid.width)):
        lines = lines[1:]
        if Counter(normalise(line.data, puzzle.fold) for line in lines[grid.height :]) == puzzle.listed:
            return lines[: grid.height]
    rows = list(dropwhile(is_remark, lines))
    while rows and is_remark(rows[-1]):
        rows.pop()
    return rows if len(rows) == grid.height else lines


def _place(fault: Fault, whole: Value, lines: Sequence[Value]) -> Value:
    if not fault.cells:
        return whole
    row, col = fault.cells[0]
    if fault.code == "wrong-shape":
        return lines[row]
    count = 1
    while (row, col + count) in fault.cells:
        count += 1
    return cells_at(lines[row], col, count)
