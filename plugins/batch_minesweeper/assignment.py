"""Plays an assignment by logic alone."""

from dataclasses import replace

from batch import Diagnostic, Job, Message, Outcome
from batch_minesweeper.details import describe
from batch_minesweeper.logic.reasoner import Reasoner
from batch_minesweeper.puzzle import Minesweeper, Move
from batch_minesweeper.replay import Replay


def solve(job: Job) -> Outcome:
    """The order of safe opens cannot matter, so a dead end proves that the board needs a guess."""
    puzzle: Minesweeper = job.puzzle
    replay = Replay(replace(puzzle, no_guess=False), job.context.check_time)
    if error := open_start(job, replay):
        return Outcome(status="rejected", diagnostics=[error], details=describe(replay))
    game = replay.game
    reasoner = Reasoner(game, puzzle.mines, job.context.check_time)
    reasoner.see(puzzle.shape.cells())
    while not game.over and (safe := reasoner.safe_cells()):
        for cell in sorted(safe):
            if changed := game.play("open", cell):
                reasoner.see(changed)
                replay.played.append(Move("open", *puzzle.shape.place(cell)))
    log = [puzzle.notation.line(move) for move in replay.played]
    details = describe(replay) | {"moves": log}
    if game.outcome == "won":
        return Outcome(status="solved", details=details, text="".join(f"{line}\n" for line in log))
    safe_cells = puzzle.shape.rows * puzzle.shape.cols - puzzle.mines
    message = Message.counted(
        "logic opens {opened:,} of the {count:,} safe cell; then no cell is certainly safe",
        "logic opens {opened:,} of the {count:,} safe cells; then no cell is certainly safe",
        safe_cells,
        opened=game.opened,
    )
    error = job.document["start"].error("needs-guess", message, help=Message("try another start, or move a mine"))
    return Outcome(status="unsolvable", diagnostics=[error], details=details, text="\n".join(game.rows()))


def open_start(job: Job, replay: Replay) -> Diagnostic | None:
    """Make the assignment's first move. It is an error if that is on a mine."""
    start = job.document["start"]
    if replay.play(Move("open", *job.puzzle.start)) or replay.game.outcome == "lost":
        return start.error("first-move-mine", Message("the start is on a mine"), help=Message("choose a safe cell"))
    return None
