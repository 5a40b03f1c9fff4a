"""Turns a valid document into a `Minesweeper`, and reports what no schema can see."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from batch import Context, Diagnostic, Malformed, Value, plural, quote
from batch_minesweeper.board import LEVELS, MAX_SIDE, Board, Shape
from batch_minesweeper.claims import check_form
from batch_minesweeper.moves import read_moves
from batch_minesweeper.puzzle import Minesweeper, Move, Notation

_SIZE_KEYS = ("rows", "cols", "mines")
_LEGEND = "* is a mine and . is a safe cell"
_TWO_WAYS = "give `board`, or give `seed` with `level` or with `rows`, `cols` and `mines`"


def parse(document: Value, context: Context) -> Minesweeper:
    data = document.data
    notation = Notation(data.get("origin", 1), data.get("order") == "xy")
    moves = _moves(document, notation, context)
    if "claim" in document:
        check_form(document["claim"])
    board = _board(document["board"], context) if "board" in document else None
    shape, mines = _size(document, board)
    return Minesweeper(
        shape=shape,
        mines=mines,
        board=board,
        seed=data.get("seed", 0),
        moves=moves,
        start=_start(document["start"], shape, notation) if "start" in document else None,
        notation=notation,
        first_click=data.get("first_click", "safe"),
        through_flags=data.get("flood") == "through-flags",
        no_guess=data.get("no_guess", False),
    )


def _moves(document: Value, notation: Notation, context: Context) -> list[Move] | None:
    if "moves" not in document:
        if "start" not in document:
            hint = "add `moves` to have a game verified, or `start: [ROW, COL]` to make it an assignment"
            context.report(document.error("missing-key", 'the key "moves" is missing', help=hint))
        elif "claim" in document:
            context.report(document["claim"].error("conflicting-keys", "a claim needs `moves` to bear it out"))
        return None
    moves = []
    for move in read_moves(document["moves"], notation):
        if isinstance(move, Diagnostic):
            context.report(move)
        else:
            moves.append(move)
    return moves


def _board(value: Value, context: Context) -> Board:
    lines, rows = [], []
    for line in value.lines():
        lines.append(line)
        rows.append("".join(line.data.split()))
        if max(len(rows), len(rows[-1])) > MAX_SIDE:
            raise Malformed.of(line.error("too-large", f"the board is over {MAX_SIDE:,} cells a side"))
    if not rows:
        raise Malformed.of(value.error("empty-row", "the board has no rows", help=_LEGEND))
    valid = True
    for error in _row_errors(lines, rows):
        context.report(error)
        valid = False
    if not valid:
        raise Malformed.of()
    return Board.from_rows(rows)


def _row_errors(lines: Sequence[Value], rows: Sequence[str]) -> Iterator[Diagnostic]:
    widths = Counter(map(len, filter(None, rows)))
    width = max(widths, key=widths.__getitem__, default=0)
    for number, (line, row) in enumerate(zip(lines, rows, strict=True), 1):
        if bad := re.search(r"[^*.\s]", line.data):
            message = f"in row {number}, {quote(bad[0])} is not a cell"
            yield line.part(bad.start()).error("bad-cell", message, help=_LEGEND)
        elif not row:
            yield line.error("empty-row", f"row {number} of the board is empty", help=_LEGEND)
        elif len(row) != width:
            message = f"row {number} has {plural(len(row), 'cell')}, but the board is {width} wide"
            yield line.error("row-length", message)


def _size(document: Value, board: Board | None) -> tuple[Shape, int]:
    """The shape and the number of mines. Keys that say the same twice must agree."""
    data = document.data
    if board and "seed" in data:
        raise Malformed.of(document["seed"].error("conflicting-keys", "a board needs no seed", help=_TWO_WAYS))
    sizes = {"board": (board.shape, len(board.mines))} if board else {}
    if "level" in data:
        sizes["level"] = LEVELS[data["level"]]
    for key in ("rows", "cols"):
        if data.get(key, 0) > MAX_SIDE:
            raise Malformed.of(document[key].error("too-large", f"the board is over {MAX_SIDE:,} cells a side"))
    missing = [key for key in ("seed", *(() if sizes else _SIZE_KEYS)) if key not in data]
    if missing and not board:
        name = quote("board" if len(missing) > len(_SIZE_KEYS) else missing[0])
        raise Malformed.of(document.error("missing-key", f"the key {name} is missing", help=_TWO_WAYS))
    source = next(iter(sizes), "mines")
    shape, mines = sizes.get(source) or (Shape(data["rows"], data["cols"]), data["mines"])
    _check_agreement(document, source, shape, mines)
    if mines >= shape.rows * shape.cols:
        message = f"{plural(mines, 'mine')} on {plural(shape.rows * shape.cols, 'cell')} leave none to open"
        raise Malformed.of(document[source].error("too-many-mines", message))
    return shape, mines


def _check_agreement(document: Value, source: str, shape: Shape, mines: int) -> None:
    stated = dict(zip(_SIZE_KEYS, (shape.rows, shape.cols, mines), strict=True))
    wrong = [key for key, number in stated.items() if document.data.get(key, number) != number]
    if "level" in document and LEVELS[document.data["level"]] != (shape, mines):
        wrong.append("level")
    if wrong:
        size = f"{plural(shape.rows, 'row')}, {plural(shape.cols, 'column')} and {plural(mines, 'mine')}"
        message = f"{wrong[0]} disagrees with the {source}, which has {size}"
        raise Malformed.of(document[wrong[0]].error("conflicting-keys", message, help=_TWO_WAYS))


def _start(value: Value, shape: Shape, notation: Notation) -> tuple[int, int]:
    start = notation.read(*value.data)
    if not shape.holds(*start):
        message = f"the start is off the board of {plural(shape.rows, 'row')} and {plural(shape.cols, 'column')}"
        raise Malformed.of(value.error("bad-value", message, help=f"cells count from {notation.origin}"))
    return start
