"""Reads and writes a course system's own table, whose cells must come back as they went out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_FORMULA = re.compile(r"^(?=\s*[-=+@＝＋－＠](?![\d.,]*$))")  # Moodle writes a lone `-` for no date


def column(header: Sequence[str], *titles: str) -> int | None:
    """The place of the first column that has one of these titles."""
    return next((place for place, title in enumerate(header) if title.strip().casefold() in titles), None)


def padded(row: Sequence[str], width: int) -> list[str]:
    """A spreadsheet may drop the empty cells at the end of a row."""
    return [*row, *[""] * (width - len(row))]


def number(cell: str) -> float | None:
    """Written with a decimal point or comma, and perhaps with the thousands set apart."""
    found = re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d+))?", "".join(cell.split()))
    return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "")) if found else None


def lines(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """With commas, which both systems expect, whatever a spreadsheet has made of the export."""
    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(_FORMULA.sub("'", _CONTROL.sub(" ", cell)) for cell in row)
        yield line.getvalue()
