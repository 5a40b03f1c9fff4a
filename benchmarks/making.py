"""Making puzzles: the whole command, from its start to the checked and written files.

    python benchmarks/making.py DICTIONARY [--rounds N]

It makes 30 different 13×13 crosswords, and 300 no-guess expert boards beside ms-toollib's generator, which only lays
them. That needs the `bench` extra.
"""

import argparse
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from measure import BATCH, Cost, cost, medians

BOARDS = 300
TOOLLIB = f"import ms_toollib\nfor _ in range({BOARDS}): assert ms_toollib.laymine_solvable(16, 30, 99, 8, 15)[1]"


def making(maker: str, *flags: str, shares: list[float] | None = None) -> Cost:
    """`shares` gains each crossword's share of free cells."""
    with tempfile.TemporaryDirectory() as folder:
        spent = cost([*BATCH, "make", maker, "--seed", "1", "--jobs", "2", "--out", "set", *flags], Path(folder))
        if shares is not None:
            texts = [file.read_text(encoding="utf-8") for file in Path(folder, "set").iterdir()]
            shares[:] = [text.count("_") / (text.count("_") + text.count("#")) for text in texts]
        return spent


def compare_boards(rounds: int) -> None:
    trials = {
        f"{BOARDS} expert boards": partial(making, "minesweeper", "--level", "expert", "--number", str(BOARDS)),
        "ms-toollib": partial(cost, [sys.executable, "-c", TOOLLIB], Path.cwd()),
    }
    ours, theirs = medians(rounds, **trials)
    print(f"boards: {ours.cpu / theirs.cpu:.2f} times the CPU time of ms-toollib")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    compare_boards(arguments.rounds)
    crosswords = partial(making, "crossword")
    dictionary = ("--dictionary", str(arguments.dictionary.resolve()))
    words = arguments.dictionary.read_text(encoding="utf-8").split()
    shares: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        own = Path(folder, "own.txt")
        own.write_text("\n".join(words[len(words) // 40 :: len(words) // 20]), encoding="utf-8")
        trials = {
            "30 of 13×13": partial(crosswords, *dictionary, "--size", "13", "--number", "30", shares=shares),
            "1 of 50×50": partial(crosswords, *dictionary, "--size", "50"),
            "300 of 9×9, nouns": partial(crosswords, "--number", "300"),
            "30 of 20 own words": partial(crosswords, "--words", str(own), "--number", "30"),
            "a suite": partial(crosswords, "--suite"),
        }
        medians(arguments.rounds, **trials)
    print(f"free cells at 13×13: {min(shares):.0%} at least, {statistics.mean(shares):.0%} on average")


if __name__ == "__main__":
    main()
