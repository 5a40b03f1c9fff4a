"""The top of a file in the text format: which lines are its title, its size and its rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from batch import Diagnostic, Malformed, Message, Source, Span, quote
from batch_crossword.grid import BLOCK, FREE, MAX_SIDE
from batch_crossword.rows import SIZE, TOO_LARGE, cells_of, size_of, width_of
from batch_crossword.signs import USUAL, Signs, advice

LAYOUT = Message("write the size (N, or ROWS COLS) on the first line, then the rows, then one word a line")

_LINE = re.compile(r"\S(?:.*\S)?")
_MOST_TITLE_LINES = 5
_ACROSS_LITE = re.compile(r"(?i)\s*<ACROSS PUZZLE")


class Line(NamedTuple):
    """A line that is not blank, without the spaces around it, and its index in the file's text."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Head(NamedTuple):
    """`size` is the last line of the size, or None where the rows themselves show it. They begin at `start`."""

    title: Sequence[Line]
    size: Line | None
    height: int
    width: int
    start: int


class Lines:
    """The lines of a text, and what they can be, given the signs for cells."""

    def __init__(self, text: str, signs: Signs) -> None:
        self.text, self.signs = text, signs
        # A letter, a hyphen or an apostrophe may be a sign, but it does not show that its line is no word.
        telling = "".join(sign for sign in signs.named if not sign.isalpha() and sign not in "-' ")
        self._telling = re.compile(f"[_#.{re.escape(telling)}]")
        self._pattern = re.compile(rf"[_#.\s{re.escape(signs.named)}]+")

    def after(self, start: int = 0) -> Iterator[Line]:
        return (Line(match[0], match.start()) for match in _LINE.finditer(self.text, start))

    def width(self, row: str) -> int:
        return width_of(self.signs.usual(row))

    def is_pattern(self, text: str) -> bool:
        """Whether a line has nothing but signs."""
        return self._pattern.fullmatch(text) is not None

    def shows_sign(self, text: str) -> bool:
        return self._telling.search(text) is not None or self.is_pattern(text)

    def is_row(self, text: str) -> bool:
        """Whether a line can only be a row, and not a word."""
        return self.shows_sign(text) or (not text.isalnum() and 1 < len(text.split()) == self.width(text))

    def is_spare_row(self, text: str) -> bool:
        return self.is_pattern(text) or (FREE in text and re.fullmatch(r"[\w#\s]+", text) is not None)

    def span(self, line: Line, offset: int = 0) -> Span:
        return Span.at(self.text, line.start + offset, len(line.text))

    def error(self, line: Line, code: str, message: str, hint: str | None = None) -> Diagnostic:
        return Diagnostic(code=code, message=message, help=hint, **vars(self.span(line)))

    def warning(self, line: Line, code: str, message: str, hint: str | None = None) -> Diagnostic:
        return replace(self.error(line, code, message, hint), severity="warning")


def is_across_lite(source: Source) -> bool | None:
    return True if _ACROSS_LITE.match(source.text) else None


def sniff(source: Source) -> bool | None:
    if is_across_lite(source):
        return None
    lines = Lines(source.text, USUAL)
    top = [line.text for line in islice(lines.after(), _MOST_TITLE_LINES + 1 + MAX_SIDE)]
    for index, line in enumerate(top[: _MOST_TITLE_LINES + 1]):
        if size := SIZE.fullmatch(line):
            height, width = size_of(size)
            if any(width_of(row) == width and lines.is_row(cells_of(row)) for row in top[index + 1 :][:height]):
                return True
            break
    # Bare rows could be any grid game's. A `.txt` comes here anyway unless another format knows it.
    rows = list(takewhile(lines.is_pattern, top))
    return (not source.path.suffix and len(rows) > 1 and {FREE, BLOCK} <= set("".join(rows))) or None


def read_head(lines: Lines) -> Head:
    top = list(islice(lines.after(), _MOST_TITLE_LINES + 2 + MAX_SIDE))
    if not top:
        raise Malformed(Message("the file is empty"), code="empty-file", help=LAYOUT)
    head = _sized(lines, top) or _unsized(lines, top)
    if head is None:
        raise Malformed.of(lines.error(top[0], "bad-size", Message("the size of the grid is missing"), _help(top)))
    line = head.size or top[len(head.title)]
    if max(head.height, head.width) > MAX_SIDE:
        raise Malformed.of(lines.error(line, "too-large", TOO_LARGE, signs_help(top)))
    if min(head.height, head.width) == 0:
        raise Malformed.of(lines.error(line, "bad-size", Message("the size must be 1 or more"), _help(top)))
    return head


def signs_help(top: Sequence[Line]) -> str | None:
    """The flags for lines that look like a grid in two other signs."""
    if {BLOCK, " "} == set("".join(line.text for line in takewhile(lambda line: BLOCK in line.text, top))):
        return advice(" ")
    for first in (0, 1):
        rows = [cells_of(line.text) for line in top[first : first + MAX_SIDE]]
        rows = list(takewhile(lambda row: len(row) == len(rows[0]) and len(set(row)) <= 2, rows))  # noqa: B023
        signs = sorted(set("".join(rows)))
        if len(rows) > 1 and len(signs) == 2 and not set(signs) <= {BLOCK, FREE, "."}:
            if BLOCK in signs:
                return advice("".join(signs).replace(BLOCK, ""))
            return Message(
                "if {one} and {other} are the signs for cells, name them with --block and --free",
                one=quote(signs[0]),
                other=quote(signs[1]),
            )
    return None


def _help(top: Sequence[Line]) -> str:
    return signs_help(top) or LAYOUT


def _sized(lines: Lines, top: list[Line]) -> Head | None:
    def is_title(line: Line) -> bool:
        return not (SIZE.fullmatch(line.text) or lines.is_pattern(line.text))

    title = list(takewhile(is_title, top[:_MOST_TITLE_LINES]))
    line, *below = top[len(title) :] or [top[0]]
    if not (size := SIZE.fullmatch(line.text)):
        return None
    height, width = size_of(size)
    if not size[2] and _is_width(lines, [each.text for each in below[:2]]):
        line, width, below = below[0], int(below[0].text), below[1:]
    fits = any(lines.is_row(row.text) and lines.width(row.text) == width for row in below[:height])
    # In digits, a row can look like a size. So can the count of the words, after a few rows.
    is_row = lines.is_pattern(line.text) or (bool(title) and all(lines.is_row(each.text) for each in title))
    return None if is_row and not fits else Head(title, line, height, width, line.end)


def _is_width(lines: Lines, below: list[str]) -> bool:
    """Whether the line below the number of rows holds the number of columns."""
    if len(below) < 2 or lines.is_pattern(below[0]) or not lines.is_row(below[1]):
        return False
    return below[0] == str(lines.width(below[1])) != "1"


def _unsized(lines: Lines, top: list[Line]) -> Head | None:
    first = next((at for at, line in enumerate(top[: MAX_SIDE + 1]) if _is_plain_row(lines, line.text)), None)
    if first is None:
        return None
    width = lines.width(top[first].text)
    while first and lines.width(top[first - 1].text) == width and not _has_loose_spaces(lines, top[first - 1].text):
        first -= 1
    last = first
    for at, (text, _) in enumerate(top[first:], first):
        fits = lines.width(text) == width
        if lines.is_spare_row(text) or BLOCK in text or (fits and lines.is_row(text)):
            last = at
        elif not fits:
            break
    rows = top[first : last + 1]
    if first > _MOST_TITLE_LINES or not any(lines.is_spare_row(row.text) or BLOCK in row.text for row in rows):
        return None
    # With no free cell this is rather an answer than a puzzle, and nothing shows where its rows end.
    if not any(re.search(r"[_.]", lines.signs.usual(row.text)) for row in rows):
        return None
    widths = [lines.width(row.text) for row in rows]
    # The odd row out is the one to blame, even if it is the first.
    return Head(top[:first], None, len(rows), max(widths, key=widths.count), rows[0].start)


def _is_plain_row(lines: Lines, text: str) -> bool:
    return lines.shows_sign(text) and not _has_loose_spaces(lines, text)


def _has_loose_spaces(lines: Lines, text: str) -> bool:
    """Whether spaces separate some of a line's cells and not others, as they do in a sentence."""
    return 1 < len(lines.signs.usual(text).split()) < lines.width(text)
