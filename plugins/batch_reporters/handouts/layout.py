"""Shares a sheet between a grid and its lists. Lengths are in millimetres, and type is in points."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from batch import Picture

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


class Layout(NamedTuple):
    grid_width: float
    columns: int
    type_size: int
    is_short: bool  # the lists are few and short enough for each to stay in one column


def lay_out(puzzle: Picture, title: str, source: str) -> Layout:
    """The largest type that leaves tiles to write in. Lists too long for any go on to another sheet."""
    rows = ceil(len(puzzle.tiles) / puzzle.columns)
    room = max(_HEIGHT / 2, _HEIGHT - _heading_height(title, source))
    largest = min(_LARGEST_TILE, _WIDTH / puzzle.columns, room / rows)
    is_short = len(puzzle.items) <= _MOST_SHORT_ITEMS
    for size, least_tile in _TYPE_SIZES:
        columns, height = _lists(puzzle, size)
        tile = min(largest, (room - height) / rows)
        if tile >= min(least_tile, largest):
            return Layout(tile * puzzle.columns, columns, size, is_short)
    return Layout(largest * puzzle.columns, _lists(puzzle, 10)[0], 10, is_short)


def key_width(picture: Picture) -> float:
    """Keys are small, so that several share a sheet."""
    rows = ceil(len(picture.tiles) / picture.columns)
    return max(40, picture.columns * min(_KEY_TILE, _WIDTH / picture.columns, _HEIGHT / rows))


def _heading_height(title: str, source: str) -> float:
    """The title, the name and the small print under them, with the gaps above and below the grid."""
    texts = ((title, 16, _CAPITAL_EMS), ("name", 13, _CAPITAL_EMS), (source, 8, _PROSE_EMS))
    lines = [(ceil(len(text) * ems * size * _POINT / _WIDTH), size) for text, size, ems in texts]
    return sum(count * size * _POINT * _LEADING for count, size in lines) + 3 * _GAP


def _lists(puzzle: Picture, size: int) -> tuple[int, float]:
    """The number of columns in which the lists take the least height, and that height."""
    em, items = size * _POINT, list(puzzle.items)
    widths = [(item.heading, _ems(item.text) * em) for item in items]
    label = _LABEL_EMS * em if any(item.label for item in items) else 0
    # A clue may run over several lines, but a word is not broken.
    longest_word = max((_ems(word) for item in items for word in item.text.split()), default=0)
    narrowest = label + max(longest_word, _NARROWEST_EMS + 4 * bool(label)) * em
    counts = range(1, max(1, int((_WIDTH + _GAP) / (narrowest + _GAP))) + 1)
    lines, columns = min((_lines(widths, count, (_WIDTH + _GAP) / count - _GAP - label), count) for count in counts)
    return columns, lines * _LEADING * em


def _lines(widths: Sequence[tuple[str, float]], columns: int, room: float) -> int:
    """How many lines the tallest column has."""
    lines = Counter[str]()
    for heading, width in widths:
        lines[heading] += 1 if width <= room else ceil(1.1 * width / room)
    # Columns come out uneven: by a line or two, or by a whole list if none may be broken.
    uneven = max(lines.values(), default=0) if len(widths) <= _MOST_SHORT_ITEMS else 2
    return ceil((lines.total() + len(lines) * _HEADING_LINES) / columns) + uneven


def _ems(text: str) -> float:
    return len(text) * (_CAPITAL_EMS if text.isupper() else _PROSE_EMS)
