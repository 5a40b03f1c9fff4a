"""What a solved crossword gains when it is written out with its fill, and what its setter should know first."""

from dataclasses import asdict, replace

from batch import Job, Malformed, Message, Outcome
from batch_crossword import explain
from batch_crossword.grid import numbered
from batch_crossword.parse import lists_words
from batch_crossword.puzzle import Crossword
from batch_crossword.signs import Signs
from batch_crossword.solve import other_fills


def export(job: Job, outcome: Outcome) -> dict[str, object]:
    """The keys to add to the document: its signs, and words and clues from the word lists. Raises `Malformed`."""
    puzzle: Crossword = job.puzzle
    fill = "".join(puzzle.fill_of(outcome.text.splitlines()))
    check_only_fill(job, fill)
    warn_of_hidden_letters(job)
    clues = puzzle.clues_of(fill)
    if bare := [slot for slot in puzzle.grid.slots if len(slot) > 1 and slot not in clues]:
        message = Message.counted(
            "{count:,} entry has no clue; the first is {slot}",
            "{count:,} entries have no clue; the first is {slot}",
            len(bare),
            slot=str(bare[0]),
        )
        hint = Message("write them under `clues`, or give a list of word;clue")
        job.context.report(job.document.warning("empty-clues", message, help=hint))
    # The document's own are kept as they are, since some may belong to no slot.
    own, found = job.document.data.get("clues", {}), numbered(clues)
    merged = {direction: own.get(direction, {}) | found.get(direction, {}) for direction in own | found}
    return {**signs_from_options(job), **_words_from_options(job, fill), **({"clues": merged} if merged else {})}


def _words_from_options(job: Job, fill: str) -> dict[str, list[str]]:
    """The fill's words, where options gave the lists. The new file must be valid without those options."""
    puzzle: Crossword = job.puzzle
    if lists_words(job.document) or "dictionary" in job.document:
        return {}
    return {"words": sorted(map(puzzle.alphabet.spell, puzzle.grid.entries(fill)))}


def signs_from_options(job: Job) -> dict[str, str]:
    """The keys `block` and `free`, where options gave them. A writer sees only the document."""
    options = job.context.options
    signs = asdict(Signs.of(job.document.data, options))
    return {sort: sign for sort, sign in signs.items() if sign == options[sort]}


def check_only_fill(job: Job, fill: str) -> None:
    """Warn if the fill is one of several. Raises `Malformed` if the clues may have been written for another."""
    if not (doubt := other_fills(job, fill)):
        return
    if any(job.puzzle.clues.values()):
        raise Malformed.of(replace(explain.unplaced_clues(job, doubt), severity="error"))
    hint = Message("to keep the fill that you chose, give its solution file to `convert` with --solution")
    job.context.report(job.document["grid"].warning("one-of-many", doubt, help=hint))


def warn_of_hidden_letters(job: Job) -> None:
    puzzle: Crossword = job.puzzle
    if puzzle.givens is None and puzzle.grid.without(puzzle.theme).has_many_givens:
        message = Message("over a third of the letters are typed into the grid, so a solver is shown none of them")
        hint = Message("write `givens: show` to show them, or `givens: hide` to confirm this")
        job.context.report(job.document["grid"].warning("givens-hidden", message, help=hint))
