"""The length of a pointer's way, for points that come by the ten thousand.

Many points are one integer, with 16 bits for each coordinate, so that one subtraction gives every step.
Few steps differ, so each is measured once and multiplied by its count.
"""

import sys
from collections import Counter
from math import hypot

POINT_SIZE = 4

_BYTES_AT_ONCE = POINT_SIZE << 16
_HALF = 1 << 15
_TOP_BITS = _HALF << 16 | _HALF


def path_length(points: bytes, width: int, height: int) -> float:
    """`points` are big-endian pairs of x and y. Those that are not within the width and the height are left out."""
    length, last = 0.0, b""
    for start in range(0, len(points), _BYTES_AT_ONCE):
        stretch, last = _measure(last + points[start : start + _BYTES_AT_ONCE], width << 16 | height)
        length += stretch
    return length


def _measure(points: bytes, limits: int) -> tuple[float, bytes]:
    """The length of the way through the points within the limits, and the last of those."""
    coordinates = int.from_bytes(points)
    ones = int.from_bytes((1).to_bytes(POINT_SIZE) * (len(points) // POINT_SIZE))
    # With its top bit set, a coordinate never borrows from its neighbour, and keeps the bit unless it is the smaller.
    tops = ones * _TOP_BITS
    raised = coordinates | tops
    if beyond := (raised - ones * limits | coordinates) & tops:
        return _measure(_without(points, beyond.to_bytes(len(points))), limits)
    previous = int.from_bytes(points[:POINT_SIZE]) << 8 * len(points) | coordinates  # the first point, twice
    steps = (raised - (previous >> 8 * POINT_SIZE)).to_bytes(len(points), sys.byteorder)
    counts = Counter(memoryview(steps).cast("I"))
    length = sum([hypot((step >> 16) - _HALF, (step & 0xFFFF) - _HALF) * times for step, times in counts.items()])
    return length, points[-POINT_SIZE:]


def _without(points: bytes, marks: bytes) -> bytes:
    """The points whose marks have no top bit."""
    kept, start = bytearray(), 0
    while (mark := marks.find(0x80, start)) >= 0:
        outside = mark - mark % POINT_SIZE
        kept += points[start:outside]
        start = outside + POINT_SIZE
    return bytes(kept) + points[start:]
