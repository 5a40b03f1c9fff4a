"""A numbered grid, with a conflict or a student's wrong slots marked."""

from collections.abc import Mapping
from typing import Any

from batch import Picture, Tile
from batch_crossword.grid import BLOCK, FREE, Grid

_BLOCK = Tile(fill="#1f2328")
_GIVEN_FILL = "#e8eaed"


def draw(grid: Grid, details: Mapping[str, Any]) -> Picture:
    letters = "".join(details.get("grid", ())) or grid.cells
    numbers = {slot.cells.start: str(slot.number) for slot in grid.slots}
    conflict = {(slot["row"], slot["col"], slot["direction"]) for slot in details.get("conflict", ())}
    slots = [slot for slot in grid.slots if (slot.row, slot.col, slot.direction) in conflict]
    marked = {cell for slot in slots for cell in slot.cells}
    marked |= {row * grid.width + col for row, col in details.get("wrong", ())}
    tiles = [
        _BLOCK
        if letter == BLOCK and cell not in marked
        else Tile(
            text=letter.replace(FREE, ""),
            corner=numbers.get(cell, ""),
            fill="#ffffff" if grid.cells[cell] == FREE else _GIVEN_FILL,
            marked=cell in marked,
        )
        for cell, letter in enumerate(letters)
    ]
    caption = "The marked slots cannot be filled together." if conflict else "The marked cells break a rule."
    return Picture(columns=grid.width, tiles=tiles, caption=caption if marked else "")
