"""RMV, the format of Viennasweeper, in versions 1 and 2."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from batch import Message, Source
from batch_minesweeper.formats import errors
from batch_minesweeper.formats.binary import Cursor, board_rows, checked_square_size, numbered_mode
from batch_minesweeper.formats.events import Event, gather
from batch_minesweeper.formats.names import decode_name
from batch_minesweeper.formats.programs import possible_controls, without_copyright
from batch_minesweeper.formats.recording import LOST, UNFINISHED, WON, Claims, Recording
from batch_minesweeper.mouse import Controls

_MARK = b"*rmv"

_NAMES = {1: "mv", 2: "lc", 3: "lr", 4: "rc", 5: "rr", 6: "mc", 7: "mr"}
_SHORT_MOVEMENT = 28
_SIGNED = [*range(8), *range(-8, 0)]  # the values of four bits
_ENDINGS = {15: LOST, 16: WON, 17: UNFINISHED}
# The sizes of the events that make no move: a change of the date, and the
# changes of a cell's look, which the replay works out for itself.
_PASSED_OVER = {0: 4} | dict.fromkeys([*range(9, 15), *range(18, 28)], 2)

# Version 1 measures from the corner of the window, not of the board.
_BOARD_CORNER = {1: (12, 56), 2: (0, 0)}


@dataclass(frozen=True, kw_only=True)
class _Header:
    version: int
    result: bytes
    program: str
    has_flags: bool
    properties_size: int
    extensions_size: int
    checksum_size: int


def read(source: Source) -> dict[str, object]:
    cursor = Cursor(source.data)
    header = _header(cursor)
    player = _player(cursor)
    laid_at, width, height, mines = cursor.unpack(">IBBH")
    rows = board_rows(height, width, [(row, col) for col, row in cursor.pairs(mines)])
    flags = cursor.pairs(cursor.number(2)) if header.has_flags else []
    properties = cursor.take(header.properties_size)
    size, bbbv = _square_size_and_bbbv(header, properties)
    marks, mode = bool(properties[0]), numbered_mode(properties[2])
    cursor.take(header.extensions_size)
    cursor.part = errors.IN_EVENTS
    trace = gather(_from_the_start(flags, size, _events(cursor, *_BOARD_CORNER[header.version])), rows, size)
    claims = Claims(outcomes=_ENDINGS[cursor.number()], time=cursor.number(3) / 1000, bbbv=bbbv)
    cursor.part = errors.IN_CHECKSUM
    cursor.take(header.checksum_size)
    return Recording(
        rows=rows,
        trace=trace,
        controls=possible_controls(header.program, marks=[marks], square_size=size),
        claims=claims,
        player=decode_name(player, source.encoding),
        program=header.program,
        date=str(laid_at),
        mode=mode,
    ).document()


def _header(cursor: Cursor) -> _Header:
    if cursor.take(len(_MARK)) != _MARK:
        raise errors.damaged(Message("it does not start with *rmv"))
    version = cursor.number(2)
    result = extensions = 0
    if version == 1:
        result, program, flags, properties, checksum = cursor.unpack(">4xHH4xHH4xH")
    elif version == 2:
        program, flags, properties, extensions, checksum = cursor.unpack(">6xH4xHHH4xH")
    else:
        raise errors.unknown_version(
            Message("version {version} of {format}", version=version, format="RMV"), Message("versions 1 and 2")
        )
    return _Header(
        version=version,
        result=cursor.take(result),
        program=without_copyright(decode_name(cursor.take(program))),
        has_flags=flags > 0,
        properties_size=properties,
        extensions_size=extensions,
        checksum_size=checksum,
    )


def _player(cursor: Cursor) -> bytes:
    """The name, or else the nickname. Of the fields after those, one is a secret token."""
    fields = [cursor.counted() for _ in range(cursor.number(2))]
    return next(filter(None, fields[:2]), b"")


def _square_size_and_bbbv(header: _Header, properties: bytes) -> tuple[int, int | None]:
    if len(properties) < (4 if header.version == 1 else 7):
        raise errors.damaged(Message("some of the game's properties are missing"))
    if header.version == 2:
        return checked_square_size(properties[6]), int.from_bytes(properties[4:6], "little")
    # The last one, because the player's name stands before it and may hold anything.
    found = re.findall(rb"#3BV:(\d{1,6})#", header.result)
    return Controls.square_size, int(found[-1]) if found else None


def _events(cursor: Cursor, left: int, top: int) -> Iterator[Event]:
    """Leaves the cursor at the record that ends the game."""
    time = x = y = 0
    while (code := cursor.number()) not in _ENDINGS:
        if code in _PASSED_OVER:
            cursor.take(_PASSED_OVER[code])
        elif code in _NAMES:
            time = cursor.number(3)
            x, y = cursor.unpack(">xhh")
            yield _NAMES[code], time, x - left, y - top
        elif code == _SHORT_MOVEMENT:
            wait, step = cursor.take(2)
            time, x, y = time + wait, x + _SIGNED[step >> 4], y + _SIGNED[step & 15]
            yield "mv", time, x - left, y - top
        else:
            raise errors.unknown_event(code, cursor.position - 1)
    cursor.position -= 1


def _from_the_start(flags: list[tuple[int, int]], square_size: int, events: Iterator[Event]) -> Iterator[Event]:
    """Recording starts with the clock, at the first release: the flags and the press came earlier."""
    yield from (("pf", 0, col * square_size, row * square_size) for col, row in flags)
    for name, time, x, y in events:
        if name == "lr":
            yield "lc", time, x, y
        yield name, time, x, y
        if name != "mv":
            break
    yield from events
