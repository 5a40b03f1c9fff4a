"""Reads moves. Turning a line into a move is apart from playing it."""

import re
from collections.abc import Iterator

from batch import MAX_DIGITS, Diagnostic, Malformed, Message, Value, did_you_mean, quote
from batch_minesweeper.game import ACTIONS
from batch_minesweeper.puzzle import Move, Notation

_WHOLE = f"-?[0-9]{{1,{MAX_DIGITS}}}"
_SECONDS = re.compile(f"{_WHOLE}(?:[.,][0-9]{{1,{MAX_DIGITS}}})?|-?[.,][0-9]+|[0-9.]+[eE]-[0-9]{{1,2}}")
_MOVE = re.compile(rf"({'|'.join(ACTIONS)})\s+({_WHOLE})\s+({_WHOLE})(?:\s+(\S+))?")
_TIMED = re.compile(
    rf"^({'|'.join(ACTIONS)}) ([0-9]{{1,9}}) ([0-9]{{1,9}}) (-?[0-9]{{1,9}}\.[0-9]{{1,20}})$", re.MULTILINE
)
_REMARK = re.compile(r"#.*|\D*")
_COMMA = Message("in a list in brackets, a comma ends the move: write the seconds with a point")
_FORM = Message("a move is ACTION ROW COL [SECONDS], such as: open 1 1")


def read_moves(value: Value, notation: Notation, *, remarks: bool = False) -> Iterator[Move | Diagnostic]:
    """Each move, or the error that stands in its place. With `remarks`, lines of prose are passed over."""
    lines = value.lines()
    if isinstance(value.data, str) and notation == Notation() and (moves := _from_program(value)):
        yield from moves
        return
    for line in lines:
        if remarks and isinstance(line.data, str) and _REMARK.fullmatch(line.data):
            continue
        try:
            yield _from_text(line, notation) if isinstance(line.data, str) else _from_keys(line, notation)
        except Malformed as error:
            yield from error.diagnostics


def read_seconds(value: Value, text: str | None = None) -> float:
    """A time, which may have a decimal comma. A whole number stays an int, since it claims less."""
    data = value.data if text is None else text
    if not isinstance(data, str):
        return data if isinstance(data, int) else float(data)
    try:
        if _SECONDS.fullmatch(data := data.strip()):
            return int(data) if data.lstrip("-").isdigit() else float(data.replace(",", "."))
    except ValueError:
        pass
    raise _refusal(value, Message("{text} is not a number of seconds", text=quote(data)), Message("write it like 12.5"))


def _from_program(log: Value) -> list[Move]:
    """The moves, if every line is as the readers of recordings write it. Such logs come by the thousand."""
    lines = list(_TIMED.finditer(log.data))
    if len(lines) != log.data.rstrip("\n").count("\n") + 1:
        return []
    return [Move(line[1], int(line[2]), int(line[3]), float(line[4]), log, line.span()) for line in lines]


def _from_text(line: Value, notation: Notation) -> Move:
    match = _MOVE.fullmatch(line.data.lower())
    if match is None:
        action = line.data.split(maxsplit=1)[0] if line.data else ""
        if action.isalpha() and action.lower() not in ACTIONS:
            message = Message("unknown action {action}", action=quote(action))
            raise _refusal(line.part(0, len(action)), message, did_you_mean(action, ACTIONS))
        message = Message("{text} is not a move", text=quote(line.data))
        raise _refusal(line, message, _COMMA if line.data.isdigit() else _FORM)
    action, first, second, time = match.groups()
    seconds = read_seconds(line, time) if time else None
    return Move(action, *notation.read(int(first), int(second)), seconds, line)


def _from_keys(item: Value, notation: Notation) -> Move:
    # Named keys leave no doubt which is the row, so `order` does not apply to them.
    row, col = Notation(notation.origin).read(item.data["row"], item.data["col"])
    return Move(item.data["action"], row, col, read_seconds(item["time"]) if "time" in item else None, item)


def _refusal(value: Value, message: str, hint: str) -> Malformed:
    if re.search(f"[0-9]{{{MAX_DIGITS + 1}}}", value.data):
        message = Message("this number has more than {limit} digits", limit=MAX_DIGITS)
        return Malformed.of(value.error("too-large", message))
    return Malformed.of(value.error("bad-move", message, help=hint))
