"""What every reader finds in its file, and the move log that is made of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from batch import Malformed, Message
from batch_minesweeper.board import Board
from batch_minesweeper.formats.events import Event, Move, play
from batch_minesweeper.game import Ending, Game
from batch_minesweeper.mouse import Controls

# A file within the size limit can hold ten million events, which would take over a gigabyte.
MAX_EVENTS = 2_000_000

WON: tuple[Ending, ...] = ("won",)
LOST: tuple[Ending, ...] = ("lost",)
UNFINISHED: tuple[Ending, ...] = ("unfinished",)
NOT_WON = LOST + UNFINISHED


@dataclass(frozen=True, kw_only=True)
class Claims:
    """What the file says of the game. `outcomes` are those that agree with it: some say only "not won"."""

    outcomes: tuple[Ending, ...] = ()
    time: float | None = None
    bbbv: int | None = None


@dataclass(frozen=True, kw_only=True)
class Recording:
    """`rows` hold `*` and `.`. A `known_board` was laid before the first click, which may thus hit a mine."""

    rows: Sequence[str]
    events: Sequence[Event]
    controls: Controls
    claims: Claims
    player: str = ""
    known_board: bool = False


def gather(events: Iterable[Event]) -> list[Event]:
    gathered = list(islice(events, MAX_EVENTS + 1))
    if len(gathered) > MAX_EVENTS:
        raise Malformed(
            Message("the recording has over {limit:,} presses and releases", limit=MAX_EVENTS),
            code="too-large",
            help=Message("no game is that long: check that the file is a recording"),
        )
    return gathered


def transcribe(recording: Recording) -> tuple[dict[str, Any], list[Move]]:
    """The Minesweeper document of a recording, and its moves, which tell the events that they came from."""
    game = Game.on(Board.from_rows(recording.rows))
    moves = list(play(game, recording.events, recording.controls))
    document: dict[str, Any] = {
        "kind": "minesweeper",
        "board": "\n".join(recording.rows),
        "moves": "\n".join([f"{action} {row} {col} {time / 1000}" for _, action, row, col, time in moves]),
    }
    if claim := _claim(recording.claims, game.outcome):
        document["claim"] = claim
    if recording.player:
        document["player"] = recording.player
    if recording.known_board:
        document["first_click"] = "unsafe"
    return document, moves


def move_log(recording: Recording) -> dict[str, Any]:
    return transcribe(recording)[0]


def _claim(claims: Claims, outcome: Ending) -> dict[str, Any]:
    claimed = outcome if outcome in claims.outcomes else next(iter(claims.outcomes), None)
    claim = {
        "outcome": claimed,
        # The clock of an abandoned game runs on after the last move, so no replay can confirm it.
        "time": None if claimed == "unfinished" else claims.time,
        # No board has a 3BV of 0: Viennasweeper writes that for every lost game.
        "bbbv": claims.bbbv or None,
    }
    return {key: value for key, value in claim.items() if value is not None}
