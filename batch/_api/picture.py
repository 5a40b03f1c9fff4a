"""A kind's drawing of a result, as plain data that any reporter can show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self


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

    def packed(self, palette: dict[Tile, int] | None = None) -> dict[str, object]:
        """As JSON, with tiles by their numbers in a palette: its own, or one that is shared and that it adds to."""
        numbers = {} if palette is None else palette

        def number(tile: Tile) -> int:
            return numbers.setdefault(tile, len(numbers))

        packed: dict[str, object] = {"columns": self.columns, "caption": self.caption}
        packed["tiles"] = [number(tile) for tile in self.tiles]
        packed["frames"] = [[f.caption, f.marked, [[i, number(t)] for i, t in f.changes.items()]] for f in self.frames]
        return packed | {"palette": [vars(tile) for tile in numbers]} if palette is None else packed

    @classmethod
    def unpacked(cls, packed: Mapping[str, Any]) -> Self:
        """The picture that was packed with its own palette."""
        palette = [Tile(**fields) for fields in packed["palette"]]
        frames = [
            Frame(caption=caption, marked=marked, changes={index: palette[tile] for index, tile in changes})
            for caption, marked, changes in packed["frames"]
        ]
        tiles = [palette[tile] for tile in packed["tiles"]]
        return cls(columns=packed["columns"], caption=packed["caption"], tiles=tiles, frames=frames)
