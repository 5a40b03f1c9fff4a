"""The clues of an ipuz file, and its text, which is HTML."""

import re
from collections.abc import Iterator, Mapping
from html import unescape

from batch_crossword.formats.published import Clue, Place, Published, odd_word
from batch_crossword.grid import Slot

_TAG = re.compile(r"(?i)</?(?:a|b|big|div|em|font|i|img|p|s|small|span|strike|strong|sub|sup|u)(?:\s[^<>]*+)?/?>")


def plain(html: object) -> str:
    if not isinstance(html, str):
        return ""
    text = _TAG.sub("", re.sub(r"(?i)<br\s*+/?>", "\n", html))
    return re.sub(r"&#?\w{1,10};", lambda entity: unescape(entity[0]), text)


def clues(puzzle: Mapping[str, object], labelled: Mapping[str, Place], crossword: Published) -> Iterator[Clue]:
    """`labelled` is the cell that shows each number. A file that shows none is numbered as usual."""
    labelled = labelled or crossword.usual_numbers()
    groups = puzzle.get("clues")
    for heading, group in groups.items() if isinstance(groups, dict) else ():
        direction = heading.partition(":")[0].strip().lower()
        for clue in map(_as_object, group if isinstance(group, list) else ()):
            numbers = clue.get("numbers")
            label = str(numbers[0] if isinstance(numbers, list) and numbers else clue.get("number", ""))
            start = labelled.get(label) or labelled.get(re.split(r"[-,/\s]", label)[0])
            slot = _by_cells(clue.get("cells"), crossword) or crossword.slot_at(start, direction)
            text = plain(clue.get("clue"))
            if text and puzzle.get("showenumerations") and clue.get("enumeration"):
                text += f" ({clue['enumeration']})"
            yield Clue(slot, f"{plain(heading.rpartition(':')[2])} {label}", text)


def _as_object(clue: object) -> Mapping[str, object]:
    match clue:
        case dict():
            return clue
        case [number, text, *_]:
            return {"number": number, "clue": text}
    return {"clue": clue}


def _by_cells(cells: object, crossword: Published) -> Slot | None:
    """The first slot of a clue that lists its cells, as [x, y]. Some programs count them from 0."""
    pairs = [cell for cell in cells if _is_pair(cell)] if isinstance(cells, list) else []
    for first in (1, 0):
        if slots := crossword.slots_along([(y - first, x - first) for x, y in pairs]):
            return slots[0]
    # A grid with bars is often a spiral or a maze, whose rows and columns spell nothing.
    if len(pairs) > 1 and crossword.grid.bars:
        raise odd_word((pairs[0][1] - 1, pairs[0][0] - 1))
    return None


def _is_pair(cell: object) -> bool:
    return isinstance(cell, list) and list(map(type, cell)) == [int, int]
