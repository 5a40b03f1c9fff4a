"""The text format: the size, which may be left out, then the rows, then one word a line."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from batch import Document, Malformed, Message, Source, Span
from batch_crossword.formats.published import signs_of, usual_signs
from batch_crossword.formats.text_head import Head, Line, Lines, read_head, signs_help
from batch_crossword.grid import BLOCK, MAX_SIDE
from batch_crossword.rows import LEGEND, SIZE, TOO_LARGE, numbers_advice, size_of, wrong_length
from batch_crossword.signs import Signs, advice
from batch_crossword.words import on_lines, stretches

_MOST_SPARE_ROWS = 100_000
_TOP_LINES = MAX_SIDE + 7
_SEPARATED_CELLS = re.compile(r"\s*+[^\s,;](?: ?[,;] ?[^\s,;]){1,9999}[,;]?\s*")
_SIZE_WITH_COMMA = re.compile(r"\s*+[0-9]++ ?[,;] ?[0-9]++\s*")
_ABOVE_WORDS = re.compile(r"[^\W\d_][\w ]*+:|-{3,}|={3,}")


def read(source: Source) -> Document:
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        signs = signs_of(source)
        tidy = _with_spaces_shown if " " in signs.named else _without_commas
        self._lines = Lines(tidy(source.text, signs), signs)
        self._rows: list[Line] = []
        self._words_start = 0

    def read(self) -> Document:
        head = read_head(self._lines)
        if head.title:
            message = (
                Message("the text above the size is taken for a title")
                if head.size
                else Message("the text above the grid is taken for a title")
            )
            self._source.report(self._lines.warning(head.title[0], "title", message))
        self._rows = self._find_rows(head)
        data: dict[str, object] = {"kind": "crossword", "grid": self._grid(head), **usual_signs(self._source)}
        self._words_start = self._skip_count(self._skip_heading(self._skip_extra_rows(head.height)))
        if words := self._lines.text[self._words_start :] if next(self._lines.after(self._words_start), None) else "":
            data["words"] = on_lines(words)
        if head.title:
            data["title"] = " ".join(line.text for line in head.title)
        return Document(data=data, locate=self._locate)

    def _find_rows(self, head: Head) -> list[Line]:
        lines = list(islice(self._lines.after(head.start), head.height))
        if head.size is None:
            if not self._lines.is_row(lines[0].text):
                message = Message("this line is as wide as the grid, and is taken for its first row")
                doubt = Message(
                    "if it is a title, write the size below it; if it is a row, put spaces between its letters"
                )
                self._source.report(self._lines.warning(lines[0], "title", message, doubt))
            return lines
        rows = lines.copy()
        while rows and not self._lines.is_row(rows[-1].text):
            rows.pop()
        if len(rows) < head.height:
            hint = signs_help(lines) or (
                Message("add the missing row; to give a whole last row, put spaces between its letters")
                if rows
                else Message("only {legend}", legend=LEGEND)
            )
            place = lines[len(rows)] if lines[len(rows) :] else head.size
            error = self._lines.error(place, "row-missing", _wrong_height(head.height, len(rows)), hint)
            if not rows:
                raise Malformed.of(error)
            self._source.report(error)
        return rows

    def _grid(self, head: Head) -> list[str]:
        rows, width = [self._lines.signs.usual(row.text) for row in self._rows], head.width
        lengths = [self._lines.width(row.text) for row in self._rows]
        if len(set(lengths)) == 1 and lengths[0] != width:  # one cause, so one error
            hint = Message(
                "if the rows are right, give the size as ROWS COLS: {rows} {cols}", rows=len(rows), cols=lengths[0]
            )
            self._report(self._rows[0], "row-length", wrong_length(1, lengths[0], width), hint)
            return rows
        spaces_are_cells = {BLOCK, " "} == set("".join(rows))
        for number, (row, length) in enumerate(zip(self._rows, lengths, strict=True), 1):
            if length != width:
                flag = advice(" ") if spaces_are_cells else numbers_advice([row.text])
                self._report(row, "row-length", wrong_length(number, length, width), flag)
                # A stand-in lets the rest of the file be checked, with no second error for this row.
                rows[number - 1] = "A" * width
        return rows

    def _skip_extra_rows(self, height: int) -> int:
        after = self._rows[-1].end
        spare = takewhile(lambda line: self._lines.is_spare_row(line.text), self._lines.after(after))
        extra = list(islice(spare, _MOST_SPARE_ROWS))
        if not extra:
            return after
        if len(extra) == _MOST_SPARE_ROWS:
            raise Malformed.of(self._lines.error(extra[0], "too-large", TOO_LARGE))
        hint = Message("mend the size, or remove the row")
        self._report(extra[0], "row-too-many", _wrong_height(height, height + len(extra)), hint)
        return extra[-1].end

    def _skip_heading(self, start: int) -> int:
        """The offset after a line of dashes, or a heading such as `Words:`, if one stands below the rows."""
        heading = takewhile(lambda line: _ABOVE_WORDS.fullmatch(line.text), islice(self._lines.after(start), 2))
        return max((line.end for line in heading), default=start)

    def _skip_count(self, start: int) -> int:
        """Where the words begin: after their count, if there is one."""
        first, second = [*islice(self._lines.after(start), 2), None, None][:2]
        if first is None:
            return start
        if second is None or not first.text.isdecimal() or second.text.isdecimal():
            return first.start
        count, has_number = 0, False
        for _, text in stretches(self._lines.text, second.start):
            words = list(filter(None, map(str.strip, text.split("\n"))))
            count, has_number = count + len(words), has_number or any(map(str.isdecimal, words))
        if count == 1:
            count = len(on_lines(second.text).strip().split("\n"))
        if first.text.lstrip("0") != str(count):
            if has_number:
                return first.start
            message = Message.counted(
                "the count says {said}, but the list has {count:,} word",
                "the count says {said}, but the list has {count:,} words",
                count,
                said=first.text[:20],
            )
            self._report(first, "word-count", message, Message("mend the count, or leave it out"))
        return second.start

    def _locate(self, keys: Sequence[str | int], offset: int | None) -> Span | None:
        match keys:
            case ("grid", int(row)):
                return self._lines.span(self._rows[row], offset or 0)
            case ("grid",):
                return self._lines.span(self._rows[0])
            case ("words",):
                return self._lines.span(Line(" ", self._words_start), offset or 0)
        return None

    def _report(self, line: Line, code: str, message: str, hint: str | None) -> None:
        self._source.report(self._lines.error(line, code, message, hint))


def _wrong_height(said: int, found: int) -> str:
    return Message.counted(
        "the size says {count:,} row, but the grid has {found}",
        "the size says {count:,} rows, but the grid has {found}",
        said,
        found=found,
    )


def _without_commas(text: str, signs: Signs) -> str:
    """The text with a space for each comma or semicolon in the size and between cells, as a spreadsheet saves them."""
    if {",", ";"} & set(signs.named) or not ("," in text or ";" in text):
        return text
    lines = text.split("\n", _TOP_LINES)
    rows = [at for at, line in enumerate(lines[:_TOP_LINES]) if _SEPARATED_CELLS.fullmatch(line)]
    size = [0] if _SIZE_WITH_COMMA.fullmatch(lines[0]) else []
    # One such line alone is a list of short words.
    for at in size + (rows if len(rows) > 1 else []):
        lines[at] = re.sub("[,;]", " ", lines[at])
    return "\n".join(lines)


def _with_spaces_shown(text: str, signs: Signs) -> str:
    """The text with a visible sign for each space of the grid, and for each that an editor cut off a row's end."""
    lines = text.split("\n", MAX_SIDE + 1)
    if size := SIZE.fullmatch(lines[0].strip()):
        first, (height, width) = 1, size_of(size)
    else:
        rows = list(takewhile(lambda line: line and not line.strip(f"{signs.named}_#."), lines))
        first, height, width = 0, len(rows), max(map(len, rows), default=0)
    shown = next(sign for sign in ("_." if signs.free == " " else "#") if sign != signs.block or sign == "#")
    for at in range(first, min(first + height, len(lines), MAX_SIDE + 1)):
        lines[at] = lines[at].rstrip().ljust(min(width, MAX_SIDE)).replace(" ", shown)
    return "\n".join(lines)
