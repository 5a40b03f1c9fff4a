"""Applies what has been learnt.

A nogood says nothing while two of its cells can still satisfy it, so it is looked at only when one of
two watched cells no longer can.
"""

from collections.abc import Iterator
from itertools import islice

from batch_crossword.search.model import Cell, DeadEnd, Nogood


def watch(nogood: Nogood) -> None:
    """Bring a nogood into force. Its first cell must be able to satisfy it."""
    for cell, letters in islice(nogood.cells.items(), 2):
        nogood.watched.append(cell)
        cell.watchers[nogood] = letters


def forget(nogood: Nogood) -> None:
    for cell in nogood.watched:
        del cell.watchers[nogood]


def consequences(cell: Cell) -> Iterator[tuple[Cell, int, Nogood]]:
    """The cells that nogoods narrow now that this one has lost letters, with the letters left to each."""
    left = cell.letters
    for nogood in [nogood for nogood, letters in cell.watchers.items() if not letters & left]:
        other = nogood.watched[-1] if nogood.watched[0] is cell else nogood.watched[0]
        satisfying = other.letters & nogood.cells[other]
        if satisfying == other.letters or _watch_another(nogood, cell, other):
            continue
        if not satisfying:
            raise DeadEnd([nogood])
        yield other, satisfying, nogood


def _watch_another(nogood: Nogood, spent: Cell, kept: Cell) -> bool:
    for cell, letters in nogood.cells.items():
        if cell.letters & letters and cell is not kept:
            del spent.watchers[nogood]
            cell.watchers[nogood] = letters
            nogood.watched = [kept, cell]
            return True
    return False
