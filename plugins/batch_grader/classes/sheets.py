"""Makes one table of a workbook: its first visible sheet, and each further one that has the same header."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from batch import Message
from batch_grader.classes.workbook import Row, Workbook, too_large

MOST_ROWS = 100_000
MOST_COLUMNS = 1_000
ROWS_TO_HEADER = 5  # the header is among so many first rows that hold anything
_MOST_CHARACTERS = 16 << 20  # as CSV
_NUMBERED_COLUMNS = 100  # so many keep their places, for `--name-columns`; after them the empty ones are closed up


class Joined(NamedTuple):
    """The rows of further sheets are numbered on. `starts` has what was added to their numbers, by each such sheet."""

    rows: dict[int, list[str]]
    starts: Mapping[str, int]
    unread: Sequence[str]


def join_sheets(book: Workbook, is_heading: Callable[[str], bool]) -> Joined:
    """Raises `Malformed`."""
    tops = {name: top for name in book.sheets if (top := [*islice(book.rows(name, is_strict=False), ROWS_TO_HEADER)])}
    if not tops:
        return Joined({}, {}, [])
    first, *others = tops
    header = max((cells for _, cells in tops[first]), key=lambda cells: sum(map(is_heading, _titles(cells))))
    titles = _titles(header) if any(map(is_heading, _titles(header))) else None
    headers = {name: row for name in others for row in reversed(tops[name]) if _titles(row[1]) == titles}
    _check_rows(sum(map(book.least_rows, [first, *headers])) - ROWS_TO_HEADER * len(headers))
    table, starts = _Cells(), {}
    table.add(book.rows(first), 0)
    for name, own in headers.items():
        starts[name] = max(table.rows)
        table.add(_under(header, own, book.rows(name)), starts[name])
    return Joined(table.filled_in(), starts, [name for name in others if name not in starts])


class _Cells:
    """The cells that hold anything, up to the limits."""

    def __init__(self) -> None:
        self.rows: dict[int, dict[int, str]] = {}
        self._columns: set[int] = set()
        self._characters = 0

    def add(self, rows: Iterable[Row], start: int) -> None:
        for number, cells in rows:
            self.rows.setdefault(start + number, {}).update(cells)
            self._columns.update(cells)
            _check_rows(len(self.rows))
            if len(self._columns) > MOST_COLUMNS:
                raise too_large(Message("the workbook has more than {most:,} columns", most=MOST_COLUMNS))
            self._count(sum(map(len, cells.values())))

    def filled_in(self) -> dict[int, list[str]]:
        columns = sorted({*range(_NUMBERED_COLUMNS), *self._columns})
        widths = dict(zip(columns, count(1)))
        self._count(sum(widths[max(cells)] for cells in self.rows.values()))
        return {n: [cells.get(each, "") for each in columns[: widths[max(cells)]]] for n, cells in self.rows.items()}

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > _MOST_CHARACTERS:
            raise too_large(Message("the workbook's table is over {limit} MiB as text", limit=_MOST_CHARACTERS >> 20))


def _check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise too_large(Message("the workbook has more than {most:,} rows", most=MOST_ROWS))


def _title(cell: str) -> str:
    return " ".join(cell.casefold().split())


def _titles(cells: Mapping[int, str]) -> list[str]:
    return sorted(map(_title, cells.values()))


def _under(header: Mapping[int, str], own_header: Row, rows: Iterable[Row]) -> Iterator[Row]:
    """The rows below a sheet's own header, with each cell in the column that has its heading in `header`."""
    line, own = own_header
    sources, targets = (sorted(cells, key=lambda column: _title(cells[column])) for cells in (own, header))
    moves = dict(zip(sources, targets, strict=True))
    # The columns with no heading trade places with those that are moved onto them.
    moves |= zip(sorted({*targets} - {*sources}), sorted({*sources} - {*targets}), strict=True)
    for number, cells in rows:
        if number > line:
            yield number, {moves.get(column, column): text for column, text in cells.items()}
