"""Chooses the few small puzzles on which a program's way of reading is tried."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from batch._grading.grader import Grader
from batch._grading.programs.steps import Outline

_SAMPLES = 3


def choose_samples(grader: Grader, outlines: Mapping[str, Outline], sets: Iterable[Collection[str]]) -> list[list[str]]:
    """For each set of puzzles. Only a solution proves a way, since a program that misreads says "impossible" too."""
    ordered = [sorted(paths, key=lambda path: (outlines[path].size, path)) for paths in sets]
    while True:
        chosen = [
            _smallest([path for path in paths if grader.solvable.get(path) is not False], outlines) for paths in ordered
        ]
        unknown = {path for paths in chosen for path in paths} - grader.solvable.keys()
        if not unknown:
            return [paths or every[:_SAMPLES] for paths, every in zip(chosen, ordered, strict=True)]
        grader.solve(unknown)


def _smallest(paths: Sequence[str], outlines: Mapping[str, Outline]) -> list[str]:
    """The smallest of each sort, with Latin letters and with others, and then the next smallest."""
    firsts = {(outlines[path].sort, outlines[path].is_ascii): path for path in reversed(paths)}.values()
    others = [path for path in paths if path not in firsts][: max(0, _SAMPLES - len(firsts))]
    return [path for path in paths if path in firsts or path in others]
