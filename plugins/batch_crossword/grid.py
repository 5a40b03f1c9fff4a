"""The geometry of a crossword, worked out once as plain data."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal, TypeVar

from batch import Message

BLOCK = "#"
FREE = "_"
MAX_SIDE = 256

Direction = Literal["across", "down"]
Cells = TypeVar("Cells", str, list[Any])

_RUN = re.compile(f"[^{BLOCK}]{{2,}}")
_SMALL = 1000  # cells


@dataclass(frozen=True)
class Slot:
    """A place for one word. `row` and `col` count from 1; `cells` are indexes into `Grid.cells`."""

    number: int
    direction: Direction
    row: int
    col: int
    cells: range

    def __hash__(self) -> int:
        return self.number  # at most two slots share one, and this is much quicker than a hash of all fields

    def __len__(self) -> int:
        return len(self.cells)

    def __str__(self) -> str:
        if self.direction == "across":
            return Message("{number} across (row {row}, column {col})", number=self.number, row=self.row, col=self.col)
        return Message("{number} down (row {row}, column {col})", number=self.number, row=self.row, col=self.col)

    def read(self, cells: str) -> str:
        """What stands in this slot, in a string laid out like `Grid.cells`."""
        return cells[self.cells.start : self.cells.stop : self.cells.step]


def written(cells: str, words: Mapping[Slot, str]) -> str:
    """Cells that are laid out like `Grid.cells`, with these words in their slots."""
    chars = list(cells)
    for slot, word in words.items():
        chars[slot.cells.start : slot.cells.stop : slot.cells.step] = word
    return "".join(chars)


def numbered(clues: Mapping[Slot, str]) -> dict[str, dict[str, str]]:
    """Clues as a document holds them."""
    directions: dict[str, dict[str, str]] = {}
    for slot, clue in clues.items():
        directions.setdefault(slot.direction, {})[str(slot.number)] = clue
    return directions


@dataclass(frozen=True)
class Bars:
    """The cells with a bar at their right side, and those with one below, as indexes into `Grid.cells`."""

    right: frozenset[int] = frozenset()
    below: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.right or self.below)


NO_BARS = Bars()


@dataclass(frozen=True)
class Grid:
    """`cells` holds the rows end to end: BLOCK, FREE, or a given letter in upper case."""

    width: int
    cells: str
    bars: Bars = NO_BARS

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Grid":
        width, cells = len(rows[0]), "".join(rows)
        return _known_grid(width, cells) if len(cells) <= _SMALL else cls(width, cells)

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    def rows(self, cells: Cells) -> list[Cells]:
        """Cut this grid's cells, or anything else that has an item for each cell, into rows."""
        return [cells[start : start + self.width] for start in range(0, len(cells), self.width)]

    def entries(self, cells: str) -> list[str]:
        """What stands in each slot of this grid's cells, or of a fill of them."""
        return [slot.read(cells) for slot in self.slots]

    def without(self, theme: Collection[str]) -> "Grid":
        """The grid without the letters that spell a theme word. They only say where that word stands."""
        if not theme:
            return self
        pinned = {cell for slot in self.slots if slot.read(self.cells) in theme for cell in slot.cells}
        return replace(self, cells="".join(FREE if at in pinned else cell for at, cell in enumerate(self.cells)))

    def for_solver(self, theme: Collection[str], givens: str | None) -> "Grid":
        """The grid as it is published. `givens` is the document's key."""
        grid = self.without(theme)
        return grid.blank() if givens == "hide" or (givens is None and grid.has_many_givens) else grid

    @property
    def has_many_givens(self) -> bool:
        """Whether over a third of the letters are given. So many are a setter's draft, and not a hint."""
        for_letters = len(self.cells) - self.cells.count(BLOCK)
        return (for_letters - self.cells.count(FREE)) * 3 > for_letters

    def blank(self) -> "Grid":
        """The grid with no letter given."""
        return replace(self, cells=re.sub(f"[^{BLOCK}]", FREE, self.cells))

    def dividing(self, right: Iterable[int], below: Iterable[int]) -> Bars:
        """Those of the bars that stand between two letters: one at the edge or at a block is only decoration."""
        is_open = {index for index, cell in enumerate(self.cells) if cell != BLOCK}.issuperset
        return Bars(
            frozenset(cell for cell in right if (cell + 1) % self.width and is_open((cell, cell + 1))),
            frozenset(cell for cell in below if is_open((cell, cell + self.width))),
        )

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """Every slot, across before down, numbered as in a newspaper."""
        size, width, bars = len(self.cells), self.width, self.bars
        across = [run for top in range(0, size, width) for run in self._runs(range(top, top + width), bars.right)]
        down = [run for left in range(width) for run in self._runs(range(left, size, width), bars.below)]
        in_runs = set().union(*across, *down)
        across += [range(i, i + 1) for i, cell in enumerate(self.cells) if cell != BLOCK and i not in in_runs]
        numbers = {start: n for n, start in enumerate(sorted({run.start for run in across + down}), 1)}
        directions: dict[Direction, list[range]] = {"across": across, "down": down}
        return tuple(
            Slot(numbers[run.start], direction, run.start // width + 1, run.start % width + 1, run)
            for direction, runs in directions.items()
            for run in sorted(runs, key=lambda run: run.start)
        )

    @cached_property
    def slots_through(self) -> Mapping[int, Sequence[Slot]]:
        """The one or two slots of each cell that is no block."""
        through: dict[int, list[Slot]] = {}
        for slot in self.slots:
            for cell in slot.cells:
                through.setdefault(cell, []).append(slot)
        return through

    @cached_property
    def slot_counts(self) -> Counter[int]:
        """How many slots it has of each length."""
        return Counter(map(len, self.slots))

    @cached_property
    def lengths(self) -> frozenset[int]:
        return frozenset(self.slot_counts)

    def _runs(self, line: range, barred: frozenset[int]) -> Iterator[range]:
        text = self.cells[line.start : line.stop : line.step]
        cuts = [at for at, cell in enumerate(line, 1) if cell in barred] if barred else ()
        for start, end in pairwise([0, *cuts, len(line)]):
            for run in _RUN.finditer(text, start, end):
                yield line[run.start() : run.end()]


# The puzzles of one batch often share a few patterns, and so share what has been worked out about them.
_known_grid = lru_cache(maxsize=64)(Grid)
