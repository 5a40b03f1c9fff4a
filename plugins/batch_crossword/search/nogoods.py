"""Keeps what has been learnt, and applies it.

A nogood says nothing while two of its options are open, so it is looked at only when one of two
watched options closes.
"""

from collections.abc import Iterator

from batch_crossword.search.model import Cell, DeadEnd, Nogood


def watch(nogood: Nogood) -> None:
    for cell, letters in nogood.options[:2]:
        cell.watchers.append((letters, nogood))


def consequences(cell: Cell) -> Iterator[tuple[Cell, int, Nogood]]:
    """The cells that nogoods narrow now that this one has lost letters, with the letters left to each."""
    left = cell.letters
    for watcher in [watcher for watcher in cell.watchers if not watcher[0] & left]:
        nogood = watcher[1]
        if not nogood.active or _watch_another(nogood, cell):
            cell.watchers.remove(watcher)
            continue
        other, letters = nogood.options[0]
        if not other.letters & letters:
            raise DeadEnd(lost=nogood.options)
        if other.letters & ~letters:
            yield other, other.letters & letters, nogood


def _watch_another(nogood: Nogood, closed: Cell) -> bool:
    """Watch an open option in place of the closed one, if need be. Else the other watched one is first."""
    options = nogood.options
    if len(options) == 1:
        return False
    if options[0][0] is closed:
        options[0], options[1] = options[1], options[0]
    cell, letters = options[0]
    if not cell.letters & ~letters:
        return False
    for at in range(2, len(options)):
        cell, letters = options[at]
        if cell.letters & letters:
            options[1], options[at] = options[at], options[1]
            cell.watchers.append((letters, nogood))
            return True
    return False
