"""`batch make minesweeper`: an assignment that logic alone wins."""

from collections.abc import Mapping
from random import Random

from batch import Context, Malformed, Message
from batch_minesweeper import phrases
from batch_minesweeper.board import LEVELS, Shape
from batch_minesweeper.feed import board_rows
from batch_minesweeper.make.no_guess import lay

MAX_SIDE = 100
_SIZE_OPTIONS = ("rows", "cols", "mines")


def make(random: Random, context: Context) -> Mapping[str, object]:
    shape, mines = _size(context)
    _check_room(shape, mines)
    if not (laid := lay(random, shape, mines, context.check_time)):
        message = Message(
            "no board of {size} with {mines} was found that logic wins and the first move does not",
            size=phrases.size(shape),
            mines=phrases.mines(mines),
        )
        hint = Message("a usual board has a mine in 10 to 25 of every 100 cells")
        raise Malformed(message, code="no-board", help=hint)
    board, start = laid
    rows = "".join(f"{row}\n" for row in board_rows(board))
    return {"kind": "minesweeper", "board": rows, "start": list(shape.place(start)), "no_guess": True}


def _size(context: Context) -> tuple[Shape, int]:
    level = context.options["level"]
    rows, cols, mines = given = [context.options[name] for name in _SIZE_OPTIONS]
    if given.count(None) == len(given):
        return LEVELS[(level or "beginner").lower()]
    if level or None in given:
        raise Malformed(Message("give either --level, or all of --rows, --cols and --mines"), code="bad-value")
    return Shape(rows, cols), mines


def _check_room(shape: Shape, mines: int) -> None:
    if max(shape.rows, shape.cols) > MAX_SIDE:
        message = Message("a board that is made has at most {most} cells a side", most=MAX_SIDE)
        raise Malformed(message, code="too-large")
    # The start and its neighbours are safe, and one more cell must be left to find.
    most = max(0, shape.rows * shape.cols - min(shape.rows, 3) * min(shape.cols, 3) - 1)
    if mines > most:
        message = Message(
            "a board of {size} leaves room to play only with {mines} or fewer",
            size=phrases.size(shape),
            mines=phrases.mines(most),
        )
        raise Malformed(message, code="too-many-mines")
