"""Verifies a log: its moves are legal, and what it claims is true."""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Any

from batch import Diagnostic, Job, Message, Outcome, localise, printable
from batch_minesweeper import stats
from batch_minesweeper.claims import false_claims
from batch_minesweeper.game import WRONG_FLAG
from batch_minesweeper.puzzle import Minesweeper
from batch_minesweeper.replay import Replay, percent


def verify(job: Job) -> Outcome:
    puzzle: Minesweeper = job.puzzle
    audit = job.context.options["audit"]
    replay = Replay(puzzle, job.context.check_time, audit=audit)
    illegal = replay.play_all(puzzle.moves or ())
    details = describe(replay)
    if "player" in job.document:
        details["player"] = printable(str(job.document.data["player"]))
    if audit or puzzle.no_guess:
        details["guesses"] = [vars(guess) for guess in replay.guesses]
    # Past an illegal move the game is unknown, so its claims can be neither true nor false.
    errors = [illegal] if illegal else list(_untruths(job, details))
    text = (localise(Message("The game before that move:")) + "\n" if illegal else "") + _summary(details)
    return Outcome(status="rejected" if errors else "verified", diagnostics=errors, details=details, text=text)


def describe(replay: Replay) -> dict[str, Any]:
    puzzle, game = replay.puzzle, replay.game
    board = game.board or puzzle.board
    return {
        "outcome": game.outcome,
        "rows": puzzle.shape.rows,
        "cols": puzzle.shape.cols,
        "mines": puzzle.mines,
        "opened": game.opened,
        "played": len(replay.played),
        "time": replay.time,
        **(stats.statistics(board, game) if board else dict.fromkeys(stats.KEYS)),
        "wrong_flags": [list(puzzle.shape.place(cell)) for cell in game.showing(WRONG_FLAG)],
        "board": game.rows(),
        "fingerprint": _fingerprint(replay),
    }


def _untruths(job: Job, details: Mapping[str, Any]) -> Iterator[Diagnostic]:
    if "claim" in job.document:
        yield from false_claims(job.document["claim"], details)
    if job.context.options["must_win"] and details["outcome"] != "won":
        if details["outcome"] == "lost":
            yield Diagnostic(code="not-won", message=Message("the game is lost, but it must be won"))
        else:
            yield Diagnostic(code="not-won", message=Message("the game is unfinished, but it must be won"))


def _fingerprint(replay: Replay) -> str:
    """The same for the same mines and moves, however they were written down and whatever their times."""
    puzzle = replay.puzzle
    board = replay.game.board or puzzle.board
    mines = board.numbers.hex() if board else f"{puzzle.mines} from {puzzle.seed}"
    moves = "".join([f"{move.action} {move.row} {move.col}\n" for move in puzzle.moves or replay.played])
    text = f"{puzzle.shape.rows} {puzzle.shape.cols} {mines} {moves}"
    return "g" + hashlib.sha256(text.encode()).hexdigest()[:16]  # the letter keeps Excel from reading a number


def _summary(details: Mapping[str, Any]) -> str:
    safe = details["rows"] * details["cols"] - details["mines"]
    facts = [
        Message.counted(
            "{opened:,} of {count:,} safe cell open",
            "{opened:,} of {count:,} safe cells open",
            safe,
            opened=details["opened"],
        )
    ]
    if details["time"] is not None:
        facts.append(Message("{seconds:g} s", seconds=details["time"]))
    if details["bbbv"] is not None:
        facts.append(Message("3BV {solved} of {bbbv}", solved=details["solved_bbbv"], bbbv=details["bbbv"]))
    if "guesses" in details:
        facts += [
            Message("guess at move {move} ({risk})", move=guess["move"], risk=percent(guess["risk"]))
            for guess in details["guesses"]
        ] or [Message("no guess")]
    return "\n".join([f"{details['outcome']}: {', '.join(map(localise, facts))}", *details["board"]]) + "\n"
