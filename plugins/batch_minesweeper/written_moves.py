"""Picks a student's moves out of the prompts, boards and remarks around them."""

import re
from collections.abc import Iterator

from batch import Diagnostic, Value
from batch_minesweeper.game import ACTIONS
from batch_minesweeper.moves import read_moves
from batch_minesweeper.puzzle import Move, Notation

_ACTION = "|".join(ACTIONS)
_NUMBER = "-?[0-9]{1,9}"
_MOVE = re.compile(
    rf"(?i)\b(?P<action>{_ACTION})[\s:,;(\[]+(?P<first>{_NUMBER})[\s,;]+(?P<second>{_NUMBER})[)\]]?"
    r"(?:\s+(?P<time>[0-9]{1,9}(?:[.,][0-9]{1,20})?))?(?:[\s.,;!]*|\s+(?:#|//|[-—(]\s?[^\W\d]).*)$"
)
# What stands before a move that is only spoken of: a comment sign, or the words of a help text.
_QUOTING = re.compile(r"(?i)^\s*(?:#(?![0-9])|//)|(?:example|e\.g\.|such as|like|usage|format|пример|формат)\W*$")
# A line that was meant as a move: an action with numbers that do not fit, or two numbers with no known action.
_ATTEMPT = re.compile(rf"(?i)(?:{_ACTION})\W+[0-9].*|(?:[^\W\d]+\s+)?{_NUMBER}[\s,]+{_NUMBER}(?:\s+[0-9.,]+)?")
_WITH_DIGIT = re.compile(r"(?m)^[^\n0-9]*+[0-9].*")
_LONGEST_LINE = 300


def move_in(line: str, notation: Notation) -> Move | None:
    """The move that ends a line, whatever prompt stands before it."""
    line = line[-_LONGEST_LINE:]
    match = _MOVE.search(line)
    if match is None or _QUOTING.search(line[: match.start()]):
        return None
    time = float(match["time"].replace(",", ".")) if match["time"] else None
    return Move(match["action"].lower(), *notation.read(int(match["first"]), int(match["second"])), time)


def written_moves(value: Value, notation: Notation) -> Iterator[Move | Diagnostic]:
    """Each move, and an error for the first line that was meant as one and is none."""
    if not isinstance(value.data, str):
        yield from read_moves(value, notation, remarks=True)
        return
    value.lines()  # for its check that YAML has not folded them
    has_failed = False
    for found in _WITH_DIGIT.finditer(value.data):
        text = found[0].strip()
        if move := move_in(text, notation):
            yield move._replace(typed=value.part(found.start() + found[0].index(text[0]), len(text)))
        elif not has_failed and len(text) < _LONGEST_LINE and _ATTEMPT.fullmatch(text):
            has_failed = True
            yield from read_moves(value.part(found.start(), len(found[0])), notation)
