"""What the published formats that are lines of text have in common."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from batch import Malformed, Message, Source
from batch_crossword.formats.published import check_not_empty, check_size
from batch_crossword.rows import width_of, wrong_length
from batch_crossword.words import letters

# Far more than the largest grid has clues.
_MAX_LINES = 1_000_000
_ODD_SPACE = re.compile(r"[^\S\n ]")


class Line(NamedTuple):
    number: int
    text: str


def lines_of(source: Source, hint: str) -> list[Line]:
    """The lines that are not blank, stripped. A no-break space or a tab in them becomes a plain space."""
    check_not_empty(source.text)
    if source.text.count("\n") > _MAX_LINES:
        raise Malformed(Message("the file has over {limit:,} lines", limit=_MAX_LINES), code="too-large", help=hint)
    texts = _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", source.text)).split("\n")
    return [Line(number, text) for number, text in enumerate(map(str.strip, texts), 1) if text]


def sections_of(lines: Sequence[Line], heading: re.Pattern[str], first: str = "") -> dict[str, list[Line]]:
    """The lines under each heading, by its name in lower case. Those above all headings are named `first`."""
    sections: dict[str, list[Line]] = {first: []}
    current = sections[first]
    for line in lines:
        if found := heading.fullmatch(line.text):
            current = sections.setdefault(found[1].lower(), [])
        else:
            current.append(line)
    return sections


def rows_of(lines: Sequence[Line], hint: str) -> list[list[str]]:
    """The cells of a grid's lines."""
    if not lines:
        raise Malformed(Message("the file has no grid"), help=hint)
    check_size(len(lines), width_of(lines[0].text))
    rows: list[list[str]] = []
    for number, line in enumerate(lines, 1):
        rows.append(letters(line.text))
        if len(rows[-1]) != len(rows[0]):
            message = wrong_length(number, len(rows[-1]), len(rows[0]))
            raise Malformed(message, code="row-length", line=line.number, help=hint)
    return rows
