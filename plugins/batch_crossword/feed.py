"""Writes a crossword as the coursework gives it to a student's program."""

from collections import Counter
from collections.abc import Callable, Mapping

from batch import Feed, Job, Malformed, Message
from batch_crossword.grid import BLOCK, FREE
from batch_crossword.puzzle import Crossword
from batch_crossword.signs import Signs
from batch_crossword.words import capitals

_SIZED = "{size}\n{grid}\n"
LAYOUT = _SIZED + "{words}\n"
_COUNTED = "{count}\n{words}\n"
_OTHER_DIALOGS = (
    "{rows} {cols}\n{grid}\n{words}\n",
    "{rows} {cols}\n{grid}\n" + _COUNTED,
    "{rows}\n{cols}\n{grid}\n" + _COUNTED,
    "{size} {count}\n{grid}\n{words}\n",
    "{size}\n{count}\n{grid}\n{words}\n",
    _COUNTED + _SIZED,
    _SIZED + "\n{words}\n",
    "{grid}\n\n{words}\n",
    _SIZED + "{words}",
)
_SPLITS = ((_SIZED, "{words}\n"), ("{grid}\n", "{words}\n"), (_SIZED, _COUNTED))
_STYLES = ({"words": " "}, {"words": ","}, {"cells": " "})


def feed(job: Job, style: Mapping[str, str]) -> Feed:
    """Every crossword of an assignment comes in one form, however its own file is written."""
    puzzle: Crossword = job.puzzle
    grid = puzzle.grid
    if grid.bars:
        message = Message("a program cannot be given this crossword, since the text format has no bars")
        raise Malformed(message, code="unsupported", help=Message("give programs the file itself, with --feed file"))
    if puzzle.unpinned_theme and sum(puzzle.words.counts.values()) > len(grid.slots):
        message = Message("a program cannot be told which of these words are the theme, and must be used")
        raise Malformed(message, code="unsupported", help=Message("write the theme words into the grid"))
    # A beginner's program compares letters as they are, so the given ones and the words must be in one case.
    spell, signs = speller(job), signs_given(job, style)
    rows = [[signs.get(cell) or spell(cell) for cell in row] for row in grid.rows(grid.cells)]
    listed = list(Counter(puzzle.words.counts).elements())
    parts = {
        "size": str(grid.height) if grid.height == grid.width else f"{grid.height} {grid.width}",
        "rows": str(grid.height),
        "cols": str(grid.width),
        "grid": "\n".join(map(style.get("cells", "").join, rows)),
        "count": str(len(listed)),
        "words": spell("\n".join(listed)).replace("\n", style.get("words", "\n")),
    }
    return Feed(
        text=(_SIZED + "{words}").format_map(parts).removesuffix("\n") + "\n",
        parts=parts,
        style_keys=("block", "free", "cells", "words"),
        file_has_answer="solution" in job.document,
        dialog=_SIZED + _COUNTED,
        other_dialogs=_OTHER_DIALOGS,
        splits=_SPLITS,
        styles=[*_STYLES, *_as_typed(job)],
    )


def signs_given(job: Job, style: Mapping[str, str]) -> dict[str, str]:
    """Maps BLOCK and FREE to the signs that the assignment's programs get."""
    own = _style_of(Signs.of(job.context.options)) | dict(style)
    return {BLOCK: own["block"], FREE: own["free"]}


def _as_typed(job: Job) -> list[dict[str, str]]:
    """The signs of the puzzle's own file, if they are others. A program may have been written for that file."""
    typed = _style_of(job.puzzle.signs)
    if job.puzzle.signs == Signs() and "." in "".join(map(str, job.document.data["grid"])):
        typed["free"] = "."
    return [] if typed == _style_of(Signs.of(job.context.options)) else [typed]


def _style_of(signs: Signs) -> dict[str, str]:
    """If a course uses `#` for a free cell or `_` for a block, `*` or `.` takes over that sign's usual meaning."""
    free = FREE if signs.block != FREE else "."
    return {"block": signs.block or "*", "free": signs.free if len(signs.free) == 1 else free}


def speller(job: Job) -> Callable[[str], str]:
    """A function that spells cells in the letter case in which the puzzle's words are typed."""
    typed, alphabet = job.document.data.get("words", ""), job.puzzle.alphabet
    in_case = str if (typed if isinstance(typed, str) else "".join(map(str, typed))).isupper() else in_lower_case
    return lambda cells: in_case(alphabet.spell(cells))


def in_lower_case(text: str) -> str:
    """The text in lower case, except for letters such as İ, which would then be read as other letters."""
    return text.translate({ord(char): char.lower() for char in set(text) if capitals(char.lower()) == char})
