"""`batch grade` on 500 students and 20 puzzles of 15 by 15, beside a bare loop over the same answers.

python benchmarks/grading.py
"""

import json
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random
from string import ascii_uppercase

from measure import BATCH, cost, medians

from batch_crossword.grid import BLOCK, Grid

STUDENTS, PUZZLES, WRONG_SHARE = 500, 20, 0.1
SAMPLE = Path(__file__).resolve().parent.parent / "samples/crosswords/newspaper-15x15.txt"

# It shares no code with the product, and gives no feedback: it only counts the right answers.
BARE_LOOP = r"""
import re
from collections import Counter
from pathlib import Path

puzzles = {}
for path in Path("puzzles").iterdir():
    lines = path.read_text().split()
    puzzles[path.name] = "".join(lines[1:16]), Counter(lines[16:])
right = 0
for path in Path("class").glob("*/*"):
    pattern, words = puzzles[path.name]
    rows = path.read_text().upper().split()
    cells = "".join(rows)
    fits = len(cells) == len(pattern) and all((a == "#") == (b == "#") for a, b in zip(pattern, cells))
    entries = [word for line in rows + ["".join(col) for col in zip(*rows)] for word in re.findall("[^#]{2,}", line)]
    right += fits and not Counter(entries) - words
Path("right").write_text(str(right))
"""


def main() -> None:
    runs = count()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_class(folder)
        ours, bare = medians(
            5,
            batch_grade=lambda: cost([*BATCH, "grade", "puzzles", "class", "--out", f"out{next(runs)}"], folder),
            bare_loop=lambda: cost([sys.executable, "-c", BARE_LOOP], folder),
        )
        students = json.loads((folder / "out0/grades.json").read_bytes())["students"]
        if sum(student["score"] for student in students) != int((folder / "right").read_text()):
            sys.exit("the two disagree on the number of right answers")
    print(f"  wall time, to the loop's: {ours.wall / bare.wall:.2f}")


def write_class(folder: Path, students: int = STUDENTS) -> None:
    random, grid = Random(1), Grid.from_rows(SAMPLE.read_text().split()[1:16])
    for number in range(PUZZLES):
        fill = "".join(cell if cell == BLOCK else random.choice(ascii_uppercase) for cell in grid.cells)
        words = sorted(slot.read(fill) for slot in grid.slots)
        write(folder / f"puzzles/p{number}.txt", ["15", *grid.rows(grid.cells), *words])
        for student in range(students):
            answer = "0" + fill[1:] if random.random() < WRONG_SHARE else fill
            write(folder / f"class/s{student}/p{number}.txt", grid.rows(answer))


def write(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
