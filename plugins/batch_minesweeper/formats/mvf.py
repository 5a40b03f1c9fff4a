"""MVF, the format of Minesweeper Clone: up to 0.96, 0.97, and the releases of 2006 and 2007."""

import re

from batch import Message, Source
from batch_minesweeper.formats import errors, mvf_samples
from batch_minesweeper.formats.binary import Cursor, board_rows
from batch_minesweeper.formats.events import gather
from batch_minesweeper.formats.names import decode_name
from batch_minesweeper.formats.programs import possible_controls
from batch_minesweeper.formats.recording import NOT_WON, WON, Claims, Recording
from batch_minesweeper.puzzle import Mode

# From 0.97 a file starts with the program's name and its years. The last digit tells the release.
_BANNER = b"\x11M"
_YEAR_DIGIT = 27
_RELEASES = {b"5": "0.97", b"6": "2006", b"7": "2007", b"8": "0.97"}
_BANNER_SIZE_097, _BANNER_SIZE_2006 = 74, 71
# Two altered builds of 0.97 are about. One has no banner; the other, of 2008, plays only known boards.
_NO_BANNER, _NO_BANNER_SIZE = b"\0\0", 7

_PROGRAM = "Minesweeper Clone"
_MODES: dict[int, Mode] = {2: "density", 3: "known-board"}
_CHEAT = 4

# Up to 0.96 the time, the name and a checksum end the file. 0.76 added the name, and 0.8 a new checksum.
_EARLY_ENDINGS = (
    (125, rb"(?P<time>.{3})(?P<name>[^\0]{100}|\0{100})\0.{20}\0"),
    (113, rb"(?P<time>.{3})(?P<name>[^\0]{97} {3})[ -~]{9}\d"),
    (13, rb"(?P<time>.{3})(?P<name>)[ -~]{9}\d"),
)
_EARLY_SIZES = {(8, 8), (16, 16), (30, 16)}


def read(source: Source) -> dict[str, object]:
    cursor = Cursor(source.data)
    if not source.data.startswith((_BANNER, _NO_BANNER)):
        return _read_early(source, cursor).document()
    year = _skip_banner(cursor)
    date, mode = _date_and_mode(cursor)
    if _RELEASES[year] == "0.97":
        claims, layout = _claims_097(cursor), mvf_samples.LAYOUT_097
    else:
        claims, layout = Claims(time=cursor.number(3) / 1000), mvf_samples.LAYOUT_2006
    marks = bool(cursor.number())
    rows = _board(cursor, first=1)
    player = decode_name(cursor.counted(), source.encoding)
    key, count = cursor.number(2), cursor.number(3)
    cursor.part = errors.IN_EVENTS
    samples = mvf_samples.shuffled(cursor.take(count * layout.size), layout, key)
    return Recording(
        rows=rows,
        trace=gather(mvf_samples.events(samples), rows),
        controls=possible_controls(_PROGRAM, marks=[marks]),
        claims=claims,
        player=player,
        program=f"{_PROGRAM} {_RELEASES[year]}",
        date=date,
        mode="known-board" if year == b"8" else mode,
    ).document()


def _skip_banner(cursor: Cursor) -> bytes:
    """Read past the banner, and return the digit of its year. The build with no banner counts as 0.97."""
    if cursor.data.startswith(_NO_BANNER):
        cursor.take(_NO_BANNER_SIZE)
        return b"5"
    year = cursor.take(_YEAR_DIGIT + 1)[-1:]
    if year not in _RELEASES:
        release = Message("from an unknown release of Minesweeper Clone")
        raise errors.unknown_version(release, Message("releases up to 2007"))
    cursor.take((_BANNER_SIZE_097 if _RELEASES[year] == "0.97" else _BANNER_SIZE_2006) - cursor.position)
    return year


def _claims_097(cursor: Cursor) -> Claims:
    time = _hundredths(cursor.take(3))
    bbbv, solved_bbbv = cursor.unpack(">HH6x")
    return Claims(outcomes=WON if solved_bbbv == bbbv else NOT_WON, time=time, bbbv=bbbv)


def _read_early(source: Source, cursor: Cursor) -> Recording:
    # With no banner to go by, the size is all that tells such a file from junk.
    if len(cursor.data) >= 2 and (cursor.data[0], cursor.data[1]) not in _EARLY_SIZES:
        raise errors.damaged(Message("it starts with neither Minesweeper Clone's name nor the size of a level"))
    rows = _board(cursor, first=0)
    marks = bool(cursor.number())
    rest = cursor.data[cursor.position :]
    ending = _early_ending(rest)
    return Recording(
        rows=rows,
        trace=gather(mvf_samples.events(mvf_samples.plain(rest[: -len(ending[0])])), rows),
        controls=possible_controls(_PROGRAM, marks=[marks]),
        claims=Claims(time=_hundredths(ending["time"])),
        player=decode_name(ending["name"], source.encoding),
        program=_PROGRAM,
    )


def _early_ending(rest: bytes) -> re.Match[bytes]:
    for size, pattern in _EARLY_ENDINGS:
        if ending := re.fullmatch(pattern, rest[-size:], re.DOTALL):
            return ending
    raise errors.truncated(Message("before its time and checksum"))


def _date_and_mode(cursor: Cursor) -> tuple[str, Mode]:
    month, day, year, mode = cursor.unpack(">BBH4xB")  # the time of day and the level stand between
    if mode >= _CHEAT:
        raise errors.other_rules(errors.CHEAT_MODE)
    return f"{year}-{month}-{day}", _MODES.get(mode, "standard")


def _hundredths(time: bytes) -> float:
    return (int.from_bytes(time[:2]) * 100 + time[2]) / 100


def _board(cursor: Cursor, *, first: int) -> list[str]:
    """`first` is the number of the first row and column."""
    width, height, mines = cursor.unpack(">BBH")
    return board_rows(height, width, [(row - first, col - first) for col, row in cursor.pairs(mines)])
