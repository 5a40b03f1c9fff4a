"""The `Key: value` lines that open a RAWVF file: its settings and its claims."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from batch import MAX_DIGITS, Malformed, Message, Span, quote
from batch_minesweeper.formats import errors
from batch_minesweeper.formats.programs import is_arbiter, possible_controls
from batch_minesweeper.formats.recording import LOST, NOT_WON, UNFINISHED, WON, Claims
from batch_minesweeper.mouse import Controls
from batch_minesweeper.puzzle import Mode

# As `Status`, or as the last event. A `defeat` is by another player.
OUTCOMES = (
    dict.fromkeys(["won", "win"], WON)
    | dict.fromkeys(["lost", "loss", "boom", "blast"], LOST)
    | {"defeat": NOT_WON, "nonstandard": UNFINISHED}
)

ROW = re.compile(r"[0*]+")

# `Mode` is free text. The first pattern that is found in it holds.
_MODES: dict[str, Mode] = {
    r"\bupk\b": "known-board",
    r"\bng\b|no.?guess|solvable": "no-guess",
    "lucky|guessable": "lucky",
    "density": "density",
    "win7": "win7",
    "^(classic|standard|normal|)$": "standard",
}
_ASSISTS = ("autoflag", "lawnmower", "superflag", "elmartechnique", "nonomouse")
_SYNONYMS = {"questionmarks": "marks", "3bv": "bbbv", "timestamp": "date"}
_KEYS = {
    *("player", "level", "width", "height", "mines", "mode", "marks", "squaresize", "superclick", "lives"),
    *("time", "bbbv", "status", "program", "version", "date", *_ASSISTS),
}


class Line(NamedTuple):
    number: int
    text: str

    @property
    def span(self) -> Span:
        return Span(line=self.number, length=len(self.text))


class Header:
    """Reads the lines up to `Board:`. Programs add keys of their own, and leave values empty.

    The format's own converter drops that line. The header then ends at the board's `first_row`.
    """

    def __init__(self, lines: Iterator[Line]) -> None:
        self.fields: dict[str, Line] = {}
        self.first_row: Line | None = None
        for line in lines:
            if ROW.fullmatch(line.text) and "width" in self.fields:
                self.first_row, self.board_line = line, line.number
                return
            key, _, value = line.text.partition(":")
            key = key.strip().lower()
            key = _SYNONYMS.get(key, key)
            if key == "board":
                self.board_line = line.number
                return
            if key in _KEYS and value:
                self.fields[key] = line
        if self.fields:
            raise errors.truncated(Message("before the line `Board:`"))
        raise errors.damaged(Message("it has no line `Board:`"))

    @property
    def program(self) -> str:
        return f"{self.value('program')} {self.value('version')}".strip() if self.value("program") else ""

    @property
    def mode(self) -> Mode:
        text = self.value("mode").lower()
        if text == "density" and is_arbiter(self.program):  # which has no such mode: its converter means "custom"
            return "standard"
        return next((mode for pattern, mode in _MODES.items() if re.search(pattern, text)), "other")

    @property
    def square_size(self) -> int:
        return self.count("squaresize") or Controls.square_size

    def value(self, key: str) -> str:
        return self.fields[key].text.partition(":")[2].strip() if key in self.fields else ""

    def count(self, key: str) -> int | None:
        """The whole number under a key, if the key is there."""
        if key not in self.fields:
            return None
        return int(self._number(key, "[0-9]+", Message("a whole number")))

    def check_rules(self) -> None:
        """Refuse a game in which a click does more, or a mine less, than under the classic rules."""
        changed = [key for key in _ASSISTS if self._is_on(key)]
        if self.value("lives").lower() not in ("", "0", "1", "off"):
            changed.append("lives")
        if re.search("cheat|recursive", self.value("mode").lower()):
            changed.append("mode")
        if self.value("level").lower() == "marathon":
            changed.append("level")
        if changed:
            line = self.fields[changed[0]]
            raise errors.other_rules(quote(line.text), line.number)

    def controls(self) -> list[Controls]:
        marks, chords = [self._is_on("marks")], self._is_on("superclick")
        return possible_controls(self.program, marks=marks, square_size=self.square_size, left_click_chords=chords)

    def claims(self, ending: Line | None) -> Claims:
        """`ending` is the event that says how the game ended. It stands in for a missing `Status`."""
        said = self._status() or (ending.text if ending else "")
        return Claims(outcomes=OUTCOMES.get(said, ()), time=self._time(), bbbv=self.count("bbbv"))

    def claim_lines(self, ending: Line | None) -> dict[str, Line]:
        outcome = self.fields["status"] if self._status() else ending
        lines = {"outcome": outcome, "time": self.fields.get("time"), "bbbv": self.fields.get("bbbv")}
        return {key: line for key, line in lines.items() if line}

    def _is_on(self, key: str) -> bool:
        return self.value(key).lower() in ("on", "true", "yes", "1")

    def _status(self) -> str | None:
        status = self.value("status").lower()
        return status if status in OUTCOMES else None

    def _time(self) -> float | None:
        if "time" not in self.fields:
            return None
        seconds = self._number("time", "[0-9]+(?:[.,][0-9]+)?", Message("a number of seconds"))
        # A whole number stays an int, since it is compared with a wider margin.
        return int(seconds) if seconds.isdigit() else float(seconds.replace(",", "."))

    def _number(self, key: str, pattern: str, expected: Message) -> str:
        value, line = self.value(key), self.fields[key]
        if not re.fullmatch(pattern, value):
            help = Message("write {number} after the colon, in digits", number=expected)
            message = Message("{text} does not give {number}", text=quote(line.text), number=expected)
            raise Malformed(message, line=line.number, help=help)
        if len(value) > MAX_DIGITS:
            help = Message("a number may have up to {limit} digits", limit=MAX_DIGITS)
            message = Message("{text} is too long", text=quote(line.text))
            raise Malformed(message, code="too-large", line=line.number, help=help)
        return value
