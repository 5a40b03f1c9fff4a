"""A recording's mouse events, and the moves that they make."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import hypot

from batch import Malformed, Message
from batch_minesweeper.board import Board
from batch_minesweeper.game import FLAG, Game
from batch_minesweeper.mouse import OFF_BOARD, Controls, Mouse

# A file within the size limit can hold ten million events, which would take over a gigabyte.
MAX_EVENTS = 2_000_000

# The name, the milliseconds, and the pixels from the board's left and top edges. A game has hundreds of
# events, and a named tuple would double the cost of decoding them.
Event = tuple[str, int, int, int]

# A click that changed the board: the index of its event, the action, the row, the column and the milliseconds.
Click = tuple[int, str, int, int, int]

# Real clocks step back by up to 10 ms. A longer step is left in, for the replay to reject.
_CLOCK_JITTER = 50


@dataclass(frozen=True)
class Trace:
    """The presses and releases. `path(first, last)` is how many pixels the pointer went between two of them."""

    events: Sequence[Event]
    path: Callable[[int, int], float]


def gather(events: Iterable[Event], rows: Sequence[str], square_size: int = Controls.square_size) -> Trace:
    """Keep the buttons' events, and of the movements only their length on a board with these rows."""
    width, height = len(rows[0]) * square_size, len(rows) * square_size
    buttons, marks = [], array("d")
    travelled, last_x, last_y = 0.0, 0, 0
    for event in events:
        name, _, x, y = event
        if 0 <= x < width and 0 <= y < height:
            travelled += hypot(x - last_x, y - last_y)
            last_x, last_y = x, y
        if name != "mv":
            buttons.append(event)
            marks.append(travelled)
            check_count(len(buttons))
    return Trace(buttons, lambda first, last: marks[last] - marks[first])


def check_count(events: int) -> None:
    if events > MAX_EVENTS:
        message = Message("the recording has over {limit:,} presses and releases", limit=MAX_EVENTS)
        hint = Message("no game is that long: check that the file is a recording")
        raise Malformed(message, code="too-large", help=hint)


class Playback:
    """A trace, played with one set of controls up to the game's end."""

    def __init__(self, board: Board, trace: Trace, controls: Controls) -> None:
        self.game = Game.on(board)
        self.mouse = Mouse(self.game.view, controls)
        self.clicks: list[Click] = []
        self._first_open: Click | None = None
        self._trace = trace
        self._square_size = controls.square_size
        self._play()

    @property
    def seconds(self) -> float:
        """From the first open to the last move."""
        return (self.clicks[-1][-1] - self._first_open[-1]) / 1000 if self._first_open else 0

    @property
    def mouse_path(self) -> float:
        """The pointer's way from the first open, in the pixels of a board with cells of the usual size."""
        if self._first_open is None:
            return 0
        last = self.clicks[-1][0] if self.game.over else len(self._trace.events) - 1
        return self._trace.path(self._first_open[0], last) * Controls.square_size / self._square_size

    def _play(self) -> None:
        game, clicks, handlers, size = self.game, self.clicks, self.mouse.handlers(), self._square_size
        rows, cols, stride = game.shape.rows, game.shape.cols, game.shape.cell(1, 0)
        latest = None
        for index, (name, time, x, y) in enumerate(self._trace.events):
            row, col = y // size + 1, x // size + 1
            cell = row * stride + col if 0 < row <= rows and 0 < col <= cols else OFF_BOARD
            action = handlers[name](cell)
            if action and cell != OFF_BOARD and game.play(action, cell):
                if latest is None or not 0 < latest - time <= _CLOCK_JITTER:
                    latest = time
                clicks.append((index, action, row, col, latest))
                if self._first_open is None and game.board:
                    self._first_open = clicks[-1]
                if game.outcome != "unfinished":
                    return
            if self._first_open is None and FLAG not in game.view:
                self.mouse.forget_clicks()  # a game starts with the first click that leaves a trace on the board
