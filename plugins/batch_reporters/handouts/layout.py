"""Shares a sheet between a grid and its lists. Lengths are in millimetres, and type is in points."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from batch import Item, Picture

# What fits on both A4 and Letter, inside the margins.
_WIDTH, _HEIGHT = 180, 249
_GAP = 5
_MOST_SHORT_ITEMS = 24
_POINT = 25.4 / 72
_LEADING = 1.3
_LABEL_EMS, _NARROWEST_EMS, _HEADING_LINES = 2.4, 6, 1.7
# The width of a character, in ems, in a wide typeface: it is not known which one the browser will take.
_CAPITAL_EMS, _PROSE_EMS = 0.78, 0.58

_LARGEST_TILE, _SMALLEST_TILE, _KEY_TILE = 13, 6, 4.8
# Each size of type, and the least tile that is worth keeping it for.
_TYPE_SIZES = ((12, 10), (11, 9), (10, 8.5), (9, 7.5), (8, 6.5), (7, _SMALLEST_TILE - 1))
_LONG_LISTS_TYPE = 10
_MOST_ON_A_SHEET = 1000  # items

Lists = Sequence[tuple[str, Sequence[Item]]]


class Layout(NamedTuple):
    grid_width: float
    columns: int
    type_size: int
    is_short: bool  # the lists are few and short enough for each to stay in one column
    pages: Sequence[Lists]  # what stands on each sheet; the first has the grid too


def lay_out(puzzle: Picture, title: str, source: str) -> Layout:
    """The largest type that leaves tiles to write in. Lists too long for any go on to further sheets."""
    rows, items = rows_of(puzzle), list(puzzle.items)
    room = max(_HEIGHT / 2, _HEIGHT - _heading_height(title, source))
    largest = min(_LARGEST_TILE, _WIDTH / puzzle.columns, room / rows)
    is_short = len(items) <= _MOST_SHORT_ITEMS
    for size, least_tile in _TYPE_SIZES:
        columns, height = _lists(items, size)
        tile = min(largest, (room - height) / rows)
        if tile >= min(least_tile, largest):
            return Layout(tile * puzzle.columns, columns, size, is_short, [_by_heading(items)])
    columns = _lists(items, _LONG_LISTS_TYPE)[0]
    pages = list(_pages(items, columns, room - largest * rows, room))
    return Layout(largest * puzzle.columns, columns, _LONG_LISTS_TYPE, is_short, pages)


def key_width(picture: Picture) -> float:
    """Keys are small, so that several share a sheet."""
    return max(40, picture.columns * min(_KEY_TILE, _WIDTH / picture.columns, _HEIGHT / rows_of(picture)))


def rows_of(picture: Picture) -> int:
    return ceil(len(picture.tiles) / picture.columns)


def _pages(items: Sequence[Item], columns: int, under_grid: float, room: float) -> Iterator[Lists]:
    """A browser would break the lists by itself, but onto a sheet with nobody's name."""
    count = _fitting(items, columns, under_grid)
    yield _by_heading(items[:count])
    while items := items[count:]:
        count = max(1, _fitting(items, columns, room))
        yield _by_heading(items[:count])


def _fitting(items: Sequence[Item], columns: int, room: float) -> int:
    """How many of the first items the room holds."""
    counts = range(1, min(len(items), _MOST_ON_A_SHEET) + 1)
    return bisect_right(counts, room, key=lambda count: _height(items[:count], columns, _LONG_LISTS_TYPE))


def _by_heading(items: Sequence[Item]) -> Lists:
    return [(heading, list(members)) for heading, members in groupby(items, key=lambda item: item.heading)]


def _heading_height(title: str, source: str) -> float:
    """The title, the name and the small print under them, with the gaps above and below the grid."""
    texts = ((title, 16, _CAPITAL_EMS), ("name", 13, _CAPITAL_EMS), (source, 8, _PROSE_EMS))
    lines = [(ceil(len(text) * ems * size * _POINT / _WIDTH), size) for text, size, ems in texts]
    return sum(count * size * _POINT * _LEADING for count, size in lines) + 3 * _GAP


def _lists(items: Sequence[Item], size: int) -> tuple[int, float]:
    """The number of columns in which the lists take the least height, and that height."""
    label = _label_ems(items)
    # A clue may run over several lines, but a word is not broken.
    longest_word = max((_ems(word) for item in items for word in item.text.split()), default=0)
    narrowest = (label + max(longest_word, _NARROWEST_EMS + 4 * bool(label))) * size * _POINT
    counts = range(1, max(1, int((_WIDTH + _GAP) / (narrowest + _GAP))) + 1)
    height, columns = min((_height(items, count, size), count) for count in counts)
    return columns, height


def _height(items: Sequence[Item], columns: int, size: int) -> float:
    """The height of the tallest column."""
    em, lines = size * _POINT, Counter[str]()
    room = ((_WIDTH + _GAP) / columns - _GAP) / em - _label_ems(items)
    for item in items:
        lines[item.heading] += 1 if (width := _ems(item.text)) <= room else ceil(1.1 * width / room)
    # Columns come out uneven: by a line or two, or by a whole list if none may be broken.
    uneven = max(lines.values(), default=0) if len(items) <= _MOST_SHORT_ITEMS else 2
    return (ceil((lines.total() + len(lines) * _HEADING_LINES) / columns) + uneven) * _LEADING * em


def _label_ems(items: Sequence[Item]) -> float:
    return _LABEL_EMS if any(item.label for item in items) else 0


def _ems(text: str) -> float:
    return len(text) * (_CAPITAL_EMS if text.isupper() else _PROSE_EMS)
