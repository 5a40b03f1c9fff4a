"""MVF holds no events, but samples of where the pointer was and which buttons were held."""

import struct
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import cos, sin, sqrt
from typing import NamedTuple

from batch_minesweeper.formats.events import Event

_LEFT, _MIDDLE, _RIGHT = 1, 2, 4
# Of the changes in one sample, presses come before releases, and left before right.
_BUTTONS = ((_LEFT, "lc", "lr"), (_RIGHT, "rc", "rr"), (_MIDDLE, "mc", "mr"))

# Seconds, hundredths, buttons, x and y.
_PLAIN = struct.Struct(">HBBHH")


class Sample(NamedTuple):
    buttons: int
    time: int
    x: int
    y: int


@dataclass(frozen=True, kw_only=True)
class Layout:
    """A sample of `size` bytes, once its bits are in order: from the lowest, buttons, y, x and the time."""

    size: int
    pixel_bits: int
    margin: int
    milliseconds: Callable[[int], int]


LAYOUT_097 = Layout(
    size=5, pixel_bits=9, margin=0, milliseconds=lambda bits: (bits >> 7 & 0x3FF) * 1000 + (bits & 0x7F) * 10
)
LAYOUT_2006 = Layout(size=6, pixel_bits=11, margin=32, milliseconds=lambda bits: bits & 0x3FFFFF)


def events(samples: Iterable[Sample]) -> Iterator[Event]:
    held = 0
    for buttons, time, x, y in samples:
        if buttons != held:
            yield from ((press, time, x, y) for bit, press, _ in _BUTTONS if buttons & ~held & bit)
            yield from ((release, time, x, y) for bit, _, release in _BUTTONS if held & ~buttons & bit)
            held = buttons
        else:
            yield "mv", time, x, y


def plain(data: bytes) -> Iterator[Sample]:
    """The samples of 0.96 and earlier. A few other bytes follow them, and the last release may be missing."""
    sample = Sample(0, 0, 0, 0)
    for seconds, hundredths, buttons, x, y in _PLAIN.iter_unpack(data[: len(data) - len(data) % _PLAIN.size]):
        sample = Sample(buttons, seconds * 1000 + hundredths * 10, x, y)
        yield sample
    yield sample._replace(buttons=0)


def shuffled(data: bytes, layout: Layout, key: int) -> Iterator[Sample]:
    """The samples of 0.97 and later, whose bits are shuffled by a key."""
    tables = _unshuffling_tables(key, layout.size)
    width, mask = layout.pixel_bits, (1 << layout.pixel_bits) - 1
    for start in range(0, len(data), layout.size):
        bits = sum(map(list.__getitem__, tables, data[start : start + layout.size]))
        buttons = bool(bits & 1) * _RIGHT | bool(bits & 2) * _MIDDLE | bool(bits & 4) * _LEFT
        y, x, time = bits >> 3 & mask, bits >> 3 + width & mask, bits >> 3 + 2 * width
        yield Sample(buttons, layout.milliseconds(time), x - layout.margin, y - layout.margin)


def bit_order(key: int, size: int) -> list[int]:
    """Where in a stored sample each bit lies: the key gives each place a digit, and the digits are sorted."""
    first, second = sqrt(key), sqrt(key + 1000)
    third, fourth = sqrt(first + 1000), sqrt(second + 1000)
    waves = [
        cos(third + 1000),
        sin(sqrt(second)),
        cos(third),
        sin(sqrt(first) + 1000),
        cos(fourth),
        sin(fourth),
    ]
    digits = "".join(f"{round(abs(wave) * 10**8):08}"[:8] for wave in waves[:size])
    return sorted(range(8 * size), key=digits.__getitem__)


def _unshuffling_tables(key: int, size: int) -> list[list[int]]:
    """For each byte of a stored sample and each value of it, those bits in their proper places."""
    weights = {place: 1 << bit for bit, place in enumerate(bit_order(key, size))}
    tables = [[0] for _ in range(size)]
    for place in range(8 * size):
        table = tables[place // 8]
        table += [bits | weights[place] for bits in table]
    return tables
