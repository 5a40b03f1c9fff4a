"""What the statement tells students of Minesweeper's two exercises."""

from dataclasses import replace
from functools import partial

from batch import Exercise, Feed, Job, Message, localise
from batch_minesweeper.assignment import solve
from batch_minesweeper.puzzle import Minesweeper, Notation
from batch_minesweeper.replay import Replay

_GAME = Message(
    "Some cells of a board hold mines. An open cell shows how many of its eight neighbours do. Opening a mine loses "
    "the game, and opening every other cell wins it. A cell that shows 0 opens its neighbours too, and so on."
)
_MOVES = Message(
    "A move is an action, a row and a column, both counted from 1, such as `open 2 3`.\n\n"
    "- `open` opens a closed cell. A cell with a flag stays closed, even beside a 0.\n"
    "- `flag` puts a flag on a closed cell, and `unflag` takes it off.\n"
    "- `chord`, on an open cell with just as many flags around it as its number, opens its other neighbours.\n\n"
    "A move that cannot be made changes nothing."
)
_VIEW = Message("a line for each row; a digit is an open cell, `_` a closed one, and `F` a flag")
_PARTS = {
    "rows": (Message("number of rows"), ""),
    "cols": (Message("number of columns"), ""),
    "mines": (Message("number of mines"), ""),
    "board": (Message("board"), Message("a line for each row; `*` is a mine, and `.` a safe cell")),
    "count": (Message("number of moves"), ""),
    "moves": (Message("moves"), Message("one on each line")),
    "view": (Message("what the player sees"), _VIEW),
}


def exercise(job: Job, feed: Feed) -> Exercise:
    puzzle: Minesweeper = job.puzzle
    sizes = {"rows": puzzle.shape.rows, "cols": puzzle.shape.cols, "mines": puzzle.mines}
    if puzzle.moves is None:
        task = _winning(job, is_live=feed.conversation is not None)
    else:
        task = _replaying(job)
        sizes["count"] = int(feed.parts.get("count", len(puzzle.moves)))
    return replace(task, parts=_PARTS, limits={_PARTS[part][0]: size for part, size in sizes.items()})


def _replaying(job: Job) -> Exercise:
    return Exercise(
        name=Message("Minesweeper: replay a game"),
        rules=[_GAME, _MOVES, Message("You are given the board and the moves. All cells are closed at first.")],
        output=[
            Message("Print what the player sees after the last move: {view}. Only open cells are compared.", view=_VIEW)
        ],
        layout="{rows} {cols}\n{board}\n{count}\n{moves}\n",
        answer=partial(_last_view, job),
    )


def _winning(job: Job, *, is_live: bool) -> Exercise:
    """A game that is not played live is given as its file."""
    no_guess = Message(
        "Do not guess: open only cells that the numbers in view and the number of mines prove safe. If there is no "
        "such cell, print `impossible`."
    )
    task = Exercise(
        name=Message("Minesweeper: win a game"),
        rules=[_GAME, _MOVES, *([no_guess] if job.puzzle.no_guess else [])],
        output=[
            Message(
                "Print your moves, one on each line. The first opens the cell `start`. If the file has `origin` or "
                "`order`, write cells as `start` is written there."
            )
        ],
        answer=partial(_moves, job, is_live=is_live),
    )
    if not is_live:
        return task
    return replace(
        task,
        input=[
            Message(
                "The first cell is open already. After each of your moves you get the board again, without the "
                "first line. When the game is over, the input ends."
            )
        ],
        output=[
            Message("Print one move on a line, then read the board, and so on. The examples show only the first board.")
        ],
        layout="{rows} {cols} {mines}\n{view}\n",
    )


def _last_view(job: Job) -> str:
    """The view after the last move, in only those signs that the statement explains."""
    replay = Replay(job.puzzle, job.context.check_time)
    replay.play_all(job.puzzle.moves)
    view = "\n".join(replay.game.rows()) + "\n"
    return view.translate(str.maketrans("?!*X", "___F"))


def _moves(job: Job, *, is_live: bool) -> str | None:
    """A live game has one notation, whatever the file's, and its start is played already."""
    notation = Notation() if is_live else job.puzzle.notation
    outcome = solve(replace(job, puzzle=replace(job.puzzle, notation=notation)))
    played = outcome.details["moves"]
    moves = "".join(f"{move}\n" for move in (played[1:] if is_live else played))
    if outcome.status == "solved":
        return moves
    return f"{moves}{localise(Message('impossible'))}\n" if job.puzzle.no_guess else None
