"""The ways in which engines lay a view out: packed or spaced, in a frame, as lists, with numbered rows."""

import re
from collections.abc import Iterator, Sequence
from math import gcd
from typing import NamedTuple

_SEPARATORS = r"\s|,'\"\[\]\u2500-\u257f\ufe0f"
_SIGN = re.compile(f"[^{_SEPARATORS}]")
_TOKEN = re.compile(rf"\[ \]|' '|[^{_SEPARATORS}]+")
_LABEL = re.compile(r"[\s|\[\u2500-\u257f]*(([0-9]{1,4}|[^\W\d_])[.:)]?)(?=[\s|\[\]\u2500-\u257f]|$)")
_WORD = re.compile(r"[^\W\d_]{2}")
_LETTER = re.compile(r"[^\W\d_FXMBPfxmФХМБ]")  # but for those that stand for flags and mines
_PROMPT = re.compile(r".*[^\W\d_]{2}(?:[^:>]*[:>]+|[?!]?)")
_WIDEST_CELL = 8
_WIDEST_MARGIN = 16


class Row(NamedTuple):
    """A character for each cell, and where in its line each stands. `is_cut` if the line ends before the last."""

    cells: str
    offsets: Sequence[int]
    is_cut: bool = False


def has_words(line: str) -> bool:
    """A row of closed cells may be one letter over and over."""
    return _WORD.search(line) is not None and len(set(_LETTER.findall(line))) > 1


def separate_cells(line: str, width: int) -> Row | None:
    """The row, if the line shows a sign for every cell. A prompt before it is passed over."""
    start = _after_prompt(line)
    signs = [sign.start() for sign in _SIGN.finditer(line, start)]
    if len(signs) == width:
        return Row("".join(line[at] for at in signs), signs)
    tokens = list(_TOKEN.finditer(line, start))
    if len(tokens) != width or any(len(token[0]) > 1 and token[0][0].isdigit() for token in tokens):
        return None
    offsets = [token.start() + (token[0] in ("[ ]", "' '")) for token in tokens]  # such as -1 for a mine
    return Row("".join(line[at] for at in offsets), offsets)


def rows_in_one_line(line: str, height: int, width: int) -> list[tuple[int, int]]:
    """The start and the length of each row, if the line is a whole view printed as a list. Else nothing."""
    if height == 1 or line.count(",") < height - 1 or not line.rstrip().endswith("]"):
        return []
    for row in (r"\[([^\[\]]+)\]", rf"""['"]([^'",]{{{width}}})['"]"""):
        if len(rows := list(re.finditer(row, line))) == height:
            return [(each.start(1), len(each[1])) for each in rows]
    return []


def readings(lines: Sequence[str], width: int) -> Iterator[list[Row]]:
    """Each way to read these lines as the rows of a view."""
    start = _after_prompt(lines[0])
    for first in dict.fromkeys([start, start + (start > 0 and lines[0][start : start + 1] == " ")]):
        plain = [lines[0][first:], *lines[1:]]
        for texts in filter(None, [plain, _without_labels(plain)]):
            for top, *rest in [*_separated(texts, width), *_in_columns(texts, width)]:
                yield [top._replace(offsets=[first + at for at in top.offsets]), *rest]


def _after_prompt(line: str) -> int:
    prompt = _PROMPT.match(line) if has_words(line) else None
    return prompt.end() if prompt else 0


def _separated(lines: Sequence[str], width: int) -> Iterator[list[Row]]:
    rows = []
    for line in lines:
        if not (row := separate_cells(line, width)):
            return
        rows.append(row)
    yield rows


def _in_columns(lines: Sequence[str], width: int) -> Iterator[list[Row]]:
    """The rows as cells at a fixed pitch. This is the only way to read a view in which a blank is a cell."""
    if any(map(has_words, lines)):
        return
    places = {sign.start() for line in lines for sign in _SIGN.finditer(line)} or {0}
    left, right = min(places), max(places)
    spacing = gcd(*(place - left for place in places))
    for pitch in (each for each in range(1, _WIDEST_CELL + 1) if spacing % each == 0):
        for start in range(left % pitch, min(left, _WIDEST_MARGIN) + 1, pitch):
            offsets = range(start, start + pitch * width, pitch)
            cells = [line[start : offsets.stop : pitch] for line in lines]
            if right in offsets and all(len(_SIGN.findall(row)) == len(row) - row.count(" ") for row in cells):
                yield [Row(row.ljust(width), offsets, is_cut=len(row) < width) for row in cells]


def _without_labels(lines: Sequence[str]) -> list[str]:
    """The lines with blanks for the numbers or letters of the rows, if they count up or down. Else nothing."""
    labels = [label for line in lines if (label := _LABEL.match(line))]
    numbers = [int(label[2]) if label[2].isdecimal() else ord(label[2].upper()[0]) - ord("A") for label in labels]
    counts = [list(range(first, first + len(lines))) for first in (0, 1)]
    if numbers not in counts and numbers[::-1] not in counts:
        return []
    pairs = zip(lines, labels, strict=True)
    rest = [line[: label.start(1)] + " " * len(label[1]) + line[label.end(1) :] for line, label in pairs]
    ends = [re.search(rf"[\s|\u2500-\u257f]{label[2]}\s*$", line) for line, label in zip(rest, labels, strict=True)]
    repeated = [line[: end.start()] for line, end in zip(rest, ends, strict=True) if end]
    return repeated if len(repeated) == len(lines) > 2 else rest
