"""Shrinks a set of slots that has no fill, until every slot in it is needed or the budget is spent."""

from collections.abc import Iterator, Sequence

from batch_crossword.grid import Grid, Slot
from batch_crossword.search.budget import Budget, OutOfSteps
from batch_crossword.search.engine import Search
from batch_crossword.search.index import Index

# One attempt may not eat the whole budget: fewer slots can make the proof much longer.
_STEPS_PER_ATTEMPT = 10_000


def smaller_conflicts(grid: Grid, conflict: Sequence[Slot], index: Index, budget: Budget) -> Iterator[Sequence[Slot]]:
    """Ever smaller conflicts within one that has its likeliest slots first. May raise `OutOfSteps`.

    It drops ever shorter runs of slots, the least likely first.
    """
    run = len(conflict)
    while run > 1:
        run = (min(run, len(conflict)) + 1) // 2
        end = len(conflict)
        while end > 0:
            start = max(0, end - run)
            if culprits := _culprits(grid, [*conflict[:start], *conflict[end:]], index, budget):
                end = sum(slot in culprits for slot in conflict[:start])
                conflict = [slot for slot in conflict if slot in culprits]
                yield conflict
            else:
                end = start


def _culprits(grid: Grid, slots: Sequence[Slot], index: Index, budget: Budget) -> set[Slot]:
    """Those of the slots that are proved to have no fill together; none if they may have one."""
    attempt = budget.share(_STEPS_PER_ATTEMPT)
    try:
        search = Search(grid, slots, index, attempt)
        culprits = set(search.culprits()) if next(search.fills(), None) is None else set()
    except OutOfSteps:
        culprits = set()
    budget.spend(attempt.spent)
    return culprits
