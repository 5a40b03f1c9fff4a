"""Parts of students' programs, for the tests to put together."""

import shutil

import pytest

from tests.helpers import FRAME, crossword_text

# A program that goes through hundreds of trials is written in C, since each start of a Python costs far more.
needs_gcc = pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")

PUZZLES = {
    "puzzles/a.txt": crossword_text(),
    "puzzles/b.txt": crossword_text(["____", "#_##", "#___", "####"], ["bus", "map", "moon", "owl", "log"]),
    "puzzles/none.txt": crossword_text(FRAME, ["sun", "sea", "nut", "arm"]),
}
ALL_CORRECT = "correct correct correct"

SOLVER = """
import sys
from itertools import groupby

def fill(cells, slots, words):
    if not slots:
        return cells
    for i, word in enumerate(words):
        if len(word) == len(slots[0]) and all(cells[at] in ("_", letter) for at, letter in zip(slots[0], word)):
            if done := fill(cells | dict(zip(slots[0], word)), slots[1:], words[:i] + words[i + 1 :]):
                return done

def solve(rows, words):
    cells = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    across = [[(r, c) for c in range(len(rows[0]))] for r in range(len(rows))]
    lines = (groupby(line, lambda at: cells[at] != "#") for line in [*across, *zip(*across)])
    runs = [list(run) for line in lines for is_free, run in line if is_free]
    done = fill(cells, [run for run in runs if run[1:]], words)
    return "\\n".join("".join(done[at] for at in line) for line in across) if done else "impossible"

def answer(text):
    size, *rest = text.strip().split("\\n")
    height = size.split()[0]
    return solve(rest[: int(height)], rest[int(height) :])

def ask_rows():
    return [input("Row: ") for _ in range(int(input("Size: ")))]

"""
PLAIN = SOLVER + "print(answer(sys.stdin.read()))\n"
NO_WAY_BACK = PLAIN.replace("            if done := fill(", "            return fill(").replace(
    ":]):\n                return done", ":])"
)

ENGINE = """
rows, cols = map(int, input().split())
board = [input() for _ in range(rows)]
view = [["_"] * cols for _ in board]

def reveal(r, c):
    if view[r][c] == "_":
        near = [(y, x) for y in range(rows) for x in range(cols) if max(abs(y - r), abs(x - c)) == 1]
        view[r][c] = str(sum(board[y][x] == "*" for y, x in near))
        for y, x in near if view[r][c] == "0" else []:
            reveal(y, x)

for _ in range(int(input())):
    action, r, c = input().split()
    reveal(int(r) - 1, int(c) - 1)
print("\\n".join(map("".join, view)))
"""
