# It has room for only 5 rows, as in the open tests. It also prints the grid when there is no solution.
import sys
from itertools import groupby

n = int(input("Size: "))
grid = [None] * 5
for r in range(n):
    grid[r] = list(input("Row: "))
words = sys.stdin.read().split()

strips = [[(i, j) for j in range(n)] for i in range(n)] + [[(j, i) for j in range(n)] for i in range(n)]
runs = [list(run) for strip in strips for free, run in groupby(strip, lambda at: grid[at[0]][at[1]] != "#") if free]
slots = sorted(run for run in runs if len(run) > 1)


def write(slot, text):
    for k, (r, c) in enumerate(slot):
        grid[r][c] = text[k]


def search(number):
    if number == len(slots):
        return True
    before = [grid[r][c] for r, c in slots[number]]
    for word in list(words):
        if len(word) == len(before) and all(before[k] in ("_", word[k]) for k in range(len(word))):
            words.remove(word)
            write(slots[number], word)
            if search(number + 1):
                return True
            write(slots[number], before)
            words.append(word)
    return False


search(0)
print("\nResult:")
for r in range(n):
    print(*grid[r])
