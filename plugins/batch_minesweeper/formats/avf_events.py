"""AVF's events. Nine in ten are movements, so they are read by the column, and not one by one."""

import re
from array import array
from collections.abc import Sequence

from batch_minesweeper.formats import errors
from batch_minesweeper.formats.events import Trace, check_count
from batch_minesweeper.formats.path import POINT_SIZE, path_length
from batch_minesweeper.mouse import Controls

SIZE = 8
_CODE, _X_HIGH, _SECONDS_LOW, _X_LOW, _HUNDREDTHS, _Y_HIGH, _SECONDS_HIGH, _Y_LOW = range(SIZE)

_MOVEMENT = 1
_NAMES = {3: "lc", 5: "lr", 21: "lr", 9: "rc", 17: "rr", 145: "rr", 33: "mc", 65: "mr", 193: "mr", 11: "sc"}
_CODES = bytes([_MOVEMENT, *_NAMES])
_BUTTON = re.compile(b"[^%c]" % _MOVEMENT)


def end_of_events(data: bytes, start: int) -> int | None:
    """The place of the first event at 0 seconds, which ends the list."""
    low, high = data[start + _SECONDS_LOW :: SIZE], data[start + _SECONDS_HIGH :: SIZE]
    index = -1
    while (index := low.find(0, index + 1, len(high))) >= 0:
        if not high[index]:
            return start + index * SIZE
    return None


def unknown_codes(events: bytes) -> bytes:
    return events[_CODE::SIZE].translate(None, _CODES)


def read_trace(data: bytes, start: int, end: int, rows: Sequence[str]) -> Trace:
    events = data[start:end]
    codes = events[_CODE::SIZE]
    if unknown := unknown_codes(events):
        raise errors.unknown_event(unknown[0], start + codes.index(unknown[0]) * SIZE)
    check_count(len(codes) - codes.count(_MOVEMENT))
    places = array("L", [button.start() * SIZE for button in _BUTTON.finditer(codes)])
    buttons = []
    for place in places:
        code, x_high, low, x_low, hundredths, y_high, high, y_low = events[place : place + SIZE]
        time = (high * 256 + low - 1) * 1000 + hundredths * 10
        buttons.append((_NAMES[code], time, x_high * 256 + x_low, y_high * 256 + y_low))
    return Trace(buttons, lambda first, last: _path(events[places[first] : places[last] + SIZE], rows))


def _path(events: bytes, rows: Sequence[str]) -> float:
    width, height = len(rows[0]) * Controls.square_size, len(rows) * Controls.square_size
    packed = bytearray(len(events) // SIZE * POINT_SIZE)
    for offset, column in enumerate((_X_HIGH, _X_LOW, _Y_HIGH, _Y_LOW)):
        packed[offset::POINT_SIZE] = events[column::SIZE]
    return path_length(bytes(packed), width, height)
