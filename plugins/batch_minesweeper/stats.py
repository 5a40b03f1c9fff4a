"""How hard a board is, and how well a game has cleared it."""

from collections.abc import Iterator
from itertools import compress, count
from math import sqrt

from batch_minesweeper.board import MINE, Board, Shape
from batch_minesweeper.game import OUTSIDE, ZERO, Game
from batch_minesweeper.zini import zini

# The factor that makes the STNB of the three levels comparable.
_STNB_FACTORS = {(Shape(8, 8), 10): 36, (Shape(16, 16), 40): 162, (Shape(16, 30), 99): 435}

_IS_SAFE = bytes(number < MINE for number in range(256))
_IS_CLOSED = bytes(look != OUTSIDE and not ZERO <= look < ZERO + MINE for look in range(256))


def difficulty(board: Board | None, game: Game) -> dict[str, int | None]:
    """3BV is the fewest clicks that clear the board: one for each opening and each cell outside them."""
    if board is None:  # a seed lays no mines until the first open
        return dict.fromkeys(["bbbv", "solved_bbbv", "openings", "islands", "zini"])
    openings = list(_openings(board))
    lone_cells = set(compress(count(), board.numbers.translate(_IS_SAFE))).difference(*openings)
    closed = set() if game.outcome == "won" else set(compress(count(), game.view.translate(_IS_CLOSED)))
    return {
        "bbbv": len(openings) + len(lone_cells),
        "solved_bbbv": sum(map(closed.isdisjoint, openings)) + len(lone_cells - closed),
        "openings": len(openings),
        "islands": sum(1 for _ in board.groups(lone_cells)),
        "zini": zini(board, openings, lone_cells),
    }


def ratio(part: float | None, whole: float | None) -> float | None:
    return round(part / whole, 3) if part is not None and whole else None


def stnb(shape: Shape, mines: int, solved: int | None, bbbv: int | None, seconds: float | None) -> float | None:
    """Speed on a scale that is the same for the three levels, less for a board that is not cleared."""
    factor = _STNB_FACTORS.get((shape, mines))
    if not (factor and seconds and bbbv) or solved is None:
        return None
    return ratio(factor * solved * sqrt(solved / bbbv), seconds**1.7)


def _openings(board: Board) -> Iterator[set[int]]:
    """Each group of zeros with the cells around it."""
    unseen, around, first = bytearray(board.numbers), board.shape.around, -1
    while (first := unseen.find(0, first + 1)) >= 0:
        zeros, opening = [first], {first}
        for zero in zeros:
            unseen[zero] = 1
            for offset in around:
                if (near := zero + offset) not in opening:
                    opening.add(near)
                    if not unseen[near]:
                        zeros.append(near)
        yield opening
