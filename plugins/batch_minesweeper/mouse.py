"""The mouse state machine: which presses and releases make which moves, and how many clicks they count as.

Events have their RAWVF names: `lc` and `lr` are the left button's press and release, `rc` and `rr` the
right's, `mc` and `mr` the middle's. `sc` is a left press with Shift, and `mt` switches question marks on or
off. EVF adds `cc` (both buttons down), `pf` (a flag set before the start), and `l`, `r` and `m`, each of
which presses that button or releases it. Movement, `mv`, changes nothing and never gets here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from batch_minesweeper.game import CLOSED, COVERED, FLAG

# A cell of the board's border, which is neither open nor closed.
OFF_BOARD = 0

# While the middle button is held, the others work as ever, or do nothing, or a left press takes its place.
Middle = Literal["independent", "exclusive", "yielding"]


@dataclass(frozen=True, kw_only=True)
class Controls:
    """How the program was set up. With `spent_release_opens`, releasing left after a chord opens a cell."""

    square_size: int = 16
    marks: bool = False
    left_click_chords: bool = False
    spent_release_opens: bool = False
    middle: Middle = "independent"


class Mouse:
    """The buttons that are held. Each handler takes the cell under the pointer, and may return an action."""

    def __init__(self, view: bytearray, controls: Controls) -> None:
        self.left_clicks = self.right_clicks = self.double_clicks = 0
        self._view = view
        self._controls = controls
        self._marks = controls.marks
        self._left = self._right = self._middle = self._shift = False
        self._spent = False  # a chord has used this press of the left button
        self._idle = False  # this press of the right button changed nothing, and may yet be half of a chord

    def handlers(self) -> dict[str, Callable[[int], str | None]]:
        return {
            "lc": self._press_left,
            "lr": self._release_left,
            "rc": self._press_right,
            "rr": self._release_right,
            "mc": self._press_middle,
            "mr": self._release_middle,
            "sc": self._press_with_shift,
            "cc": self._press_both,
            "mt": self._switch_marks,
            "pf": self._flag_before_the_start,
            "l": lambda cell: self._release_left(cell) if self._left else self._press_left(cell),
            "r": lambda cell: self._release_right(cell) if self._right else self._press_right(cell),
            "m": lambda cell: self._release_middle(cell) if self._middle else self._press_middle(cell),
        }

    def forget_clicks(self) -> None:
        self.left_clicks = self.right_clicks = self.double_clicks = 0

    def _press_left(self, cell: int) -> None:
        if self._middle and self._controls.middle != "independent":
            if self._controls.middle == "exclusive":
                return
            self._middle = False
        self._left = True
        self._spent = self._shift = False

    def _release_left(self, cell: int) -> str | None:
        held, chords = self._left, self._right or self._shift
        self._left = self._shift = False
        if not held:
            return None
        if chords or (self._controls.left_click_chords and self._view[cell] not in COVERED):
            return self._chord(cell)
        if self._spent and not self._controls.spent_release_opens:
            return None
        self.left_clicks += 1
        return "open"

    def _press_right(self, cell: int) -> str | None:
        if self._middle and self._controls.middle == "exclusive":
            return None
        self._right = True
        if self._left:
            return None
        look = self._view[cell]
        self._idle = look not in COVERED
        if self._idle:
            return None
        self.right_clicks += 1
        if look == CLOSED:
            return "flag"
        return "mark" if look == FLAG and self._marks else "unflag"

    def _release_right(self, cell: int) -> str | None:
        chords = self._left and self._right
        self._right = self._shift = False
        if chords:
            self._spent = True
            return self._chord(cell)
        self.right_clicks += self._idle
        self._idle = False
        return None

    def _press_middle(self, cell: int) -> None:
        self._middle = True
        if self._controls.middle == "exclusive":
            self._left = self._right = self._shift = self._idle = False

    def _release_middle(self, cell: int) -> str | None:
        held, self._middle = self._middle, False
        return self._chord(cell) if held or self._controls.middle == "independent" else None

    def _chord(self, cell: int) -> str:
        self.double_clicks += cell != OFF_BOARD
        self._idle = False
        return "chord"

    def _press_with_shift(self, cell: int) -> None:
        self._press_left(cell)
        self._shift = self._left

    def _press_both(self, cell: int) -> None:
        if not self._left:
            self._press_left(cell)
        self._right = self._left

    def _flag_before_the_start(self, cell: int) -> str:
        self.right_clicks += 1
        return "flag"

    def _switch_marks(self, cell: int) -> None:
        self._marks = not self._marks
