"""Splits a grid into parts that share no undecided cell."""

from collections.abc import Sequence

from batch_crossword.search.model import Entry


def regions(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The unfilled entries by region, smallest first: a small region is the quickest to prove hopeless."""
    seen: set[Entry] = set()
    found = []
    for first in entries:
        if first.placed or first in seen:
            continue
        seen.add(first)
        region = [first]
        for entry in region:
            for neighbour in _neighbours(entry):
                if neighbour not in seen:
                    seen.add(neighbour)
                    region.append(neighbour)
        found.append(region)
    return sorted(found, key=len)


def _neighbours(entry: Entry) -> list[Entry]:
    return [other for cell in entry.cells if cell.letters.bit_count() > 1 for other, _ in cell.columns]
