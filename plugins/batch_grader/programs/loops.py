"""Cuts the endless part off what a program printed.

At the end of its input, a menu or an "again?" goes round for ever, and may give a verdict on nothing each time.
Whoever ran the program by hand would have left it after the first answer.
"""

from bisect import bisect_left

_PROBE = 2048
_FEWEST_ROUNDS = 20


def without_loop(output: bytes) -> list[bytes]:
    """The output up to its loop, and then with two rounds of it, since the answer may be in there too."""
    earlier = output.rfind(output[-_PROBE:], 0, len(output) - 1)
    if len(output) < _PROBE or earlier < 0:
        return [output]
    period = len(output) - _PROBE - earlier
    start = bisect_left(range(earlier), True, key=lambda at: output.startswith(output[at + period :], at))
    if len(output) - start < _FEWEST_ROUNDS * period:
        return [output]
    return [_to_end_of_line(output, start, period), _to_end_of_line(output, start + 2 * period, period)]


def _to_end_of_line(output: bytes, at: int, period: int) -> bytes:
    """A loop with no line end is cut at a space, and so not inside a letter."""
    end = output.find(b"\n", at, at + period)
    if end < 0:
        end = max(at, output.rfind(b" ", at, at + period))
    return output[:end]
