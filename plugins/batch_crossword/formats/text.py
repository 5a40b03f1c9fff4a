"""The text format: the size, then the rows, then one word a line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import Any, NamedTuple

from batch import Diagnostic, Document, Malformed, Source, Span, plural
from batch_crossword.grid import BLOCK, FREE, MAX_SIDE
from batch_crossword.rows import LEGEND, SIZE, cells_of, size_of, wrong_length

_LINE = re.compile(r"\S(?:.*\S)?")
_PATTERN = re.compile(r"[_#.\s]+")
_MOST_TITLE_LINES = 5
_LAYOUT = "write the size (N, or ROWS COLS) on the first line, then the rows, then one word a line"


class _Line(NamedTuple):
    """A line that is not blank, without the spaces around it, and its index in the file's text."""

    text: str
    start: int


def sniff(source: Source) -> bool | None:
    lines = [line.text for line in islice(_lines(source.text), _MOST_TITLE_LINES + 1 + MAX_SIDE)]
    for index, line in enumerate(lines[: _MOST_TITLE_LINES + 1]):
        if size := SIZE.fullmatch(line):
            height, width = size_of(size)
            rows = [cells_of(row) for row in lines[index + 1 :][:height]]
            return any(len(row) == width and _is_row(row) for row in rows) or None
    return None


def read(source: Source) -> Document:
    return _Reader(source).read()


def write(document: Mapping[str, Any]) -> str:
    if document["kind"] != "crossword":
        raise _cannot_hold(f"a {document['kind']} document")
    if lost := [key for key in document if key not in ("kind", "grid", "words", "title", "$schema")]:
        raise _cannot_hold(f"the keys {', '.join(lost)}")
    rows = [cells_of(row) for row in _items(document["grid"])]
    height, width = len(rows), len(rows[0])
    if not _is_row(rows[-1]):
        rows[-1] = " ".join(rows[-1])
    title = " ".join(str(document.get("title", "")).split())
    if not _is_row(rows[-1]) or SIZE.fullmatch(title) or _PATTERN.fullmatch(title):
        raise _cannot_hold("a title that looks like a size or a row" if _is_row(rows[-1]) else "this last row")
    words = _items(document.get("words", ""))
    if words and words[0].isdecimal():  # a number ahead of other words would be read as their count
        words.sort(key=str.isdecimal)
    size = str(height) if height == width else f"{height} {width}"
    return "".join(f"{line}\n" for line in [title, size, *rows, *words] if line)


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._text = source.text
        self._rows: list[_Line] = []
        self._words_start = 0

    def read(self) -> Document:
        title, size, height, width = self._head()
        self._rows = self._find_rows(size, height)
        data: dict[str, Any] = {"kind": "crossword", "grid": self._grid(width)}
        self._words_start = self._skip_count(self._skip_extra_rows(height))
        if (words := self._text[self._words_start :]).strip():
            data["words"] = words
        if title:
            data["title"] = title
        return Document(data=data, locate=self._locate)

    def _head(self) -> tuple[str, _Line, int, int]:
        lines = list(islice(_lines(self._text), _MOST_TITLE_LINES + 1))
        if not lines:
            raise Malformed("the file is empty", code="empty-file", help=_LAYOUT)
        above = list(takewhile(lambda line: not (SIZE.fullmatch(line.text) or _PATTERN.fullmatch(line.text)), lines))
        size = SIZE.fullmatch(lines[len(above)].text) if len(above) < len(lines) else None
        if size is None:
            raise Malformed.of(self._at(lines[0], "bad-size", "the size of the grid is missing", _LAYOUT))
        line, (height, width) = lines[len(above)], size_of(size)
        if max(height, width) > MAX_SIDE:
            raise Malformed.of(self._at(line, "too-large", f"the grid is over {MAX_SIDE} cells a side"))
        if min(height, width) == 0:
            raise Malformed.of(self._at(line, "bad-size", "the size must be 1 or more", _LAYOUT))
        if above:
            message = "the text above the size is taken for a title"
            self._source.report(Diagnostic(severity="warning", code="title", message=message, **self._span(above[0])))
        return " ".join(line.text for line in above), line, height, width

    def _find_rows(self, size: _Line, height: int) -> list[_Line]:
        lines = list(islice(_lines(self._text, _end(size)), height))
        rows = lines.copy()
        while rows and not _is_row(rows[-1].text):
            rows.pop()
        if len(rows) < height:
            message = f"the size says {plural(height, 'row')}, but the grid has {len(rows)}"
            hint = "add the missing row; to give a whole last row, put spaces between its letters"
            hint = hint if rows else f"only {LEGEND}"
            error = self._at(lines[len(rows)] if lines[len(rows) :] else size, "row-missing", message, hint)
            if not rows:
                raise Malformed.of(error)
            self._source.report(error)
        return rows

    def _grid(self, width: int) -> list[str]:
        lengths = [len(cells_of(row.text)) for row in self._rows]
        if len(set(lengths)) == 1 and lengths[0] != width:  # one cause, so one error
            hint = f"if the rows are right, give the size as ROWS COLS: {len(lengths)} {lengths[0]}"
            self._source.report(self._at(self._rows[0], "row-length", wrong_length(1, lengths[0], width), hint))
            return [row.text for row in self._rows]
        grid = []
        for number, (row, length) in enumerate(zip(self._rows, lengths, strict=True), 1):
            if length != width:
                self._source.report(self._at(row, "row-length", wrong_length(number, length, width)))
            # A stand-in lets the rest of the file be checked, with no second error for this row.
            grid.append(row.text if length == width else "A" * width)
        return grid

    def _skip_extra_rows(self, height: int) -> int:
        after = _end(self._rows[-1])
        extra = list(takewhile(lambda line: _is_spare_row(line.text), _lines(self._text, after)))
        if not extra:
            return after
        message = f"the size says {plural(height, 'row')}, but the grid has {height + len(extra)}"
        self._source.report(self._at(extra[0], "row-too-many", message, "mend the size, or remove the row"))
        return _end(extra[-1])

    def _skip_count(self, start: int) -> int:
        """Where the words begin: after their count, if there is one."""
        first = next(_lines(self._text, start), None)
        if first is None:
            return start
        if not first.text.isdecimal():
            return first.start
        numbers = [line.text.isdecimal() for line in _lines(self._text, _end(first))]
        right = first.text.lstrip("0") == str(len(numbers))
        if not numbers or numbers[0] or (any(numbers) and not right):
            return first.start
        if not right:
            message = f"the count says {first.text[:20]}, but the list has {plural(len(numbers), 'word')}"
            self._source.report(self._at(first, "word-count", message, "mend the count, or leave it out"))
        return next(_lines(self._text, _end(first))).start

    def _locate(self, keys: Sequence[str | int], offset: int | None) -> Span | None:
        match keys:
            case ("grid", int(row)):
                return Span(**self._span(self._rows[row], offset or 0))
            case ("grid",):
                return Span(**self._span(self._rows[0]))
            case ("words",):
                return Span(**self._span(_Line(" ", self._words_start), offset or 0))
        return None

    def _span(self, line: _Line, offset: int = 0) -> dict[str, Any]:
        return vars(Span.at(self._text, line.start + offset, len(line.text)))

    def _at(self, line: _Line, code: str, message: str, hint: str | None = None) -> Diagnostic:
        return Diagnostic(code=code, message=message, help=hint, **self._span(line))


def _lines(text: str, start: int = 0) -> Iterator[_Line]:
    return (_Line(match[0], match.start()) for match in _LINE.finditer(text, start))


def _end(line: _Line) -> int:
    return line.start + len(line.text)


def _is_row(text: str) -> bool:
    """Whether a line can only be a row, and not a word."""
    parts = text.split()
    spaced = len(parts) > 1 and len(cells_of(text)) == len(parts)
    return spaced or any(char in text for char in (FREE, BLOCK, "."))


def _is_spare_row(text: str) -> bool:
    return bool(_PATTERN.fullmatch(text)) or (FREE in text and re.fullmatch(r"[\w#\s]+", text) is not None)


def _items(value: str | Sequence[object]) -> list[str]:
    items = value.split("\n") if isinstance(value, str) else map(str, value)
    return [text for item in items if (text := item.strip())]


def _cannot_hold(what: str) -> Malformed:
    return Malformed(f"the text format cannot hold {what}", help="write .yaml or .json")
