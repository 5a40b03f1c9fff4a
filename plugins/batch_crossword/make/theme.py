"""The theme of an American grid: its file, and where its words stand."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from random import Random

from batch import Malformed, Message, Source, quote
from batch_crossword.columns import BEFORE_CLUE
from batch_crossword.grid import BLOCK, FREE
from batch_crossword.words import Alphabet, is_word

SHORTEST = 3  # letters, of any entry

_PUNCTUATION = re.compile(r"""[.,:!?…"“”„«»()]""")
_ROOM = 3  # rows from a theme word to the next, beyond which no more is gained


def read_theme(source: Source, alphabet: Alphabet, side: int) -> dict[str, str]:
    """Each line's phrase as one word, with its clue or an empty text. Raises `Malformed`."""
    theme: dict[str, str] = {}
    for line in map(str.strip, source.text.split("\n")):
        if not line or line.startswith("#"):
            continue
        phrase, *rest = BEFORE_CLUE.split(line, maxsplit=1)
        word, clue = alphabet.word(_PUNCTUATION.sub("", phrase)), "".join(rest).strip()
        if not (is_word(word) and SHORTEST <= len(word) <= side):
            message = Message(
                "the theme's {phrase} is not {least} to {most} letters or digits",
                phrase=quote(phrase),
                least=SHORTEST,
                most=side,
            )
            raise Malformed(message, code="theme-not-placed", help=Message("change it, or give another --size"))
        theme[word] = "" if clue.isdecimal() else clue  # a number is a score
    if not theme:
        raise Malformed(Message("{file} has no usable word", file=quote(source.path.name)), code="no-words")
    return theme


def place_theme(side: int, theme: Sequence[str], random: Random) -> dict[int, str] | None:
    """The cells that the theme fixes, or None if this try found no room.

    Words of one length stand across, opposite each other. One with no partner takes the centre if it can, and else
    faces a slot for the dictionary.
    """
    fixed: dict[int, str] = {}
    for word, partner in _pairs(random.sample(theme, len(theme))):
        centre = _entry(side, word, side // 2, (side - len(word)) // 2)
        if not partner and side % 2 and len(word) % 2 and _agrees(centre, fixed):
            fixed |= centre
        elif places := [place for place in _places(side, word, partner) if _agrees(place, fixed)]:
            fixed |= max(places, key=lambda place: _room(side, place, fixed) + 2.5 * random.random())
        else:
            return None
    return fixed


def _pairs(theme: Sequence[str]) -> list[tuple[str, str]]:
    """The long words first, but before them those that have no partner, since they may want the centre."""
    lengths = (list(words) for _, words in groupby(sorted(theme, key=len, reverse=True), len))
    pairs = [pair for words in lengths for pair in zip_longest(words[::2], words[1::2], fillvalue="")]
    return sorted(pairs, key=lambda pair: bool(pair[1]))


def _places(side: int, word: str, partner: str) -> Iterator[dict[int, str]]:
    """Each way to put the word into the upper half, and its partner opposite."""
    spare = side - len(word)
    for row in range(side // 2):
        for col in range(spare + 1):
            if min(col, spare - col) not in range(2, SHORTEST + 1):  # a block at each end, then an edge or an entry
                opposite = _entry(side, partner or FREE * len(word), side - 1 - row, spare - col)
                yield _entry(side, word, row, col) | opposite


def _entry(side: int, word: str, row: int, col: int) -> dict[int, str]:
    """The cells of a word across, with the blocks at its ends."""
    return {row * side + at: cell for at, cell in enumerate(BLOCK + word + BLOCK, col - 1) if 0 <= at < side}


def _agrees(place: dict[int, str], fixed: dict[int, str]) -> bool:
    return all(place[cell] == fixed[cell] == BLOCK for cell in place.keys() & fixed.keys())


def _room(side: int, place: dict[int, str], fixed: dict[int, str]) -> int:
    """The distance in rows to the nearest other theme word or edge. The smaller it is, the harder the fill."""
    row = min(place) // side
    others = {cell // side for cell in fixed if cell % side in {own % side for own in place}}
    return min(_ROOM, row + 1, side - 1 - 2 * row, *(abs(row - other) for other in others))
