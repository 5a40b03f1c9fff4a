"""The mouse state machine: which presses and releases make which moves.

Events have their RAWVF names: `lc` and `lr` are the left button's press and release, `rc` and `rr` the
right's, `mc` and `mr` the middle's. `sc` is a left press with Shift, and `mt` switches question marks on or
off. EVF adds `cc` (both buttons down), `pf` (a flag set before the start), and `l`, `r` and `m`, each of
which presses that button or releases it. Movement changes nothing, so readers leave it out.
"""

from collections.abc import Callable
from dataclasses import dataclass

from batch_minesweeper.game import CLOSED, COVERED, FLAG, MARK

# A cell of the board's border, which is neither open nor closed.
OFF_BOARD = 0


@dataclass(frozen=True, kw_only=True)
class Controls:
    """How the program was set up. With `spent_release_opens`, the left button opens a cell after a chord."""

    square_size: int = 16
    marks: bool = False
    left_click_chords: bool = False
    spent_release_opens: bool = False


class Mouse:
    """The buttons that are held. Each handler takes the cell under the pointer, and may return an action."""

    def __init__(self, view: bytearray, controls: Controls) -> None:
        self._view = view
        self._controls = controls
        self._marks = controls.marks
        self._left = self._right = self._middle = self._shift = False
        self._spent = False  # a chord has used this press of the left button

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
            "pf": lambda cell: "flag",
            "l": lambda cell: self._release_left(cell) if self._left else self._press_left(cell),
            "r": lambda cell: self._release_right(cell) if self._right else self._press_right(cell),
            "m": lambda cell: self._release_middle(cell) if self._middle else self._press_middle(cell),
        }

    def _press_left(self, cell: int) -> str | None:
        self._left = True
        self._spent = self._shift = False
        return None

    def _release_left(self, cell: int) -> str | None:
        held, chords = self._left, self._right or self._shift
        self._left = self._shift = False
        if not held:
            return None
        if chords or (self._controls.left_click_chords and self._view[cell] not in COVERED):
            return "chord"
        return "open" if not self._spent or self._controls.spent_release_opens else None

    def _press_right(self, cell: int) -> str | None:
        self._right = True
        if self._left:
            return None
        look = self._view[cell]
        if look == CLOSED:
            return "flag"
        if look == FLAG and self._marks:
            return "mark"
        return "unflag" if look in (FLAG, MARK) else None

    def _release_right(self, cell: int) -> str | None:
        chords = self._left and self._right
        self._right = self._shift = False
        self._spent |= chords
        return "chord" if chords else None

    def _press_middle(self, cell: int) -> str | None:
        self._middle = True
        return None

    def _release_middle(self, cell: int) -> str | None:
        self._middle = False
        return "chord"

    def _press_with_shift(self, cell: int) -> None:
        self._press_left(cell)
        self._shift = True

    def _press_both(self, cell: int) -> None:
        if not self._left:
            self._press_left(cell)
        self._right = True

    def _switch_marks(self, cell: int) -> None:
        self._marks = not self._marks
