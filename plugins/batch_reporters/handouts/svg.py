"""A picture's grid as SVG, whose lines and fills a browser prints even when it leaves backgrounds out."""

import unicodedata
from collections.abc import Iterator
from html import escape
from math import ceil

from batch import Message, Picture, Tile, localise, printable

_SIDE = 40
_WHITE = Tile().fill


def drawing(picture: Picture) -> str:
    tiles, columns = list(picture.tiles), picture.columns
    rows = ceil(len(tiles) / columns)
    width, height = columns * _SIDE, rows * _SIDE
    placed = [(index % columns * _SIDE, index // columns * _SIDE, tile) for index, tile in enumerate(tiles)]
    lines = [f"M{x} 0v{height}" for x in range(_SIDE, width, _SIDE)]
    lines += [f"M0 {y}h{width}" for y in range(_SIDE, height, _SIDE)]
    bars = [f"M{x + _SIDE} {y}v{_SIDE}" for x, y, tile in placed if tile.bar_right]
    bars += [f"M{x} {y + _SIDE}h{_SIDE}" for x, y, tile in placed if tile.bar_below]
    label = localise(Message("A grid, {rows} by {columns}.", rows=rows, columns=columns))
    return (
        f'<svg role="img" aria-label="{label}" viewBox="-2 -2 {width + 4} {height + 4}">'
        + "".join(shape for each in placed for shape in _shapes(*each))
        + f'<path class="lines" d="{"".join(lines)}"/><path class="bars" d="{"".join(bars)}"/>'
        + f'<rect class="frame" width="{width}" height="{height}"/></svg>'
    )


def _shapes(x: int, y: int, tile: Tile) -> Iterator[str]:
    if tile.fill != _WHITE:
        yield f'<rect x="{x}" y="{y}" width="{_SIDE}" height="{_SIDE}" fill="{escape(tile.fill)}"/>'
    if tile.corner:
        yield f'<text class="corner" x="{x + 3}" y="{y + 12}">{escape(printable(tile.corner))}</text>'
    if tile.text:
        letters = sum(not unicodedata.category(char).startswith("M") for char in tile.text)
        size = _SIDE * min(0.56, 1.3 / max(1, letters))
        place = f'x="{x + _SIDE // 2}" y="{y + _SIDE * 0.56 + size * 0.32:.0f}" font-size="{size:.0f}"'
        yield f'<text class="text" {place} fill="{escape(tile.ink)}">{escape(printable(tile.text))}</text>'
