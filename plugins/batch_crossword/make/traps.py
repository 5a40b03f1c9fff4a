"""Small puzzles, each built from the reason for a mistake, so that no order of slots or words gets round it.

A trap keeps to what every coursework allows: a square in one piece, no given letter, no slot of one letter, and no
word listed twice. Its words are sketches (see `sketch.py`), with a sign wherever a word could meet another.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from batch import Status
from batch_crossword.grid import FREE, Grid
from batch_crossword.make.draft import Draft, crossings, square, transposed
from batch_crossword.make.sketch import words_for
from batch_crossword.make.vocabulary import Vocabulary

_TRIES = 10


@dataclass(frozen=True)
class Trap:
    """If it is `ordered`, the words of each length are listed alphabetically, so sorting them changes nothing."""

    name: str
    grid: Grid
    sketches: Sequence[str]
    status: Status = "solved"
    ordered: bool = False

    def draft(self, vocabulary: Vocabulary, random: Random) -> Draft:
        """The puzzle, with as many real words as a few tries find."""
        tries = (words_for(self.sketches, vocabulary, random, ordered=self.ordered) for _ in range(_TRIES))
        return Draft(self.grid, max(tries, key=lambda words: sum(word in vocabulary.words.counts for word in words)))


def _trap(name: str, rows: str, sketches: str, status: Status = "solved", *, ordered: bool = False) -> Trap:
    return Trap(name, square(rows.split()), sketches.split(), status, ordered)


def _and_down(trap: Trap, name: str) -> tuple[Trap, Trap]:
    """Across and down are often two copies of the code, and a slip may be in either."""
    return trap, replace(trap, name=name, grid=transposed(trap.grid))


def _loop(name: str, rows: str, status: Status = "solved") -> Trap:
    """A loop of slots, each of its own length, in which a false word is found out only when the loop closes.

    The false words make one chain that goes round twice, so each agrees with a word on either side of it, and
    looking a crossing ahead does not help. A slot's true word is listed between its two false ones.
    """
    grid = square(rows.split())
    shared = crossings(grid)
    twist = (grid.slots[0], next(cell for cell in grid.slots[0].cells if cell in shared))
    sketches = [
        "".join(
            chr(0x100 + 3 * cell + (2 - copy if (slot, cell) == twist else copy)) if cell in shared else FREE
            for cell in slot.cells
        )
        for slot in grid.slots
        for copy in ((0, 1, 2) if status == "solved" else (0, 2))
    ]
    return Trap(name, grid, sketches, status, ordered=True)


_CROSS = "#_## ____ #_## ####"
_TWINS = "#_## #_## ____ #_##"
_CORNER = "___ _## _##"
_FORK = "_###_ _____ _###_"
_BRIDGE = "___## #_### #_### _____"
_TANGLE = "#_### ____# #_#_# ____# ###_#"
_BLOCK = "__ __"
_LOOP = "#_#_### ____### #_#_### _____## #_#_### #_#_### ###_###"
_LONG_LOOP = "#_##_#### ______### #_##_#_## #_#_____# #_####_## ________# #_####_## #_####_## #_####_##"
_TIGHT_LOOP = "##_### ##_### ___### #_____ #_#### #_#### #_#### #_####"
# Three squares of two-letter words, each wrong in one corner: whichever slot comes last, the other three can be filled.
_NEAR_MISSES = "ab cd be de fg hi fh ij kl km ln mo"

# Students see these, so their grids are those of no trap.
EXAMPLES = (
    _trap("examples/two-words", "##_## _____ ##_##", "__a__ _a_"),
    _trap("examples/no-fill", "##_## _____ ##_##", "__a__ _b_", "unsolvable"),
)

# A missed slot shows, since it has a cell that no other slot fills.
_FINDING_SLOTS = (
    *_and_down(_trap("slots/one-across", "##### #___#", "___"), "slots/one-down"),
    *_and_down(_trap("slots/left-edge", "#### ___#", "___"), "slots/top-edge"),
    *_and_down(_trap("slots/right-edge", "#### #___", "___"), "slots/bottom-edge"),
    *_and_down(_trap("slots/last-row", "### ### ___", "___"), "slots/last-column"),
    *_and_down(_trap("slots/two-letters-across", "#### #__#", "__"), "slots/two-letters-down"),
    *_and_down(
        _trap("slots/two-in-a-row", "___#____ ##_#_### #_____##", "c___ a_b _b_d_ e_a c_d"),
        "slots/two-in-a-column",
    ),
    *_and_down(
        _trap("slots/end-of-a-row", "###__ _##_# _____ _#### _####", "_c__ a_b c__b_ a_"), "slots/end-of-a-column"
    ),
    _trap("slots/same-first-cell", "____ _### _###", "a__ a___"),
    _trap("slots/all-four-edges", "____ _##_ _##_ ____", "b__d a__c c__d a__b"),
)

_CHOOSING_WORDS = (
    _trap("words/spare-words", _CROSS, "_____ _b_ _a__ _a_ _c__ __"),
    _trap("words/other-lengths", "###### #____#", "ab abc abcd_ abcd bcd _abcd cd"),
    _trap("words/too-short", _CROSS, "_a _a__ _b_", "unsolvable"),
    _trap("words/too-long", "#_### ___## #_### #_###", "_a__ _b_ _a___", "unsolvable"),
    _trap("words/too-few", _FORK, "_a_ a___a", "unsolvable"),
    _trap("words/once-each", _FORK, "_a_ a___a _a_"),
    _trap("words/once-each-crossing", _CORNER, "a__ a__"),
    *_and_down(_trap("words/inside-another-across", "____ _### _###", "abc_ abc"), "words/inside-another-down"),
    _trap("words/needed-twice", _FORK, "_b_ _a_ a___a", "unsolvable"),
    _trap("words/needed-twice-crossing", _BLOCK, "ab ac aa ad ba", "unsolvable"),
)

_CHECKING_CROSSINGS = (
    _trap("crossings/first-letters-differ", "____ _### _###", "a__ b___", "unsolvable"),
    _trap("crossings/middle-letters-differ", _CROSS, "_a_ _b__", "unsolvable"),
    _trap("crossings/last-letters-differ", "#### ###_ ###_ ____", "b_a a__b", "unsolvable"),
    _trap("crossings/side-by-side", "___ ___ ___", "beh def adg ghi abc cfi"),
    _trap("crossings/filled-by-others", _BLOCK, "ab cd be de fg hi pq rs pr qs fh ij kl km ln mo"),
    _trap("crossings/filled-with-no-word", _BLOCK, _NEAR_MISSES, "unsolvable"),
)

_GOING_BACK = (
    _trap("search/false-start", _CROSS, "_b_ _a_ _c_ _d__ _a__ _e__", ordered=True),
    # Whichever slot and word a program starts with, that start is wrong in one of these two, and the word is needed.
    _trap("search/swapped-words-1", _TWINS, "_ab_ _ca_", ordered=True),
    _trap("search/swapped-words-2", _TWINS, "_ca_ _ab_", ordered=True),
    # No word is spare, and so few letters are in use that most words fit where they do not belong.
    _trap("search/tangle-1", _TANGLE, "baab bbca abbb caca"),
    _trap("search/tangle-2", _TANGLE, "aabb caab bbca cbac"),
    # The middle slot's words agree with either neighbour in turn, so one that is taken back must leave that letter.
    *_and_down(
        _trap("search/undo-down", _BRIDGE, "_a_ d__b a__c e__b _b___", "unsolvable", ordered=True), "search/undo-across"
    ),
    _loop("search/loop", _LOOP),
    _loop("search/long-loop", _LONG_LOOP),
    *_and_down(_loop("search/tight-loop-across", _TIGHT_LOOP), "search/tight-loop-down"),
    _loop("search/loop-never-closes", _LOOP, "unsolvable"),
)

TRAPS = (*_FINDING_SLOTS, *_CHOOSING_WORDS, *_CHECKING_CROSSINGS, *_GOING_BACK)
