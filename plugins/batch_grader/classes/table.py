"""Reads a teacher's table as a spreadsheet, a course system or a person has saved it."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from batch import Diagnostic, Malformed, Message, Source, quote
from batch.engine import about, portable, read_limited
from batch_grader.classes.sheets import join_sheets
from batch_grader.classes.workbook import Workbook
from batch_grader.notices import notice, some_of

_DELIMITERS = "\t;,"
_FILLING = " \t,;"


class Table(NamedTuple):
    """`rows` has those that hold anything, by the line on which each starts. A workbook has no `delimiter`.

    The rows of its further sheets are numbered on: `sheets` has what was added to their numbers, by each one's name.
    """

    rows: dict[int, list[str]]
    delimiter: str = ""
    notices: Sequence[Diagnostic] = ()
    sheets: Mapping[str, int] = {}

    def located(self, error: Diagnostic, number: int) -> Diagnostic:
        """The error, at the place where the teacher finds the row that has this number."""
        for sheet, start in reversed([*self.sheets.items()]):
            if number > start:
                message = Message("on the sheet {sheet}, {error}", sheet=quote(sheet), error=error.message)
                return replace(error, message=message, line=number - start)
        return replace(error, line=number)


def open_table(path: str, encoding: str | None, is_heading: Callable[[str], bool]) -> Table:
    """CSV, or an `.xlsx`. Raises `Malformed`."""
    data = read_limited(path)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(portable(path), data, is_heading)
    notices: list[Diagnostic] = []
    text = Source(PurePath(path), data, encoding=encoding, report=notices.append).text
    return _read_csv(text, is_heading)._replace(notices=[about(portable(path), each) for each in notices])


def _read_workbook(file: str, data: bytes, is_heading: Callable[[str], bool]) -> Table:
    rows, starts, unread = join_sheets(Workbook(data), is_heading)
    message = Message("{file}: these sheets were not read: {names}", file=file, names=some_of(unread))
    hint = Message("a further sheet is read if it has the header of the first; hide one that is not needed")
    return Table(_filled(rows), notices=[notice("other-sheets", message, hint)] if unread else [], sheets=starts)


def _read_csv(text: str, is_heading: Callable[[str], bool]) -> Table:
    text = re.sub(r"(?i)\A(\s*)\"?sep=.*", r"\1", text)
    csv.field_size_limit(
        max(len(text), csv.field_size_limit())
    )  # a course system's export may hold all that the students typed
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
    return Table(_filled(rows), delimiter)


def _filled(rows: Mapping[int, list[str]]) -> dict[int, list[str]]:
    return {line: row for line, row in rows.items() if any(cell.strip(_FILLING) for cell in row)}


def _delimiter(text: str, is_heading: Callable[[str], bool]) -> str:
    """The one that parts the first line into headings; failing that, the one on most lines."""
    lines = [line for line in text.split("\n") if line.strip(_FILLING)]

    def evidence(delimiter: str) -> tuple[int, int]:
        first = lines[0].split(delimiter) if lines else []
        headings = sum(is_heading(cell.strip(' "')) for cell in first) if first[1:] else 0
        return headings > 1, sum(delimiter in line for line in lines)

    return max(_DELIMITERS, key=evidence)
