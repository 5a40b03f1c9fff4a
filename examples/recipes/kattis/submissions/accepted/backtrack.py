#!/usr/bin/env python3
"""Fills the slots one by one, and goes back when no word fits."""

import re
import sys

size, *lines = sys.stdin.read().upper().split()
side = range(int(size))
cells = {(row, col): lines[row][col] for row in side for col in side}
strips = [[(row, col) for col in side] for row in side] + [[(row, col) for row in side] for col in side]
slots = [
    strip[slice(*run.span())] for strip in strips for run in re.finditer("[^#]{2,}", "".join(map(cells.get, strip)))
]


def fill(cells, slots, words):
    if not slots:
        return cells
    slot = min(slots, key=lambda slot: sum(cells[cell] == "_" for cell in slot) / len(slot))
    pattern = "".join(map(cells.get, slot)).replace("_", ".")
    for place, word in enumerate(words):
        if re.fullmatch(pattern, word):
            written = {**cells, **{cell: word[n] for n, cell in enumerate(slot)}}
            if filled := fill(written, [each for each in slots if each != slot], words[:place] + words[place + 1 :]):
                return filled
    return None


filled = fill(cells, slots, lines[len(side) :])
print("\n".join("".join(filled[row, col] for col in side) for row in side) if filled else "impossible")
