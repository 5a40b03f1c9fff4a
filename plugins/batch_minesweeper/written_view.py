"""Finds the last view in what an engine printed, and what it said of the outcome."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from operator import ne
from typing import NamedTuple

from batch_minesweeper.claims import open_cells
from batch_minesweeper.game import Ending
from batch_minesweeper.layouts import Row, has_words, readings, separate_cells

_ZERO_SIGNS = " .·∙•/-"
_RULE = re.compile(r"\s*$|(?=.*(?:[-=─━═]{2}|\+-))[-=+|\s\u2500-\u257f]+$")
_NUMBERS = re.compile(r"[0-9]+(?: [0-9]+)*\s*")
_SECONDS = re.compile(r"\s*[0-9]+[.,][0-9]+(?:e-[0-9]+)?\s*m?[sс]?\s*")
_NOT_DIGIT = re.compile("[^0-9]")
_LONGEST_LINE = 20_000
# An output that is all rows could be read in very many ways. The likeliest come first.
_MOST_ENDINGS = 30
_MOST_CELLS_TRIED = 500_000

_OUTCOMES: dict[Ending, str] = {
    "won": r"\bwon\b(?!')|(?:you|player|:|^)\W*wins?\b|victory|\bпобед(?:а|ил[аи]?)\b|вы[ий]гр(?:ал|ан|ыш)",
    "lost": r"\blost\b|(?:you|player|:|^)\W*(?:loo?ses?|loss)\b|defeat|\bboom\b|hit a mine"
    r"|про[ий]гр(?:ал|ан|ыш)|поражение|(?:подо|взо)рвал",
    "unfinished": r"unfinished|not (?:finished|over)|in progress|продолжается|не (?:за|о)(?:кончен|вершен)",
}
_NO_STATEMENT = (
    r"\b(?:if|when|to win|not (?:yet )?(?:won|lost)|no|false|если|чтобы|когда|нет|не (?:вы|про|поб)\w+)\b"
    r"|n't|[:=] ?0\b"  # a denial, or a count of none
)
# A legend explains the signs of the view, in whatever words: `* - mine (you lose)`.
_LEGEND = r"""(?:^|[\s,;(])["'«]?[^\s\d]["'»]? ?[-–—=:] +\w| [-—=] (?:win|won|lo|побед|про|пораж)"""


class WrittenView(NamedTuple):
    """`rows` have a `0` for each open zero, however it was shown. `lines` has the index of each row's line."""

    rows: list[str]
    lines: Sequence[int]
    offsets: Sequence[Sequence[int]]
    mistakes: int


class Truth(NamedTuple):
    """The right view, and what an engine may print below it: the board of the input, or all cells uncovered."""

    view: Sequence[str]
    board: Sequence[str]
    uncovered: Sequence[str] | None  # after a loss


def last_view(lines: Sequence[str], truth: Truth) -> WrittenView | None:
    """The last rows that have the size of the board, read in the way that is kindest to the student."""
    lines = [line if len(line) <= _LONGEST_LINE else line[-_LONGEST_LINE:] for line in lines]
    uncovered = None
    end = len(lines)
    for anchor in _anchors(lines, truth.view):
        if anchor >= end or not (view := _best_around(anchor, lines[:end], truth.view)):
            continue
        is_board = _is_board(view, truth)
        if not is_board and not (view.mistakes and truth.uncovered and _shows(view, lines, truth.uncovered)):
            return None if _has_spare_rows(view, lines) else view
        uncovered, end = uncovered or (None if is_board else view), view.lines[0]
    return uncovered


def stated_outcome(lines: Sequence[str], view: WrittenView) -> tuple[int, Ending] | None:
    """The last line that names an outcome, and the outcome. What was said of an earlier view is not counted."""
    width, top = len(view.rows[0]), view.lines[0]
    heading = takewhile(lambda index: not _is_digit_row(lines[index], width), range(top - 1, -1, -1))
    first = min(heading, default=top)
    for index in reversed(range(first, len(lines))):
        line = lines[index][:_LONGEST_LINE].lower().replace("ё", "е")
        named = [outcome for outcome, words in _OUTCOMES.items() if re.search(words, line)]
        # A remark under the view before is as stale as that view.
        is_stale = first > 0 and index < top and named == ["unfinished"]
        if len(named) == 1 and not is_stale and not re.search(f"{_NO_STATEMENT}|{_LEGEND}", line):
            return index, named[0]
    return None


def _anchors(lines: Sequence[str], view: Sequence[str]) -> Iterator[int]:
    """Lines that the last view may hold, the last first: rows with digits, or failing those any without words."""
    backwards = range(len(lines) - 1, -1, -1)
    most = _MOST_ENDINGS + 2 * len(view)
    yield from islice((index for index in backwards if _is_digit_row(lines[index], len(view[0]))), most)
    bare = (index for index in backwards if not has_words(lines[index]) or separate_cells(lines[index], len(view[0])))
    yield from islice(bare, _MOST_ENDINGS)


def _is_digit_row(line: str, width: int) -> bool:
    """Whether a line has digits, and is not a count, a time, or the numbers of the columns."""
    if not re.search("[0-9]", line) or _SECONDS.fullmatch(line):
        return False
    if has_words(line):
        row = separate_cells(line, width) if width > 2 else None
        return row is not None and not _SECONDS.fullmatch(row.cells) and not row.cells.isdigit()
    digits = _NOT_DIGIT.sub("", line)
    return not (_NUMBERS.fullmatch(line) and len(digits) < width) and not _is_ruler(line, digits, width)


def _is_ruler(line: str, digits: str, width: int) -> bool:
    if len(digits) < width or re.search(r"[0-9][^\s|0-9\u2500-\u257f]", line):
        return False
    counts = [range(first, first + width) for first in (0, 1)]
    return any(digits == "".join(str(number % base) for number in count) for count in counts for base in (10, 10_000))


def _best_around(anchor: int, lines: Sequence[str], truth: Sequence[str]) -> WrittenView | None:
    height, width = len(truth), len(truth[0])
    best = None
    for window in islice(_windows(anchor, lines, truth), max(4, _MOST_CELLS_TRIED // (height * width))):
        for rows in readings([lines[index] for index in window], width):
            for view in _with_zeros(rows, window, truth):
                best = view if best is None or view.mistakes < best.mistakes else best
                if not best.mistakes:
                    return best
    return best


def _windows(anchor: int, lines: Sequence[str], truth: Sequence[str]) -> Iterator[Sequence[int]]:
    """The runs of lines through the anchor that are as high as the board, with and without lines of dashes."""
    height = len(truth)
    near = range(max(0, anchor - 4 * height), min(len(lines), anchor + 4 * height))
    unruled = [index for index in near if index == anchor or not _RULE.match(lines[index])]
    last_open = max((row for row, cells in enumerate(truth) if re.search("[0-9]", cells)), default=0)
    seen = set()
    for row in [height - 1, last_open, *reversed(range(height))]:
        for indexes in (near, unruled):
            top = indexes.index(anchor) - row
            window = tuple(indexes[max(top, 0) : top + height])
            if len(window) == height and window not in seen:
                seen.add(window)
                yield window


def _with_zeros(rows: Sequence[Row], window: Sequence[int], truth: Sequence[str]) -> Iterator[WrittenView]:
    """One sign stands for every open zero, and then for nothing else. Only blank zeros may be left off a line."""
    cells, wanted = "".join(row.cells for row in rows), open_cells("".join(truth))
    signs = ["0"] if "0" in cells else ["0", *(sign for sign in _ZERO_SIGNS if sign in cells)]
    for sign in signs:
        if sign == " " or not any(row.is_cut for row in rows):
            shown = [row.cells.replace(sign, "0") for row in rows]
            mistakes = sum(map(ne, open_cells("".join(shown)), wanted))
            yield WrittenView(shown, window, [row.offsets for row in rows], mistakes)


def _is_board(view: WrittenView, truth: Truth) -> bool:
    """Whether these rows only repeat the input. A game that is lost at once may rightly look the same."""
    if view.mistakes:
        return [row.replace("0", ".") for row in view.rows] == truth.board
    return view.rows == truth.board and not truth.uncovered


def _shows(view: WrittenView, lines: Sequence[str], picture: Sequence[str]) -> bool:
    ways = readings([lines[index] for index in view.lines], len(picture[0]))
    return any(not each.mistakes for rows in ways for each in _with_zeros(rows, view.lines, picture))


def _has_spare_rows(view: WrittenView, lines: Sequence[str]) -> bool:
    """Whether more rows adjoin the view, and too few to be a view of their own."""
    height, width = len(view.rows), len(view.rows[0])
    signs = set("".join(view.rows)) - {"-"}

    def is_row(line: str) -> bool:
        row = None if has_words(line) or line.split() == [str(height), str(width)] else separate_cells(line, width)
        return row is not None and set(row.cells) <= signs and not _is_ruler(line, row.cells, width)

    above, below = lines[: view.lines[0]][::-1], lines[view.lines[-1] + 1 :]
    return any(0 < len(list(takewhile(is_row, side[:height]))) < max(height, 2) for side in (above, below))
