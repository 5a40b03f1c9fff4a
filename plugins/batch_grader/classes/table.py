"""Reads a teacher's table from CSV or from an `.xlsx`, as a spreadsheet, a course system or a person has saved it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import PurePath
from typing import NamedTuple

from batch import Diagnostic, Malformed, Message, Source, quote
from batch.engine import about, portable, read_limited
from batch_grader.classes.workbook import Row, Workbook, too_large
from batch_grader.notices import notice, some_of

ROWS_TO_HEADER = 5  # the header is among so many first rows that hold anything

_DELIMITERS = "\t;,"
_BLANKS = " \t,;"
_MOST_ROWS = 100_000
_MOST_COLUMNS = 1_000
_MOST_CHARACTERS = 16 << 20  # as CSV
_NUMBERED_COLUMNS = 100  # so many keep their places, for `--name-columns`; after them the empty ones are left out

IsHeading = Callable[[str], bool]


class Table(NamedTuple):
    rows: dict[int, list[str]]  # those that hold anything, by the line on which each starts
    delimiter: str = ""  # a workbook has none
    notices: Sequence[Diagnostic] = ()
    offsets: Mapping[str, int] = {}  # by the name of each sheet after the first, what was added to its rows' numbers

    def locate(self, error: Diagnostic, number: int) -> Diagnostic:
        """The error, with the sheet and the line where the teacher finds the row that has this number."""
        for sheet, offset in reversed([*self.offsets.items()]):
            if number > offset:
                message = Message("on the sheet {sheet}, {error}", sheet=quote(sheet), error=error.message)
                return replace(error, message=message, line=number - offset)
        return replace(error, line=number)


def open_table(path: str, encoding: str | None, is_heading: IsHeading) -> Table:
    """Raises `Malformed`."""
    data = read_limited(path)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(portable(path), Workbook(data), is_heading)
    notices: list[Diagnostic] = []
    text = Source(PurePath(path), data, encoding=encoding, report=notices.append).text
    return _read_csv(text, is_heading)._replace(notices=[about(portable(path), each) for each in notices])


def _read_csv(text: str, is_heading: IsHeading) -> Table:
    text = re.sub(r"(?i)\A(\s*)\"?sep=.*", r"\1", text)
    # A course system's export may hold all that the students typed.
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    delimiter, rows, line = _delimiter(text, is_heading), {}, 1
    # A quote that is never closed would swallow this last row, and with it the rest of the class.
    reader = csv.reader(io.StringIO(text + "\nend"), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            rows[line], line = row, reader.line_num + 1
    except csv.Error as error:
        raise Malformed(Message("it cannot be read as CSV: {reason}", reason=str(error))) from error
    if rows.popitem()[1] != ["end"]:
        raise Malformed(Message("a quotation mark is opened and never closed"))
    return Table(_without_blank_rows(rows), delimiter)


def _without_blank_rows(rows: Mapping[int, list[str]]) -> dict[int, list[str]]:
    return {line: row for line, row in rows.items() if any(cell.strip(_BLANKS) for cell in row)}


def _delimiter(text: str, is_heading: IsHeading) -> str:
    """The delimiter that splits the first line into headings, or else the one that most lines have."""
    lines = [line for line in text.split("\n") if line.strip(_BLANKS)]

    def evidence(delimiter: str) -> tuple[bool, int]:
        first = lines[0].split(delimiter) if lines else []
        return sum(is_heading(cell.strip(' "')) for cell in first) > 1, sum(delimiter in line for line in lines)

    return max(_DELIMITERS, key=evidence)


def _read_workbook(file: str, book: Workbook, is_heading: IsHeading) -> Table:
    """One table of the first visible sheet and of each further one that has the same header."""
    tops = {name: top for name in book.sheets if (top := [*islice(book.rows(name, is_strict=False), ROWS_TO_HEADER)])}
    if not tops:
        return Table({})
    first, *others = tops
    header = max((cells for _, cells in tops[first]), key=lambda cells: sum(map(is_heading, _titles(cells))))
    titles = _titles(header) if any(map(is_heading, _titles(header))) else None
    same_headers = {name: row for name in others for row in reversed(tops[name]) if _titles(row[1]) == titles}
    # Reading as far as the limit takes seconds, so a table that is plainly too large is refused first.
    _check_rows(sum(map(book.least_rows, [first, *same_headers])) - ROWS_TO_HEADER * len(same_headers))
    _check_characters(sum(map(book.least_characters, [first, *same_headers])))
    _check_columns(max(map(book.least_columns, [first, *same_headers])))
    cells, offsets = _Cells(), {}
    cells.add(book.rows(first), 0)
    for name, own_header in same_headers.items():
        offsets[name] = max(cells.rows)
        cells.add(_rearranged(book.rows(name), own_header, header), offsets[name])
    unread = [name for name in others if name not in offsets]
    message = Message("{file}: these sheets were not read: {names}", file=file, names=some_of(unread))
    hint = Message("a further sheet is read if it has the header of the first; hide one that is not needed")
    notices = [notice("other-sheets", message, hint)] if unread else []
    return Table(_without_blank_rows(cells.as_lists()), notices=notices, offsets=offsets)


class _Cells:
    """Collects the cells of a workbook that hold anything, and raises `Malformed` as soon as there are too many."""

    def __init__(self) -> None:
        self.rows: dict[int, dict[int, str]] = {}
        self._columns: set[int] = set()
        self._characters = 0

    def add(self, rows: Iterable[Row], offset: int) -> None:
        for number, cells in rows:
            self.rows.setdefault(offset + number, {}).update(cells)
            self._columns.update(cells)
            _check_rows(len(self.rows))
            _check_columns(len(self._columns))
            self._count(sum(map(len, cells.values())))

    def as_lists(self) -> dict[int, list[str]]:
        columns = sorted({*range(_NUMBERED_COLUMNS), *self._columns})
        widths = dict(zip(columns, count(1)))
        self._count(sum(widths[max(cells)] for cells in self.rows.values()))
        return {n: [cells.get(each, "") for each in columns[: widths[max(cells)]]] for n, cells in self.rows.items()}

    def _count(self, characters: int) -> None:
        self._characters += characters
        _check_characters(self._characters)


def _check_characters(characters: int) -> None:
    if characters > _MOST_CHARACTERS:
        raise too_large(Message("the workbook's table is over {limit} MiB as text", limit=_MOST_CHARACTERS >> 20))


def _check_columns(columns: int) -> None:
    if columns > _MOST_COLUMNS:
        raise too_large(Message("the workbook has more than {most:,} columns", most=_MOST_COLUMNS))


def _check_rows(rows: int) -> None:
    if rows > _MOST_ROWS:
        raise too_large(Message("the workbook has more than {most:,} rows", most=_MOST_ROWS))


def _title(cell: str) -> str:
    return " ".join(cell.casefold().split())


def _titles(cells: Mapping[int, str]) -> list[str]:
    return sorted(map(_title, cells.values()))


def _rearranged(rows: Iterable[Row], own_header: Row, header: Mapping[int, str]) -> Iterator[Row]:
    """The rows below a sheet's own header, with each cell moved to the column that has its heading in `header`."""
    line, own = own_header
    sources, targets = (sorted(cells, key=lambda column: _title(cells[column])) for cells in (own, header))
    moves = dict(zip(sources, targets, strict=True))
    # The columns with no heading trade places with those that are moved onto them.
    moves |= zip(sorted({*targets} - {*sources}), sorted({*sources} - {*targets}), strict=True)
    for number, cells in rows:
        if number > line:
            yield number, {moves.get(column, column): text for column, text in cells.items()}
