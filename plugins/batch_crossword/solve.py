"""Solves a crossword, and makes the checks that a publisher asks for."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from math import fsum, inf

from batch import Context, Job, Message, Outcome, OutOfTime
from batch_crossword import explain, unsolvable
from batch_crossword.checker import faults
from batch_crossword.grid import FREE, Grid
from batch_crossword.puzzle import Crossword
from batch_crossword.search.budget import Budget, OutOfSteps
from batch_crossword.search.engine import Search
from batch_crossword.search.index import Index, index_of
from batch_crossword.solution import solution_errors

_STEPS_FOR_A_SECOND_FILL = 300_000
_RESERVE = 0.1  # of the time-out
_LONGEST_RESERVE = 2  # seconds


def solve(job: Job) -> Outcome:
    """The document's solution or a fill of the grid, or the reason why there is none."""
    if job.puzzle.solution is not None:
        if not (errors := solution_errors(job)):
            return _review_solution(job, "".join(job.puzzle.solution))
        if not job.existence_only:
            return Outcome(status="rejected", diagnostics=errors)
    outcome = _decide(job)
    if outcome.status == "unsolvable" and job.context.options["count"] and not job.existence_only:
        return replace(outcome, details={**outcome.details, "solutions": 0})
    return outcome


def _decide(job: Job) -> Outcome:
    if outcome := unsolvable.without_search(job):
        return outcome
    # A fill that leaves listed words over is rejected, which says more than that there is none.
    wanted, needed = _required_words(job), job.puzzle.unpinned_theme
    for required in [needed] if wanted == needed else [wanted, needed]:
        search = _search(job, required)
        fills = search.fills()
        if (fill := next(fills, None)) is not None:
            return _review(job, fill, fills, required)
    return unsolvable.after_search(job, search)


def _search(job: Job, required: Mapping[str, int], steps: float = inf) -> Search:
    puzzle: Crossword = job.puzzle
    budget, seed = Budget(job.context.check_time, steps), None if job.existence_only else job.context.options["seed"]
    # With `--best` the first fill is only a start, and it comes soonest without the scores.
    index = index_of(puzzle.words).unscored if job.context.options["best"] else index_of(puzzle.words)
    return Search(puzzle.grid, puzzle.grid.slots, index, budget, required, seed=seed)


def other_fills(job: Job, fill: str) -> Message | None:
    """None if the puzzle settles its fill: it gives a solution, or this one is proved to be the only one."""
    puzzle: Crossword = job.puzzle
    if puzzle.solution is not None or puzzle.unique:
        return None
    with suppress(OutOfSteps, OutOfTime):
        fills = _search(job, puzzle.unpinned_theme, _STEPS_FOR_A_SECOND_FILL).fills()
        return Message("the grid has other fills than this one") if any(other != fill for other in fills) else None
    return Message("the grid may have other fills than this one")


def _spare_words(puzzle: Crossword, fill: str) -> Counter[str]:
    return Counter(puzzle.listed) - Counter(puzzle.grid.entries(fill))


def _required_words(job: Job) -> Mapping[str, int]:
    """The words that a fill must hold: the theme, or under `use_all_words` all listed words, if they have slots."""
    puzzle: Crossword = job.puzzle
    if not puzzle.use_all_words or job.existence_only or puzzle.listed == puzzle.words.counts:
        return puzzle.unpinned_theme
    has_room = Counter(map(len, Counter(puzzle.listed).elements())) <= puzzle.grid.slot_counts
    return puzzle.listed if has_room else puzzle.unpinned_theme


def _review_solution(job: Job, solution: str) -> Outcome:
    """Nothing is searched, or even indexed, unless a check asks for the other fills."""
    puzzle: Crossword = job.puzzle
    has_spare = puzzle.use_all_words and _spare_words(puzzle, solution)
    required = puzzle.unpinned_theme if has_spare else _required_words(job)

    def others() -> Iterator[str]:
        yield from (fill for fill in _search(job, required).fills() if fill != solution)

    return _review(job, solution, others(), required)


def _review(job: Job, fill: str, others: Iterator[str], required: Mapping[str, int]) -> Outcome:
    """The outcome of a puzzle that has this fill. Its `others` are searched for only if a check needs them."""
    puzzle: Crossword = job.puzzle
    if job.existence_only:
        return Outcome(status="solved", details={"grid": _shown(puzzle, checked(puzzle, fill))})
    others = (checked(puzzle, other) for other in others)
    second = next(others, None) if puzzle.unique else None
    counted = _counted(job, chain([fill], [second] if second else [], others), required)
    if job.context.options["best"] and puzzle.solution is None and not puzzle.unique:
        fill = best_fill(puzzle.grid, fill, index_of(puzzle.words), required, job.context)
    rows = _shown(puzzle, checked(puzzle, fill))
    errors, warnings, text = [], [], "".join(f"{row}\n" for row in rows)
    if second:
        errors.append(explain.not_unique(job, fill, second))
        text = explain.draw_two_fills(rows, _shown(puzzle, second))
    if puzzle.use_all_words and (spare := _spare_words(puzzle, fill)):
        errors.append(explain.words_left_over(job, spare))
    # An entry that the grid spells out is the same in every fill, so its clue is never in doubt.
    typed = {slot: clue for slot, clue in puzzle.clues.items() if FREE not in slot.read(puzzle.grid.cells)}
    if typed != puzzle.clues and (doubt := other_fills(job, fill)):
        puzzle = replace(puzzle, clues=typed)
        warnings.append(explain.unplaced_clues(job, doubt))
    details = {"grid": rows, "entries": _entries(puzzle, fill), **_mean_score(puzzle, fill), **counted}
    return Outcome(status="rejected" if errors else "solved", diagnostics=errors + warnings, details=details, text=text)


def _counted(job: Job, fills: Iterator[str], required: Mapping[str, int]) -> dict[str, int]:
    if not (limit := job.context.options["count"]):
        return {}
    if required or job.puzzle.words.no_near_repeats:  # these tie all regions together
        return {"solutions": sum(1 for _ in zip(range(limit), fills, strict=False))}
    from batch_crossword.search.counting import count_fills

    budget = Budget(job.context.check_time)
    return {"solutions": count_fills(job.puzzle.grid, index_of(job.puzzle.words), fills, limit, budget)}


def best_fill(grid: Grid, fill: str, index: Index, required: Mapping[str, int], context: Context) -> str:
    from batch_crossword.search.improve import better_fills

    with suppress(OutOfTime):
        for better in better_fills(
            grid, fill, index, timed_budget(context), required, context.options.get("seed") or 0
        ):
            fill = better
    return fill


def timed_budget(context: Context) -> Budget:
    """A budget that ends a little early, so that even a slow worker can check its fill and hand it in."""
    reserve = min(context.options["timeout"] * _RESERVE, _LONGEST_RESERVE)
    return Budget(replace(context, deadline=context.deadline - reserve).check_time)


def checked(puzzle: Crossword, fill: str) -> str:
    if fault := next(faults(puzzle, puzzle.grid.rows(fill)), None):
        raise RuntimeError(f"the search found a fill that breaks the rules: {fault.message}")
    return fill


def _shown(puzzle: Crossword, fill: str) -> list[str]:
    return list(map(puzzle.alphabet.spell, puzzle.grid.rows(fill)))


def _mean_score(puzzle: Crossword, fill: str) -> dict[str, float]:
    """Entries that have no score are left out."""
    words = puzzle.grid.entries(fill) if puzzle.scores else ()
    scores = [puzzle.scores[word] for word in words if word in puzzle.scores]
    return {"score": round(fsum(score / len(scores) for score in scores), 6)} if scores else {}


def _entries(puzzle: Crossword, fill: str) -> list[dict[str, int | str]]:
    clues = puzzle.clues_of(fill)
    return [
        {
            "number": slot.number,
            "direction": slot.direction,
            "row": slot.row,
            "col": slot.col,
            "word": puzzle.alphabet.spell(slot.read(fill)),
        }
        | ({"clue": clues[slot]} if clues and slot in clues else {})
        for slot in puzzle.grid.slots
    ]
