"""The xd text format: sections in a fixed order, or under `## ` headings in any order."""

import re
import unicodedata
from itertools import dropwhile, takewhile
from typing import Any, NamedTuple

from batch import Malformed, Source, plural, quote
from batch_crossword.formats.published import barred, check_not_empty, check_size, fill_in

# Far more than the largest grid has clues.
_MAX_LINES = 1_000_000

_HEADING = re.compile(r"##\s+(\w.*)")
_FIELD = re.compile(r"(\w[\w -]*):(.*)")
_REBUS = re.compile(r"(?:^|[\s,;])(\S)=([^\s,;]+)")
_BAR = re.compile(r"\bbar-(?:top|left|right|bottom)\s*:\s*true")
_HELP = "an xd file has lines of `Key: value`, two blank lines, then the solution, one row a line"


class _Line(NamedTuple):
    number: int
    text: str


def read(source: Source) -> dict[str, Any]:
    check_not_empty(source.text)
    if source.text.count("\n") > _MAX_LINES:
        raise Malformed(f"the file has over {_MAX_LINES:,} lines", code="too-large", help=_HELP)
    texts = unicodedata.normalize("NFC", source.text).split("\n")
    sections = _sections([_Line(number, line) for number, line in enumerate(map(str.strip, texts), 1) if line])
    if any(_BAR.search(line.text) for line in sections.get("design", [])):
        raise barred()
    fields = _fields(sections.get("metadata", []))
    rows = _rows(sections.get("grid", []))
    meanings: dict[str, str | None] = {"#": None, "_": None, ".": _dot(rows)}
    meanings |= _REBUS.findall(fields.get("rebus", ""))
    solution = [[meanings.get(char, char) for char in row] for row in rows]
    return fill_in(source, solution, fields.get("title", ""))


def _sections(lines: list[_Line]) -> dict[str, list[_Line]]:
    sections: dict[str, list[_Line]] = {}
    current = sections["metadata"] = []
    for line in lines:
        if heading := _HEADING.fullmatch(line.text):
            current = sections.setdefault(heading[1].lower(), [])
        else:
            current.append(line)
    return sections if "grid" in sections else _sections_in_order(sections["metadata"])


def _sections_in_order(lines: list[_Line]) -> dict[str, list[_Line]]:
    """Told apart by their content, since editors and mail programs add and drop blank lines."""
    rest = list(dropwhile(lambda line: not _is_row(line), lines))
    metadata, grid = lines[: len(lines) - len(rest)], list(takewhile(_is_row, rest))
    touching = {grid[0].number - 1, grid[-1].number + 1} if grid else set()
    for line in lines:
        # Or a mistyped row would pass for the end of the grid, and the rows beyond it would be lost.
        if line.number in touching and ": " not in line.text + " " and " ~ " not in line.text:
            raise Malformed(f"{quote(line.text)} is not a row of the grid", line=line.number, help=_HELP)
    return {"metadata": metadata, "grid": grid}


def _is_row(line: _Line) -> bool:
    return " " not in line.text and not _FIELD.match(line.text)


def _fields(lines: list[_Line]) -> dict[str, str]:
    return {field[1].lower(): field[2].strip() for line in lines if (field := _FIELD.match(line.text))}


def _rows(lines: list[_Line]) -> list[str]:
    if not lines:
        raise Malformed("the file has no grid", help=_HELP)
    width = len(lines[0].text)
    check_size(len(lines), width)
    for row, line in enumerate(lines, 1):
        if len(line.text) != width:
            message = f"row {row} has {plural(len(line.text), 'cell')}, but the grid is {width} wide"
            raise Malformed(message, code="row-length", line=line.number, help=_HELP)
    return [line.text for line in lines]


def _dot(rows: list[str]) -> str | None:
    """In the specification `.` is a missing letter, but some editors write it in place of `#`."""
    return "" if any("#" in row for row in rows) else None
