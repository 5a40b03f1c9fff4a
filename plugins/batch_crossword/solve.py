"""Solves a crossword, and makes the checks that a publisher asks for."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from batch import Job, Outcome
from batch_crossword import explain
from batch_crossword.checker import faults
from batch_crossword.grid import Grid, Slot
from batch_crossword.puzzle import Crossword
from batch_crossword.search.budget import Budget
from batch_crossword.search.engine import Search
from batch_crossword.search.index import Index, index_of
from batch_crossword.unsolvable import no_fill, no_word_fits, too_few_words


def solve(job: Job) -> Outcome:
    """The first fill, or the reason why there is none."""
    outcome = _decide(job)
    if outcome.status == "unsolvable" and job.context.options["count"] and not job.existence_only:
        return replace(outcome, details={**outcome.details, "solutions": 0})
    return outcome


def _decide(job: Job) -> Outcome:
    """The cheapest reasons for having no fill are looked for first."""
    puzzle: Crossword = job.puzzle
    grid, index = puzzle.grid, index_of(puzzle.words)
    if short := _short_lengths(grid, index):
        return too_few_words(job, short)
    if misfits := _misfits(grid, index):
        return no_word_fits(job, misfits)
    budget = Budget(job.context.check_time)
    if puzzle.use_all_words and not job.existence_only and _may_choose_to_use_all(puzzle):
        fills = Search(grid, grid.slots, index, budget, required=puzzle.listed).fills()
        if (fill := next(fills, None)) is not None:
            return _review(job, fill, fills)
    search = Search(grid, grid.slots, index, budget)
    fills = search.fills()
    if (fill := next(fills, None)) is None:
        return no_fill(job, search)
    if job.existence_only:
        return Outcome(status="solved", details={"grid": _checked_rows(puzzle, fill)})
    return _review(job, fill, fills)


def _short_lengths(grid: Grid, index: Index) -> dict[int, list[Slot]]:
    """The slots of each length that has fewer words than slots."""
    by_length: dict[int, list[Slot]] = {}
    for slot in grid.slots:
        by_length.setdefault(len(slot.cells), []).append(slot)
    return {length: slots for length, slots in by_length.items() if len(slots) > index.supply(length)}


def _misfits(grid: Grid, index: Index) -> list[Slot]:
    return [slot for slot in grid.slots if not index.shelf(len(slot.cells)).fitting(slot.read(grid.cells))]


def _spare_words(puzzle: Crossword, fill: str) -> Counter[str]:
    return Counter(puzzle.listed) - Counter(slot.read(fill) for slot in puzzle.grid.slots)


def _may_choose_to_use_all(puzzle: Crossword) -> bool:
    """Whether there is room for the listed words, and a dictionary lets a fill leave some of them out."""
    if puzzle.listed == puzzle.words.counts:
        return False
    return Counter(map(len, Counter(puzzle.listed).elements())) <= Counter(map(len, puzzle.grid.slots))


def _review(job: Job, fill: str, others: Iterator[str]) -> Outcome:
    """Judge a puzzle that has a fill, drawing as many of the others as its checks need."""
    puzzle: Crossword = job.puzzle
    rows = _checked_rows(puzzle, fill)
    details: dict[str, Any] = {"grid": rows, "entries": [_entry(slot, fill) for slot in puzzle.grid.slots]}
    limit: int | None = job.context.options["count"]
    second = next(others, None) if puzzle.unique or (limit or 0) > 1 else None
    second_rows = None if second is None else _checked_rows(puzzle, second)
    if limit:
        details["solutions"] = 1 if second is None else min(limit, 2 + _count(puzzle, others, limit - 2))
    errors, text = [], "".join(f"{row}\n" for row in rows)
    if puzzle.unique and second and second_rows:
        errors.append(explain.not_unique(job, fill, second))
        text = explain.draw_two_fills(rows, second_rows)
    if puzzle.use_all_words and (spare := _spare_words(puzzle, fill)):
        errors.append(explain.words_left_over(job, spare))
    return Outcome(status="rejected" if errors else "solved", diagnostics=errors, details=details, text=text)


def _count(puzzle: Crossword, fills: Iterator[str], limit: int) -> int:
    count = 0
    while count < limit and (fill := next(fills, None)) is not None:
        _checked_rows(puzzle, fill)
        count += 1
    return count


def _checked_rows(puzzle: Crossword, fill: str) -> list[str]:
    rows = puzzle.grid.rows(fill)
    if fault := next(faults(puzzle, rows), None):
        raise RuntimeError(f"the search found a fill that breaks the rules: {fault.message}")
    return rows


def _entry(slot: Slot, fill: str) -> Mapping[str, Any]:
    return {
        "number": slot.number,
        "direction": slot.direction,
        "row": slot.row,
        "col": slot.col,
        "word": slot.read(fill),
    }
