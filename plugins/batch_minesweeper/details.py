"""The figures of a replayed game, as `results.json` gives them."""

import hashlib
from typing import Any

from batch import printable
from batch_minesweeper import stats
from batch_minesweeper.board import MINE, Board, level_of
from batch_minesweeper.game import WRONG_FLAG
from batch_minesweeper.puzzle import Details
from batch_minesweeper.replay import Replay

_MOVES_HASHED_AT_ONCE = 10_000
_MINES_AS_DIGITS = bytes(ord("01"[number == MINE]) for number in range(256))


def describe(replay: Replay) -> dict[str, Any]:
    puzzle, game, time = replay.puzzle, replay.game, replay.time
    board = game.board or puzzle.board
    figures = stats.difficulty(board, game)
    return {
        "outcome": game.outcome,
        "rows": puzzle.shape.rows,
        "cols": puzzle.shape.cols,
        "mines": puzzle.mines,
        "opened": game.opened,
        "played": len(replay.played),
        "time": time,
        **figures,
        "wrong_flags": [list(puzzle.shape.place(cell)) for cell in game.showing(WRONG_FLAG)],
        "board": game.rows(),
        "fingerprint": _fingerprint(replay, board),
        "board_id": board and _board_id(board),
        "level": level_of(puzzle.shape, puzzle.mines),
        "mode": puzzle.mode,
        "bbbv_per_second": stats.ratio(figures["solved_bbbv"], time),
        "no_flags": not (board and _flags_a_mine(replay, board)),
        **(_mouse_figures(replay, puzzle.recording.data, figures) if puzzle.recording else {}),
    }


def _mouse_figures(replay: Replay, recording: Details, figures: Details) -> Details:
    solved, bbbv = figures["solved_bbbv"], figures["bbbv"]
    clicks = {key: recording[key] for key in ("left_clicks", "right_clicks", "double_clicks")}
    return {
        **clicks,
        "mouse_path": recording["mouse_path"],
        **{key: printable(recording.get(key, "")) or None for key in ("program", "date")},
        "ioe": stats.ratio(solved, sum(clicks.values())),
        "stnb": stats.stnb(replay.puzzle.shape, replay.puzzle.mines, solved, bbbv, replay.time),
    }


def _flags_a_mine(replay: Replay, board: Board) -> bool:
    flagged = (board.shape.cell(move.row, move.col) for move in replay.played if move.action in ("flag", "toggle"))
    return not board.mines.isdisjoint(flagged)


def _fingerprint(replay: Replay, board: Board | None) -> str:
    """The same for the same mines and moves, however they were written down and whatever their times."""
    puzzle = replay.puzzle
    mines = board.numbers.hex() if board else f"{puzzle.mines} from {puzzle.seed}"
    digest = hashlib.sha256(f"{puzzle.shape.rows} {puzzle.shape.cols} {mines} ".encode())
    moves = puzzle.moves or replay.played
    for start in range(0, len(moves), _MOVES_HASHED_AT_ONCE):
        some = moves[start : start + _MOVES_HASHED_AT_ONCE]
        digest.update("".join([f"{move.action} {move.row} {move.col}\n" for move in some]).encode())
    return "g" + digest.hexdigest()[:16]  # the letter keeps Excel from reading a number


def _board_id(board: Board) -> str:
    """The same for the same mines, however the board is mirrored or turned."""
    rows = board.shape.cut(board.numbers.translate(_MINES_AS_DIGITS).decode())
    cells, width = "".join(rows), board.shape.cols
    columns = [cells[col::width] for col in range(width)]
    # Read backwards, a text is the same board turned by half.
    texts = ["/".join(lines) for lines in (rows, rows[::-1], columns, columns[::-1])]
    first = min(texts + [text[::-1] for text in texts])
    return "b" + hashlib.sha256(first.encode()).hexdigest()[:16]
