"""Judges a student's win of an assignment, or their own engine's view after a log."""

import re
from collections.abc import Iterator
from itertools import islice

from batch import Answer, Diagnostic, Job, Verdict, plural
from batch_minesweeper.assignment import open_start
from batch_minesweeper.board import MAX_SIDE
from batch_minesweeper.claims import shows_with_spaces, view_difference
from batch_minesweeper.game import HIT
from batch_minesweeper.moves import read_moves
from batch_minesweeper.puzzle import Minesweeper
from batch_minesweeper.replay import Replay, about


def review(job: Job) -> Iterator[Diagnostic]:
    """What the teacher should know before anyone is graded."""
    puzzle: Minesweeper = job.puzzle
    replay = Replay(puzzle, job.context.check_time)
    error = open_start(job, replay) if puzzle.moves is None else replay.play_all(puzzle.moves)
    if error:
        yield error
    elif puzzle.moves is None and not puzzle.no_guess:
        message = "students can read the mines off this file, and win by opening every other cell"
        yield job.document["start"].warning("mines-visible", message, help="add `no_guess: true`")


def judge(job: Job, answer: Answer) -> Verdict:
    return _judge_win(job, answer) if job.puzzle.moves is None else _judge_view(job, answer)


def _judge_win(job: Job, answer: Answer) -> Verdict:
    puzzle: Minesweeper = job.puzzle
    replay = Replay(puzzle, job.context.check_time)
    value = answer.value("moves")
    error = None
    for move in read_moves(value, puzzle.notation, remarks=True):
        if isinstance(move, Diagnostic):
            return _no_moves(puzzle, answer, move)
        if (error := replay.play(move)) or replay.game.over:
            break
    details = {
        "moves": [puzzle.notation.line(move) for move in replay.played],
        "guesses": [vars(guess) for guess in replay.guesses],
    }
    if replay.game.outcome == "won":
        return Verdict(status="correct", details=details)
    if not replay.played and not error:
        return _no_moves(
            puzzle, answer, value.error("bad-move", "the answer holds no move", help="begin like: open 1 1")
        )
    if not replay.game.over and not error and answer.says_impossible:  # logic's moves up to the dead end
        return _impossible(puzzle)
    return Verdict(status="wrong", diagnostics=[error or _why_not_won(replay)], details=details)


def _no_moves(puzzle: Minesweeper, answer: Answer, error: Diagnostic) -> Verdict:
    return _impossible(puzzle) if answer.says_impossible else Verdict(status="unreadable", diagnostics=[error])


def _impossible(puzzle: Minesweeper) -> Verdict:
    if puzzle.no_guess:
        return Verdict(status="correct-if-unsolvable")
    message = "the answer says that the board cannot be won, but it can: guessing is allowed here"
    return Verdict(status="wrong", diagnostics=[Diagnostic(code="has-solution", message=message)])


def _why_not_won(replay: Replay) -> Diagnostic:
    game, shape = replay.game, replay.puzzle.shape
    if game.outcome == "lost":
        row, col = shape.place(game.showing(HIT)[0])
        return about(
            replay.played[-1],
            "hit-mine",
            f"move {len(replay.played)} hits the mine at row {row}, column {col}",
        )
    closed = shape.rows * shape.cols - replay.puzzle.mines - game.opened
    message = f"the moves end with {plural(closed, 'safe cell')} still closed"
    return Diagnostic(code="not-won", message=message, help="a game is won when every safe cell is open")


def _judge_view(job: Job, answer: Answer) -> Verdict:
    replay = Replay(job.puzzle, job.context.check_time)
    replay.play_all(job.puzzle.moves)
    view, whole = replay.game.rows(), answer.value("board")
    lines = list(islice(whole.lines(), 2 * MAX_SIDE))
    # A heading has a word; a row of closed cells may be one letter over and over.
    has_heading = lines and len(set(re.findall(r"[^\W\d_FX]", lines[0].data))) > 1 and len(lines) != len(view)
    heading = lines.pop(0) if has_heading else None
    stated = heading and re.search(r"(?i)\b(won|lost|unfinished)\b", heading.data)
    if not shows_with_spaces(whole, view, bool(heading)) and (difference := view_difference(lines, view)):
        place, sentence = difference
        error = (place or whole).error("wrong-view", f"the view is wrong: {sentence}")
    elif heading and stated and stated[1].lower() != replay.game.outcome:
        error = heading.error("wrong-view", f"the view is right, but the game is not {stated[1].lower()}")
    else:
        return Verdict(status="correct", details={"played": len(replay.played)})
    return Verdict(status="wrong", diagnostics=[error], details={"played": len(replay.played)})
