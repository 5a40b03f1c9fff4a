"""The solver's sentences and drawings, each pointed at its place in the user's file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from batch import Diagnostic, Job, Message, Value, localise, quote
from batch_crossword.grid import BLOCK, FREE, Grid, Slot
from batch_crossword.puzzle import Crossword
from batch_crossword.rows import cells_at
from batch_crossword.search.typo import Typo
from batch_crossword.signs import USUAL, advice

_MAX_NAMED = 6
_MARK = "?"


def too_few_words(job: Job, slots: Sequence[Slot], supply: int) -> Diagnostic:
    length = len(slots[0])
    message = Message.counted(
        "the grid has {count:,} slot {of_length}, but {supply}",
        "the grid has {count:,} slots {of_length}, but {supply}",
        len(slots),
        of_length=Message.counted("of {count:,} letter", "of {count:,} letters", length),
        supply=_supply(supply),
    )
    if length == 1:
        help = Message("a cell with no neighbours is a slot of one letter: add a word for it, or make it a block")
    else:
        help = Message("add words of that length; a word can be used only as often as it is listed")
    return _at_slot(job, slots[0]).error("too-few-words", message, help=help)


def no_word_fits(job: Job, slot: Slot) -> Diagnostic:
    pattern = _quoted(job, slot.read(job.puzzle.grid.cells))
    return _at_slot(job, slot).error(
        "no-word-fits",
        Message("no word fits {pattern} at {slot}", pattern=pattern, slot=str(slot)),
        help=Message("check the letters given in this slot, or add a word that fits them"),
    )


def no_fill(job: Job, conflict: Sequence[Slot]) -> Diagnostic:
    slots = _series([str(slot) for slot in conflict], _other_slots)
    return _at_slot(job, conflict[0]).error(
        "no-fill",
        Message("the grid has no fill: {slots} cannot be filled together", slots=slots),
        help=Message("add words for these slots, or change the blocks or given letters among them"),
    )


def no_slot_for_theme(job: Job, word: str) -> Diagnostic:
    message = Message("no slot has the length of the theme word {word}", word=_quoted(job, word))
    return _at_word(job, word, "theme").error("theme-not-placed", message, help=Message("change the blocks"))


def theme_not_placed(job: Job) -> Diagnostic:
    words = _series([_quoted(job, word) for word in job.puzzle.unpinned_theme], _other_words)
    message = Message("no fill holds the theme: {words}", words=words)
    return job.document["theme"].error("theme-not-placed", message, help=Message("add words, or change the blocks"))


def only_near_repeats(job: Job) -> Diagnostic:
    message = Message("the grid has no fill without near repeats, such as PART and PARTS")
    return job.document["grid"].error("near-repeat", message, help=Message("add words, or change the blocks"))


def unpaired_letters(job: Job, odd: Sequence[str]) -> Diagnostic:
    letters = ", ".join(_quoted(job, letter) for letter in odd[:_MAX_NAMED])
    message = Message("each cell is in two words, but the list has an odd number of each of {letters}", letters=letters)
    hint = Message("look for a word that is mistyped")
    return job.document["grid"].error("no-fill", message, help=hint)


def only_hash_is_a_block(job: Job) -> Message | None:
    """Help for a grid whose author seems to have marked blocks with something else."""
    puzzle: Crossword = job.puzzle
    if BLOCK in puzzle.grid.cells or puzzle.grid.bars or puzzle.signs != USUAL:
        return None
    typed = "".join(str(row.data) for row in job.document["grid"].lines()).upper()
    hints = {
        ".": (Message('only # is a block: "." is read as a free cell'), Message('if it is a block, pass --block "."')),
        "X": (Message('only # is a block: "X" is read as a given letter'), advice("X")),
        "0": (Message('only # is a block: "0" is read as a given digit'), advice("0")),
    }
    return next((Message.joined("; ", hint) for char, hint in hints.items() if char in typed), None)


def mistyped_word(job: Job, typos: Sequence[Typo]) -> list[Diagnostic]:
    """The likeliest typos. There are often two: at a crossing, either word may have the wrong letter."""
    distances = {typo: _distance(typo.word, typo.pattern) for typo in typos if _is_plausible(typo)}
    least = min(distances.values(), default=0)
    likeliest = {(typo.word, typo.pattern): typo for typo, distance in distances.items() if distance == least}
    return [_mistyped(job, typo) for typo in islice(likeliest.values(), _MAX_NAMED)]


def not_unique(job: Job, first: str, second: str) -> Diagnostic:
    slot = next(slot for slot in job.puzzle.grid.slots if slot.read(first) != slot.read(second))
    return _at_slot(job, slot).error(
        "not-unique",
        Message(
            "the grid has more than one fill: {slot} can be {first} or {second}",
            slot=str(slot),
            first=_quoted(job, slot.read(first)),
            second=_quoted(job, slot.read(second)),
        ),
        help=Message("give a letter in a cell where the fills differ"),
    )


def unplaced_clues(job: Job, doubt: Message) -> Diagnostic:
    message = Message("{doubt}, so its clues may belong to other words", doubt=doubt)
    hint = Message("give the fill that they are for, under `solution` or with `convert --solution`")
    return job.document["clues"].warning("unplaced-clues", message, help=hint)


def words_left_over(job: Job, spare: Mapping[str, int]) -> Diagnostic:
    return _at_word(job, next(iter(spare))).error(
        "words-left-over",
        Message.counted(
            "no fill uses all the words; this one leaves {count:,} word over: {words}",
            "no fill uses all the words; this one leaves {count:,} words over: {words}",
            sum(spare.values()),
            words=_series([_quoted(job, word) for word in spare], _other_words),
        ),
        help=Message("take spare words off the list, or add slots for them"),
    )


def draw_conflict(puzzle: Crossword, conflict: Sequence[Slot]) -> str:
    """The grid with a mark in each free cell of the conflict's slots."""
    cells = list(puzzle.grid.cells)
    for slot in conflict:
        for at in slot.cells:
            if cells[at] == FREE:
                cells[at] = _MARK
    rows = puzzle.alphabet.spell("".join(f"{line}\n" for line in _spaced_rows(puzzle.grid, cells)))
    caption = Message("The free cells of the slots that cannot be filled are marked {mark}", mark=_MARK)
    return f"{localise(caption)}\n\n{rows}"


def draw_two_fills(first: Sequence[str], second: Sequence[str]) -> str:
    return "\n".join([localise(Message("One fill:")), "", *first, "", localise(Message("Another:")), "", *second, ""])


def _spaced_rows(grid: Grid, cells: Sequence[str]) -> Iterator[str]:
    """Each row with its cells set apart, and a line for the bars below it if it has any."""
    for top in range(0, len(cells), grid.width):
        row = range(top, top + grid.width)
        yield "".join(cells[at] + ("|" if at in grid.bars.right else " ") for at in row).rstrip()
        if not grid.bars.below.isdisjoint(row):
            yield " ".join("-" if at in grid.bars.below else " " for at in row).rstrip()


def _mistyped(job: Job, typo: Typo) -> Diagnostic:
    pattern = _quoted(job, typo.pattern)
    return _at_word(job, typo.word).warning(
        "mistyped-word",
        Message(
            "{word} may be mistyped: all the other words fit, and leave {pattern} at {slot}",
            word=_quoted(job, typo.word),
            pattern=pattern,
            slot=str(typo.slot),
        ),
        help=Message("a word that fits {pattern} in its place would complete the grid", pattern=pattern),
    )


def _is_plausible(typo: Typo) -> bool:
    """A word of another length that is quite unlike the pattern is a spare word, and not a typo."""
    known = len(typo.pattern) - typo.pattern.count(FREE)
    return len(typo.word) == len(typo.pattern) or _distance(typo.word, typo.pattern) < max(2, known)


def _quoted(job: Job, cells: str) -> str:
    return quote(job.puzzle.alphabet.spell(cells))


def _supply(count: int) -> Message:
    if not count:
        return Message("the list has no word of that length")
    return Message.counted(
        "the list has only {count:,} word of that length", "the list has only {count:,} words of that length", count
    )


def _series(names: Sequence[str], others: Callable[[int], Message]) -> str:
    """`a, b and c`, cut short if it is long."""
    if len(names) > _MAX_NAMED:
        names = [*names[: _MAX_NAMED - 1], others(len(names) - _MAX_NAMED + 1)]
    if len(names) == 1:
        return names[0]
    return Message("{most} and {last}", most=Message.joined(", ", names[:-1]), last=names[-1])


def _other_slots(count: int) -> Message:
    return Message.counted("{count:,} other slot", "{count:,} other slots", count)


def _other_words(count: int) -> Message:
    return Message.counted("{count:,} other word", "{count:,} other words", count)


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


def _at_word(job: Job, word: str, key: str = "words") -> Value:
    """The word's place in the document's list. A dictionary's word has none, and gets the grid's."""
    lines = job.document[key].lines() if key in job.document else ()
    places = (line for line in lines if job.puzzle.alphabet.word(str(line.data)) == word)
    return next(places, job.document["grid"])
