"""Judges a student's fill by the rules, never by comparing it with one solution."""

from collections.abc import Sequence
from itertools import islice

from batch import Answer, Value, Verdict
from batch_crossword.checker import Fault, faults
from batch_crossword.formats.text import SIZE
from batch_crossword.grid import MAX_SIDE, Grid
from batch_crossword.puzzle import Crossword
from batch_crossword.rows import CELL, cells_of
from batch_crossword.words import capitals

_MOST_FAULTS = 20
_MOST_LINES = 4 * MAX_SIDE


def judge(puzzle: Crossword, answer: Answer) -> Verdict:
    grid, value = puzzle.grid, answer.value("grid")
    lines = _without_size(list(islice(value.lines(cells=CELL), _MOST_LINES)), grid)
    rows = [capitals(cells_of(line.data), puzzle.fold) for line in lines]
    found = list(islice(faults(puzzle, rows), _MOST_FAULTS))
    if not found:
        return Verdict(status="correct", details={"grid": rows})
    fits = found[0].code != "wrong-shape"
    # In a grid of one row, the word IMPOSSIBLE may have the very shape of a fill.
    if answer.says_impossible and (not fits or grid.height == 1):
        return Verdict(status="correct-if-unsolvable")
    diagnostics = [_place(f, value, lines).error(f.code, f.message, help=f.help) for f in found]
    details = {"grid": rows, "wrong": [cell for fault in found for cell in fault.cells]} if fits else {}
    return Verdict(status="wrong", diagnostics=diagnostics, details=details)


def _without_size(lines: list[Value], grid: Grid) -> list[Value]:
    """Drop the size from above the rows, if it is the grid's."""
    size = SIZE.fullmatch(lines[0].data) if lines and len(lines) != grid.height else None
    if size and size[1] == str(grid.height) and size[2] in (None, str(grid.width)):
        return lines[1:]
    return lines


def _place(fault: Fault, whole: Value, lines: Sequence[Value]) -> Value:
    if not fault.cells:
        return whole
    row, col = fault.cells[0]
    line = lines[row]
    starts = [index for index, char in enumerate(line.data) if not char.isspace()]
    if fault.code == "wrong-shape" or len(starts) != len(cells_of(line.data)):
        return line
    last = col
    while (row, last + 1) in fault.cells:
        last += 1
    return line.part(starts[col], starts[last] - starts[col] + 1)
