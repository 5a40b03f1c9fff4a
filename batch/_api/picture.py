"""A kind's drawing of a result, as plain data that any reporter can show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Tile:
    """One square. `corner` is small print, such as a clue number; colours are `#rrggbb`."""

    text: str = ""
    corner: str = ""
    fill: str = "#ffffff"
    ink: str = "#000000"
    marked: bool = False


@dataclass(frozen=True, kw_only=True)
class Frame:
    """One step of a picture that moves: the tiles that change, by their index. `marked` steps stand out."""

    caption: str
    changes: Mapping[int, Tile]
    marked: bool = False


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A grid of tiles in reading order, and the frames, if any, that follow from it."""

    columns: int
    tiles: Sequence[Tile]
    caption: str = ""
    frames: Sequence[Frame] = ()
