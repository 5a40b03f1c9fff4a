"""EVF, the format of Metasweeper, in versions 0 to 4."""

from collections.abc import Iterator

from batch import Message, Source
from batch_minesweeper.formats import errors
from batch_minesweeper.formats.binary import Cursor, board_rows, checked_square_size, numbered_mode
from batch_minesweeper.formats.events import Event, gather
from batch_minesweeper.formats.names import decode_name
from batch_minesweeper.formats.programs import possible_controls
from batch_minesweeper.formats.recording import NOT_WON, WON, Claims, Recording

_LATEST = 4
_COMPLETED, _TRANSCODED = 0x80, 0x08
_MARKS_OFF = 0x80
_WRITTEN_BY_TOOLLIB = ("元", "Arbiter", "Viennasweeper", "0.97 beta")

_NAMES = dict(enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"], 1))
_END, _END_UNSIGNED = 0, 255
_CHECKSUM_SIZE = 32

# The events that version 4 adds. Beyond its step of time, a change of a cell's look has two bytes, and a
# metric has an index and a value.
_PAUSE = 255
_TEXT_METRIC = 201
_PASSED_OVER = dict.fromkeys(range(81, 100), 0) | dict.fromkeys(range(100, 122), 2) | {200: 10, 201: 2}


def read(source: Source) -> dict[str, object]:
    cursor = Cursor(source.data)
    version = cursor.number()
    if version > _LATEST:
        raise errors.unknown_version(
            Message("version {version} of {format}", version=version, format="EVF"),
            Message("versions 0 to {latest}", latest=_LATEST),
        )
    summary = cursor.number()
    settings = cursor.number() if version >= 3 else None
    height, width, mines, square_size, mode, bbbv = cursor.unpack(">BBHBHH")
    time = cursor.number(4 if version == 4 else 3)
    transcoded = bool(summary & _TRANSCODED)
    program, player, start = _names_v4(cursor, transcoded) if version == 4 else _names(cursor, version)
    rows = _board(cursor, height, width, mines)
    named_mode, square_size, name = numbered_mode(mode), checked_square_size(square_size), decode_name(program)
    cursor.part = errors.IN_EVENTS
    return Recording(
        rows=rows,
        trace=gather(_events_v4(cursor) if version == 4 else _events(cursor), rows, square_size),
        controls=possible_controls(name, marks=_marks(settings, name, transcoded), square_size=square_size),
        claims=Claims(outcomes=WON if summary & _COMPLETED else NOT_WON, time=time / 1000, bbbv=bbbv),
        player=decode_name(player, source.encoding),
        program=name,
        date=start.decode("latin-1"),
        mode=named_mode,
    ).document()


def _marks(settings: int | None, program: str, transcoded: bool) -> tuple[bool, ...]:
    """Whether question marks may have been on, the likelier answer first. Before version 3 no bit says."""
    if settings is None:
        return False, True
    said_off = bool(settings & _MARKS_OFF)
    # ms-toollib, which writes Metasweeper's files and converts the other programs', sets the bit the other way round.
    if transcoded or program.startswith(_WRITTEN_BY_TOOLLIB):
        return said_off, not said_off
    return (False,) if said_off else (True, False)


def _names(cursor: Cursor, version: int) -> list[bytes]:
    """The program, the player and the start."""
    # The others are the contest, the nickname, the end, the country and (from version 2) the device.
    program, player, _, _, start, *_ = [cursor.terminated() for _ in range(8 if version >= 2 else 7)]
    return [program, player, start]


def _names_v4(cursor: Cursor, transcoded: bool) -> list[bytes]:
    (start,) = cursor.unpack(">2xQ8x")  # between the country and the end
    # The program, two texts on the transcoding if there was any, the player, the contest and the nickname.
    texts = [cursor.terminated() for _ in range(6 if transcoded else 4)]
    cursor.counted(2)  # the device
    return [texts[0], texts[-3], b"%d" % start]


def _board(cursor: Cursor, height: int, width: int, mines: int) -> list[str]:
    bits = "".join(f"{byte:08b}" for byte in cursor.take((height * width + 7) // 8))[: height * width]
    laid = [divmod(cell, width) for cell, bit in enumerate(bits) if bit == "1"]
    if len(laid) != mines:
        fault = Message("its header counts {stated} mines, but its board holds {found}", stated=mines, found=len(laid))
        raise errors.damaged(fault)
    return board_rows(height, width, laid)


def _events(cursor: Cursor) -> Iterator[Event]:
    while (code := cursor.number()) not in (_END, _END_UNSIGNED):
        if code not in _NAMES:
            raise errors.unknown_event(code, cursor.position - 1)
        time = cursor.number(3)
        x, y = cursor.unpack(">HH")
        yield _NAMES[code], time, x, y
    cursor.part = errors.IN_CHECKSUM
    cursor.take(_CHECKSUM_SIZE if code == _END else 0)


def _events_v4(cursor: Cursor) -> Iterator[Event]:
    """Times and places are steps from the event before."""
    for _ in range(cursor.number(2)):
        cursor.terminated()  # the name of a metric
    time = x = y = 0
    while (code := cursor.number()) != _END:
        if code in _NAMES:
            wait, right, down = cursor.unpack(">Bhh")
            time, x, y = time + wait, x + right, y + down
            yield _NAMES[code], time, x, y
        else:
            time += _pass_over(cursor, code)
    cursor.part = errors.IN_CHECKSUM
    cursor.counted(2)


def _pass_over(cursor: Cursor, code: int) -> int:
    """Read an event that is not the mouse's, and return the milliseconds that it adds."""
    if code == _PAUSE:
        return cursor.number(2)
    if code not in _PASSED_OVER:
        raise errors.unknown_event(code, cursor.position - 1)
    wait = cursor.take(1 + _PASSED_OVER[code])[0]
    if code == _TEXT_METRIC:
        cursor.terminated()
    return wait
