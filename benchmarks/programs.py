"""`batch grade --programs` on classes of C programs, beside a shell loop on every core.

python benchmarks/programs.py [--parts plain crosswords endless large] [--rounds N]
"""

import argparse
import json
import os
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random

from measure import BATCH, Cost, cost, medians

TESTS = 20
PLAIN_SETTINGS = 'plain_tests: true\ncompare: lines\ntimeout: 1\nway: {stdin: "{file}"}\n'
_runs = count()

FOR_EACH_STUDENT = f"""
mkdir -p built; ls class | xargs -n 1 -P {os.cpu_count()} sh -c '
    gcc -O2 -w -o "built/$0" "class/$0/main.c" -lm
    %s'
"""
RUN_AND_COMPARE = """for test in puzzles/*.in; do
    timeout 1 "built/$0" < "$test" | cmp -s - "${test%.in}.ans" || true; done"""
ONLY_RUN = 'for puzzle in puzzles/*.txt; do "built/$0" < "$puzzle" > "built/$0.answer"; done'

SUM = r"""
#include <stdio.h>

int numbers[SIDE];

int main(void) {
    int n;
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &numbers[i]);
    for (int i = 0; i < n; i++) sum += numbers[i];
    printf("%lld\n", sum);
    return 0;
}
"""
MISTAKES = [
    ("sum += numbers[i]", "sum = (unsigned)(sum + numbers[i])"),
    ("i < n; i++) sum", "i < n - 1; i++) sum"),
    ("sum +=", "sum ="),
]
ENDLESS = "int main(void) { for (volatile int i = 0;; i++); }\n"
ECHO = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n"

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


def main() -> None:
    parts = {"plain": plain, "crosswords": crosswords, "endless": endless, "large": large}
    parser = argparse.ArgumentParser(description="batch grade --programs beside a shell loop.")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts), help="default: all")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    for part in arguments.parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[part](Path(scratch), arguments.rounds)


def plain(folder: Path, rounds: int) -> None:
    print("100 programs on 20 plain tests: 33 are wrong, and one never ends")
    write_sums(folder)
    wrong = [SUM.replace(*MISTAKES[number % len(MISTAKES)]) for number in range(33)]
    write_class(folder, [ENDLESS, *wrong, *[SUM] * 66])
    ours, loop = beside_loop(folder, rounds, RUN_AND_COMPARE, right=66)
    print(f"  CPU, to the loop's: {ours.cpu / loop.cpu:.2f}")


def crosswords(folder: Path, rounds: int) -> None:
    print("60 right programs on 20 crosswords")
    make = ["make", "crossword", "--size", "7", "--number", str(TESTS), "--seed", "1", "--lang", "en"]
    cost([*BATCH, *make, "--out", "puzzles"], folder)
    write_class(folder, [SOLVER] * 60)
    ours, loop = beside_loop(folder, rounds, ONLY_RUN, right=60)
    print(f"  wall time, to the loop's: {ours.wall / loop.wall:.2f}")


def endless(folder: Path, rounds: int) -> None:
    print("One endless loop on 20 plain tests, with a limit of 1 s")
    write_sums(folder)
    write_class(folder, [ENDLESS])
    medians(rounds, batch_grade=lambda: grade(folder))


def large(folder: Path, rounds: int) -> None:
    print("One plain test of 10 MB, with an answer as large")
    text = "".join(f"{number:09}\n" for number in range(1_000_000))
    write(folder / "puzzles", {"batch.yaml": PLAIN_SETTINGS, "1.in": text, "1.ans": text})
    write_class(folder, [ECHO, ECHO.replace("putchar(c)", "putchar(c == 57 ? 56 : c)")])
    medians(rounds, batch_grade=lambda: grade(folder, right=1))


def beside_loop(folder: Path, rounds: int, body: str, right: int) -> list[Cost]:
    loop = ["sh", "-c", FOR_EACH_STUDENT % body]
    return medians(rounds, batch_grade=lambda: grade(folder, right), shell_loop=lambda: cost(loop, folder))


def grade(folder: Path, right: int = 0) -> Cost:
    """So many students must get full marks."""
    out = f"out{next(_runs)}"
    spent = cost([*BATCH, "grade", "puzzles", "class", "--programs", "--out", out], folder, codes=(0, 3))
    students = json.loads((folder / out / "grades.json").read_bytes())["students"]
    if sum(each["score"] == each["max_score"] for each in students) != right:
        sys.exit("full marks did not go to the right programs alone")
    return spent


def write_sums(folder: Path) -> None:
    random, files = Random(1), {"batch.yaml": PLAIN_SETTINGS}
    for test in range(TESTS):
        numbers = [random.randrange(10**9) for _ in range(test + 1)]
        files[f"{test}.in"] = f"{len(numbers)}\n{' '.join(map(str, numbers))}\n"
        files[f"{test}.ans"] = f"{sum(numbers)}\n"
    write(folder / "puzzles", files)


def write_class(folder: Path, sources: list[str]) -> None:
    """Each has another size of array, so that no two are the same program."""
    for number, source in enumerate(sources):
        write(folder / f"class/s{number}", {"main.c": source.replace("SIDE", str(30 + number))})


def write(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
