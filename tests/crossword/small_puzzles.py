"""Puzzles for the tests of the search, and brute force to check it against."""

from collections import Counter
from dataclasses import replace
from random import Random

from batch_crossword.grid import BLOCK, FREE, Grid
from batch_crossword.puzzle import WordList
from batch_crossword.search.budget import Budget
from batch_crossword.search.engine import Search
from batch_crossword.search.index import index_of

MOST_FILLS = 60
SEEDS = range(250)


def budget(steps=1_000_000):
    return Budget(lambda: None, steps)


def search(grid, counts, steps=1_000_000, required=None):
    return Search(grid, grid.slots, index_of(WordList(counts)), budget(steps), required)


def brute_force(grid, slots, counts):
    """Every fill of the slots, by trying every word everywhere."""
    slots, left = sorted(slots, key=lambda slot: slot.cells.start), dict(counts)

    def extend(cells, done):
        if done == len(slots):
            yield "".join(cells[at] for at in range(len(cells)))
            return
        places = slots[done].cells
        for word in [word for word in left if left[word] and len(word) == len(places)]:
            letters = dict(zip(places, word, strict=True))
            if all(cells[at] in (FREE, letter) for at, letter in letters.items()):
                left[word] -= 1
                yield from extend(cells | letters, done + 1)
                left[word] += 1

    return extend(dict(enumerate(grid.cells)), 0)


def has_fill(grid, slots, counts):
    return any(brute_force(grid, slots, counts))


def small_puzzle(seed):
    """Few letters make for repeated words, near misses and many fills. Every third has bars."""
    random = Random(seed)
    letters = "ABCD"[: random.randint(2, 4)]
    height, width = random.randint(1, 4), random.randint(2, 4)
    cells = random.choices([FREE, BLOCK, "A"], [14, 5, 1], k=height * width - 1)
    grid = Grid(width, FREE + "".join(cells))
    if seed % 3 == 0:
        grid = replace(grid, bars=grid.dividing(*(random.choices(range(height * width), k=2) for _ in "rb")))
    lengths = [len(slot) for slot in grid.slots for _ in range(random.randint(1, 3))]
    return grid, Counter("".join(random.choices(letters, k=length)) for length in lengths)


def entries(grid, fill):
    return Counter(slot.read(fill) for slot in grid.slots)


def fill_in(rows, letters, seed=0):
    grid, random = Grid.from_rows(rows), Random(seed)
    words = entries(grid, "".join(random.choice(letters) if cell == FREE else cell for cell in grid.cells))
    return grid, Counter(sorted(words.elements()))


def bricks(side):
    """A connected pattern, with slots of up to four letters."""
    return ["".join(FREE if (col + 2 * row) % 5 else BLOCK for col in range(side)) for row in range(side)]
