"""`batch run` on many small files, beside check-jsonschema, which only validates them.

python benchmarks/pipeline.py [--parts one many scale] [--scratch DIR]
"""

import argparse
import json
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random
from string import ascii_lowercase

from measure import BATCH, Cost, cost, medians

from batch import builtin_schema

PEER = [str(Path(sys.executable).with_name("check-jsonschema")), "--schemafile", "schema.json"]
_runs = count()


def main() -> None:
    parts = {"one": one_file, "many": many_files, "scale": scale}
    parser = argparse.ArgumentParser(description="batch run beside check-jsonschema.")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts), help="default: all")
    parser.add_argument("--scratch", help="where to put the files (default: the temporary folder)")
    arguments = parser.parse_args()
    for part in arguments.parts:
        with tempfile.TemporaryDirectory(dir=arguments.scratch) as scratch:
            Path(scratch, "schema.json").write_text(json.dumps(builtin_schema("crossword")))
            parts[part](Path(scratch))


def one_file(folder: Path) -> None:
    print("1 file")
    (name,) = write_puzzles(folder, 1)
    ours, peer = medians(21, batch=lambda: run(folder, name), check_jsonschema=lambda: cost([*PEER, name], folder))
    print(f"  wall time, to the peer's: {ours.wall / peer.wall:.2f}")


def many_files(folder: Path) -> None:
    print("5,000 files")
    names = write_puzzles(folder, 5000)
    one, two, peer = medians(
        5,
        one_job=lambda: run(folder, "5000", "--jobs", "1"),
        two_jobs=lambda: run(folder, "5000", "--jobs", "2"),
        check_jsonschema=lambda: cost([*PEER, *names], folder),
    )
    print(f"  CPU, to the peer's: {one.cpu / peer.cpu:.2f} with one job, {two.cpu / peer.cpu:.2f} with two")
    print(f"  two jobs are {one.wall / two.wall:.2f} times as fast as one")


def scale(folder: Path) -> None:
    print("10,000 and 100,000 files")
    for number in (10_000, 100_000):
        write_puzzles(folder, number)
    small, large = medians(3, files_10_000=lambda: run(folder, "10000"), files_100_000=lambda: run(folder, "100000"))
    print(f"  ten times the files take {large.wall / small.wall:.1f} times as long")


def run(folder: Path, *arguments: str) -> Cost:
    """Into a new output folder. Exit code 0, which `cost` insists on, means that all were solved."""
    return cost([*BATCH, "run", *arguments, "--out", f"out{next(_runs)}"], folder)


def write_puzzles(folder: Path, number: int) -> list[str]:
    """Frames of 3 by 3 with random letters: the four words of a fill, and two that are spare."""
    random, names = Random(number), [f"{number}/{n // 1000}/{n}.json" for n in range(number)]
    for name in names:
        letters = "".join(random.choices(ascii_lowercase, k=15))
        words = [letters[:3], letters[6:9], letters[0:9:3], letters[2:9:3], letters[9:12], letters[12:]]
        random.shuffle(words)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps({"kind": "crossword", "grid": ["___", "_#_", "___"], "words": words}))
    return names


if __name__ == "__main__":
    main()
