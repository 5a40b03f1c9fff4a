"""Splits a grid into parts that share no undecided cell."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from batch_crossword.search.model import Entry

T = TypeVar("T")


def regions(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The unfilled entries by region, smallest first: a small region is the quickest to prove hopeless."""
    return sorted(connected([entry for entry in entries if not entry.placed], _neighbours), key=len)


def connected(items: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> Iterator[list[T]]:
    """The items in groups. Within a group, each can be reached from any other by steps to a neighbour."""
    seen: set[T] = set()
    for first in items:
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for item in group:
            for neighbour in neighbours(item):
                if neighbour not in seen:
                    seen.add(neighbour)
                    group.append(neighbour)
        yield group


def _neighbours(entry: Entry) -> list[Entry]:
    return [other for cell in entry.cells if cell.letters.bit_count() > 1 for other, _ in cell.columns]
