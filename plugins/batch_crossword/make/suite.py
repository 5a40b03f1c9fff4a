"""The tests for students' programs: open examples, ordinary puzzles, the traps, and large ones."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import factorial, prod
from random import Random

from batch import Malformed, Message, Status
from batch_crossword.make import sizes
from batch_crossword.make.draft import Draft
from batch_crossword.make.from_dictionary import from_dictionary
from batch_crossword.make.traps import EXAMPLES, TRAPS
from batch_crossword.make.vocabulary import COMMON_LETTERS, Vocabulary

LARGEST = 35
_ORDINARY_SIDES = (5, 7, 8, 9)
_EXAMPLE_SIDE = 6  # no ordinary test has it, so none can be the example over again
_TWO_DIGITS = 12
_MOST_ARRANGEMENTS = 600


def tests(
    vocabulary: Vocabulary, largest: int, random: Random, check_time: Callable[[], None]
) -> Iterator[tuple[str, Draft, Status]]:
    """Each test's name, its puzzle, and the status that it must have. No grid has a side over `largest`."""
    _check(vocabulary, largest)
    yield f"examples/size-{_EXAMPLE_SIDE}", _ordinary(vocabulary, _EXAMPLE_SIDE, random, check_time), "solved"
    for side in _ORDINARY_SIDES:
        yield f"ordinary/size-{side}", _ordinary(vocabulary, side, random, check_time), "solved"
    for trap in (*EXAMPLES, *TRAPS):
        yield trap.name, trap.draft(vocabulary, random), trap.status
    for side in sorted({min(_TWO_DIGITS, largest), largest}):
        yield f"sizes/grid-of-{side}", sizes.wide_grid(side, vocabulary, random), "solved"
    yield "sizes/long-words", sizes.long_words(largest, vocabulary, random), "solved"
    yield "sizes/many-slots", sizes.many_slots(largest, vocabulary, random), "solved"
    yield "sizes/many-words", sizes.many_words(vocabulary, random), "solved"


def _check(vocabulary: Vocabulary, largest: int) -> None:
    if largest < (least := max(trap.grid.width for trap in TRAPS)):
        raise Malformed(Message("a suite needs a --size of {least} or more", least=least), code="bad-value")
    if len(vocabulary.letters) < COMMON_LETTERS:
        message = Message("a suite needs words with {least} or more different letters among them", least=COMMON_LETTERS)
        raise Malformed(message, code="too-few-words", help=Message("give a larger or more varied --dictionary"))


def _ordinary(vocabulary: Vocabulary, side: int, random: Random, check_time: Callable[[], None]) -> Draft:
    """A usual crossword. Words are taken out until it is quick to solve even in the worst order of slots."""
    layout = from_dictionary(vocabulary, side, random, check_time)
    while prod(map(factorial, Counter(map(len, layout.words)).values())) > _MOST_ARRANGEMENTS:
        layout = layout.without(layout.placements[-1:])
    return Draft.from_fill(layout.fill()).shuffled(random)
