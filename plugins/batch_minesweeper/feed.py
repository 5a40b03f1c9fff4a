"""Writes a Minesweeper as the coursework gives it to a student's program."""

from collections.abc import Iterable, Iterator

from batch import Feed, Job
from batch_minesweeper.board import Board, Shape
from batch_minesweeper.conversation import PlayerConversation
from batch_minesweeper.game import FLAG, Game
from batch_minesweeper.puzzle import Minesweeper


def feed(job: Job) -> Feed:
    puzzle: Minesweeper = job.puzzle
    if puzzle.moves is None:
        live = PlayerConversation(puzzle)
        start = f"{puzzle.shape.rows} {puzzle.shape.cols} {puzzle.mines}\n{live.view()}"
        return Feed(text=start, file_has_answer=True, conversation=live)
    board, moves = plain_log(puzzle)
    parts = {
        "rows": str(board.shape.rows),
        "cols": str(board.shape.cols),
        "mines": str(len(board.mines)),
        "board": "\n".join(board_rows(board)),
        "count": str(len(moves)),
        "moves": "\n".join(move_lines(board.shape, moves)),
    }
    text = "{rows} {cols}\n{board}\n{count}\n{moves}".format_map(parts).removesuffix("\n") + "\n"
    return Feed(text=text, parts=parts, file_has_answer="board" in job.document.data.get("claim", ()))


def plain_log(puzzle: Minesweeper) -> tuple[Board, list[tuple[str, int]]]:
    """The final board, and moves that open the same cells under the usual rules, with the four usual actions."""
    shape, game = puzzle.shape, puzzle.new_game()
    moves: list[tuple[str, int]] = []
    for move in puzzle.moves or ():
        if game.over or not shape.holds(move.row, move.col):
            break
        moves += _play(game, move.action, shape.cell(move.row, move.col), puzzle.through_flags)
    # With no first open no mine was laid, and any board gives the same view.
    board = game.board or puzzle.board or Board.from_seed(shape, puzzle.mines, puzzle.seed, shape.cell(1, 1))
    return board, moves


def move_lines(shape: Shape, moves: Iterable[tuple[str, int]]) -> list[str]:
    return ["{} {} {}".format(action, *shape.place(cell)) for action, cell in moves]


def board_rows(board: Board) -> list[str]:
    cells = board.shape.filled(ord("."), ord(" "))
    for mine in board.mines:
        cells[mine] = ord("*")
    return board.shape.cut(cells.decode())


def _play(game: Game, action: str, cell: int, through_flags: bool) -> Iterator[tuple[str, int]]:
    """Make a move, and yield moves that do the same under the rules that students are given."""
    targets = game.targets(action, cell)
    before = bytes(game.view) if through_flags and targets else b""
    changed = game.play(action, cell)
    if swept := [each for each in changed if before and before[each] == FLAG and chr(game.view[each]).isdigit()]:
        # The input cannot say that a flood passes flags, so they are lifted first. A mine, if any, comes last.
        yield from (("unflag", each) for each in swept)
        safe = [each for each in targets if chr(game.view[each]).isdigit()]
        yield from (("open", each) for each in safe + [each for each in targets if each not in safe][:1])
    elif action in ("toggle", "mark"):  # a question mark protects nothing, so all that it does is lift a flag
        yield "flag" if game.view[cell] == FLAG else "unflag", cell
    else:
        yield action, cell
