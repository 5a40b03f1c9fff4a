"""Lays all of the teacher's own words crosswise."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isqrt
from random import Random
from weakref import WeakKeyDictionary

from batch import Malformed, Message, quote
from batch_crossword.grid import MAX_SIDE
from batch_crossword.make.layout import ACROSS, Layout, Placement
from batch_crossword.make.refine import Goal, NotReached, refine
from batch_crossword.make.vocabulary import Vocabulary
from batch_crossword.puzzle import WordList
from batch_crossword.search.budget import Budget
from batch_crossword.search.regions import connected

MOST_WORDS = 300
_MOST_NAMED = 6
_TRIALS = 3
_TRIAL_STEPS = 20_000
_TRIAL_STEPS_FOR_A_PAIR = 20  # of words
_FULL_EFFORT = 15  # trials

_sides: WeakKeyDictionary[WordList, int] = WeakKeyDictionary()  # finding one costs more than a puzzle does


def from_words(vocabulary: Vocabulary, side: int | None, random: Random, check_time: Callable[[], None]) -> Layout:
    """A layout of all the words with one fill. Raises `Malformed`, which names those that could not be laid."""
    words = list(vocabulary.words.counts)
    _check(vocabulary, words, side or MAX_SIDE)
    goal = Goal(partial(_grow, words), lambda layout: len(layout.placements), len(words))
    steps = _TRIAL_STEPS + _TRIAL_STEPS_FOR_A_PAIR * len(words) ** 2
    if side is None and vocabulary.words not in _sides:
        _sides[vocabulary.words] = _roomy_side(words, goal, lambda: Budget(check_time, steps))
    try:
        return refine(side or _sides[vocabulary.words], goal, random, Budget(check_time, steps * _FULL_EFFORT))
    except NotReached as failure:
        left = [word for word in words if word not in failure.best.words]
    if not left:
        message = Message("every crossword that was made of these words had a second fill")
        raise Malformed(message, code="not-unique", help=Message("add a word of another length"))
    message = Message("no place was found for these words: {words}", words=_named(vocabulary, left))
    raise _not_laid(message, Message("give a larger --size, or none") if side else None)


def _check(vocabulary: Vocabulary, words: Sequence[str], side: int) -> None:
    """Refuse at once what no search could lay."""
    if len(words) > MOST_WORDS:
        message = Message("--words takes at most {most} words, and lays out all of them", most=MOST_WORDS)
        raise Malformed(message, code="too-large", help=Message("to choose some from a long list, use --dictionary"))
    if short := [word for word in words if len(word) == 1]:
        message = Message("words of one letter cannot be laid: {words}", words=_named(vocabulary, short))
        raise _not_laid(message, Message("leave them out"))
    if long := [word for word in words if len(word) > side]:
        named = _named(vocabulary, long)
        message = Message("these words are too long for a {side}×{side} grid: {words}", side=side, words=named)
        raise _not_laid(message, Message("give a larger --size, or none"))
    linked = max(connected(words, lambda word: filter(set(word).intersection, words)), key=len)
    if apart := [word for word in words if word not in linked]:
        raise _not_laid(Message("these words share no letter with the rest: {words}", words=_named(vocabulary, apart)))


def _not_laid(message: str, hint: str | None = None) -> Malformed:
    hint = hint or Message("leave them out, or add words that have their letters")
    return Malformed(message, code="words-not-laid", help=hint)


def _named(vocabulary: Vocabulary, words: Sequence[str]) -> str:
    named = ", ".join(quote(vocabulary.write(word)) for word in words[:_MOST_NAMED])
    more = len(words) - _MOST_NAMED
    return Message("{words} and {more:,} more", words=named, more=more) if more > 0 else named


def _roomy_side(words: Sequence[str], goal: Goal, budget: Callable[[], Budget]) -> int:
    """A small side in which the words are laid with ease. It does not depend on the seed, so all students get it."""
    side = max(*map(len, words), isqrt(sum(map(len, words)) * 2))
    widest = min(MAX_SIDE, 2 * side)
    while side < widest:
        try:
            for trial in range(_TRIALS):
                refine(side, goal, Random(trial), budget())
        except NotReached:
            side += 1 + side // 12
        else:
            return side
    return widest


def _grow(words: Sequence[str], layout: Layout, random: Random, budget: Budget) -> None:
    """Lay each word where it crosses most. The long ones go first, while there is room."""
    waiting = [word for word in words if word not in layout.words]
    waiting.sort(key=lambda word: len(word) + 6 * random.random(), reverse=True)
    if not layout.placements:
        layout.add(_first_placement(layout, waiting.pop(0), random))
    while waiting:
        for word in waiting:
            if places := _placements(layout, word, budget):
                layout.add(max(places, key=lambda place: _merit(layout, place.cells) + random.random()))
        if not layout.words.intersection(waiting):
            return
        waiting = [word for word in waiting if word not in layout.words]


def _merit(layout: Layout, cells: range) -> float:
    # A place with a rival is a last resort, but now and then the only way: a later crossing may tell them apart.
    return layout.crossings(cells) - 0.9 * layout.has_rival(cells)


def _first_placement(layout: Layout, word: str, random: Random) -> Placement:
    step = random.choice([ACROSS, layout.down])
    first = random.randrange(layout.side) * layout.turned(step) + random.randint(0, layout.side - len(word)) * step
    return Placement(word, range(first, first + len(word) * step, step))


def _placements(layout: Layout, word: str, budget: Budget) -> list[Placement]:
    places = [
        Placement(word, range(cell - at * step, cell + (len(word) - at) * step, step))
        for other, cells in layout.placements
        for step in [layout.turned(cells.step)]
        for cell, letter in zip(cells, other, strict=True)
        if letter in word and layout.is_open(cell, step)
        for at, own in enumerate(word)
        if own == letter
    ]
    budget.spend(1 + len(layout.placements) + len(places))
    return list(filter(layout.accepts, places))
