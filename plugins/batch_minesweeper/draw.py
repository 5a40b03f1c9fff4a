"""A game as frames, each computed by the engine, so that a page needs no rules of its own."""

from collections.abc import Sequence
from dataclasses import replace

from batch import Document, Frame, Outcome, Picture, Tile, Value, Verdict
from batch_minesweeper.game import HIT
from batch_minesweeper.moves import read_moves
from batch_minesweeper.puzzle import Minesweeper, Move
from batch_minesweeper.replay import percent

MAX_CELLS = 256 * 256
MAX_FRAMES = 20_000

NUMBER_COLOURS = ("", "#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", "#808080")

_OPEN, _CLOSED = "#f2f2f2", "#b8bcc2"
_TILES = {
    **{str(n): Tile(text=str(n), fill=_OPEN, ink=NUMBER_COLOURS[n]) for n in range(1, 9)},
    "0": Tile(fill=_OPEN),
    "_": Tile(fill=_CLOSED),
    "F": Tile(text="⚑", fill=_CLOSED, ink="#c40000"),
    "?": Tile(text="?", fill=_CLOSED),
    "*": Tile(text="●", fill=_OPEN),
    chr(HIT): Tile(text="●", fill="#ff5252"),
    "X": Tile(text="✕", fill=_OPEN, ink="#c40000"),
}


def draw(puzzle: Minesweeper, result: Outcome | Verdict) -> Picture | None:
    shape, game = puzzle.shape, puzzle.new_game()
    moves = _played(puzzle, result)
    if shape.rows * shape.cols > MAX_CELLS or not 0 < len(moves) <= MAX_FRAMES:
        return None
    guesses = {guess["move"]: guess for guess in result.details.get("guesses", ())}
    frames = []
    for number, move in enumerate(moves, 1):
        cell, guess = shape.cell(move.row, move.col), guesses.get(number)
        guessed = game.targets(move.action, cell) if guess else []
        changes = {}
        for changed in game.play(move.action, cell):
            row, col = shape.place(changed)
            tile = _TILES[chr(game.view[changed])]
            changes[(row - 1) * shape.cols + col - 1] = replace(tile, marked=True) if changed in guessed else tile
        caption = f"Move {number}: {puzzle.notation.line(move)}"
        if guess:
            caption += (
                f", {'a forced' if guess['forced'] else 'a needless'} guess with a risk of {percent(guess['risk'])}"
            )
        frames.append(
            Frame(
                caption=caption + (f". The game is {game.outcome}." if game.over else ""),
                changes=changes,
                marked=bool(guess),
            )
        )
    tiles = [_TILES["_"]] * (shape.rows * shape.cols)
    return Picture(columns=shape.cols, tiles=tiles, caption="Before the first move", frames=frames)


def _played(puzzle: Minesweeper, result: Outcome | Verdict) -> Sequence[Move]:
    """The moves of the log up to the first illegal one, or those that the solver or a student made."""
    if puzzle.moves is not None:
        return puzzle.moves[: result.details.get("played", 0)]
    log = Value(Document(data=result.details.get("moves", [])))
    return [move for move in read_moves(log, puzzle.notation) if isinstance(move, Move)]
