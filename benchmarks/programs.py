"""`batch grade --programs` on 60 C programs and 20 puzzles, beside a shell loop that only builds and runs them.

python benchmarks/programs.py [ROUNDS]

Then, once, a class in which ten programs only wait.
"""

import json
import sys
import tempfile
from itertools import count
from pathlib import Path

from measure import BATCH, cost, medians

STUDENTS, PUZZLES, WAITERS = 60, 20, 10
WRONG_EVERY = 6

SHELL_LOOP = """
for student in class/*; do
    gcc -O2 -w -o program "$student/main.c" -lm
    for puzzle in puzzles/*.txt; do ./program < "$puzzle" > answer; done
done
"""

SOLVER = r"""
#include <stdio.h>
#include <string.h>

char grid[SIDE][SIDE], words[300][SIDE];
int n, count, taken[300];

int is_free(int r, int c) { return r >= 0 && c >= 0 && r < n && c < n && grid[r][c] != '#'; }

int solve(int step) {
    int r = step / 2 / n, c = step / 2 % n, dr = step % 2, dc = 1 - dr, length = 0;
    char before[SIDE];
    if (r == n) return 1;
    for (; is_free(r + length * dr, c + length * dc); length++) before[length] = grid[r + length * dr][c + length * dc];
    if (length < 2 || is_free(r - dr, c - dc)) return solve(step + 1);
    for (int w = 0; w < count; w++) {
        int i = 0;
        if (taken[w] || strlen(words[w]) != length) continue;
        while (i < length && (before[i] == '_' || before[i] == words[w][i])) i++;
        if (i < length) continue;
        for (i = 0; i < length; i++) grid[r + i * dr][c + i * dc] = words[w][i];
        taken[w] = 1;
        if (solve(step + 1)) return 1;
        taken[w] = 0; /* undo */
        for (i = 0; i < length; i++) grid[r + i * dr][c + i * dc] = before[i];
    }
    return 0;
}

int main(void) {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    while (scanf("%s", words[count]) == 1) count++;
    if (!solve(0)) puts("impossible");
    else for (int r = 0; r < n; r++) puts(grid[r]);
    return 0;
}
"""
WAITER = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { READ; for (;;) sleep(1); }\n"


def main() -> None:
    runs = count()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_assignment(folder)

        def grade(students: str, *flags: str) -> list[str]:
            flags = ("--programs", "--isolate", "require", "--out", f"out{next(runs)}", *flags)
            return [*BATCH, "grade", "puzzles", students, *flags]

        ours, alone, loop = medians(
            int(sys.argv[1]) if sys.argv[1:] else 3,
            batch_grade=lambda: cost(grade("class"), folder),
            with_one_worker=lambda: cost(grade("class", "--jobs", "1"), folder),
            shell_loop=lambda: cost(["sh", "-c", SHELL_LOOP], folder),
        )
        students = json.loads((folder / "out0/grades.json").read_bytes())["students"]
        if sum(each["score"] == PUZZLES for each in students) != STUDENTS - STUDENTS // WRONG_EVERY:
            sys.exit("full marks did not go to the right programs alone")
        print(f"  wall time, to the loop's: {ours.wall / loop.wall:.2f}; with one worker: {alone.wall / loop.wall:.2f}")
        medians(1, only_waiting=lambda: cost(grade("waiters"), folder))


def write_assignment(folder: Path) -> None:
    make = ["make", "crossword", "--size", "7", "--number", str(PUZZLES), "--seed", "1", "--lang", "en"]
    cost([*BATCH, *make, "--out", "puzzles"], folder)
    for number in range(STUDENTS):
        source = SOLVER if number % WRONG_EVERY else SOLVER.replace("taken[w] = 0; /* undo */", "return 0;")
        write(folder / f"class/s{number}/main.c", source.replace("SIDE", str(30 + number)))
    for number in range(WAITERS):
        write(folder / f"waiters/s{number}/main.c", WAITER.replace("READ", "getchar()" if number % 2 else str(number)))


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True)
    path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
