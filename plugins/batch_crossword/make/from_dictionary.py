"""Fills a square with words that are drawn from a dictionary."""

from collections.abc import Callable
from functools import partial
from itertools import filterfalse
from math import ceil
from random import Random

from batch import Malformed, Message
from batch_crossword.make.layout import ACROSS, Layout, Placement
from batch_crossword.make.refine import Goal, NotReached, refine
from batch_crossword.make.vocabulary import Vocabulary
from batch_crossword.search.budget import Budget

SHORTEST = 3  # letters; a dictionary's shorter words are mostly abbreviations
_LONGEST = 15
_LEAST_FREE = 0.48  # of the cells
_STEPS = 300_000
_STEPS_FOR_A_CELL = 150


def from_dictionary(vocabulary: Vocabulary, side: int, random: Random, check_time: Callable[[], None]) -> Layout:
    """A layout with about half of its cells free or more, and one fill. Raises `Malformed`."""
    goal = Goal(partial(_grow, vocabulary), lambda layout: len(layout.letters), ceil(_LEAST_FREE * side**2))
    usable = range(SHORTEST, min(side, _LONGEST) + 1)
    if sum(len(word) for word in vocabulary.words.counts if len(word) in usable) < goal.enough:
        raise _too_few_words(side)
    try:
        return refine(side, goal, random, Budget(check_time, _STEPS + _STEPS_FOR_A_CELL * side**2))
    except NotReached as failure:
        if goal.measure(failure.best) < goal.enough:
            raise _too_few_words(side) from None
        message = Message("every {side}×{side} crossword that was made of these words had a second fill", side=side)
        raise Malformed(message, code="not-unique", help=Message("give a larger or more varied --dictionary")) from None


def _too_few_words(side: int) -> Malformed:
    return Malformed(
        Message("too few of the words fit together to fill half of a {side}×{side} grid", side=side),
        code="too-few-words",
        help=Message("give another --size or a larger --dictionary; to lay out all of a short list, use --words"),
    )


def _grow(vocabulary: Vocabulary, layout: Layout, random: Random, budget: Budget) -> None:
    """Cross every letter that can be crossed. One try at each is enough: a later word never makes room."""
    if not layout.placements:
        step = random.choice([ACROSS, layout.down])
        first = random.randrange(0, layout.side, 2) * layout.turned(step)
        _cross(vocabulary, layout, first, step, random, budget)
    # Words on every second line leave room for each other, so those lines are served first.
    even: list[tuple[int, int]] = []
    odd: list[tuple[int, int]] = []
    seen = 0
    while True:
        for _, cells in layout.placements[seen:]:
            for cell in cells:
                line = cell % layout.down if cells.step == ACROSS else cell // layout.down
                (odd if line % 2 else even).append((cell, layout.turned(cells.step)))
        seen = len(layout.placements)
        if not (anchors := even or odd):
            return
        _cross(vocabulary, layout, *anchors.pop(random.randrange(len(anchors))), random, budget)


def _cross(vocabulary: Vocabulary, layout: Layout, cell: int, step: int, random: Random, budget: Budget) -> None:
    """Lay a word through the cell, if any fits. Long words, and those that cross many others, are preferred."""
    longest = min(vocabulary.longest, _LONGEST)
    places = [cells for cells in layout.places_through(cell, step, longest) if len(cells) >= SHORTEST]
    budget.spend(1 + len(places))
    places.sort(key=lambda cells: 3 * layout.crossings(cells) + min(len(cells), 7) + 5 * random.random(), reverse=True)
    for cells in filterfalse(layout.has_rival, places):
        if word := next(vocabulary.draw(layout.pattern(cells), random, layout.words), None):
            layout.add(Placement(word, cells))
            return
