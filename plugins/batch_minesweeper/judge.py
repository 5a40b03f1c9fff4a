"""Judges a student's win of an assignment, or their own engine's view after a log."""

from collections.abc import Iterator, Sequence

from batch import Answer, Diagnostic, Job, Message, Value, Verdict
from batch_minesweeper.assignment import open_start
from batch_minesweeper.board import MINE
from batch_minesweeper.claims import view_difference, wrong_cell, wrong_cells
from batch_minesweeper.feed import board_rows
from batch_minesweeper.game import HIT, Ending
from batch_minesweeper.layouts import has_words, rows_in_one_line
from batch_minesweeper.puzzle import Minesweeper, Move
from batch_minesweeper.replay import Replay, about
from batch_minesweeper.written_moves import written_moves
from batch_minesweeper.written_view import Truth, WrittenView, last_view, stated_outcome

_FALSE_OUTCOME: dict[Ending, str] = {
    "won": Message("the view is right, but the game is not won"),
    "lost": Message("the view is right, but the game is not lost"),
    "unfinished": Message("the view is right, but the game is not unfinished"),
}


def review(job: Job) -> Iterator[Diagnostic]:
    """What the teacher should know before anyone is graded."""
    puzzle: Minesweeper = job.puzzle
    replay = Replay(puzzle, job.context.check_time)
    error = open_start(job, replay) if puzzle.moves is None else replay.play_all(puzzle.moves)
    if error:
        yield error
    elif puzzle.moves is None and not puzzle.no_guess:
        message = Message("students can read the mines off this file, and win by opening every other cell")
        yield job.document["start"].warning("mines-visible", message, help=Message("add `no_guess: true`"))


def judge(job: Job, answer: Answer) -> Verdict:
    return _judge_win(job, answer) if job.puzzle.moves is None else _judge_view(job, answer)


def _judge_win(job: Job, answer: Answer) -> Verdict:
    puzzle: Minesweeper = job.puzzle
    replay, value = Replay(puzzle, job.context.check_time), answer.value("moves")
    unread, refused, error = _play(replay, value)
    details = _details(replay, refused)
    if replay.game.outcome == "won":
        return Verdict(status="correct", details=details)
    is_stuck = not replay.game.over and not error  # as after logic's moves, up to a dead end
    if is_stuck and answer.says_impossible:
        return _impossible(puzzle)
    if unread or (is_stuck and not replay.played):
        hint = Message("begin like: open 1 1")
        no_move = value.error("bad-move", Message("the answer holds no move"), help=hint)
        return Verdict(status="unreadable", diagnostics=[unread or no_move])
    return Verdict(status="wrong", diagnostics=[error or _why_not_won(replay)], details=details)


def _play(replay: Replay, value: Value) -> tuple[Diagnostic | None, Move | None, Diagnostic | None]:
    """Play to the end. Gives the first line that could not be read, and the move that was refused, with the reason."""
    unread = None
    for move in written_moves(value, replay.puzzle.notation):
        if isinstance(move, Diagnostic):
            unread = unread or move
        elif error := replay.play(move):
            return unread, move, error
        elif replay.game.over:
            break
    return unread, None, None


def _details(replay: Replay, refused: Move | None) -> dict[str, object]:
    notation = replay.puzzle.notation
    details: dict[str, object] = {
        "moves": [notation.line(move) for move in replay.played],
        "guesses": [vars(guess) for guess in replay.guesses],
    }
    if refused:
        details["refused"] = notation.line(refused)
    if hit := replay.game.showing(HIT):
        details["hit"] = list(replay.puzzle.shape.place(hit[0]))
    return details


def _impossible(puzzle: Minesweeper) -> Verdict:
    if puzzle.no_guess:
        return Verdict(status="correct-if-unsolvable")
    message = Message("the answer says that the board cannot be won, but it can: guessing is allowed here")
    return Verdict(status="wrong", diagnostics=[Diagnostic(code="has-solution", message=message)])


def _why_not_won(replay: Replay) -> Diagnostic:
    game, shape = replay.game, replay.puzzle.shape
    if game.outcome == "lost":
        row, col = shape.place(game.showing(HIT)[0])
        number = len(replay.played)
        message = Message("move {number} hits the mine at row {row}, column {col}", number=number, row=row, col=col)
        return about(replay.played[-1], "hit-mine", message)
    message = Message.counted(
        "the moves end with {count:,} safe cell still closed",
        "the moves end with {count:,} safe cells still closed",
        shape.rows * shape.cols - replay.puzzle.mines - game.opened,
    )
    return Diagnostic(code="not-won", message=message, help=Message("a game is won when every safe cell is open"))


def _judge_view(job: Job, answer: Answer) -> Verdict:
    replay = Replay(job.puzzle, job.context.check_time)
    replay.play_all(job.puzzle.moves)
    truth = _truth(replay)
    details: dict[str, object] = {"played": len(replay.played)}
    if found := _written_view(answer, truth):
        view, lines = found
        details["view"] = view.rows
        error = _first_mistake(view, lines, truth.view) or _false_outcome(view, lines, replay.game.outcome)
    else:
        error = _wrong_size(answer.value("board"), answer.lines("board"), truth)
    return Verdict(status="wrong" if error else "correct", diagnostics=[error] if error else [], details=details)


def _written_view(answer: Answer, truth: Truth) -> tuple[WrittenView, list[Value]] | None:
    """The key `board` is searched, and then all lines: `Board: [...]` may only echo the input above `View: [...]`."""
    searched = None
    for key in ("board", None):
        lines = [row for line in answer.lines(key) for row in _unfolded(line, truth.view)]
        texts = [line.data for line in lines]
        if texts != searched and (view := last_view(texts, truth)):
            return view, lines
        searched = texts
    return None


def _unfolded(line: Value, view: Sequence[str]) -> list[Value]:
    return [line.part(*row) for row in rows_in_one_line(line.data, len(view), len(view[0]))] or [line]


def _truth(replay: Replay) -> Truth:
    game = replay.game
    board = game.board or replay.puzzle.board
    uncovered = None
    if board and game.outcome == "lost":
        uncovered = game.shape.cut("".join("*" if number >= MINE else str(number) for number in board.numbers))
    return Truth(game.rows(), board_rows(board) if board else [], uncovered)


def _first_mistake(view: WrittenView, lines: Sequence[Value], truth: Sequence[str]) -> Diagnostic | None:
    if not view.mistakes:
        return None
    row, col = divmod(next(wrong_cells("".join(view.rows), "".join(truth))), len(truth[0]))
    line, offset = lines[view.lines[row]], view.offsets[row][col]
    difference = wrong_cell(row + 1, col + 1, view.rows[row][col].replace(" ", "␣"), truth[row][col])
    return _wrong_view(line.part(min(offset, len(line.data))), difference)


def _false_outcome(view: WrittenView, lines: Sequence[Value], outcome: Ending) -> Diagnostic | None:
    stated = stated_outcome([line.data for line in lines], view)
    if stated is None or stated[1] == outcome:
        return None
    return lines[stated[0]].error("wrong-view", _FALSE_OUTCOME[stated[1]])


def _wrong_size(whole: Value, lines: Sequence[Value], truth: Truth) -> Diagnostic | None:
    """The error for an answer in which no view was found. Its lines without words are compared as they stand."""
    rows = [line for line in lines if line.data.strip() and not has_words(line.data)]
    if not rows or [row.data.strip() for row in rows] == truth.board:
        return _wrong_view(whole, Message("the answer shows no view of the game"))
    difference = view_difference(rows, truth.view)
    return _wrong_view(difference[0] or whole, difference[1]) if difference else None


def _wrong_view(place: Value, difference: str) -> Diagnostic:
    return place.error("wrong-view", Message("the view is wrong: {difference}", difference=difference))
