"""Writes the text format."""

import re
from collections.abc import Mapping
from typing import Any

from batch import Message
from batch_crossword.formats.publishing import cannot_hold, check_kind, items, typed_words
from batch_crossword.formats.text_head import Lines
from batch_crossword.rows import SIZE, cells_of, width_of
from batch_crossword.signs import USUAL, Signs
from batch_crossword.words import letters

_HELD = ("kind", "grid", "words", "title", "$schema", "block", "free")
# Without these it is still the same puzzle.
_DISPENSABLE = ("author", "copyright", "circles", "givens", "scores", "clues", "solution", "notes")


def write(document: Mapping[str, Any]) -> str:
    check_kind(document, "text")
    if lost := [key for key in document if key not in _HELD + _DISPENSABLE]:
        raise cannot_hold("text", Message("the keys {keys}", keys=", ".join(lost)))
    signs, is_row = Signs.of(document), Lines("", USUAL).is_row
    rows = [cells_of(signs.usual(row)) for row in items(document["grid"])]
    height, width = len(rows), width_of(rows[0])
    if not is_row(rows[-1]):
        rows[-1] = " ".join(letters(rows[-1]))
    if not is_row(rows[-1]):
        raise cannot_hold("text", Message("this last row"))
    title = " ".join(str(document.get("title", "")).split())
    if SIZE.fullmatch(title) or re.fullmatch(r"[_#.\s]+", title):
        raise cannot_hold("text", Message("a title that looks like a size or a row"))
    words = typed_words(document, "words")
    if words and words[0].isdecimal():  # a number ahead of other words would be read as their count
        words.sort(key=str.isdecimal)
    size = str(height) if height == width else f"{height} {width}"
    return "".join(f"{line}\n" for line in [title, size, *rows, *words] if line)


def omits(document: Mapping[str, Any]) -> list[str]:
    return [key for key in document if key in _DISPENSABLE]
