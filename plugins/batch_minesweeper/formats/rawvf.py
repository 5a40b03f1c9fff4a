"""RAWVF, the text format that recordings are exchanged in: a header, the board, then one event a line."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain

from batch import Diagnostic, Document, Keys, Malformed, Message, Source, Span, quote
from batch_minesweeper import phrases
from batch_minesweeper.board import MAX_SIDE
from batch_minesweeper.formats import errors
from batch_minesweeper.formats.events import Event, gather
from batch_minesweeper.formats.names import decode_name, encoding_of
from batch_minesweeper.formats.rawvf_header import OUTCOMES, ROW, Header, Line
from batch_minesweeper.formats.recording import Recording

_PLAYER = re.compile(rb"(?i)(?:^|[\r\n])[ \t]*player[ \t]*:([^\r\n]{,200})")
_SECONDS = r"-?[0-9]{1,9}(?:[.,][0-9]{1,20})?"
_MOUSE_NAME = "lc|lr|rc|rr|mc|mr|mv|sc|mt"
# The column and row are passed over, as some programs count them from 0. The pixels decide.
_MOUSE = re.compile(
    rf"({_SECONDS})\s+({_MOUSE_NAME})\s+(?:-?\d+\s+-?\d+\s*)?"
    r"\(\s*(-?[0-9]{1,9})\s+(-?[0-9]{1,9})\s*\)(?:\s*\([lrm]*\))?"
)
_ENDING = re.compile(rf"(?:{_SECONDS}\s+)?({'|'.join(OUTCOMES)})")
_NEW_BOARD = re.compile(r"(?:board|description)\s*:|reset\s")
# What a program adds for its own player: the looks of cells, the start, scrolling and progress.
_REMARK = re.compile(rf"(?!(?:{_MOUSE_NAME})\b)[a-z]|{_SECONDS}\s+(?:start|sx|sy|solved|blast)\b")
_BOARD_HELP = Message("after `Board:` come `Height` rows of `Width` cells: * for a mine, 0 for a safe cell")


def read(source: Source) -> Document:
    text = _text(source)
    if not text or text.isspace():
        raise errors.empty()
    lines = _lines(text)
    header = Header(lines)
    header.check_rules()
    board, first_event = _board(chain(filter(None, [header.first_row]), lines), header)
    _check_board(board, header, source)
    rows, log = [line.text.replace("0", ".") for line in board], _EventLog()
    recording = Recording(
        rows=rows,
        trace=gather(log.read(chain([first_event], lines)), rows, header.square_size),
        controls=header.controls(),
        claims=header.claims(log.ending),
        player=header.value("player"),
        program=header.program,
        date=header.value("date"),
        mode=header.mode,
    )
    document, claims = recording.document(), header.claim_lines(log.ending)
    events = array("L", (click[0] for click in recording.playback.clicks))

    def locate(keys: Keys, offset: int | None) -> Span | None:
        match keys:
            case ["claim", str(key)] if key in claims:
                return claims[key].span
            case ["board"]:
                return board[str(document["board"]).count("\n", 0, offset or 0)].span
            case ["moves"] if events:
                return log.span(events[str(document["moves"]).count("\n", 0, offset or 0)])
        return None

    return Document(data=document, locate=locate)


def _text(source: Source) -> str:
    """The converters copy a name's bytes as they are, so it is the name that tells the file's encoding."""
    player = found[1].strip() if (found := _PLAYER.search(source.data)) else b""
    if (encoding := encoding_of(player, source.encoding)) == "utf-8":
        return source.text
    if encoding != source.encoding:
        word = quote(decode_name(player, encoding))
        message = Message("the file is not UTF-8, and was read as {encoding}: {word}", encoding=encoding, word=word)
        hint = Message("save it as UTF-8, or name its encoding with --encoding")
        source.report(Diagnostic(severity="warning", code="encoding-guessed", message=message, help=hint))
    return Source(source.path, source.data.decode(encoding, "replace").encode()).text


class _EventLog:
    """Reads the events, and keeps the line of each, and the line that says how the game ended."""

    def __init__(self) -> None:
        self.ending: Line | None = None
        self._numbers, self._lengths = array("L"), array("L")

    def span(self, event: int) -> Span:
        """The line of a press or a release, by its index among those."""
        return Span(line=self._numbers[event], length=self._lengths[event])

    def read(self, lines: Iterator[Line]) -> Iterator[Event]:
        for line in lines:
            text = line.text.lower()
            if mouse := _MOUSE.fullmatch(text):
                seconds, name, x, y = mouse.groups()
                if name != "mv":
                    self._numbers.append(line.number)
                    self._lengths.append(len(line.text))
                yield name, round(float(seconds.replace(",", ".")) * 1000), int(x), int(y)
            elif ending := _ENDING.fullmatch(text):
                self.ending = self.ending or Line(line.number, ending[1])
            elif _NEW_BOARD.match(text):
                raise errors.other_rules(Message("more than one board"), line.number)
            elif not _REMARK.match(text):
                help = Message("a mouse event is `SECONDS EVENT (X Y)`, such as `1.250 lr (40 8)`")
                raise Malformed(Message("{text} is not an event", text=quote(line.text)), line=line.number, help=help)


def _lines(text: str) -> Iterator[Line]:
    """The lines that are not blank, one at a time: a long game has millions."""
    number, position = 1, 0
    for line in re.finditer(r"\S.*", text):
        number += text.count("\n", position, line.start())
        position = line.end()
        yield Line(number, line[0].rstrip())


def _board(lines: Iterator[Line], header: Header) -> tuple[list[Line], Line]:
    """The rows, and the line after them, which need not be `Events:`."""
    _check_size(header.count("height") or 0, header.count("width") or 0, header.board_line)
    rows: list[Line] = []
    for line in lines:
        if not ROW.fullmatch(line.text):
            if "*" in line.text or not rows or len(rows) < (header.count("height") or 0):
                message = Message(
                    "{text} stands where row {row} of the board should", text=quote(line.text), row=len(rows) + 1
                )
                raise Malformed(message, line=line.number, help=_BOARD_HELP)
            return rows, line
        rows.append(line)
        _check_size(len(rows), len(line.text), line.number)
    raise errors.truncated(Message("before its events"))


def _check_size(height: int, width: int, line: int) -> None:
    if max(height, width) > MAX_SIDE:
        help = Message("a board may be up to {limit:,} cells a side", limit=MAX_SIDE)
        raise Malformed(Message("the board is too large"), code="too-large", line=line, help=help)


def _check_board(rows: list[Line], header: Header, source: Source) -> None:
    width = header.count("width") or len(rows[0].text)
    height = header.count("height") or len(rows)
    for number, row in enumerate(rows, 1):
        if len(row.text) != width:
            message = phrases.row_length(number, len(row.text), width)
            raise Malformed(message, code="row-length", line=row.number, help=_BOARD_HELP)
        if number > height:
            message = Message("the board has {rows} rows, but its `Height` is {height}", rows=len(rows), height=height)
            raise Malformed(message, line=row.number, help=_BOARD_HELP)
    stated, mines = header.count("mines"), sum(row.text.count("*") for row in rows)
    if stated not in (None, mines):
        message = Message("the header counts {stated} mines, but the board holds {found}", stated=stated, found=mines)
        hint, line = Message("the game is replayed on the board as it stands"), header.fields["mines"].number
        source.report(Diagnostic(severity="warning", code="mine-count", message=message, line=line, help=hint))
