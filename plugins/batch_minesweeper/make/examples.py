"""Makes logs from a log, in the search for a small one that an engine still fails."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from batch import Job
from batch_minesweeper.board import Board, Shape
from batch_minesweeper.feed import plain_log
from batch_minesweeper.make.chance import some_of
from batch_minesweeper.make.script import Script

_Place = tuple[int, int]
_MOST_PIECES = 6


class _Log(NamedTuple):
    shape: Shape
    mines: Sequence[_Place]
    moves: Sequence[tuple[str, _Place]]

    @property
    def size(self) -> tuple[int, int, int]:
        return self.shape.rows * self.shape.cols, len(self.moves), len(self.mines)

    def moved(self, shape: Shape, to: Callable[[int, int], _Place]) -> "_Log":
        """The log on another board, without whatever falls off it."""
        mines = [to(*mine) for mine in self.mines if shape.holds(*to(*mine))]
        return _Log(shape, mines, [(action, to(*at)) for action, at in self.moves if shape.holds(*to(*at))])

    def cropped(self, rows: range, cols: range) -> "_Log":
        return self.moved(Shape(len(rows), len(cols)), lambda row, col: (row - rows.start + 1, col - cols.start + 1))

    def played(self) -> Script:
        script = Script(Board(self.shape, frozenset(self.shape.cell(*mine) for mine in self.mines)), Random(0))
        for action, place in self.moves:
            if not script.game.over:
                script.play(action, self.shape.cell(*place))
        return script


def shrink(job: Job) -> Iterator[Mapping[str, object]]:
    log = _log_of(job)
    fewer_moves = (log._replace(moves=[log.moves[at] for at in kept]) for kept in _parts(len(log.moves)))
    fewer_mines = (log._replace(mines=[log.mines[at] for at in kept]) for kept in _parts(len(log.mines)))
    smaller = [each for each in (*_crops(log), *fewer_moves, *fewer_mines) if each.size < log.size]
    return _documents(sorted(smaller, key=lambda each: each.size))


def disguise(job: Job) -> Iterator[Mapping[str, object]]:
    """The log mirrored or turned, with the mines that play no part in it laid anew."""
    log = _with_idle_mines_moved(_log_of(job))
    shape, rows, cols = log.shape, log.shape.rows, log.shape.cols
    turns = [
        log.moved(shape, lambda row, col: (rows + 1 - row, cols + 1 - col)),
        log.moved(shape, lambda row, col: (row, cols + 1 - col)),
        log.moved(shape, lambda row, col: (rows + 1 - row, col)),
        log.moved(Shape(cols, rows), lambda row, col: (col, row)),
    ]
    return _documents(turns)


def _log_of(job: Job) -> _Log:
    board, moves = plain_log(job.puzzle)
    place = board.shape.place
    return _Log(board.shape, sorted(map(place, board.mines)), [(action, place(cell)) for action, cell in moves])


def _documents(logs: Iterable[_Log]) -> Iterator[Mapping[str, object]]:
    """Each different log that has a safe first open."""
    seen = []
    for script in (log.played() for log in logs):
        if script.game.opened and (document := script.document()) not in seen:
            seen.append(document)
            yield document


def _parts(count: int) -> Iterator[Sequence[int]]:
    """What to keep of so many items: either half, or all but one piece."""
    yield from (range(count // 2), range(count // 2, count))
    step = max(1, -(-count // _MOST_PIECES))
    yield from ([*range(start), *range(start + step, count)] for start in range(0, count, step))


def _crops(log: _Log) -> Iterator[_Log]:
    """The surroundings of the last move, and the board less a half or a line on each side."""
    rows, cols = range(1, log.shape.rows + 1), range(1, log.shape.cols + 1)
    for _, (row, col) in log.moves[-1:]:
        for reach in (1, 2):
            yield log.cropped(rows[max(0, row - 1 - reach) : row + reach], cols[max(0, col - 1 - reach) : col + reach])
    yield from (log.cropped(kept, cols) for kept in _shortened(rows))
    yield from (log.cropped(rows, kept) for kept in _shortened(cols))


def _shortened(lines: range) -> list[range]:
    cuts = sorted({len(lines) // 2, len(lines) // 4, 1} - {0, len(lines)})
    return [kept for cut in cuts for kept in (lines[cut:], lines[:-cut])]


def _with_idle_mines_moved(log: _Log) -> _Log:
    """A mine is idle if no open cell counts it and no move is made on it."""
    script = log.played()
    busy = {cell for _, cell in script.moves}
    for cell in script.shape.cells():
        if chr(script.game.view[cell]).isdigit():
            busy.update([cell, *script.around(cell)])
    idle = [cell for cell in script.shape.cells() if cell not in busy]
    mines = script.board.mines
    laid = some_of(Random(repr(log)), idle, len(mines - busy))
    return log._replace(mines=sorted(map(log.shape.place, (mines & busy).union(laid))))
