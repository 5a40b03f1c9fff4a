"""A kind's drawing of a result, as plain data that any reporter can show."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from batch._api.packing import Filled, Frames, Items, Tiles
from batch._api.tiles import Frame, Item, Tile


@dataclass(frozen=True, kw_only=True)
class Rank:
    """How a result is ranked in the table called `table`, where the lowest `key` comes first.

    A result with a `reason` gets no place, and `code` names that reason for scripts. `figures` are the table's columns.
    Results with the same `token` are of the same puzzle. At most one of them counts, and the others get `token_code`.
    """

    table: str
    name: str
    key: Sequence[float] = ()
    figures: Mapping[str, str] = field(default_factory=dict)
    token: str = ""
    token_code: str = "same-puzzle"
    reason: str = ""
    code: str = ""


@dataclass(frozen=True, kw_only=True)
class Picture:
    """Rows of tiles in reading order, and the frames, if any, that follow from it.

    `facts` are figures by their names, the chief ones first. `puzzle` is the puzzle by itself, with no answer in it:
    a handout shows that, and a student's answer is shown beside it.
    Its `title` heads the handout of a puzzle that has none. With `numbered`, a handout numbers its rows and columns.
    """

    columns: int
    tiles: Sequence[Tile]
    title: str = ""
    caption: str = ""
    frames: Sequence[Frame] = ()
    items: Sequence[Item] = ()
    facts: Mapping[str, str] = field(default_factory=dict, hash=False)
    puzzle: "Picture | None" = None
    rank: Rank | None = field(default=None, hash=False)
    numbered: bool = False

    def filled(self, texts: Sequence[str], *, marked: Iterable[int] = (), caption: str = "") -> "Picture":
        """An answer to this puzzle: a text for each tile, or a space to keep its own. The tiles are not copied."""
        if len(texts) != len(self.tiles):
            raise ValueError(f"there are {len(texts)} texts for {len(self.tiles)} tiles")
        tiles = Filled(self.tiles, texts if isinstance(texts, str) else list(texts), sorted(marked))
        return Picture(columns=self.columns, tiles=tiles, caption=caption, puzzle=self)

    def compact(self) -> Self:
        """An equal picture that is cheap to send and to hold. Keep a `puzzle` that many answers share in this form."""
        puzzle = self.puzzle and self.puzzle.compact()
        tiles, frames, items = self.tiles, Frames.of(self.frames), Items.of(self.items)
        if not isinstance(tiles, Filled):
            tiles = Tiles.of(tiles)
        elif not isinstance(tiles.blank, Tiles):
            tiles = Filled(Tiles.of(tiles.blank), tiles.texts, tiles.marked)
        if puzzle is self.puzzle and tiles is self.tiles and frames is self.frames and items is self.items:
            return self
        return replace(self, tiles=tiles, frames=frames, items=items, puzzle=puzzle)

    def packed(self) -> dict[str, Any]:
        """As JSON, without what is empty. `tiles`, `frames` and `items` are themselves JSON, as text."""
        filled = self.tiles if isinstance(self.tiles, Filled) else None
        packed = {
            "columns": self.columns,
            "title": self.title,
            "caption": self.caption,
            "tiles": Tiles.text_of(filled.blank if filled else self.tiles),
            "texts": filled and filled.texts,
            "marked": filled and filled.marked,
            "frames": Frames.text_of(self.frames),
            "items": Items.text_of(self.items),
            "facts": dict(self.facts),
            "puzzle": self.puzzle and self.puzzle.packed(),
            "rank": self.rank and vars(self.rank),
            "numbered": self.numbered,
        }
        return {key: value for key, value in packed.items() if value}

    @classmethod
    def unpacked(cls, packed: Mapping[str, Any]) -> Self:
        tiles = Tiles.held(packed.get("tiles", ""))
        return cls(
            columns=packed.get("columns", 0),
            title=packed.get("title", ""),
            caption=packed.get("caption", ""),
            tiles=Filled(tiles, packed["texts"], packed.get("marked", ())) if "texts" in packed else tiles,
            frames=Frames.held(packed.get("frames", "")),
            items=Items.held(packed.get("items", "")),
            facts=packed.get("facts", {}),
            puzzle=cls.unpacked(packed["puzzle"]) if "puzzle" in packed else None,
            rank=Rank(**packed["rank"]) if "rank" in packed else None,
            numbered=packed.get("numbered", False),
        )
