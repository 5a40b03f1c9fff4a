"""Finds what comes nearest to a fill in an answer that has no complete one, so that feedback can point at it."""

import re
from collections.abc import Sequence

from batch import Value
from batch_crossword.grid import BLOCK, FREE
from batch_crossword.printed import Line
from batch_crossword.puzzle import Crossword
from batch_crossword.rows import SIZE

_CELL = re.compile(r"[^\s|,'\"\[\]\u2500-\u257f]")
_BEFORE_ROW = re.compile(r".*[:>](?=.*\S)|\s*[0-9]{1,3}[.)]?(?=[\s|\u2500-\u257f])")
_PROSE = re.compile(r"[^\W\d_]{2}(?:[:!?]|,? +[^\W_])|\w +[^\W\d_]{2}")
_MOST_LINES = 600  # the last ones


def cells_in(typed: str, width: int) -> list[int]:
    """Where the cells of a typed row stand, leaving out a frame, and a prompt or a number before it."""
    offsets = [cell.start() for cell in _CELL.finditer(typed)]
    before = _BEFORE_ROW.match(typed) if len(offsets) > width else None
    return [offset for offset in offsets if offset >= before.end()] if before else offsets


def row_in(typed: str, width: int) -> str:
    return "".join(typed[offset] for offset in cells_in(typed, width))


def nearest_rows(puzzle: Crossword, typed: Sequence[Value], lines: Sequence[Line]) -> list[Value]:
    """The adjoining lines that look most like the grid; of equals, the last. They may be fewer than its rows."""
    grid = puzzle.grid
    read = {line.index: bool(line.text) for line in lines}
    kept = [line for at, line in enumerate(typed) if read.get(at, _has_signs(line.data))][-_MOST_LINES:]
    rows = [(line, row_in(line.data, grid.width)) for line in kept]
    rows = [(line, row) for line, row in rows if len(row) == grid.width or not _is_remark(line.data)]
    pattern = grid.rows(grid.cells)
    likeness = [{wanted: _likeness(row, wanted) for wanted in set(pattern)} for _, row in rows]
    tops = range(len(rows) - grid.height, -1, -1)
    top = max(tops, key=lambda top: sum(likeness[at][row] for at, row in enumerate(pattern, top)), default=0)
    return [line for line, _ in rows[top : top + grid.height]]


def _has_signs(typed: str) -> bool:
    return len(typed) < 5000 and (BLOCK in typed or FREE in typed)


def _is_remark(typed: str) -> bool:
    return BLOCK not in typed and bool(_PROSE.search(typed) or SIZE.fullmatch(typed.strip()))


def _likeness(row: str, wanted: str) -> int:
    is_as_wide = len(row) == len(wanted)
    return 2 * is_as_wide + (row.find(BLOCK) == wanted.find(BLOCK)) + bool(row.strip(BLOCK + FREE))
