"""Smaller puzzles to try on a program that has failed one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import TypeVar

from batch_crossword.grid import BLOCK, Grid, Slot
from batch_crossword.make.draft import Draft, square
from batch_crossword.make.traps import TRAPS
from batch_crossword.make.vocabulary import nouns
from batch_crossword.search.budget import Budget, OutOfSteps

_MOST_PARTS = 16
_MOST_TRAP_SLOTS = 4
_SPARE = "a spare word"

Item = TypeVar("Item")


def smaller(draft: Draft, language: str | None, budget: Budget) -> Iterator[Draft]:
    """The suite's small traps in this language, and then parts of the puzzle. In each group the smallest come first.

    None of them needs a skill that the puzzle did not, such as leaving a spare word out or saying that there is no
    fill. Otherwise the student could be shown a mistake that cost no marks.
    """
    fill = None
    with suppress(OutOfSteps):
        fill = next(draft.fills(budget), "")
    traps = [trap for trap, has_fill in _traps(language) if has_fill or fill == ""] if language else []
    # With no fill, nothing tells which words go with the slots that are dropped, so some must be left spare.
    allowed = _demands(draft) if fill else _demands(draft) | {_SPARE}
    size, seen = draft.size, set()
    for group in traps, _parts(draft, fill):
        for each in sorted(group, key=lambda each: each.size):
            key = (each.grid, *each.words)
            if each.size < size and _demands(each) <= allowed and key not in seen:
                seen.add(key)
                yield each


@cache
def _traps(language: str) -> list[tuple[Draft, bool]]:
    """Each small trap, and whether it has a fill. Its words never change, so the grader can tell what it tried."""
    small = (trap for trap in TRAPS if len(trap.grid.slots) <= _MOST_TRAP_SLOTS)
    return [(trap.draft(nouns(language), Random(0)), trap.status == "solved") for trap in small]


def _demands(draft: Draft) -> set[str]:
    lengths = set(map(len, draft.grid.slots))
    demands = {
        _SPARE: len(draft.words) > len(draft.grid.slots),
        "a word listed twice": len(set(draft.words)) < len(draft.words),
        "a slot of one letter": 1 in lengths,
        "a slot of two letters": 2 in lengths,
    }
    return {demand for demand, is_made in demands.items() if is_made}


def _parts(draft: Draft, fill: str | None) -> Iterator[Draft]:
    """The puzzle with fewer slots, fewer words or less margin. If it has a fill, so has each of these."""
    grid = draft.grid
    needed = Counter(slot.read(fill) for slot in grid.slots) if fill else Counter[str]()
    spare = list((Counter(draft.words) - needed).elements())
    for slots in filter(None, [grid.slots, *_portions(_from_the_top(grid.slots))]):
        part = _only(grid, slots)
        words = _listed(draft, [*(slot.read(fill) for slot in part.slots), *spare]) if fill else draft.words
        yield Draft(_cropped(part), words)
        if 2 * len(slots) <= len(grid.slots) + 1:  # the trouble may be where the slots lie
            yield Draft(part, words)
    for some in _portions(spare):
        if words := _listed(draft, [*needed.elements(), *some]):
            yield Draft(grid, words)


def _portions(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """As in delta debugging: nothing, each half and each quarter, and all but each of ever smaller parts."""
    yield items[:0]
    parts = 2
    while parts <= _MOST_PARTS and parts < 2 * len(items):
        for part in range(parts):
            start, stop = len(items) * part // parts, len(items) * (part + 1) // parts
            yield [*items[:start], *items[stop:]]
            if parts == 4:
                yield items[start:stop]
        parts *= 2


def _from_the_top(slots: Sequence[Slot]) -> list[Slot]:
    """The slots in the order of their first cells, so that neighbours in the list are likely to cross."""
    return sorted(slots, key=lambda slot: slot.number)


def _only(grid: Grid, slots: Sequence[Slot]) -> Grid:
    kept = {cell for slot in slots for cell in slot.cells}
    return Grid(grid.width, "".join(sign if cell in kept else BLOCK for cell, sign in enumerate(grid.cells)))


def _listed(draft: Draft, words: Sequence[str]) -> list[str]:
    """These words in the order of the puzzle's list, since a program's mistake may depend on that order."""
    left, listed = Counter(words), []
    for word in draft.words:
        if left[word]:
            left[word] -= 1
            listed.append(word)
    return [*listed, *left.elements()]


def _cropped(grid: Grid) -> Grid:
    """The grid without its margin of blocks. A square grid stays square."""
    rows, cols = zip(*(divmod(cell, grid.width) for cell, sign in enumerate(grid.cells) if sign != BLOCK), strict=True)
    lines = [line[min(cols) : max(cols) + 1] for line in grid.rows(grid.cells)[min(rows) : max(rows) + 1]]
    return square(lines) if grid.width == grid.height else Grid.from_rows(lines)
