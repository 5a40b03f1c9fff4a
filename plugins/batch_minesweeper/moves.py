"""Reads moves. Turning a line into a move is apart from playing it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from batch import MAX_DIGITS, MAX_ERRORS, Context, Diagnostic, Malformed, Message, Value, did_you_mean, quote
from batch_minesweeper.game import ACTIONS
from batch_minesweeper.puzzle import Move, Notation

MAX_MOVES = 2_000_000

_ACTIONS = {action: action for action in ACTIONS}  # so that millions of moves share six strings
_WHOLE = f"-?[0-9]{{1,{MAX_DIGITS}}}"
_MANTISSA = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)"
_SECONDS = re.compile(f"{_WHOLE}(?:[.,][0-9]{{1,{MAX_DIGITS}}})?|-?[.,][0-9]+|{_MANTISSA}[eE]-[0-9]{{1,2}}")
_MOVE = re.compile(rf"({'|'.join(ACTIONS)})\s+({_WHOLE})\s+({_WHOLE})(?:\s+(\S+))?")
_AS_READERS_WRITE = re.compile(
    rf"(?:(?:{'|'.join(ACTIONS)}) [0-9]{{1,9}} [0-9]{{1,9}} -?[0-9]{{1,9}}\.[0-9]{{1,20}}(?:\n|$))*"
)
_MOST_READ_AT_ONCE = 1 << 20
_LINE = re.compile(r"\S.*")
_SHARED_LINES = 50_000
_REMARK = re.compile(r"#.*|\D*")
_COMMA = Message("in a list in brackets, a comma ends the move: write the seconds with a point")
_FORM = Message("a move is ACTION ROW COL [SECONDS], such as: open 1 1")


def read_moves(value: Value, notation: Notation, *, remarks: bool = False) -> Iterator[Move | Diagnostic]:
    """Each move, or the error that stands in its place. With `remarks`, lines of prose are passed over."""
    for line in value.lines():
        if remarks and isinstance(line.data, str) and _REMARK.fullmatch(line.data):
            continue
        try:
            yield _from_line(line, notation)
        except Malformed as error:
            yield from error.diagnostics


def read_log(log: Value, notation: Notation, context: Context) -> list[Move]:
    """The moves of a log, which may be millions. They do not keep their places: `line_at` finds one."""
    _check_count(log)
    log.lines()  # raises if the format may have lost some
    if notation == Notation() and (moves := _from_program(log)):
        return moves
    read = lru_cache(_SHARED_LINES)(lambda text: _move(text.strip(), notation))
    items = log.data if isinstance(log.data, list) else map(itemgetter(0), _LINE.finditer(log.data))
    moves, errors = [], 0
    for index, item in enumerate(items):
        try:
            moves.append((read(item) if isinstance(item, str) else None) or _from_line(line_at(log, index), notation))
        except Malformed as error:
            context.report(*error.diagnostics)
            if (errors := errors + 1) == MAX_ERRORS:
                raise Malformed.of() from None
    return moves


def line_at(log: Value, index: int) -> Value:
    """The line or item of a log that holds the move with this index."""
    if isinstance(log.data, str):
        line = next(islice(_LINE.finditer(log.data), index, None))
        return log.part(line.start(), len(line[0].rstrip()))
    item = log[index]
    if not isinstance(item.data, str):
        return item
    return item.part(len(item.data) - len(item.data.lstrip()), len(item.data.strip()))


def read_seconds(value: Value) -> float:
    """A time, which may have a decimal comma. A whole number stays an int, which is compared more loosely."""
    if not isinstance(value.data, str):
        return value.data if isinstance(value.data, int) else float(value.data)
    if (seconds := _seconds(value.data.strip())) is None:
        raise _not_seconds(value, value.data.strip())
    return seconds


def _check_count(log: Value) -> None:
    if isinstance(log.data, list):
        too_many = len(log.data) > MAX_MOVES
    else:
        too_many = log.data.count("\n") >= MAX_MOVES and any(islice(_LINE.finditer(log.data), MAX_MOVES, None))
    if too_many:
        message = Message("the log has over {limit:,} moves", limit=MAX_MOVES)
        raise Malformed.of(log.error("too-large", message, help=Message("no game is that long: look for a loop")))


def _from_program(log: Value) -> list[Move]:
    """The moves, if every line is as the readers of recordings write it. Such logs come by the thousand."""
    text = log.data
    if not (isinstance(text, str) and len(text) <= _MOST_READ_AT_ONCE and _AS_READERS_WRITE.fullmatch(text)):
        return []
    words = text.split()
    return list(map(Move, words[::4], map(int, words[1::4]), map(int, words[2::4]), map(float, words[3::4])))


def _move(text: str, notation: Notation) -> Move | None:
    match = _MOVE.fullmatch(text.lower())
    if match is None:
        return None
    action, first, second, time = match.groups()
    seconds = _seconds(time) if time else None
    if time and seconds is None:
        return None
    return Move(_ACTIONS[action], *notation.read(int(first), int(second)), seconds)


def _seconds(text: str) -> float | None:
    if not _SECONDS.fullmatch(text):
        return None
    return int(text) if text.lstrip("-").isdigit() else float(text.replace(",", "."))


def _from_line(line: Value, notation: Notation) -> Move:
    if not isinstance(line.data, str):
        return _from_keys(line, notation)
    if move := _move(line.data, notation):
        return move._replace(typed=line)
    if match := _MOVE.fullmatch(line.data.lower()):
        raise _not_seconds(line, match[4])
    action = line.data.split(maxsplit=1)[0] if line.data else ""
    if action.isalpha() and action.lower() not in ACTIONS:
        message = Message("unknown action {action}", action=quote(action))
        raise _refusal(line.part(0, len(action)), message, did_you_mean(action, ACTIONS))
    message = Message("{text} is not a move", text=quote(line.data))
    raise _refusal(line, message, _COMMA if line.data.isdigit() else _FORM)


def _from_keys(item: Value, notation: Notation) -> Move:
    # Named keys leave no doubt which is the row, so `order` does not apply to them.
    row, col = Notation(notation.origin).read(item.data["row"], item.data["col"])
    return Move(item.data["action"], row, col, read_seconds(item["time"]) if "time" in item else None, item)


def _not_seconds(value: Value, text: str) -> Malformed:
    message = Message("{text} is not a number of seconds", text=quote(text))
    return _refusal(value, message, Message("write it like 12.5"))


def _refusal(value: Value, message: str, hint: str) -> Malformed:
    if re.search(f"[0-9]{{{MAX_DIGITS + 1}}}", value.data):
        message = Message("this number has more than {limit} digits", limit=MAX_DIGITS)
        return Malformed.of(value.error("too-large", message))
    return Malformed.of(value.error("bad-move", message, help=hint))
