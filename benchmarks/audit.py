"""CPU time for the audit of each expert game, beside ms-toollib's probabilities at every position of it.

python benchmarks/audit.py FOLDER
"""

import statistics
import sys
from functools import partial
from pathlib import Path, PurePath

import ms_toollib
from replays import is_expert_game, milliseconds, print_row

from batch import Source
from batch.testing import run_file
from batch_minesweeper.board import LEVELS, Board
from batch_minesweeper.formats import avf
from batch_minesweeper.game import Game

ROUNDS = 9
_, EXPERT_MINES = LEVELS["expert"]
TOOLLIB_CLOSED = 10


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"{'median ms of CPU':<30}{'puzzle-batch':>14}{'ms-toollib':>12}{'ratio':>8}")
    for path in filter(is_expert_game, sorted(Path(sys.argv[1]).rglob("*.avf"))):
        trials = partial(run_file, audit=True), partial(probabilities, positions(path))
        times = [[milliseconds(trial, path) for trial in trials] for _ in range(ROUNDS)]
        print_row(path.name, *map(statistics.median, zip(*times, strict=True)))


def positions(path: Path) -> list[list[list[int]]]:
    """The view after each move that opens a cell, but the last. Making these is not counted against the peer."""
    log = avf.read(Source(PurePath(path), path.read_bytes()))
    game, views = Game.on(Board.from_rows(log["board"].split())), []
    for action, row, col, _ in map(str.split, log["moves"].split("\n")):
        if game.play(action, game.shape.cell(int(row), int(col))) and action in ("open", "chord") and not game.over:
            views.append([[int(look) if look.isdigit() else TOOLLIB_CLOSED for look in line] for line in game.rows()])
    return views


def probabilities(views: list[list[list[int]]], path: Path) -> None:
    for view in views:
        ms_toollib.cal_probability_onboard(view, EXPERT_MINES)


if __name__ == "__main__":
    main()
