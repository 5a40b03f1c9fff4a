"""Where the programs that record games differ in what the mouse does."""

import re
from collections.abc import Sequence
from typing import get_args

from batch_minesweeper.mouse import Controls, Middle

# A program that is not listed is taken to do as the parser that defines RAWVF does.
_MIDDLES: dict[str, Middle] = {"arbiter": "independent", "元": "independent", "minesweeper x": "yielding"}
_USUAL_MIDDLE: Middle = "exclusive"
_LAST_ARBITER_WHOSE_SPENT_RELEASE_OPENS = 44


def possible_controls(
    program: str, *, marks: Sequence[bool], square_size: int = Controls.square_size, left_click_chords: bool = False
) -> list[Controls]:
    """The controls that a program's game may have been played with, the likeliest first."""
    usual = next((middle for name, middle in _MIDDLES.items() if name in program.lower()), _USUAL_MIDDLE)
    return [
        Controls(
            square_size=square_size,
            marks=with_marks,
            left_click_chords=left_click_chords,
            spent_release_opens=spent_release_opens,
            middle=middle,
        )
        for middle in dict.fromkeys([usual, *get_args(Middle)])
        for with_marks in marks
        for spent_release_opens in _spent_release_opens(program)
    ]


def is_arbiter(program: str) -> bool:
    return "arbiter" in program.lower()


def without_copyright(about: str) -> str:
    return re.split(r"\.? Copyright", about)[0].strip()


def _spent_release_opens(program: str) -> tuple[bool, ...]:
    if not is_arbiter(program):
        return (False,)
    version = re.search(r"\b0\.([0-9]{1,3})", program)
    return (int(version[1]) <= _LAST_ARBITER_WHOSE_SPENT_RELEASE_OPENS,) if version else (False, True)
