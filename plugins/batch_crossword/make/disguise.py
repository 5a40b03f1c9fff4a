"""The same puzzle in other words, so that an example gives no hidden puzzle away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from batch_crossword.grid import BLOCK, FREE
from batch_crossword.make.draft import Draft, crossed_positions
from batch_crossword.make.sketch import words_for
from batch_crossword.make.vocabulary import COMMON_LETTERS, Vocabulary

_OF_EACH_SORT = 4


def disguises(draft: Draft, vocabulary: Vocabulary | None) -> Iterator[Draft]:
    """First with real words that cross alike, which read better, then with each letter put for another.

    The second sort keeps every likeness between the words, so it also suits a mistake that is not at a crossing.
    """
    random = Random(" ".join(draft.words))
    own = set("".join([draft.grid.cells, *draft.words])) - {BLOCK, FREE}
    if vocabulary and set(draft.grid.cells) <= {BLOCK, FREE}:
        yield from _reworded(draft, vocabulary, random)
    letters = sorted(own.union(vocabulary.letters if vocabulary else "ABC" if len(own) == 1 else ""))
    for _ in range(_OF_EACH_SORT):
        table = str.maketrans(_cipher(letters, random))
        grid = replace(draft.grid, cells=draft.grid.cells.translate(table))
        yield Draft(grid, [word.translate(table) for word in draft.words])


def _reworded(draft: Draft, vocabulary: Vocabulary, random: Random) -> Iterator[Draft]:
    crossed = crossed_positions(draft.grid)
    words = list(dict.fromkeys(draft.words))
    sketches = ["".join(x if (len(word), at) in crossed else FREE for at, x in enumerate(word)) for word in words]
    if max(len(words), len(set("".join(sketches)))) > COMMON_LETTERS:
        return
    for _ in range(_OF_EACH_SORT):
        new = dict(zip(words, words_for(sketches, vocabulary, random), strict=True))
        if new.keys().isdisjoint(new.values()):
            yield Draft(draft.grid, [new[word] for word in draft.words])


def _cipher(letters: Sequence[str], random: Random) -> dict[str, str]:
    """One ring of all the letters, so that none stands for itself."""
    ring = random.sample(letters, len(letters))
    return dict(zip(ring, ring[1:] + ring[:1], strict=True))
