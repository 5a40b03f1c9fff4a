"""The geometry of a crossword, worked out once as plain data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

BLOCK = "#"
FREE = "_"
MAX_SIDE = 256

Direction = Literal["across", "down"]


@dataclass(frozen=True)
class Slot:
    """A place for one word. `row` and `col` count from 1; `cells` are indexes into `Grid.cells`."""

    number: int
    direction: Direction
    row: int
    col: int
    cells: range

    def __len__(self) -> int:
        return len(self.cells)

    def __str__(self) -> str:
        return f"{self.number} {self.direction} (row {self.row}, column {self.col})"

    def read(self, cells: str) -> str:
        """What stands in this slot, in a string laid out like `Grid.cells`."""
        return cells[self.cells.start : self.cells.stop : self.cells.step]


@dataclass(frozen=True)
class Grid:
    """`cells` holds the rows end to end: BLOCK, FREE, or a given letter in upper case."""

    width: int
    cells: str

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Grid":
        return cls(len(rows[0]), "".join(rows))

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    def rows(self, cells: str) -> list[str]:
        """Cut this grid's cells, or a fill of them, into rows."""
        return [cells[start : start + self.width] for start in range(0, len(cells), self.width)]

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """Every slot, across before down, numbered as in a newspaper."""
        size, width = len(self.cells), self.width
        across = [run for top in range(0, size, width) for run in self._runs(range(top, top + width))]
        down = [run for left in range(width) for run in self._runs(range(left, size, width))]
        in_runs = set().union(*across, *down)
        across += [range(i, i + 1) for i, cell in enumerate(self.cells) if cell != BLOCK and i not in in_runs]
        numbers = {start: n for n, start in enumerate(sorted({run.start for run in across + down}), 1)}
        directions: dict[Direction, list[range]] = {"across": across, "down": down}
        return tuple(
            Slot(numbers[run.start], direction, run.start // width + 1, run.start % width + 1, run)
            for direction, runs in directions.items()
            for run in sorted(runs, key=lambda run: run.start)
        )

    def _runs(self, line: range) -> Iterator[range]:
        text = self.cells[line.start : line.stop : line.step]
        return (line[run.start() : run.end()] for run in re.finditer(f"[^{BLOCK}]{{2,}}", text))
