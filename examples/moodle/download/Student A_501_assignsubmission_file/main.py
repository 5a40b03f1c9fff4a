# Reads the puzzle from standard input, and tries the words in every order.
import itertools
import re
import sys

size, *lines = sys.stdin.read().split()
n = int(size)
rows, words = lines[:n], lines[n:]
slots = []
for i in range(n):
    for run in re.finditer("__+", rows[i]):
        slots.append([(i, j) for j in range(*run.span())])
    for run in re.finditer("__+", "".join(row[i] for row in rows)):
        slots.append([(j, i) for j in range(*run.span())])

for order in itertools.permutations(words, len(slots)):
    cells = {}
    pairs = list(zip(slots, order, strict=True))
    if all(len(s) == len(w) and all(cells.setdefault(c, w[k]) == w[k] for k, c in enumerate(s)) for s, w in pairs):
        for i in range(n):
            print("".join(cells.get((i, j), "#") for j in range(n)))
        break
else:
    print("No solution")
