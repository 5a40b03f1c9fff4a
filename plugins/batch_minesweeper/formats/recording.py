"""What every reader finds in its file, and the move log that is made of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from batch_minesweeper.board import Board
from batch_minesweeper.claims import is_true_time
from batch_minesweeper.formats.dates import read_date
from batch_minesweeper.formats.events import Playback, Trace
from batch_minesweeper.formats.programs import is_arbiter
from batch_minesweeper.game import Ending
from batch_minesweeper.mouse import Controls
from batch_minesweeper.puzzle import Mode

WON: tuple[Ending, ...] = ("won",)
LOST: tuple[Ending, ...] = ("lost",)
UNFINISHED: tuple[Ending, ...] = ("unfinished",)
NOT_WON = LOST + UNFINISHED

# Arbiter stops a game, and calls it lost, at 999 s on a clock that starts at 1.
_TIME_OUT = range(998, 1001)


@dataclass(frozen=True, kw_only=True)
class Claims:
    """What the file says of the game. `outcomes` are those that agree with it: some say only "not won"."""

    outcomes: tuple[Ending, ...] = ()
    time: float | None = None
    bbbv: int | None = None


@dataclass(frozen=True, kw_only=True)
class Recording:
    """`rows` hold `*` and `.`. `controls` are all that it may have been played with, the likeliest first."""

    rows: Sequence[str]
    trace: Trace
    controls: Sequence[Controls]
    claims: Claims
    player: str = ""
    program: str = ""
    date: str = ""  # as the file writes it
    mode: Mode = "standard"

    @cached_property
    def playback(self) -> Playback:
        """The game under the likeliest controls that make the file's claims true, or else the likeliest of all."""
        board, (likeliest, *others) = Board.from_rows(self.rows), self.controls
        first = Playback(board, self.trace, likeliest)
        if self._agrees_with(first):
            return first
        if not any(name in ("mc", "mr", "m") for name, *_ in self.trace.events):
            others = [controls for controls in others if controls.middle == likeliest.middle]
        playbacks = (Playback(board, self.trace, controls) for controls in others)
        return next(filter(self._agrees_with, playbacks), first)

    def document(self) -> dict[str, object]:
        """The game as a Minesweeper log."""
        mouse, clicks = self.playback.mouse, self.playback.clicks
        outcome, time = self._claimed_ending(self.playback.game.outcome)
        recording = _given(
            program=self.program or None,
            date=read_date(self.date),
            left_clicks=mouse.left_clicks,
            right_clicks=mouse.right_clicks,
            double_clicks=mouse.double_clicks,
            mouse_path=round(self.playback.mouse_path, 1),
        )
        return _given(
            kind="minesweeper",
            board="\n".join(self.rows),
            moves="\n".join([f"{action} {row} {col} {at / 1000}" for _, action, row, col, at in clicks]),
            # No board has a 3BV of 0: Viennasweeper writes that for every lost game.
            claim=_given(outcome=outcome, time=time, bbbv=self.claims.bbbv or None) or None,
            player=self.player or None,
            mode=None if self.mode == "standard" else self.mode,
            # A known board was laid before the first click, which may thus hit a mine.
            first_click="unsafe" if self.mode == "known-board" else None,
            recording=recording,
        )

    def _agrees_with(self, playback: Playback) -> bool:
        outcome, time = self._claimed_ending(playback.game.outcome)
        if outcome not in (None, playback.game.outcome):
            return False
        return time is None or (playback.game.over and is_true_time(time, playback.seconds))

    def _claimed_ending(self, played: Ending) -> tuple[Ending | None, float | None]:
        """The outcome and the time that the file claims, given how the game ended when it was played back."""
        outcomes = UNFINISHED if played == "unfinished" and self._ran_out_of_time() else self.claims.outcomes
        outcome = played if played in outcomes else next(iter(outcomes), None)
        # The clock of an abandoned game runs on after the last move.
        return outcome, None if outcome == "unfinished" else self.claims.time

    def _ran_out_of_time(self) -> bool:
        may_be_arbiter = is_arbiter(self.program) or not self.program
        return may_be_arbiter and self.claims.outcomes != WON and int(self.claims.time or 0) in _TIME_OUT


def _given(**keys: object) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value is not None}
