"""Turns a recording's mouse events into moves."""

from collections.abc import Iterable, Iterator

from batch_minesweeper.game import Game
from batch_minesweeper.mouse import OFF_BOARD, Controls, Mouse

# The name, the milliseconds, and the pixels from the board's left and top edges. A game has hundreds of
# events, and a named tuple would double the cost of decoding them.
Event = tuple[str, int, int, int]

# The index of the event that made it, the action, the row, the column and the milliseconds.
Move = tuple[int, str, int, int, int]

# Real clocks step back by up to 10 ms. A longer step is left in, for the replay to reject.
_CLOCK_JITTER = 50


def play(game: Game, events: Iterable[Event], controls: Controls) -> Iterator[Move]:
    """Play the events up to the game's end, and yield each move that changed the board."""
    handlers = Mouse(game.view, controls).handlers()
    rows, cols, size = game.shape.rows, game.shape.cols, controls.square_size
    stride = game.shape.cell(1, 0)
    latest = None
    for index, (name, time, x, y) in enumerate(events):
        row, col = y // size + 1, x // size + 1
        cell = row * stride + col if 0 < row <= rows and 0 < col <= cols else OFF_BOARD
        action = handlers[name](cell)
        if action and cell != OFF_BOARD and game.play(action, cell):
            if latest is None or not 0 < latest - time <= _CLOCK_JITTER:
                latest = time
            yield index, action, row, col, latest
            if game.over:
                return
