"""The solver's sentences and drawings, each pointed at its place in the user's file."""

from collections.abc import Mapping, Sequence
from itertools import islice

from batch import Diagnostic, Job, Value, plural, quote
from batch_crossword.grid import BLOCK, FREE, Grid, Slot
from batch_crossword.rows import cells_at
from batch_crossword.search.typo import Typo
from batch_crossword.words import normalise

_MAX_NAMED = 6
_MARK = "?"


def too_few_words(job: Job, slots: Sequence[Slot], supply: int) -> Diagnostic:
    length = len(slots[0])
    words = f"only {plural(supply, 'word')}" if supply else "no word"
    return _at_slot(job, slots[0]).error(
        "too-few-words",
        f"the grid has {plural(len(slots), 'slot')} of {plural(length, 'letter')}, "
        f"but the list has {words} of that length",
        help="a cell with no neighbours is a slot of one letter: add a word for it, or make it a block"
        if length == 1
        else "add words of that length; a word can be used only as often as it is listed",
    )


def no_word_fits(job: Job, slot: Slot) -> Diagnostic:
    return _at_slot(job, slot).error(
        "no-word-fits",
        f"no word fits {quote(slot.read(job.puzzle.grid.cells))} at {slot}",
        help="check the letters given in this slot, or add a word that fits them",
    )


def no_fill(job: Job, conflict: Sequence[Slot]) -> Diagnostic:
    names = _series([str(slot) for slot in conflict], "slot")
    return _at_slot(job, conflict[0]).error(
        "no-fill",
        f"the grid has no fill: {names} cannot be filled together",
        help="add words for these slots, or change the blocks or given letters among them",
    )


def only_hash_is_a_block(job: Job) -> str | None:
    """Help for a grid whose author seems to have marked blocks with something else."""
    if BLOCK in job.puzzle.grid.cells:
        return None
    typed = "".join(str(row.data) for row in job.document["grid"].lines()).upper()
    for char, meaning in ((".", "a free cell"), ("X", "a given letter"), ("0", "a given digit")):
        if char in typed:
            return f"only {BLOCK} is a block: {quote(char)} is read as {meaning}"
    return None


def mistyped_word(job: Job, typos: Sequence[Typo]) -> list[Diagnostic]:
    """The likeliest typos. There are often two: at a crossing, either word may have the wrong letter."""
    distances = {typo: _distance(typo.word, typo.pattern) for typo in typos}
    least = min(distances.values())
    likeliest = {(typo.word, typo.pattern): typo for typo in typos if distances[typo] == least}
    return [
        _at_word(job, typo.word).warning(
            "mistyped-word",
            f"{quote(typo.word)} may be mistyped: all the other words fit, "
            f"and leave {quote(typo.pattern)} at {typo.slot}",
            help=f"a word that fits {quote(typo.pattern)} in its place would complete the grid",
        )
        for typo in islice(likeliest.values(), _MAX_NAMED)
    ]


def not_unique(job: Job, first: str, second: str) -> Diagnostic:
    slot = next(slot for slot in job.puzzle.grid.slots if slot.read(first) != slot.read(second))
    return _at_slot(job, slot).error(
        "not-unique",
        f"the grid has more than one fill: {slot} can be {quote(slot.read(first))} or {quote(slot.read(second))}",
        help="give a letter in a cell where the fills differ",
    )


def words_left_over(job: Job, spare: Mapping[str, int]) -> Diagnostic:
    count = sum(spare.values())
    names = _series([quote(word) for word in spare], "word")
    return _at_word(job, next(iter(spare))).error(
        "words-left-over",
        f"no fill uses all the words; this one leaves {plural(count, 'word')} over: {names}",
        help="take spare words off the list, or add slots for them",
    )


def draw_conflict(grid: Grid, conflict: Sequence[Slot]) -> str:
    """The grid with a mark in each free cell of the conflict's slots."""
    cells = list(grid.cells)
    for slot in conflict:
        for at in slot.cells:
            if cells[at] == FREE:
                cells[at] = _MARK
    rows = "".join(f"{' '.join(row)}\n" for row in grid.rows("".join(cells)))
    return f"The free cells of the slots that cannot be filled are marked {_MARK}\n\n{rows}"


def draw_two_fills(first: Sequence[str], second: Sequence[str]) -> str:
    return "\n".join(["One fill:", "", *first, "", "Another:", "", *second, ""])


def _series(names: Sequence[str], noun: str) -> str:
    """`a, b and c`, cut short if it is long."""
    if len(names) > _MAX_NAMED:
        names = [*names[: _MAX_NAMED - 1], plural(len(names) - _MAX_NAMED + 1, f"other {noun}")]
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else names[0]


def _distance(word: str, pattern: str) -> int:
    """How many letters must be changed, added or dropped to make the word fit the pattern."""
    costs = list(range(len(pattern) + 1))
    for done, char in enumerate(word, 1):
        above, costs = costs, [done]
        for at, wanted in enumerate(pattern):
            costs.append(min(above[at] + (wanted not in (char, FREE)), above[at + 1] + 1, costs[at] + 1))
    return costs[-1]


def _at_slot(job: Job, slot: Slot) -> Value:
    """An across slot's cells in the document, or a down slot's first cell."""
    row = next(islice(job.document["grid"].lines(), slot.row - 1, None))
    return cells_at(row, slot.col - 1, len(slot) if slot.direction == "across" else 1)


def _at_word(job: Job, word: str) -> Value:
    """The word's place in the document's list. A dictionary's word has none, and gets the grid's."""
    lines = job.document["words"].lines() if "words" in job.document else ()
    places = (line for line in lines if normalise(str(line.data), job.puzzle.fold) == word)
    return next(places, job.document["grid"])
