"""The xd text format: sections in a fixed order, or under `## ` headings in any order."""

import re
from collections.abc import Iterator, Mapping
from itertools import dropwhile, takewhile

from batch import Malformed, Message, Source, quote
from batch_crossword.formats.published import Clue, Place, Published
from batch_crossword.formats.sections import Line, lines_of, rows_of, sections_of
from batch_crossword.grid import Slot

_HEADING = re.compile(r"##\s+(\w.*)")
_REMARK = re.compile(r"(?:#|//) .*[a-zа-я].*")
_FIELD = re.compile(r"(\w[\w -]*):(.*)")
_REBUS = re.compile(r"(?:^|[\s,;])([^\s,;][^\s,;=]*+)=([^\s,;]*)")
_SEGMENT = re.compile(r"\(([^()]*)\)|(.)")
_CLUE = re.compile(r"([A-Za-z]?)([0-9]+)\. (.*)")
_CLUE_FIELD = re.compile(r"[A-Za-z]?[0-9]+ ?[\^~]")
_MARKUP = re.compile(r"\{([-/*_~^=])([^{}]*)\1\}")
_STYLE = re.compile(r"(?:^|(?<=[}>]))([^{}>]*+)\{([^{}]*+)\}")
_BACKGROUND = "background"
_LOOK = re.compile(rf"(?<=\bbar-)(?:top|left|right|bottom)(?=\s*:\s*true)|\b{_BACKGROUND}")
_DIRECTIONS = {"A": ("across",), "D": ("down",), "": ("across", "down")}
# A cell that takes either of two letters. Its clues' answers say which comes first.
_EITHER = "*"
_HELP = Message("an xd file has lines of `Key: value`, two blank lines, then the solution, one row a line")


def read(source: Source) -> dict[str, object]:
    sections = _sections(list(_without_comments(lines_of(source, _HELP))))
    fields = {field[1].lower(): field[2] for line in sections.get("metadata", []) if (field := _FIELD.match(line.text))}
    typed = rows_of(sections.get("grid", []), _HELP)
    meanings = {"#": None, "_": None, "?": "", ".": _dot(typed), **_rebuses(fields.get("rebus", ""))}
    rows = [[meanings.get(cell, cell) for cell in row] for row in typed]
    design = list(_design(sections.get("design", []), len(rows), len(rows[0])))
    special = [
        (r, c) for r, row in enumerate(typed) for c, cell in enumerate(row) if cell.islower() and "special" in fields
    ]
    crossword = Published(
        rows,
        bars=[(place, look) for place, look in design if look != _BACKGROUND],
        circles={*special, *(place for place, look in design if look == _BACKGROUND)},
        given={place for place, cell in _cells([line.text for line in sections.get("start", [])]) if cell.isalnum()},
        about={key: _plain(fields.get(key, "")) for key in ("title", "author", "copyright")},
    )
    notes = [fields.get("notes", ""), *(line.text for line in sections.get("notes", []))]
    for slot, label, text in _clues(sections.get("clues", []), crossword):
        clue, _, answer = f"{text} ".partition(" ~ ")
        crossword.clues.append(Clue(slot, label, _plain(clue).replace("\\", "\n")))
        if slot and answer.strip():
            _settle(rows, crossword.places(slot), answer.split()[0], meanings)
    crossword.about["notes"] = "\n".join(notes)
    return crossword.document(source)


def _without_comments(lines: list[Line]) -> Iterator[Line]:
    inside = False
    for line in lines:
        inside = inside or line.text.startswith("<!--")
        if not inside and not _REMARK.fullmatch(line.text[:200]):
            yield line
        inside = inside and "-->" not in line.text


def _sections(lines: list[Line]) -> dict[str, list[Line]]:
    sections = sections_of(lines, _HEADING, first="metadata")
    if "grid" in sections:
        return sections
    return _sections_in_order(sections.pop("metadata")) | sections


def _sections_in_order(lines: list[Line]) -> dict[str, list[Line]]:
    """Sections with no headings are told apart by their content, since editors add and drop blank lines."""
    rest = list(dropwhile(lambda line: not _is_row(line), lines))
    metadata, grid = lines[: len(lines) - len(rest)], list(takewhile(_is_row, rest))
    touching = {grid[0].number - 1, grid[-1].number + 1} if grid else set()
    for line in lines:
        # Or a mistyped row would pass for the end of the grid, and the rows beyond it would be lost.
        if line.number in touching and ": " not in line.text + " " and " ~ " not in line.text:
            message = Message("{line} is not a row of the grid", line=quote(line.text))
            raise Malformed(message, line=line.number, help=_HELP)
    return {"metadata": metadata, "grid": grid, "clues": rest[len(grid) :]}


def _is_row(line: Line) -> bool:
    return " " not in line.text and not _FIELD.match(line.text)


def _dot(rows: list[list[str]]) -> str | None:
    """Up to version 3 `.` is a missing letter, but many editors write it in place of `#`."""
    return "" if any("#" in row for row in rows) else None


def _rebuses(field: str) -> dict[str, str]:
    """Of a key's several readings, the first is the solution. Linked keys share theirs out: `12=AB|(CD)E`."""
    meanings: dict[str, str] = {}
    for keys, options in _REBUS.findall(field):
        first = next(filter(None, options.split("|")), "")
        parts = ["".join(segment) for segment in _SEGMENT.findall(first)] if len(keys) > 1 else [first]
        for key, part in zip(keys, parts, strict=False):
            meanings.setdefault(key, part)
    return meanings


def _cells(rows: list[str]) -> Iterator[tuple[Place, str]]:
    return (((r, c), cell) for r, row in enumerate(rows[:256]) for c, cell in enumerate(row[:256]))


def _design(design: list[Line], height: int, width: int) -> Iterator[tuple[Place, str]]:
    """Each cell's bars and background. The section has rules like those of CSS, then a grid of their names."""
    rules, brace, mask = "\n".join(line.text for line in design).rpartition("}")
    found: dict[str, set[str]] = {}
    for names, body in _STYLE.findall(rules + brace):
        for name in names.split(","):
            found.setdefault(name.strip(), set()).update(_LOOK.findall(body))
    rows = mask.replace("</style>", "").split()
    has_bars = any(looks - {_BACKGROUND} for looks in found.values())
    if has_bars and (len(rows) != height or {len(row) for row in rows} != {width}):
        message = Message("the design, which places the bars, is not of the grid's size")
        raise Malformed(message, line=design[-1].number, help=Message("give it one character for each cell"))
    return ((place, look) for place, name in _cells(rows) for look in found.get(name, ()))


def _clues(lines: list[Line], crossword: Published) -> Iterator[Clue]:
    """Each clue's text still ends with its answer. A line that is no clue gets no slot, and so goes to the notes."""
    starts = crossword.usual_numbers()
    for line in lines:
        if clue := _CLUE.fullmatch(line.text):
            found = [crossword.slot_at(starts.get(clue[2]), each) for each in _DIRECTIONS.get(clue[1].upper(), ())]
            placed: list[Slot | None] = [slot for slot in found if slot]
            yield from (Clue(slot, f"{clue[1]}{clue[2]}.", clue[3]) for slot in placed or [None])
        elif not _CLUE_FIELD.match(line.text):
            yield Clue(None, "", line.text)


def _settle(rows: list[list[str | None]], places: list[Place], answer: str, meanings: Mapping[str, str | None]) -> None:
    """Where a cell of the slot is `_EITHER`, take its letter from the slot's answer."""
    cells = [rows[row][col] or "" for row, col in places]
    if _EITHER not in cells:
        return
    spelt = "".join(filter(str.isalnum, "".join(meanings.get(char) or char for char in answer)))
    before, after = cells[: cells.index(_EITHER)], cells[cells.index(_EITHER) + 1 :]
    if _EITHER not in after:
        cells = [*before, spelt[len("".join(before)) : len(spelt) - len("".join(after))] or _EITHER, *after]
    elif len(spelt) == len(cells):
        cells = [letter if cell == _EITHER else cell for cell, letter in zip(cells, spelt, strict=True)]
    for (row, col), cell in zip(places, cells, strict=True):
        rows[row][col] = cell


def _plain(text: str) -> str:
    """Without the marks for italics and the like, which may be inside one another."""
    for _ in range(3):
        text = _MARKUP.sub(r"\2", text)
    return text
