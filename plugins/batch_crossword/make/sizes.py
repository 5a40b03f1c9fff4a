"""Large puzzles that need no search, for programs whose arrays are too small."""

from random import Random

from batch_crossword.grid import BLOCK, FREE, Grid
from batch_crossword.make.draft import Draft, crossed_positions, square
from batch_crossword.make.sketch import words_for
from batch_crossword.make.vocabulary import Vocabulary

_SPARE_WORDS = 300
# These make 67 slots. With many more, a program that counts each slot's words at each step needs over a second.
_SPINES = 6
_RIB_PAIRS = 5


def wide_grid(side: int, vocabulary: Vocabulary, random: Random) -> Draft:
    """Short words in the far corner, so that the size of the grid is all that is large."""
    top_left = square([FREE * 4, FREE, FREE, *[BLOCK] * (side - 3)])
    return Draft(Grid(side, top_left.cells[::-1]), words_for(["__a", "___a"], vocabulary, random))


def long_words(side: int, vocabulary: Vocabulary, random: Random) -> Draft:
    """A word from edge to edge, and one that is a letter shorter."""
    return _without_search(square([FREE * side, *[FREE] * (side - 2)]), vocabulary, random)


def many_slots(side: int, vocabulary: Vocabulary, random: Random) -> Draft:
    """A trunk down the left edge, spines across from it, and ribs of three and four letters through those."""
    ribs, long_ribs = ((FREE + pair * _RIB_PAIRS)[:side] for pair in ("#_#_", "#_##"))
    rows = [ribs, FREE * len(ribs), ribs, long_ribs, FREE] * min(_SPINES, (side + 1) // 5)
    return _without_search(square(rows[:-1]), vocabulary, random)


def many_words(vocabulary: Vocabulary, random: Random) -> Draft:
    """The two words that are needed are the first and the last of a long list."""
    first, *spare, last = words_for(
        ["a__", *[FREE * (5 + n % 3) for n in range(_SPARE_WORDS)], "a___"], vocabulary, random
    )
    return Draft(square([FREE * 4, FREE, FREE, *[BLOCK] * 5]), [first, *spare, last])


def _without_search(grid: Grid, vocabulary: Vocabulary, random: Random) -> Draft:
    """All crossings have one letter, so any word fits any slot of its length, and no order meets a dead end."""
    crossed = crossed_positions(grid)
    sketches = ["".join("a" if (len(slot), at) in crossed else FREE for at in range(len(slot))) for slot in grid.slots]
    random.shuffle(sketches)
    # Most of these words are invented, and around the alphabet's last letter none comes out rude by chance.
    return Draft(grid, words_for(sketches, vocabulary, random, given={"a": vocabulary.letters[-1]}))
