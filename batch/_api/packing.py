"""Holds a picture's tiles, frames and items as JSON text, which is cheap to send, to keep and to put into a page.

A class has thousands of pictures, and as objects each would take 50 kB.
"""

import json
import zlib
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Self, TypeVar, overload

from batch._api.tiles import Frame, Item, Tile

T = TypeVar("T")

_LONGEST_UNCOMPRESSED = 4096
_PLAIN = vars(Tile())
_to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


class _Lazy(Sequence[T]):
    """A sequence whose members are made when they are read. Only the last few read are kept."""

    __slots__ = ()

    @abstractmethod
    def _members(self) -> list[T]: ...

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        return self._members()[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._members())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(self._members())


class _Packed(_Lazy[T]):
    """A sequence that is held as JSON."""

    __slots__ = ("_data", "_length")

    def __init__(self, data: str | bytes) -> None:
        is_long = isinstance(data, str) and len(data) > _LONGEST_UNCOMPRESSED
        self._data = zlib.compress(str(data).encode(errors="surrogatepass"), 1) if is_long else data
        self._length = 0

    @classmethod
    def of(cls, members: Sequence[T]) -> Sequence[T]:
        """The same members, packed."""
        return members if isinstance(members, cls) else cls.held(cls.text_of(members))

    @classmethod
    def text_of(cls, members: Sequence[T]) -> str:
        """The JSON, which is empty for no members."""
        if isinstance(members, _Packed):
            return _text(members._data)
        return _to_json(cls._written(members)) if members else ""

    @classmethod
    @lru_cache(maxsize=256)  # the answers to one puzzle arrive with a copy each, and then share one
    def held(cls, data: str | bytes) -> Self | tuple[()]:
        """The sequence whose JSON this is."""
        return cls(data) if data else ()

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        self._length = self._length or len(self._members())
        return self._length

    def __reduce__(self) -> tuple[object, ...]:
        return self.held, (self._data,)

    def _members(self) -> list[T]:
        return self._recent(self._data)

    @classmethod
    @lru_cache(maxsize=8)
    def _recent(cls, data: str | bytes) -> list[T]:
        return cls._read(_text(data))

    @staticmethod
    @abstractmethod
    def _written(members: Sequence[T]) -> object: ...

    @staticmethod
    @abstractmethod
    def _read(text: str) -> list[T]: ...


class Tiles(_Packed[Tile]):
    """`[palette, numbers]`: the different tiles, each by the fields that it sets, and each tile's place among them."""

    __slots__ = ()

    @staticmethod
    def _written(members: Sequence[Tile]) -> object:
        palette = _Palette()
        numbers = [palette[tile] for tile in members]
        return palette.written(), numbers

    @staticmethod
    def _read(text: str) -> list[Tile]:
        written, numbers = json.loads(text)
        palette = [Tile(**fields) for fields in written]
        return [palette[number] for number in numbers]


class Frames(_Packed[Frame]):
    """`[palette, frames]`, where a frame is `[caption, marked, time, focus, indexes, numbers]`."""

    __slots__ = ()

    @staticmethod
    def _written(members: Sequence[Frame]) -> object:
        palette = _Palette()
        frames = [
            (f.caption, int(f.marked), f.time, f.focus, [*f.changes], [palette[tile] for tile in f.changes.values()])
            for f in members
        ]
        return palette.written(), frames

    @staticmethod
    def _read(text: str) -> list[Frame]:
        written, frames = json.loads(text)
        palette = [Tile(**fields) for fields in written]
        return [
            Frame(
                caption=caption,
                marked=bool(marked),
                time=time,
                focus=focus,
                changes={index: palette[number] for index, number in zip(indexes, numbers, strict=True)},
            )
            for caption, marked, time, focus, indexes, numbers in frames
        ]


class Items(_Packed[Item]):
    """Each item is `[heading, label, text, answer, note, start, stop, step]`."""

    __slots__ = ()

    @staticmethod
    def _written(members: Sequence[Item]) -> object:
        return [
            (i.heading, i.label, i.text, i.answer, i.note, i.tiles.start, i.tiles.stop, i.tiles.step) for i in members
        ]

    @staticmethod
    def _read(text: str) -> list[Item]:
        return [
            Item(heading=heading, label=label, text=words, answer=answer, note=note, tiles=range(*tiles))
            for heading, label, words, answer, note, *tiles in json.loads(text)
        ]


class Filled(_Lazy[Tile]):
    """A puzzle's tiles with an answer written in. Where its text is a space, a tile keeps its own."""

    __slots__ = ("blank", "marked", "texts")

    def __init__(self, blank: Sequence[Tile], texts: Sequence[str], marked: Sequence[int]) -> None:
        self.blank, self.texts, self.marked = blank, texts, marked

    def __reduce__(self) -> tuple[object, ...]:
        return Filled, (self.blank, self.texts, self.marked)

    def __len__(self) -> int:
        return len(self.texts)

    def _members(self) -> list[Tile]:
        return _filled(Tiles.text_of(self.blank), tuple(self.texts), frozenset(self.marked))


class _Palette(dict[Tile, int]):
    """Numbers the tiles as they are first asked for."""

    def __missing__(self, tile: Tile) -> int:
        return self.setdefault(tile, len(self))

    def written(self) -> list[dict[str, object]]:
        return list(map(_fields_set, self))


@lru_cache(maxsize=1024)
def _fields_set(tile: Tile) -> dict[str, object]:
    return {key: value for key, value in vars(tile).items() if value != _PLAIN[key]}


@lru_cache(maxsize=8)
def _filled(blank: str, texts: tuple[str, ...], marked: frozenset[int]) -> list[Tile]:
    return [
        replace(tile, text=tile.text if text == " " else text, marked=tile.marked or index in marked)
        for index, (tile, text) in enumerate(zip(Tiles.held(blank), texts, strict=True))
    ]


def _text(data: str | bytes) -> str:
    return data if isinstance(data, str) else zlib.decompress(data).decode(errors="surrogatepass")
