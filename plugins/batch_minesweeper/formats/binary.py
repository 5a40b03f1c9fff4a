"""What the binary formats share: big-endian fields, lists of mines and game modes."""

import struct
from collections.abc import Iterable

from batch import Message
from batch_minesweeper.formats import errors
from batch_minesweeper.puzzle import Mode

# RMV and EVF number their modes alike. Those from 3 to 10 lay the mines in some other way, or move them
# during play, and the file holds the layout that the game ended with.
_MODES: dict[int, Mode] = {0: "standard", 1: "known-board", 3: "density", 4: "win7", 9: "lucky", 10: "lucky"}
_MODES |= dict.fromkeys(range(5, 9), "no-guess")
_CHEAT = 2
_RECURSIVE = range(11, 17)


class Cursor:
    """Reads a file's fields in order. `part` names the place for the error, should the file end there."""

    def __init__(self, data: bytes) -> None:
        if not data:
            raise errors.empty()
        self.data = data
        self.position = 0
        self.part = errors.IN_HEADER

    def take(self, size: int) -> bytes:
        start = self.position
        self.position += size
        if self.position > len(self.data):
            raise errors.truncated(self.part)
        return self.data[start : self.position]

    def number(self, size: int = 1) -> int:
        return int.from_bytes(self.take(size))

    def unpack(self, layout: str) -> tuple[int, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def counted(self, size: int = 1) -> bytes:
        """Bytes that follow their own length, which is a number of `size` bytes."""
        return self.take(self.number(size))

    def terminated(self) -> bytes:
        """Bytes up to a NUL."""
        end = self.data.find(0, self.position)
        if end < 0:
            raise errors.truncated(self.part)
        return self.take(end + 1 - self.position)[:-1]

    def pairs(self, count: int) -> list[tuple[int, int]]:
        flat = self.take(2 * count)
        return list(zip(flat[::2], flat[1::2], strict=True))


def board_rows(height: int, width: int, mines: Iterable[tuple[int, int]]) -> list[str]:
    """The rows of a board whose mines are given by row and column, from 0."""
    if not (height and width):
        raise errors.damaged(Message("its board is {height} by {width} cells", height=height, width=width))
    rows = [["."] * width for _ in range(height)]
    for row, col in mines:
        if not (0 <= row < height and 0 <= col < width):
            raise errors.damaged(
                Message("a mine lies off the board, at row {row}, column {col}", row=row + 1, col=col + 1)
            )
        if rows[row][col] == "*":
            raise errors.damaged(Message("two mines lie at row {row}, column {col}", row=row + 1, col=col + 1))
        rows[row][col] = "*"
    return ["".join(row) for row in rows]


def checked_square_size(pixels: int) -> int:
    if not pixels:
        raise errors.damaged(Message("its cells are 0 pixels wide"))
    return pixels


def numbered_mode(mode: int) -> Mode:
    """The mode with this number in RMV or EVF. Raises `Malformed` if it changes the rules."""
    if mode == _CHEAT:
        raise errors.other_rules(errors.CHEAT_MODE)
    if mode in _RECURSIVE:
        raise errors.other_rules(Message("recursive chords or flags"))
    if mode not in _MODES:
        raise errors.unknown_version(
            Message("a game in mode {mode}", mode=mode), Message("modes under the classic rules")
        )
    return _MODES[mode]
