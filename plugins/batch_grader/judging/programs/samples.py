"""Chooses the few small puzzles on which a program's way is tried."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from batch.engine import Session
from batch_grader.assignment.assignment import Assignment
from batch_grader.judging.claims import Solvable, known_solvable, with_solved
from batch_grader.judging.programs.feeding import Outline, Sort

_SAMPLES = 3


def choose_samples(
    session: Session, assignment: Assignment, outlines: Mapping[str, Outline], sets: Iterable[Collection[str]]
) -> tuple[list[dict[Sort, list[str]]], Solvable]:
    """For each set of puzzles. Only a solution proves a way, since a program that misreads says "impossible" too.

    Open puzzles come first: the smallest hidden ones are often traps.
    """
    ordered = [sorted(paths, key=lambda path: (assignment.hides(path), outlines[path].size, path)) for paths in sets]
    solvable = known_solvable(assignment)
    while True:
        chosen = [
            {
                sort: _first(solvable, outlines, [path for path in paths if outlines[path].sort == sort])
                for sort in sorts
            }
            for paths in ordered
            for sorts in [dict.fromkeys(outlines[path].sort for path in paths)]
        ]
        unknown = {path for sorts in chosen for paths in sorts.values() for path in paths} - solvable.keys()
        if not unknown:
            return chosen, solvable
        solvable = with_solved(session, assignment, solvable, unknown)


def _first(known: Solvable, outlines: Mapping[str, Outline], paths: Sequence[str]) -> list[str]:
    """One is beyond ASCII, if any is. It comes last, since the others need no trial of each encoding."""
    solvable = [path for path in paths if known.get(path) is not False] or paths
    firsts = {outlines[path].is_ascii: path for path in reversed(solvable)}.values()
    chosen = list(dict.fromkeys([*firsts, *solvable]))[:_SAMPLES]
    return sorted(chosen, key=lambda path: (not outlines[path].is_ascii, paths.index(path)))
