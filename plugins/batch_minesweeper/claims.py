"""Compares what a log says of itself with what its moves do."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import Any

from batch import Diagnostic, Message, Value, quote
from batch_minesweeper import phrases
from batch_minesweeper.moves import read_seconds
from batch_minesweeper.puzzle import Details

_VIEW_CELL = r"[0-8_#.*?!FX]"
_NOT_OPEN = re.compile("[^0-9]")

_CLAIMS = {
    "outcome": Message("the claimed outcome"),
    "time": Message("the claimed time"),
    "opened": Message("the claimed number of open cells"),
    "bbbv": Message("the claimed bbbv"),
}

# Some programs round to hundredths, and one adds a hundredth. The extra digit allows for binary fractions.
_TIME_MARGIN = 0.011 + 1e-9
_WHOLE_SECONDS_MARGIN = 1

# No person is this fast, though on a board of a lower 3BV a few lucky clicks can seem so.
_MOST_BBBV_PER_SECOND = 30
_LEAST_TELLING_BBBV = 20


def check_form(claim: Value) -> None:
    """Raise `Malformed` for a claim that cannot be read."""
    if "time" in claim:
        read_seconds(claim["time"])
    if "board" in claim:
        claim["board"].lines(cells=_VIEW_CELL)


def false_claims(claim: Value, details: Details) -> Iterator[Diagnostic]:
    for key in claim.data:
        value, truth = claim[key], details[key]
        if key == "board":
            difference = None if _shows_with_spaces(value, truth) else view_difference(list(value.lines()), truth)
            message = difference and Message("the claimed view is false: {difference}", difference=difference[1])
        elif truth is None:
            message = _unknowable(key, opened=bool(details["opened"]))
        elif not (is_true_time(read_seconds(value), truth) if key == "time" else value.data == truth):
            message = _untrue(key, value.data, truth)
        else:
            continue
        if message:
            yield value.error("false-claim", message)


def is_true_time(claimed: float, seconds: float) -> bool:
    return abs(claimed - seconds) <= (_WHOLE_SECONDS_MARGIN if isinstance(claimed, int) else _TIME_MARGIN)


def is_implausible(details: Details) -> bool:
    """Whether the game is faster than a person can play."""
    solved, time = details["solved_bbbv"] or 0, details["time"]
    return time is not None and solved >= _LEAST_TELLING_BBBV and solved > _MOST_BBBV_PER_SECOND * time


def view_difference(lines: Sequence[Value], view: Sequence[str]) -> tuple[Value | None, str] | None:
    """The first place where typed rows differ from a view, and a sentence. Only open cells count."""
    if len(lines) != len(view):
        return None, Message(
            "it has {rows}, but the board has {height}", rows=phrases.rows(len(lines)), height=len(view)
        )
    for row, (line, truth) in enumerate(zip(lines, view, strict=True), 1):
        offsets = [offset for offset, char in enumerate(line.data) if not char.isspace()]
        if len(offsets) != len(truth):
            return line, phrases.row_length(row, len(offsets), len(truth))
        if (col := next(wrong_cells("".join(line.data.split()), truth), None)) is not None:
            cell = line.part(offsets[col])
            return cell, wrong_cell(row, col + 1, cell.data, truth[col])
    return None


def open_cells(cells: str) -> str:
    """The cells with `_` for all that are not open. Flags, marks and mines are drawn in too many ways to compare."""
    return _NOT_OPEN.sub("_", cells)


def wrong_cells(shown: str, truth: str) -> Iterator[int]:
    """The indexes at which two views differ in their open cells."""
    return compress(count(), map(ne, open_cells(shown), open_cells(truth)))


def wrong_cell(row: int, col: int, shown: str, truth: str) -> Message:
    facts = {"row": row, "col": col, "shown": quote(shown), "digit": truth}
    if truth.isdigit():
        return Message("row {row}, column {col} shows {shown}, but should be open and show {digit}", **facts)
    return Message("row {row}, column {col} shows {shown}, but should not be open", **facts)


def _shows_with_spaces(value: Value, view: Sequence[str]) -> bool:
    """Whether the rows are the view, if a space is a closed cell and no separator."""
    rows = value.data.removesuffix("\n").split("\n") if isinstance(value.data, str) else value.data
    return list(map(open_cells, rows)) == list(map(open_cells, view))


def _untrue(key: str, claimed: Any, truth: Any) -> Message:
    if key == "outcome":
        claimed, truth = phrases.OUTCOMES[claimed], phrases.OUTCOMES[truth]
    return Message(
        "{claim} is {claimed}, but the replay gives {truth}", claim=_CLAIMS[key], claimed=claimed, truth=truth
    )


def _unknowable(key: str, *, opened: bool) -> Message:
    if key == "bbbv" or not opened:
        return Message("{claim} cannot be true, since the log has no first open", claim=_CLAIMS[key])
    return Message("the claimed time cannot be true, since the log has no time on its first open or its last move")
