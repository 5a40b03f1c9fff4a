"""Grows a layout, tears some words out and grows it again, until it is full enough and has one fill."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from batch_crossword.make.draft import Draft
from batch_crossword.make.layout import Layout, Placement
from batch_crossword.search.budget import Budget, OutOfSteps

_STEPS_FOR_A_ROUND = 200
_MOST_TORN_OUT = 4  # words
_PATIENCE = 40  # rounds with no gain, after which it starts again from nothing


@dataclass(frozen=True)
class Goal:
    """`grow` adds what words it can to a layout, which is full enough once its `measure` reaches `enough`."""

    grow: Callable[[Layout, Random, Budget], None]
    measure: Callable[[Layout], int]
    enough: int


class NotReached(Exception):
    """The steps ran out. If the `best` layout is full enough, then each such layout had a second fill."""

    def __init__(self, best: Layout) -> None:
        self.best = best


def refine(side: int, goal: Goal, random: Random, budget: Budget) -> Layout:
    """A layout that meets the goal and has one fill. Raises `NotReached`."""
    best = kept = layout = Layout(side)
    stalls = 0
    with suppress(OutOfSteps):
        while True:
            budget.spend(_STEPS_FOR_A_ROUND)
            goal.grow(layout, random, budget)
            best = max(best, layout, key=goal.measure)
            stalls = 0 if goal.measure(layout) > goal.measure(kept) else stalls + 1
            kept = max(layout, kept, key=goal.measure)
            if goal.measure(layout) < goal.enough:
                layout = kept.without(_some(kept.placements, random.randint(1, _MOST_TORN_OUT), random))
            elif movable := _movable(layout, budget):
                layout = layout.without(_some(movable, (len(movable) + 1) // 2, random))
            else:
                return layout
            if stalls > _PATIENCE + len(kept.placements):
                kept = layout = Layout(side)
    raise NotReached(best)


def _some(placements: list[Placement], count: int, random: Random) -> list[Placement]:
    return random.sample(placements, min(count, len(placements)))


def _movable(layout: Layout, budget: Budget) -> list[Placement]:
    """The words that stand elsewhere in a second fill, if there is one."""
    fill = layout.fill()
    draft = Draft.from_fill(fill)
    other = next((cells for cells in draft.fills(budget) if cells != fill.cells), fill.cells)
    moved = {slot.read(other) for slot in draft.grid.slots if slot.read(other) != slot.read(fill.cells)}
    return [placement for placement in layout.placements if placement.word in moved]
