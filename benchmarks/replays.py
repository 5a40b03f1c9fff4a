"""CPU time for each expert AVF replay, beside that of ms-toollib.

    python benchmarks/replays.py FOLDER [--rounds N]

puzzle-batch reads, validates, replays and works out the statistics; ms-toollib runs `parse` and `analyse`.
The two take turns, so that other work on the machine slows both alike.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import ms_toollib

from batch.testing import run_file

EXPERT = (16, 30, 99)


def main() -> None:
    parser = argparse.ArgumentParser(description="CPU time for each expert AVF replay, beside ms-toollib's.")
    parser.add_argument("folder", type=Path, help="a folder with .avf files, at any depth")
    parser.add_argument("--rounds", type=int, default=200, help="times to replay each file (default: 200)")
    arguments = parser.parse_args()
    paths = [path for path in sorted(arguments.folder.rglob("*.avf")) if is_expert_game(path)]
    if not paths:
        parser.error(f"there is no expert game in an .avf file under {arguments.folder}")
    print(f"{'median ms of CPU':<30}{'puzzle-batch':>14}{'ms-toollib':>12}{'ratio':>8}")
    medians = [measure(path, arguments.rounds) for path in paths]
    for path, (ours, theirs) in zip(paths, medians, strict=True):
        print_row(path.name, ours, theirs)
    print_row("mean", *map(statistics.mean, zip(*medians, strict=True)))


def is_expert_game(path: Path) -> bool:
    """Only verified games count, which also keeps from ms-toollib the broken files that it aborts on."""
    result = run_file(path)
    size = tuple(result.details.get(key) for key in ("rows", "cols", "mines"))
    return result.status == "verified" and size == EXPERT


def measure(path: Path, rounds: int) -> tuple[float, float]:
    pairs = [(milliseconds(run_file, path), milliseconds(run_toollib, path)) for _ in range(rounds)]
    ours, theirs = zip(*pairs, strict=True)
    return statistics.median(ours), statistics.median(theirs)


def run_toollib(path: Path) -> None:
    video = ms_toollib.AvfVideo(str(path))
    video.parse()
    video.analyse()


def milliseconds(replay: Callable[[Path], object], path: Path) -> float:
    start = time.process_time()
    replay(path)
    return (time.process_time() - start) * 1000


def print_row(name: str, ours: float, theirs: float) -> None:
    print(f"{name:<30}{ours:>14.2f}{theirs:>12.2f}{ours / theirs:>8.2f}")


if __name__ == "__main__":
    main()
