"""Turns a valid document into a `Minesweeper`, and reports what no schema can see."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from batch import MAX_ERRORS, Context, Diagnostic, Malformed, Message, Value, quote
from batch_minesweeper import phrases
from batch_minesweeper.board import LEVELS, MAX_SIDE, Board, Shape
from batch_minesweeper.claims import check_form
from batch_minesweeper.moves import read_log
from batch_minesweeper.puzzle import Minesweeper, Mode, Move, Notation

_SIZE_KEYS = ("rows", "cols", "mines")
_LEGEND = Message("* is a mine and . is a safe cell")
_TWO_WAYS = Message("give `board`, or give `seed` with `level` or with `rows`, `cols` and `mines`")
_TOO_LARGE = Message("the board is over {limit:,} cells a side", limit=MAX_SIDE)


def parse(document: Value, context: Context) -> Minesweeper:
    data = document.data
    notation = Notation(data.get("origin", 1), data.get("order") == "xy")
    moves = _moves(document, notation, context)
    if "claim" in document:
        check_form(document["claim"])
    board = _board(document["board"]) if "board" in document else None
    shape, mines = _size(document, board)
    return Minesweeper(
        shape=shape,
        mines=mines,
        board=board,
        seed=data.get("seed", 0),
        moves=moves,
        log=None if moves is None else document["moves"],
        start=_start(document["start"], shape, notation) if "start" in document else None,
        notation=notation,
        first_click=data.get("first_click", "safe"),
        through_flags=data.get("flood") == "through-flags",
        no_guess=data.get("no_guess", False),
        mode=data.get("mode") or _implied_mode(data),
        recording=document["recording"] if "recording" in document else None,
    )


def _moves(document: Value, notation: Notation, context: Context) -> list[Move] | None:
    if "moves" not in document:
        if "start" not in document:
            hint = Message("add `moves` to have a game verified, or `start: [ROW, COL]` to make it an assignment")
            context.report(_missing(document, "moves", hint))
        elif "claim" in document:
            context.report(document["claim"].error("conflicting-keys", Message("a claim needs `moves` to bear it out")))
        return None
    return read_log(document["moves"], notation, context)


def _implied_mode(data: Mapping[str, object]) -> Mode:
    """The mode of a log that names none, as far as its other keys show it."""
    if data.get("no_guess"):
        return "no-guess"
    return "known-board" if "start" in data or data.get("first_click") == "unsafe" else "standard"


def _board(value: Value) -> Board:
    lines, rows = [], []
    for line in value.lines():
        lines.append(line)
        rows.append("".join(line.data.split()))
        if max(len(rows), len(rows[-1])) > MAX_SIDE:
            raise Malformed.of(line.error("too-large", _TOO_LARGE))
    if not rows:
        raise Malformed.of(value.error("empty-row", Message("the board has no rows"), help=_LEGEND))
    if errors := list(islice(_row_errors(lines, rows), MAX_ERRORS)):
        raise Malformed.of(*errors)
    return Board.from_rows(rows)


def _row_errors(lines: Sequence[Value], rows: Sequence[str]) -> Iterator[Diagnostic]:
    widths = Counter(map(len, filter(None, rows)))
    width = max(widths, key=widths.__getitem__, default=0)
    for number, (line, row) in enumerate(zip(lines, rows, strict=True), 1):
        if bad := re.search(r"[^*.\s]", line.data):
            message = Message("in row {row}, {text} is not a cell", row=number, text=quote(bad[0]))
            yield line.part(bad.start()).error("bad-cell", message, help=_LEGEND)
        elif not row:
            yield line.error("empty-row", Message("row {row} of the board is empty", row=number), help=_LEGEND)
        elif len(row) != width:
            yield line.error("row-length", phrases.row_length(number, len(row), width))


def _size(document: Value, board: Board | None) -> tuple[Shape, int]:
    """The shape and the number of mines. Keys that say the same twice must agree."""
    data = document.data
    if board and "seed" in data:
        raise Malformed.of(document["seed"].error("conflicting-keys", Message("a board needs no seed"), help=_TWO_WAYS))
    sizes = {"board": (board.shape, len(board.mines))} if board else {}
    if "level" in data:
        sizes["level"] = LEVELS[data["level"]]
    for key in ("rows", "cols"):
        if data.get(key, 0) > MAX_SIDE:
            raise Malformed.of(document[key].error("too-large", _TOO_LARGE))
    missing = [key for key in ("seed", *(() if sizes else _SIZE_KEYS)) if key not in data]
    if missing and not board:
        raise Malformed.of(_missing(document, "board" if len(missing) > len(_SIZE_KEYS) else missing[0], _TWO_WAYS))
    source = next(iter(sizes), "mines")
    shape, mines = sizes.get(source) or (Shape(data["rows"], data["cols"]), data["mines"])
    _check_agreement(document, source, shape, mines)
    if mines >= shape.rows * shape.cols:
        message = Message.counted(
            "{mines} on {count:,} cell leave none to open",
            "{mines} on {count:,} cells leave none to open",
            shape.rows * shape.cols,
            mines=phrases.mines(mines),
        )
        raise Malformed.of(document[source].error("too-many-mines", message))
    return shape, mines


def _check_agreement(document: Value, source: str, shape: Shape, mines: int) -> None:
    stated = dict(zip(_SIZE_KEYS, (shape.rows, shape.cols, mines), strict=True))
    wrong = [key for key, number in stated.items() if document.data.get(key, number) != number]
    if "level" in document and LEVELS[document.data["level"]] != (shape, mines):
        wrong.append("level")
    if wrong:
        message = Message(
            "{key} disagrees with the {source}, which has {rows}, {columns} and {mines}",
            key=wrong[0],
            source=source,
            rows=phrases.rows(shape.rows),
            columns=phrases.columns(shape.cols),
            mines=phrases.mines(mines),
        )
        raise Malformed.of(document[wrong[0]].error("conflicting-keys", message, help=_TWO_WAYS))


def _start(value: Value, shape: Shape, notation: Notation) -> tuple[int, int]:
    start = notation.read(*value.data)
    if not shape.holds(*start):
        message = Message("the start is off the board of {size}", size=phrases.size(shape))
        hint = Message("cells count from {origin}", origin=notation.origin)
        raise Malformed.of(value.error("bad-value", message, help=hint))
    return start


def _missing(document: Value, key: str, hint: str) -> Diagnostic:
    return document.error("missing-key", Message("the key {key} is missing", key=quote(key)), help=hint)
