"""The command line of `batch play`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from batch import Host, Message, UsageError, did_you_mean, quote
from batch_minesweeper.board import LEVELS, Shape
from batch_minesweeper.play.live import Deal, LiveGame, size_problem
from batch_minesweeper.play.recorder import Recorder

_NEEDS_TK = Message(
    "install Tk: `apt install python3-tk`, `brew install python-tk`, or tcl/tk in Python's Windows installer"
)
_NEEDS_DISPLAY = Message("run it on a desktop; over ssh use `ssh -X`, and on a server install xvfb and use `xvfb-run`")
_NUMBERS = {
    "--rows": Message("the rows of a custom board"),
    "--cols": Message("the columns of a custom board"),
    "--mines": Message("the mines of a custom board"),
    "--seed": Message("lay the first game's mines from this number"),
}
_RECORD = Message("save the game to a new .yaml or .json file")


def main(arguments: Sequence[str], host: Host) -> int:
    values = _parse(host.parser(), arguments)
    deal = _assignment(Path(values.game), host) if values.game and values.game not in LEVELS else _fresh(values)
    recorder = Recorder(values.record, host) if values.record else None
    try:
        import tkinter

        from batch_minesweeper.play.window import Window
    except ImportError as error:
        raise UsageError(Message("this Python has no Tk, which the window needs"), help=_NEEDS_TK) from error
    try:
        root = tkinter.Tk(className="Minesweeper")
    except tkinter.TclError as error:
        raise UsageError(
            Message("no window can be opened: {reason}", reason=str(error)), help=_NEEDS_DISPLAY
        ) from error
    window = Window(root, deal, recorder)
    try:
        root.mainloop()
    finally:
        window.record()
    return 0


def _parse(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> argparse.Namespace:
    about = Message("{levels}, or a file", levels=", ".join(LEVELS))
    parser.add_argument("game", nargs="?", metavar="LEVEL|ASSIGNMENT", help=about)
    for flag, purpose in _NUMBERS.items():
        parser.add_argument(flag, type=int, metavar="N", help=purpose)
    parser.add_argument("--record", type=Path, metavar="FILE", help=_RECORD)
    values = parser.parse_args(arguments)
    if values.game and values.game.lower() in LEVELS:
        values.game = values.game.lower()
    size = [number for number in (values.rows, values.cols, values.mines) if number is not None]
    if size and (values.game or len(size) < 3):
        parser.error(Message("give --rows, --cols and --mines together, and then no level or assignment"))
    if size and (problem := size_problem(*size)):
        parser.error(problem)
    if values.seed is not None and values.game not in (None, *LEVELS):
        parser.error(Message("an assignment has its own mines, so --seed does not apply"))
    return values


def _fresh(values: argparse.Namespace) -> Deal:
    shape, mines = (Shape(values.rows, values.cols), values.mines) if values.rows else LEVELS[values.game or "beginner"]
    return Deal.seeded(shape, mines, values.seed)


def _assignment(path: Path, host: Host) -> Deal:
    if not path.is_file():
        message = Message("{path} is neither a level nor a file", path=quote(path))
        raise UsageError(message, help=did_you_mean(str(path), LEVELS))
    job = host.load(path)
    if job.kind != "minesweeper" or job.puzzle.moves is not None:
        hint = Message("an assignment is a Minesweeper document with `start` and no `moves`")
        raise UsageError(Message("{path} is not an assignment", path=quote(path)), help=hint)
    # Without `no_guess`, the log is a true record even of a game with a guess. The grader applies the rule.
    deal = Deal(job.puzzle, {key: value for key, value in job.document.data.items() if key != "no_guess"})
    if problem := size_problem(job.puzzle.shape.rows, job.puzzle.shape.cols, job.puzzle.mines):
        raise UsageError(problem)
    if not LiveGame(deal).game.opened:
        raise UsageError(Message("the start of this assignment is on a mine"))
    return deal
