"""The solution that a document gives."""

from collections.abc import Container
from itertools import islice

from batch import MAX_ERRORS, Diagnostic, Job, Value
from batch_crossword.checker import Fault, faults
from batch_crossword.grid import MAX_SIDE
from batch_crossword.puzzle import Crossword
from batch_crossword.rows import cells_at
from batch_crossword.signs import Signs


def solution_lines(document: Value, signs: Signs) -> list[Value]:
    """The solution's rows, up to one more than a grid can have: that shows that there are too many."""
    return list(islice(document["solution"].lines(cells=signs.cell), MAX_SIDE + 1))


def solution_errors(job: Job, apart_from: Container[str] = ()) -> list[Diagnostic]:
    """The rules that the document's solution breaks, each at its place."""
    puzzle: Crossword = job.puzzle
    if puzzle.solution is None:
        return []
    found = islice((fault for fault in faults(puzzle, puzzle.solution) if fault.code not in apart_from), MAX_ERRORS)
    return [_place(fault, job).error(fault.code, fault.message, help=fault.help) for fault in found]


def _place(fault: Fault, job: Job) -> Value:
    if not fault.cells:
        return job.document["solution"]
    row, col = fault.cells[0]
    line = solution_lines(job.document, job.puzzle.signs)[row]
    return line if fault.code == "wrong-shape" else cells_at(line, col, 1)
