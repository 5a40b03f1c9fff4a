"""How hard a board is, and how much of it a game has cleared."""

from collections.abc import Mapping

from batch_minesweeper.board import MINE, Board
from batch_minesweeper.game import ZERO, Game

KEYS = ("bbbv", "solved_bbbv", "openings", "islands")


def statistics(board: Board, game: Game) -> Mapping[str, int]:
    """3BV is the fewest clicks that clear the board: one for each opening and each cell outside them."""
    numbers, around = board.numbers, board.shape.around
    safe = {cell for cell, number in enumerate(numbers) if number < MINE}
    zeros = [cell for cell in safe if not numbers[cell]]
    openings = [{zero + offset for zero in group for offset in (0, *around)} for group in board.groups(zeros)]
    lone = safe.difference(*openings)
    closed = set() if game.outcome == "won" else {c for c in safe if game.view[c] != ZERO + numbers[c]}
    solved = sum(opening.isdisjoint(closed) for opening in openings) + len(lone - closed)
    islands = sum(1 for _ in board.groups(lone))
    return dict(zip(KEYS, (len(openings) + len(lone), solved, len(openings), islands), strict=True))
