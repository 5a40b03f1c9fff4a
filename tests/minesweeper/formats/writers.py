"""Writes one game in every format, so that the tests need no recordings of other people's."""

import struct
from dataclasses import dataclass
from functools import partial

from batch_minesweeper.formats.mvf_samples import bit_order

# One opening, and a lone cell in the corner: a 3BV of 2.
ROWS = (".*......", *["........"] * 5, ".......*", "********")


def at(row, col, time, *names):
    """Events at one time, in the middle of one cell of 16 pixels, as (name, milliseconds, x, y)."""
    return tuple((name, time, col * 16 - 8, row * 16 - 8) for name in names)


OPEN = at(4, 4, 0, "lc", "lr")
FLAG = at(3, 3, 500, "mv") + at(1, 2, 1000, "rc", "rr")
CHORD = at(2, 2, 2400, "lc", "rc") + at(2, 2, 2500, "lr", "rr")
BLAST = at(1, 2, 2500, "lc", "lr")


@dataclass(frozen=True)
class Play:
    """A game, and what its file says of it. `mode` is in the numbers of RMV and EVF."""

    rows: tuple = ROWS
    events: tuple = OPEN + FLAG + CHORD
    time: int = 2500
    bbbv: int = 2
    outcome: str = "won"
    player: bytes = b"player one"
    marks: bool = False
    mode: int = 0

    @property
    def mines(self):
        return [(r, c) for r, row in enumerate(self.rows) for c, cell in enumerate(row) if cell == "*"]

    @property
    def height(self):
        return len(self.rows)

    @property
    def width(self):
        return len(self.rows[0])

    def mine_list(self, first=0):
        """The size, the count, and each mine's column and row, as RMV and MVF have them."""
        places = bytes(n + first for row, col in self.mines for n in (col, row))
        return struct.pack(">BBH", self.width, self.height, len(self.mines)) + places


def avf(play, version=52, filler=b"\x07\x09"):
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
    is_beginner = (play.height, play.width, len(play.mines)) == (8, 8, 10)
    level = b"\3" if is_beginner else struct.pack(">BBBH", 6, play.width - 1, play.height - 1, len(play.mines))
    data = bytes([version, 9, 9, 9, 9]) + level + bytes(n + 1 for mine in play.mines for n in mine) + filler
    data += b"\x118" if play.marks else b"\x7f8"
    data += b"[0|1.2.2020.10:00:00:0000|1.10:00:02:5000|B%dT%.2f]\7\5" % (
        play.bbbv,
        play.time / 1000 + bool(version),
    )
    for name, time, x, y in play.events:
        seconds = time // 1000 + 1
        data += bytes([codes[name], x >> 8, seconds & 255, x & 255, time % 1000 // 10, y >> 8, seconds >> 8, y & 255])
    settings = b"RealTime: 2.50\rSkin: 3.1\r" if version >= 47 else b""
    return data + b"\1" + bytes(7) + b"cs=" + b"\r" * 17 + settings + play.player + b"\rMinesweeper Arbiter"


def rmv(play, version=2, flags=(), scale=1):
    codes = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}
    left, top = (12, 56) if version == 1 else (0, 0)
    events = b""
    for name, time, x, y in play.events[1:]:  # the first press is never recorded
        events += bytes([codes[name]]) + time.to_bytes(3) + struct.pack(">xhh", x * scale + left, y * scale + top)
        events += b"\x09\1\1" + (b"\0\1\2\3\4" if version == 1 else b"\x1c\0\0")
    events += bytes([{"lost": 15, "won": 16, "unfinished": 17}[play.outcome]]) + play.time.to_bytes(3)
    result = b"\nLEVEL:Beginner#3BV:%d#NF:0#\n" % play.bbbv
    player = b"\0\2" + bytes([len(play.player)]) + play.player + b"\4nick"
    flagged = len(flags).to_bytes(2) + bytes(n - 1 for row, col in flags for n in (col, row)) if flags else b""
    properties = bytes([play.marks, 0, play.mode, 0])
    shared = [b"a program", player, bytes(4) + play.mine_list(), flagged]
    if version == 1:
        start, parts = b"*rmv\0\1", [result, *shared, properties]
    else:
        properties += struct.pack("<HB", play.bbbv, 16 * scale)
        start, parts = b"*rmv" + version.to_bytes(2) + b"\1\5", [*shared, properties, b"\0\1\4skin\1x"]
    sizes = struct.pack(">6HIH", *map(len, parts), len(events), 18)
    rest = sizes + b"".join(parts) + events + bytes(18)
    return start + (len(start) + 4 + len(rest)).to_bytes(4) + rest


EVF_CODES = {name: code for code, name in enumerate("mv lc lr rc rr mc mr pf cc l r m".split(), 1)}  # noqa: SIM905


def evf(play, version=3, program=b"a program"):
    texts = [program, play.player, b"", b"", b"1" * 16, b"2" * 16, b"XX"] + [b"device"] * (version >= 2)
    data = _evf_start(play, version) + play.time.to_bytes(3) + b"\0".join([*texts, _evf_board(play)])
    for name, time, x, y in play.events:
        data += bytes([EVF_CODES[name]]) + time.to_bytes(3) + struct.pack(">HH", x, y)
    return data + b"\0" + bytes(32)


def evf4(play, transcoded=False, between=b""):
    """`between` stands before every event."""
    texts = [b"a program", *[b"a converter", b"utf-8"] * transcoded, play.player, b"", b""]
    data = _evf_start(play, 4, transcoded) + struct.pack(">I2sQQ", play.time, b"XX", 17 * 10**14, 17 * 10**14)
    data += b"\0".join([*texts, b"\0\6device"]) + _evf_board(play) + b"\0\1a metric\0"
    last_time = last_x = last_y = 0
    for name, time, x, y in play.events:
        wait = time - last_time
        while wait > 255:
            data += b"\xff" + min(wait, 65535).to_bytes(2)
            wait -= min(wait, 65535)
        data += between + struct.pack(">BBhh", EVF_CODES[name], wait, x - last_x, y - last_y)
        last_time, last_x, last_y = time, x, y
    return data + b"\0\0\4sign"


def _evf_start(play, version, transcoded=False):
    settings = b"\0" if play.marks else b"\x80"
    summary = bytes([version, 0x80 * (play.outcome == "won") + 8 * transcoded]) + settings * (version >= 3)
    return summary + struct.pack(">BBHBHH", play.height, play.width, len(play.mines), 16, play.mode, play.bbbv)


def _evf_board(play):
    size = (play.height * play.width + 7) // 8
    return int("".join(play.rows).replace(".", "0").replace("*", "1").ljust(size * 8, "0"), 2).to_bytes(size)


def mvf_early(play, release=96):
    data = play.mine_list() + bytes([play.marks])
    for held, time, x, y in _samples(play):
        buttons = ("l" in held) + 2 * ("m" in held) + 4 * ("r" in held)
        data += struct.pack(">HBBHH", time // 1000, time % 1000 // 10, buttons, x, y)
    name = play.player.ljust(100) if release >= 76 else b""
    checksum = b"\0" + b"\xee" * 20 + b"\0" if release >= 80 else b"1234567890"
    return data + bytes(7) + struct.pack(">HB", play.time // 1000, play.time % 1000 // 10) + name + checksum


def mvf(play, year=2005, key=12345):
    """0.97 is of 2005, and its altered build of 2008."""
    is_097 = year in (2005, 2008)
    data = (b"\x11Minesweeper Clone\t2004-%d" % year).ljust(74 if is_097 else 71)
    data += bytes(8) + bytes([{0: 1, 1: 3, 2: 4, 3: 2}[play.mode]])
    if is_097:
        solved = play.bbbv - (play.outcome != "won")
        data += struct.pack(">HBHH6x", play.time // 1000, play.time % 1000 // 10, play.bbbv, solved)
    else:
        data += play.time.to_bytes(3)
    data += bytes([play.marks]) + play.mine_list(first=1) + bytes([len(play.player)]) + play.player
    data += key.to_bytes(2) + len(play.events).to_bytes(3)
    size = 5 if is_097 else 6
    order = bit_order(key, size)
    for held, time, x, y in _samples(play):
        bits = ("r" in held) + 2 * ("m" in held) + 4 * ("l" in held)
        if is_097:
            bits += (y << 3) + (x << 12) + (time % 1000 // 10 << 21) + (time // 1000 << 28)
        else:
            bits += (y + 32 << 3) + (x + 32 << 14) + (time << 25)
        data += sum((bits >> bit & 1) << place for bit, place in enumerate(order)).to_bytes(size, "little")
    return data


def _samples(play):
    held = set()
    for name, time, x, y in play.events:
        if name != "mv":
            held = held | {name[0]} if name[1] == "c" else held - {name[0]}
        yield held, time, x, y


def rawvf(play, **fields):
    """A field that is None is left out."""
    header = {
        "RawVF_Version": "Rev6.1",
        "Player": play.player.decode("latin-1"),
        "Width": play.width,
        "Height": play.height,
        "Mines": len(play.mines),
        "Marks": "On" if play.marks else "Off",
        "Mode": ["Classic", "UPK", "Cheat", "Density"][play.mode],
        "Time": f"{play.time / 1000:.3f}",
        "BBBV": play.bbbv,
        "Status": play.outcome,
    } | fields
    lines = [f"{key}: {value}" for key, value in header.items() if value is not None]
    lines += ["Board:", *(row.replace(".", "0") for row in play.rows), "Events:"]
    lines += [f"{time / 1000:.3f} {name} ({x} {y})" for name, time, x, y in play.events]
    return "\n".join([*lines, ""]).encode("latin-1")


WRITERS = {
    "0.52.avf": avf,
    "0.43.avf": partial(avf, version=43),
    "freesweeper.avf": partial(avf, version=0),
    "1.rmv": partial(rmv, version=1),
    "2.rmv": rmv,
    "0.evf": partial(evf, version=0),
    "2.evf": partial(evf, version=2),
    "3.evf": evf,
    "4.evf": evf4,
    "transcoded.evf": partial(evf4, transcoded=True),
    "0.75.mvf": partial(mvf_early, release=75),
    "0.76.mvf": partial(mvf_early, release=76),
    "0.96.mvf": mvf_early,
    "0.97.mvf": mvf,
    "no-banner.mvf": lambda play: bytes(7) + mvf(play)[74:],
    "2006.mvf": partial(mvf, year=2006),
    "2007.mvf": partial(mvf, year=2007),
    "game.rawvf": rawvf,
}


def errors(result):
    return [diagnostic.code for diagnostic in result.diagnostics if diagnostic.severity == "error"]
