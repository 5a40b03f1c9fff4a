"""Asks for the crossword line by line."""

size = [int(number) for number in input("Size: ").split()]
grid = [list(input("Row: ")) for _ in range(size[0])]
words = [input("Word: ") for _ in range(int(input("Number of words: ")))]

across = [[(r, c) for c in range(size[-1])] for r in range(size[0])]
slots = []
for line in [*across, *zip(*across, strict=True)]:
    slots.append([])
    for r, c in line:
        if grid[r][c] == "#":
            slots.append([])
        else:
            slots[-1].append((r, c))
slots = [slot for slot in slots if len(slot) > 1]


def put(slot, letters):
    for (r, c), letter in zip(slot, letters, strict=True):
        grid[r][c] = letter


def solve(done, unused):
    if done == len(slots):
        return True
    slot = slots[done]
    before = [grid[r][c] for r, c in slot]
    for i, word in enumerate(unused):
        if len(word) == len(slot) and all(old in ("_", new) for old, new in zip(before, word, strict=True)):
            put(slot, word)
            if solve(done + 1, unused[:i] + unused[i + 1 :]):
                return True
            put(slot, before)
    return False


print()
print("\n".join(map("".join, grid)) if solve(0, words) else "The crossword cannot be filled")
input("Press Enter to leave")
