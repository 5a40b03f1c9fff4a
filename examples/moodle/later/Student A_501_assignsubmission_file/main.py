# Reads the puzzle from standard input. It takes a word back when the next slot cannot be filled.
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


def fill(slots, words, cells):
    if not slots:
        return cells
    slot = max(slots, key=lambda slot: sum(cell in cells for cell in slot))
    for k, word in enumerate(words):
        letters = dict(zip(slot, word, strict=False))
        if len(word) == len(slot) and all(cells.get(cell, letter) == letter for cell, letter in letters.items()):
            filled = fill([each for each in slots if each != slot], words[:k] + words[k + 1 :], cells | letters)
            if filled:
                return filled
    return None


cells = fill(slots, words, {})
if cells:
    for i in range(n):
        print("".join(cells.get((i, j), "#") for j in range(n)))
else:
    print("No solution")
