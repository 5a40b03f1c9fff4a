"""AVF, the format of Minesweeper Arbiter: the mines, a summary in text, the events, then the player."""

import re
import struct
from collections.abc import Iterator
from typing import Any

from batch import Message, Source
from batch_minesweeper.formats import errors
from batch_minesweeper.formats.binary import Cursor, board_rows, player_name
from batch_minesweeper.formats.events import Event
from batch_minesweeper.formats.recording import Claims, Recording, gather, move_log
from batch_minesweeper.mouse import Controls

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (16, 30, 99)}
_CUSTOM = 6

# FreeSweeper writes this format too, as version 0.
_FREESWEEPER = 0
# Up to 0.44, letting go of the left button after a chord opened the cell under it.
_SPENT_RELEASE_OPENS = range(1, 45)

# Random filler surrounds the summary, and can hold a `[` of its own.
_SUMMARY = re.compile(rb"\[[0-3]\|[^]]{,200}?B(?P<bbbv>\d{1,6})T(?P<time>\d{1,6}(?:[.,]\d{1,3})?)\]")
_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
_MAX_FILLER = 4096
_MARKS_ON = 17

# The code, x high, seconds low, x low, hundredths, y high, seconds high and y low.
_EVENT = struct.Struct("8B")
_SECONDS_LOW, _SECONDS_HIGH = 2, 6
_NOT_MOVEMENT = re.compile(rb"[^\x01]")
_NAMES = {3: "lc", 5: "lr", 21: "lr", 9: "rc", 17: "rr", 145: "rr", 33: "mc", 65: "mr", 193: "mr", 11: "sc"}

_CHECKSUM_MARK = b"cs="
_CHECKSUM_SIZE = 16


def read(source: Source) -> dict[str, Any]:
    data = source.data
    cursor = Cursor(data)
    version, level = cursor.unpack(">B4xB")
    rows = _board(cursor, level)
    summary = _find(_SUMMARY, data, cursor.position, Message("summary"))
    start = _find(_FIRST_EVENT, data, summary.end(), Message("first event")).start()
    end = _end_of_events(data, start)
    # Arbiter's clock starts at 1, as that of Windows does.
    time = float(summary["time"].replace(b",", b".")) - (version != _FREESWEEPER)
    marks = data[summary.start() - 2] == _MARKS_ON
    return move_log(
        Recording(
            rows=rows,
            events=gather(_events(data, start, end)),
            controls=Controls(marks=marks, spent_release_opens=version in _SPENT_RELEASE_OPENS),
            claims=Claims(time=round(time, 3), bbbv=int(summary["bbbv"])),
            player=player_name(source, _player(data[end:])),
        )
    )


def _board(cursor: Cursor, level: int) -> list[str]:
    if level == _CUSTOM:
        last_col, last_row, mines = cursor.unpack(">BBH")
        height, width = last_row + 1, last_col + 1
    elif level in _LEVELS:
        height, width, mines = _LEVELS[level]
    else:
        raise errors.damaged(Message("AVF has no level {level}", level=level))
    return board_rows(height, width, [(row - 1, col - 1) for row, col in cursor.pairs(mines)])


def _find(pattern: re.Pattern[bytes], data: bytes, start: int, what: Message) -> re.Match[bytes]:
    if found := pattern.search(data, start, start + _MAX_FILLER):
        return found
    if len(data) < start + _MAX_FILLER:
        raise errors.truncated(Message("before the game's {part}", part=what))
    raise errors.damaged(Message("the game's {part} is missing", part=what))


def _end_of_events(data: bytes, start: int) -> int:
    """The place of the first event at 0 seconds, which ends the list."""
    low, high = data[start + _SECONDS_LOW :: _EVENT.size], data[start + _SECONDS_HIGH :: _EVENT.size]
    index = -1
    while (index := low.find(0, index + 1, len(high))) >= 0:
        if not high[index]:
            return start + index * _EVENT.size
    raise errors.truncated(errors.IN_EVENTS)


def _events(data: bytes, start: int, end: int) -> Iterator[Event]:
    """Nine events in ten are movements, so the buttons are picked out by their codes before any decoding."""
    for button in _NOT_MOVEMENT.finditer(data[start : end : _EVENT.size]):
        place = start + button.start() * _EVENT.size
        code, x_high, low, x_low, hundredths, y_high, high, y_low = _EVENT.unpack_from(data, place)
        if code not in _NAMES:
            raise errors.unknown_event(code, place)
        time = (high * 256 + low - 1) * 1000 + hundredths * 10
        yield _NAMES[code], time, x_high * 256 + x_low, y_high * 256 + y_low


def _player(trailer: bytes) -> bytes:
    """After the checksum come lines of settings (since 0.47), the player's name and the program's."""
    lines = trailer.partition(_CHECKSUM_MARK)[2][_CHECKSUM_SIZE:].rstrip().split(b"\r")[1:]
    names = [line for line in lines if not line.startswith((b"RealTime: ", b"Skin: "))]
    if len(names) < 2:
        raise errors.truncated(Message("before the names of the player and the program"))
    return names[-2]
