"""Across Lite's text format: sections under tags such as `<GRID>`."""

import re

from batch import Malformed, Message, Source
from batch_crossword.formats.published import Published, clued_slots
from batch_crossword.formats.sections import Line, lines_of, rows_of, sections_of
from batch_crossword.rows import SIZE, size_of

_TAG = re.compile(r"(?i)<(ACROSS PUZZLE[^>]*|TITLE|AUTHOR|COPYRIGHT|SIZE|GRID|REBUS|ACROSS|DOWN|NOTEPAD)>")
_REBUS = re.compile(r"(\S):([^:\s]+)(?::.*)?")
_ABOUT = {"title": "title", "author": "author", "copyright": "copyright", "notes": "notepad"}
_HELP = Message("an Across Lite text has <SIZE>, then <GRID> with one row a line, then <ACROSS> and <DOWN>")


def read(source: Source) -> dict[str, object]:
    sections = sections_of(lines_of(source, _HELP), _TAG)
    rows = rows_of(sections.get("grid", []), _HELP)
    _check_size(sections.get("size", []), len(rows), len(rows[0]))
    meanings: dict[str, str | None] = {".": None, ":": None}
    meanings |= {rebus[1]: rebus[2] for line in sections.get("rebus", []) if (rebus := _REBUS.fullmatch(line.text))}
    marked = any("MARK" in line.text.upper().split(";") for line in sections.get("rebus", []))
    crossword = Published(
        [[meanings.get(cell, cell) for cell in row] for row in rows],
        circles={(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if marked and cell.islower()},
        about={key: "\n".join(line.text for line in sections.get(tag, [])) for key, tag in _ABOUT.items()},
    )
    for direction in ("across", "down"):
        slots = [slot for slot in clued_slots(crossword.grid) if slot.direction == direction]
        crossword.add_clues(slots, [line.text for line in sections.get(direction, [])], source)
    return crossword.document(source)


def _check_size(lines: list[Line], height: int, width: int) -> None:
    """The format puts the columns first. The other order loses nothing, so it passes too."""
    size = SIZE.fullmatch(lines[0].text) if lines else None
    if size is None or sorted(size_of(size)) != sorted((height, width)):
        message = Message("<SIZE> does not match the grid, which is {width}x{height}", width=width, height=height)
        raise Malformed(message, code="bad-size", line=lines[0].number if lines else None, help=_HELP)
