"""AVF, the format of Minesweeper Arbiter: the mines, a summary in text, the events, then the player."""

import re

from batch import Message, Source
from batch_minesweeper.formats import avf_events, errors
from batch_minesweeper.formats.binary import Cursor, board_rows
from batch_minesweeper.formats.names import decode_name
from batch_minesweeper.formats.programs import possible_controls, without_copyright
from batch_minesweeper.formats.recording import Claims, Recording

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (16, 30, 99)}
_CUSTOM = 6

# FreeSweeper writes this format too, as version 0.
_FREESWEEPER = 0

# Random filler surrounds the summary, and can hold a `[` of its own. Up to 0.46 the solved 3BV is there too.
_SUMMARY = re.compile(
    rb"\[[0-3]\|(?:W\d+H\d+M\d+\|)?(?P<date>[^]]{,200}?)"
    rb"B(?P<bbbv>\d{1,6}(?:/\d{1,6})?)T(?P<time>\d{1,6}(?:[.,]\d{1,3})?)\]"
)
_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
_MAX_FILLER = 4096
_MARKS_ON = 17

_CHECKSUM_MARK = b"cs="
_CHECKSUM_SIZE = 16


def read(source: Source) -> dict[str, object]:
    data = source.data
    cursor = Cursor(data)
    version, level = cursor.unpack(">B4xB")
    rows = _board(cursor, level)
    summary = _find(_SUMMARY, data, cursor.position, Message("summary"))
    start, end = _place_of_events(data, summary.end())
    player, program = _names(data[end:])
    # Arbiter's clock starts at 1, as that of Windows does.
    time = float(summary["time"].replace(b",", b".")) - (version != _FREESWEEPER)
    bbbv = max(map(int, summary["bbbv"].split(b"/")))
    marks = data[summary.start() - 2] == _MARKS_ON
    version_name = "FreeSweeper" if version == _FREESWEEPER else f"Arbiter 0.{version}"
    return Recording(
        rows=rows,
        trace=avf_events.read_trace(data, start, end, rows),
        controls=possible_controls(version_name, marks=[marks]),
        claims=Claims(time=round(time, 3), bbbv=bbbv),
        player=decode_name(player, source.encoding),
        program=without_copyright(program.decode("windows-1252", "replace")),
        date=summary["date"].decode("latin-1"),
    ).document()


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


def _place_of_events(data: bytes, filler: int) -> tuple[int, int]:
    """Where the events start and end. The few random bytes before them can look like the start of one."""
    first = _find(_FIRST_EVENT, data, filler, Message("first event")).start()
    starts = [start for start in range(first, first + avf_events.SIZE) if _FIRST_EVENT.match(data, start)]
    places = [(start, end) for start in starts if (end := avf_events.end_of_events(data, start))]
    sound = [(start, end) for start, end in places if not avf_events.unknown_codes(data[start:end])]
    if not sound and not (places and places[0][0] == first):
        raise errors.truncated(errors.IN_EVENTS)
    return max(sound, key=lambda place: place[1] - place[0], default=places[0])


def _names(trailer: bytes) -> tuple[bytes, bytes]:
    """After the checksum come lines of settings (since 0.47), the player's name and the program's."""
    lines = trailer.partition(_CHECKSUM_MARK)[2][_CHECKSUM_SIZE:].rstrip().split(b"\r")[1:]
    names = [line for line in lines if not line.startswith((b"RealTime: ", b"Skin: "))]
    if len(names) < 2:
        raise errors.truncated(Message("before the names of the player and the program"))
    return names[-2], names[-1]
