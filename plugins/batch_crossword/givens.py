"""Which of the letters that are typed into a grid a solver is shown. Many are a setter's draft, and no hint."""

from collections.abc import Collection

from batch_crossword.grid import BLOCK, FREE, Grid


def for_solver(grid: Grid, theme: Collection[str], givens: str | None) -> Grid:
    """The grid as it is published. `givens` is the document's key."""
    grid = grid.without(theme)
    return grid.blank() if givens == "hide" or (givens is None and are_many(grid.cells)) else grid


def are_many(cells: str) -> bool:
    """Whether over a third of the cells for letters have one."""
    for_letters = len(cells) - cells.count(BLOCK)
    return (for_letters - cells.count(FREE)) * 3 > for_letters
