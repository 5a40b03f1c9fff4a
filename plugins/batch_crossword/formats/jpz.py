"""Crossword Compiler's `.jpz`: XML, plain or as the first member of a zip."""

import re
from collections.abc import Iterator
from itertools import islice, product
from xml.etree.ElementTree import Element

from batch import Malformed, Message, Source, quote
from batch_crossword.formats.published import Clue, Place, Published, bad_file, check_size, odd_word
from batch_crossword.formats.xml_tree import read_xml
from batch_crossword.grid import MAX_SIDE, Slot

_ABOUT = {"title": "title", "author": "creator", "copyright": "copyright", "notes": "description"}
_SIDES = ("top", "right", "bottom", "left")
_WHITE = "#FFFFFF"
_RANGE = re.compile(r"\s*([0-9]{1,3})(?:-([0-9]{1,3}))?\s*")


def read(source: Source) -> dict[str, object]:
    root = read_xml(source)
    puzzle = next(root.iter("rectangular-puzzle"), None)
    if puzzle is None:
        raise bad_file(Message("this is not a .jpz file: it has no <rectangular-puzzle>"))
    body = puzzle.find("*[grid]")
    if body is None:
        raise bad_file(Message("the file has no grid"))
    if body.tag not in ("crossword", "coded"):
        hint = Message("of the puzzles that {format} can hold, only crosswords can be read", format="jpz")
        raise Malformed(Message("the puzzle's kind is {kind}", kind=quote(body.tag)), code="unsupported", help=hint)
    height, width, cells = _cells(body.findall("grid")[0])
    crossword = Published(
        [[_answer(cells.get((row, col))) for col in range(width)] for row in range(height)],
        bars=[(place, side) for place, cell in cells.items() for side in _SIDES if _is_set(cell, f"{side}-bar")],
        given={place for place, cell in cells.items() if _is_set(cell, "hint") or cell.get("type") == "clue"},
        circles={place for place, cell in cells.items() if _stands_out(cell)},
        about={key: _text(puzzle.find(f"metadata/{tag}")) for key, tag in _ABOUT.items()},
    )
    crossword.about["title"] = crossword.about["title"] or _text(root.find("applet-settings/title"))
    crossword.about["notes"] += f"\n{_text(puzzle.find('instructions'))}"
    words = {word.get("id"): _slots(word, crossword) for word in body.iter("word")}
    for clue in body.iter("clue"):
        # A word may run through several slots, and each of them may have a clue.
        slots, number = words.get(clue.get("word"), []), clue.get("number", "")
        numbered = (slot for slot in slots if cells[slot.row - 1, slot.col - 1].get("number") == number)
        lengths = f" ({clue.get('format')})" if clue.get("format") and _text(clue) else ""
        crossword.clues.append(Clue(next(numbered, slots[0] if slots else None), number, _text(clue) + lengths))
    return crossword.document(source)


def _cells(grid: Element) -> tuple[int, int, dict[Place, Element]]:
    sides = [grid.get(side, "").strip() for side in ("height", "width")]
    if not all(re.fullmatch("[1-9][0-9]{,9}", side) for side in sides):
        raise bad_file(Message("<grid> must give a width and a height of 1 or more"))
    height, width = map(int, sides)
    check_size(height, width)
    cells: dict[Place, Element] = {}
    for cell in grid.iter("cell"):
        # A cell that spans several holds a picture or a clue.
        for row, col in _places(cell):
            if not (0 <= row < height and 0 <= col < width) or (row, col) in cells:
                message = Message(
                    "the cell at row {row}, column {col} is outside the grid, or is given twice",
                    row=row + 1,
                    col=col + 1,
                )
                raise bad_file(message)
            cells[row, col] = cell
    return height, width, cells


def _places(element: Element) -> Iterator[Place]:
    """The cells that `x` and `y` name, each a number or a range: `3`, `1-5`, `5-1`."""
    ranges = []
    for axis in "yx":
        if not (ends := _RANGE.fullmatch(element.get(axis, ""))):
            raise bad_file(Message("a <{tag}> has no valid x and y", tag=element.tag))
        first, last = int(ends[1]) - 1, int(ends[2] or ends[1]) - 1
        ranges.append(range(first, last + 1) if first <= last else range(first, last - 1, -1))
    return product(ranges[0], ranges[1])


def _answer(cell: Element | None) -> str | None:
    if (
        cell is None
        or cell.get("type") in ("block", "void")
        or (cell.get("type") == "clue" and not cell.get("solution"))
    ):
        return None
    return cell.get("solution", "").strip()


def _slots(word: Element, crossword: Published) -> list[Slot]:
    parts = [*([word] if "x" in word.attrib else []), *word.iter("cells")]
    places = list(islice((place for part in parts for place in _places(part)), 4 * MAX_SIDE))
    slots = crossword.slots_along(places)
    if slots is None and len(places) > 1:
        raise odd_word(places[0])
    return slots or []


def _stands_out(cell: Element) -> bool:
    return "background-shape" in cell.attrib or cell.get("background-color", _WHITE).upper() != _WHITE


def _is_set(cell: Element, name: str) -> bool:
    return cell.get(name) in ("true", "1")


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())
