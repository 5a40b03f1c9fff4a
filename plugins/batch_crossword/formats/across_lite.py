"""Across Lite's `.puz`, which puzpy parses and whose checksums it tests."""

import struct
from typing import Any

import puz

from batch import Malformed, Source
from batch_crossword.formats.published import check_not_empty, fill_in, no_solution

# A diagramless puzzle writes its blocks as colons.
_BLOCKS = ".:"
_NO_LETTER = "- \0"
_HELP = "download or export the crossword again"


def read(source: Source) -> dict[str, Any]:
    check_not_empty(source.data)
    puzzle, rebuses = _load(source.data)
    if puzzle.is_solution_locked():
        raise Malformed(
            "the solution is locked with a key",
            code="unsupported",
            help="unlock it in a crossword program with the publisher's four-digit key, and save it",
        )
    if puzzle.solution_state == puz.SolutionState.NotProvided or _is_placeholder(puzzle.solution):
        raise no_solution()
    cells = [_cell(letter, rebuses.get(index)) for index, letter in enumerate(puzzle.solution)]
    rows = [cells[start : start + puzzle.width] for start in range(0, len(cells), puzzle.width)]
    return fill_in(source, rows, puzzle.title)


def _load(data: bytes) -> tuple[Any, dict[int, str]]:
    """The puzzle, and the text of each rebus by the index of its cell."""
    if puz.ACROSSDOWN not in data:
        raise Malformed("this is not a .puz file: it lacks the mark ACROSS&DOWN", help=_HELP)
    try:
        puzzle = puz.load(data)
        rebus = puzzle.rebus()
        rebuses = {index: rebus.solutions.get(key - 1, "") for index, key in enumerate(rebus.table) if key}
    except puz.PuzzleFormatError as error:
        raise Malformed(f"the file is damaged or cut short: {error.message}", help=_HELP) from error
    except (ValueError, IndexError, struct.error) as error:
        # puzpy parses before it tests the checksums, so damage can surface as any of these.
        raise Malformed("the file is damaged or cut short", help=_HELP) from error
    if len(puzzle.solution) != puzzle.width * puzzle.height:
        raise Malformed("the solution does not have one letter for each cell", help=_HELP)
    return puzzle, rebuses


def _is_placeholder(solution: str) -> bool:
    """The format must hold some solution, so contest puzzles are sent out with an X in every cell."""
    return set(solution) <= set(_BLOCKS + "X")


def _cell(letter: str, rebus: str | None) -> str | None:
    if letter in _BLOCKS:
        return None
    if rebus and any(map(str.isalnum, rebus)):
        return rebus
    return letter.strip(_NO_LETTER)
