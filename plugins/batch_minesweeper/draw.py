"""A game as frames, each computed by the engine, so that a page needs no rules of its own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from batch import Document, Frame, Item, Message, Outcome, Picture, Tile, Value, Verdict, localise, reader_language
from batch_minesweeper.claims import wrong_cells
from batch_minesweeper.figures import facts_of
from batch_minesweeper.game import HIT, Game
from batch_minesweeper.moves import read_moves
from batch_minesweeper.puzzle import Minesweeper, Move
from batch_minesweeper.ranking import rank_of
from batch_minesweeper.replay import Guess, percent

MAX_CELLS = 256 * 256
MAX_FRAMES = 20_000

NUMBER_COLOURS = ("", "#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", "#808080")

_OPEN, _CLOSED = "#f7f8fa", "#bcc3cd"
_TILES = {
    **{str(n): Tile(text=str(n), fill=_OPEN, ink=NUMBER_COLOURS[n]) for n in range(1, 9)},
    "0": Tile(fill=_OPEN),
    "_": Tile(fill=_CLOSED),
    "F": Tile(text="⚑", fill=_CLOSED, ink="#c40000"),
    "?": Tile(text="?", fill=_CLOSED),
    "*": Tile(text="●", fill=_CLOSED),
    chr(HIT): Tile(text="●", fill="#ff5252", marked=True),
    "X": Tile(text="✕", fill=_CLOSED, ink="#c40000"),
}


def draw(puzzle: Minesweeper, result: Outcome | Verdict) -> Picture | None:
    if isinstance(result, Verdict):
        return _answer(puzzle, result.details) if _fits(puzzle, puzzle.moves or ()) else None
    details = result.details
    moves: Sequence[Move]
    if puzzle.moves is None:
        moves, refused = _read(puzzle, details.get("moves", ())), None
    else:
        played = details.get("played", 0)
        moves = puzzle.moves[: min(played, MAX_FRAMES + 1)]
        refused = puzzle.moves[played] if result.status == "rejected" and played < len(puzzle.moves) else None
    if _fits(puzzle, moves):
        picture = _game(puzzle, moves, refused, details.get("guesses", ()))
    else:
        tiles = _tiles(details.get("board", ())) if _fits(puzzle, ()) else []
        picture = Picture(columns=puzzle.shape.cols, tiles=tiles, caption=localise(Message("Too large to play back.")))
    if puzzle.moves is None and puzzle.start and picture.frames and not details.get("guesses"):
        frames = _ending_with_mines(picture, details["board"]) if result.status == "solved" else picture.frames
        picture = replace(picture, frames=frames, puzzle=_on_paper(puzzle))
    return replace(picture, facts=facts_of(details), rank=rank_of(details) if puzzle.moves is not None else None)


def _on_paper(puzzle: Minesweeper) -> Picture:
    """An assignment that logic wins. On paper a safe cell shows no number, so the key is needed to open one."""
    start, _ = _given(puzzle, reader_language())
    task = Message.counted("Find the {count:,} mine.", "Find the {count:,} mines.", puzzle.mines)
    rule = Message("A number counts the mines around it. Once you prove a cell safe, ask for its number.")
    items = [Item(heading=localise(task), text=localise(rule))]
    title = localise(Message("Minesweeper"))
    return Picture(columns=start.columns, tiles=start.tiles, items=items, title=title, numbered=True)


def _ending_with_mines(won: Picture, last_view: Sequence[str]) -> list[Frame]:
    """The last frame is the key. Whatever a won game leaves closed is a mine."""
    mines = {index: _TILES["*"] for index, sign in enumerate("".join(last_view)) if not sign.isdigit()}
    *earlier, last = won.frames
    return [*earlier, replace(last, changes={**last.changes, **mines})]


def _fits(puzzle: Minesweeper, moves: Sequence[Move]) -> bool:
    return puzzle.shape.rows * puzzle.shape.cols <= MAX_CELLS and len(moves) <= MAX_FRAMES


def _answer(puzzle: Minesweeper, details: Mapping[str, Any]) -> Picture:
    """A student's game, or the view that their engine gave, beside the puzzle."""
    given, truth = _given(replace(puzzle, moves=puzzle.moves and tuple(puzzle.moves)), reader_language())
    moves = _read(puzzle, details.get("moves", ())[: MAX_FRAMES + 1])
    refused = next(iter(_read(puzzle, [details["refused"]])), None) if "refused" in details else None
    if (moves or refused) and _fits(puzzle, moves):
        return replace(_game(puzzle, moves, refused, details.get("guesses", ())), puzzle=given)
    view = details.get("view", ())
    if list(map(len, view)) != [puzzle.shape.cols] * puzzle.shape.rows:
        return Picture(columns=puzzle.shape.cols, tiles=(), puzzle=given)
    tiles = _tiles(view)
    wrong = list(wrong_cells("".join(view), truth))
    for index in wrong:
        tiles[index] = replace(tiles[index], marked=True)
    caption = localise(Message("The marked cells differ from the true view.")) if wrong else ""
    return Picture(columns=puzzle.shape.cols, tiles=tiles, caption=caption, puzzle=given)


@lru_cache(maxsize=64)  # every student answers the same few puzzles
def _given(puzzle: Minesweeper, language: str) -> tuple[Picture, str]:
    """The puzzle's picture and its last view. `language` is here only to be a part of the cache's key."""
    moves = [Move("open", *puzzle.start)] if puzzle.moves is None and puzzle.start else puzzle.moves or ()
    animation = _Animation(puzzle, ())
    frames = [animation.play(move) for move in moves]
    rows = animation.game.rows()
    start = Picture(columns=puzzle.shape.cols, tiles=_tiles(rows), caption=localise(Message("After the first move")))
    return (start if puzzle.moves is None else animation.picture(frames)).compact(), "".join(rows)


def _game(
    puzzle: Minesweeper, moves: Iterable[Move], refused: Move | None, guesses: Iterable[Mapping[str, Any]]
) -> Picture:
    animation = _Animation(puzzle, (Guess(**guess) for guess in guesses))
    frames = [animation.play(move) for move in moves]
    return animation.picture([*frames, animation.refuse(refused)] if refused else frames)


class _Animation:
    """Plays a game, and makes a frame of each move."""

    def __init__(self, puzzle: Minesweeper, guesses: Iterable[Guess]) -> None:
        self.game: Game = puzzle.new_game()
        self._shape, self._notation = puzzle.shape, puzzle.notation
        self._guesses = {guess.move: guess for guess in guesses}
        self._played = 0
        self._start: float | None = None
        self._time: float | None = None

    def picture(self, frames: Sequence[Frame]) -> Picture:
        tiles = [_TILES["_"]] * (self._shape.rows * self._shape.cols)
        caption = localise(Message("Before the first move"))
        return Picture(columns=self._shape.cols, tiles=tiles, caption=caption, frames=frames)

    def play(self, move: Move) -> Frame:
        game, cell = self.game, self._shape.cell(move.row, move.col)
        self._played += 1
        guess = self._guesses.get(self._played)
        guessed = game.targets(move.action, cell) if guess else []
        # The clock runs from the first open, like `details.time`, and until then it stands at zero.
        if game.board is None:
            self._start = move.time
        self._time = None if move.time is None or self._start is None else round(float(move.time - self._start), 6)
        changes = self._looks(game.play(move.action, cell))
        if guess:
            changes |= self._marks(guessed)
        caption = self._caption(move, [*_guess_remarks(guess), *_ending_remarks(game)] if guess or game.over else [])
        return Frame(caption=caption, changes=changes, marked=bool(guess), time=self._time, focus=self._index(cell))

    def refuse(self, move: Move) -> Frame:
        """The frame of a move that breaks a rule, and so is not played."""
        cell = self._shape.cell(move.row, move.col)
        cells = (self.game.targets(move.action, cell) or [cell]) if self._shape.holds(move.row, move.col) else []
        remarks = [*_guess_remarks(self._guesses.get(self._played + 1)), Message("this move breaks a rule")]
        return Frame(caption=self._caption(move, remarks), changes=self._marks(cells), marked=True, time=self._time)

    def _caption(self, move: Move, remarks: Sequence[Message]) -> str:
        line = localise(_move_names(*self._notation.write(move.row, move.col))[move.action])
        return f"{line}: {'; '.join(map(localise, remarks))}" if remarks else line

    def _looks(self, cells: Iterable[int]) -> dict[int, Tile]:
        return {self._index(cell): _TILES[chr(self.game.view[cell])] for cell in cells}

    def _marks(self, cells: Iterable[int]) -> dict[int, Tile]:
        return {index: replace(tile, marked=True) for index, tile in self._looks(cells).items()}

    def _index(self, cell: int) -> int:
        row, col = self._shape.place(cell)
        return (row - 1) * self._shape.cols + col - 1


@lru_cache(maxsize=1024)
def _move_names(first: int, second: int) -> dict[str, Message]:
    """Each move on a cell, for a reader. In English that is how a log writes it."""
    cell = f"{first} {second}"
    return {
        "open": Message("open {cell}", cell=cell),
        "chord": Message("chord {cell}", cell=cell),
        "flag": Message("flag {cell}", cell=cell),
        "mark": Message("mark {cell}", cell=cell),
        "unflag": Message("unflag {cell}", cell=cell),
        "toggle": Message("toggle {cell}", cell=cell),
    }


def _guess_remarks(guess: Guess | None) -> Iterator[Message]:
    if guess and guess.forced:
        yield Message("a forced guess with a risk of {risk}", risk=percent(guess.risk))
    elif guess:
        yield Message("a needless guess with a risk of {risk}", risk=percent(guess.risk))


def _ending_remarks(game: Game) -> Iterator[Message]:
    if game.over:
        yield Message("the game is won") if game.outcome == "won" else Message("it hits a mine, and the game is lost")


def _tiles(rows: Iterable[str]) -> list[Tile]:
    return [_TILES.get(sign, _TILES["_"]) for sign in "".join(rows)]


def _read(puzzle: Minesweeper, lines: Sequence[str]) -> list[Move]:
    """The moves that the solver or a student made."""
    moves = read_moves(Value(Document(data=list(lines))), puzzle.notation)
    return [move for move in moves if isinstance(move, Move)]
