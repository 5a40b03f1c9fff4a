"""Making crosswords: the whole command, from its start to the checked and written files.

    python benchmarks/making.py DICTIONARY [--rounds N]

The aim is 30 different 13×13 crosswords in under a minute on two cores. Boards are measured by `boards.py`.
"""

import argparse
import statistics
import tempfile
from functools import partial
from pathlib import Path

from measure import BATCH, Cost, cost, medians


def making(*flags: str, shares: list[float] | None = None) -> Cost:
    """`shares` gains each puzzle's share of free cells."""
    with tempfile.TemporaryDirectory() as folder:
        spent = cost([*BATCH, "make", "crossword", "--seed", "1", "--jobs", "2", "--out", "set", *flags], Path(folder))
        if shares is not None:
            texts = [file.read_text(encoding="utf-8") for file in Path(folder, "set").iterdir()]
            shares[:] = [text.count("_") / (text.count("_") + text.count("#")) for text in texts]
        return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    dictionary = ("--dictionary", str(arguments.dictionary.resolve()))
    words = arguments.dictionary.read_text(encoding="utf-8").split()
    shares: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        own = Path(folder, "own.txt")
        own.write_text("\n".join(words[len(words) // 40 :: len(words) // 20]), encoding="utf-8")
        trials = {
            "30 of 13×13": partial(making, *dictionary, "--size", "13", "--number", "30", shares=shares),
            "1 of 50×50": partial(making, *dictionary, "--size", "50"),
            "300 of 9×9, nouns": partial(making, "--number", "300"),
            "30 of 20 own words": partial(making, "--words", str(own), "--number", "30"),
            "a suite": partial(making, "--suite"),
        }
        medians(arguments.rounds, **trials)
    print(f"free cells at 13×13: {min(shares):.0%} at least, {statistics.mean(shares):.0%} on average")


if __name__ == "__main__":
    main()
