"""Finds the first difference between two texts. They may be many megabytes long, so no list is made of their words."""

import re
from decimal import Decimal
from itertools import zip_longest
from string import whitespace
from typing import NamedTuple
from unicodedata import normalize

# For each value of `compare`, the pieces that must be the same: words, line ends and runs of spaces.
PIECES = {
    "words": re.compile(r"\S+", re.ASCII),
    "lines": re.compile(r"\S+|\n|(?<![^\S\n])[^\S\n]++(?=\S)", re.ASCII),
    "exact": re.compile(r"\S+|\n|[^\S\n]+", re.ASCII),
}

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]+")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?")
_LONGEST_NUMBER = 1000
_BLOCK = 4096


class Difference(NamedTuple):
    """The answer has `found` at `start`, in place of `wanted`. One of them is empty if its text has ended."""

    start: int
    found: str
    wanted: str


def first_difference(answer: str, right: str, compare: str, tolerance: Decimal | None) -> Difference | None:
    if compare != "exact":
        answer, right = answer.rstrip(whitespace), right.rstrip(whitespace)
    if answer == right:
        return None
    pieces, start = PIECES[compare], _after_equal_lines(answer, right)
    for found, wanted in zip_longest(pieces.finditer(answer, start), pieces.finditer(right, start)):
        if found is None:
            return Difference(len(answer), "", _next_word(wanted)[0])
        if wanted is None:
            extra = _next_word(found)
            return Difference(extra.start(), extra[0], "")
        if found[0] != wanted[0] and not _may_stand_for(found[0], wanted[0], compare, tolerance):
            return Difference(found.start(), found[0], wanted[0])
    return None


def _after_equal_lines(answer: str, right: str) -> int:
    """The start of a line before which the texts are equal. Blocks are compared far quicker than words."""
    equal = 0
    while equal < len(answer) and answer[equal : equal + _BLOCK] == right[equal : equal + _BLOCK]:
        equal += _BLOCK
    return answer.rfind("\n", 0, equal) + 1


def _next_word(piece: re.Match[str]) -> re.Match[str]:
    """Where one text goes on past the other's end, its next word tells more than the line end before that word."""
    return PIECES["words"].search(piece.string, piece.start()) or piece


def _may_stand_for(word: str, right: str, compare: str, tolerance: Decimal | None) -> bool:
    if compare == "words" and _folded(word) == _folded(right):
        return True
    return tolerance is not None and _is_near(word, right, tolerance)


def _folded(word: str) -> str:
    return normalize("NFC", word.casefold())


def _is_near(word: str, right: str, tolerance: Decimal) -> bool:
    """In decimals, since to floats 1.1 and 1 differ by more than 0.1."""
    if not (_is_number(word) and _is_number(right)):
        return False
    if _WHOLE_NUMBER.fullmatch(word) and _WHOLE_NUMBER.fullmatch(right):  # a count has no error of rounding
        return False
    return abs(Decimal(word) - Decimal(right)) <= tolerance * max(Decimal(1), abs(Decimal(right)))


def _is_number(word: str) -> bool:
    return len(word) <= _LONGEST_NUMBER and _NUMBER.fullmatch(word) is not None
