"""The outcome of a crossword that has no fill, with the simplest reason that can be found."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from batch import Diagnostic, Job, Outcome, OutOfTime
from batch_crossword import explain
from batch_crossword.grid import Slot
from batch_crossword.puzzle import Crossword
from batch_crossword.search.budget import Budget, OutOfSteps
from batch_crossword.search.conflict import smaller_conflicts
from batch_crossword.search.engine import Search
from batch_crossword.search.index import index_of
from batch_crossword.search.parity import odd_letters, swapped_letters
from batch_crossword.search.typo import Typo, typos

_MANY_SLOTS = 300  # with fewer, the search soon finds a conflict, which says more than a count of letters
_CONFLICT_STEPS = 60_000
_TYPO_STEPS = 60_000
_TYPO_STEPS_PER_SLOT = 60  # each suspect takes a fill of the whole grid
_MAX_ERRORS = 10
_UNEXPLAINED = Outcome(status="unsolvable")


def without_search(job: Job) -> Outcome | None:
    """The outcome, if a count of words or of letters already shows that there is no fill."""
    grid, index = job.puzzle.grid, index_of(job.puzzle.words)
    if homeless := [word for word in job.puzzle.theme if len(word) not in grid.lengths]:
        return Outcome(status="unsolvable", diagnostics=[explain.no_slot_for_theme(job, word) for word in homeless])
    if short := sorted(length for length, count in grid.slot_counts.items() if count > index.supply(length)):
        return _UNEXPLAINED if job.existence_only else _too_few_words(job, short)
    if len(grid.slots) > _MANY_SLOTS and (odd := odd_letters(grid, index)):
        return _UNEXPLAINED if job.existence_only else _unpaired_letters(job, odd)
    return None


def after_search(job: Job, search: Search) -> Outcome:
    """The outcome of a search that has ended without a fill."""
    if job.existence_only:
        return _UNEXPLAINED
    grid, index = job.puzzle.grid, index_of(job.puzzle.words)
    if misfits := [slot for slot in grid.slots if not index.shelf(len(slot)).fitting(slot.read(grid.cells))]:
        errors = [explain.no_word_fits(job, slot) for slot in misfits[:_MAX_ERRORS]]
        return _with_conflict(job, _outcome(job, errors, misfits if len(misfits) == 1 else []), misfits)
    return _no_fill(job, search)


def _too_few_words(job: Job, lengths: Sequence[int]) -> Outcome:
    index = index_of(job.puzzle.words)
    slots = {length: [slot for slot in job.puzzle.grid.slots if len(slot) == length] for length in lengths}
    errors = [explain.too_few_words(job, slots[length], index.supply(length)) for length in lengths[:_MAX_ERRORS]]
    one_missing = sum(len(slots[length]) - index.supply(length) for length in lengths) == 1
    return _outcome(job, errors, slots[lengths[0]] if one_missing else [])


def _no_fill(job: Job, search: Search) -> Outcome:
    puzzle: Crossword = job.puzzle
    if puzzle.words.no_near_repeats:
        lenient = replace(puzzle, words=replace(puzzle.words, no_near_repeats=False))
        return _unless_lenient(job, lenient, explain.only_near_repeats(job))
    if puzzle.unpinned_theme:
        return _unless_lenient(job, replace(puzzle, theme={}), explain.theme_not_placed(job))
    conflict: Sequence[Slot] = puzzle.grid.slots
    # The verdict is in. If time runs out now, it stands, with the smallest conflict so far.
    with suppress(OutOfSteps, OutOfTime):
        conflict = search.culprits()
        budget = Budget(job.context.check_time, _CONFLICT_STEPS)
        for smaller in smaller_conflicts(puzzle.grid, conflict, index_of(puzzle.words), budget):
            conflict = smaller
    in_order = sorted(conflict, key=lambda slot: (slot.direction, slot.number))
    return _with_conflict(job, _outcome(job, [explain.no_fill(job, in_order)], conflict), in_order)


def _unless_lenient(job: Job, lenient: Crossword, error: Diagnostic) -> Outcome:
    """The error blames one rule, such as the theme. That is wrong if the `lenient` puzzle, without it, fails too."""
    budget = Budget(job.context.check_time, _CONFLICT_STEPS)
    with suppress(OutOfSteps, OutOfTime):
        search = Search(lenient.grid, lenient.grid.slots, index_of(lenient.words), budget, lenient.unpinned_theme)
        if next(search.fills(), None) is None:
            return _no_fill(replace(job, puzzle=lenient), search)
    return Outcome(status="unsolvable", diagnostics=[error])


def _unpaired_letters(job: Job, odd: Sequence[str]) -> Outcome:
    """All the slots are the conflict, so none is marked in the grid."""
    grid, errors = job.puzzle.grid, [explain.unpaired_letters(job, odd)]
    if len(odd) == 2:
        errors += _mistyped_words(job, partial(swapped_letters, grid, odd, index_of(job.puzzle.words)))
    return Outcome(status="unsolvable", diagnostics=errors, details=_conflict_details(grid.slots))


def _outcome(job: Job, errors: list[Diagnostic], suspects: Sequence[Slot]) -> Outcome:
    puzzle: Crossword = job.puzzle
    if help := explain.only_hash_is_a_block(job):
        errors[0] = replace(errors[0], help=help)
    if sum(puzzle.words.counts.values()) == len(puzzle.grid.slots):
        errors += _mistyped_words(job, partial(typos, puzzle.grid, suspects, index_of(puzzle.words)))
    return Outcome(status="unsolvable", diagnostics=errors)


def _with_conflict(job: Job, outcome: Outcome, conflict: Sequence[Slot]) -> Outcome:
    return replace(outcome, details=_conflict_details(conflict), text=explain.draw_conflict(job.puzzle, conflict))


def _conflict_details(conflict: Sequence[Slot]) -> dict[str, object]:
    return {"conflict": [{"row": slot.row, "col": slot.col, "direction": slot.direction} for slot in conflict]}


def _mistyped_words(job: Job, find: Callable[[Budget], Iterator[Typo]]) -> list[Diagnostic]:
    """Warnings of the typos that are found before the steps or the time run out."""
    found: list[Typo] = []
    budget = Budget(job.context.check_time, _TYPO_STEPS + _TYPO_STEPS_PER_SLOT * len(job.puzzle.grid.slots))
    with suppress(OutOfSteps, OutOfTime):
        for typo in find(budget):
            found.append(typo)
    return explain.mistyped_word(job, found)
