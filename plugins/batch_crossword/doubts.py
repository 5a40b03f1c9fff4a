"""Warns of the lines of a word list that were read in one way, but may have been meant in another."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from batch import Diagnostic, Message, quote
from batch_crossword.columns import NO_SCORE, Columns

_THOUSANDS = re.compile(r"\b[1-9][0-9]{0,2}[.,][0-9]{3}\b")
_FEWEST_UNDER_A_TITLE = 3

# A word, its score and its clue.
_Row = tuple[str, float, str]


def doubts(file: str, lines: Sequence[str], columns: Columns) -> Iterator[Diagnostic]:
    """`lines` are the first of the list, below its header if it has one."""
    rows = list(map(columns.split, lines))
    if _begins_with_title(rows):
        message = Message("{file} begins with {line}, which looks like a title", file=file, line=quote(lines[0]))
        yield _doubt(message, Message("put # before a title, or it may be used as a word"))
    grouped = [line for line, (_, score, _) in zip(lines, rows, strict=True) if _may_be_thousands(line, score)]
    if grouped and any(score.is_integer() for _, score, _ in rows):
        message = Message("in {file}, the score in {line} is read as a fraction", file=file, line=quote(grouped[0]))
        yield _doubt(message, Message("write thousands with no comma or point, as in 1200"))


def _doubt(message: Message, hint: Message) -> Diagnostic:
    return Diagnostic(severity="warning", code="doubtful-line", message=message, help=hint)


def _begins_with_title(rows: Sequence[_Row]) -> bool:
    """Whether only the lines at the top have neither a score nor a clue, or only the first has several words."""
    if len(rows) <= _FEWEST_UNDER_A_TITLE or not _is_bare(rows[0]):
        return False
    if table := list(dropwhile(_is_bare, rows)):
        return len(table) * 2 > len(rows) and not any(map(_is_bare, table))
    return " " in rows[0][0] and not any(" " in word for word, _, _ in rows[1:])


def _is_bare(row: _Row) -> bool:
    return row[1:] == (NO_SCORE, "")


def _may_be_thousands(line: str, score: float) -> bool:
    return any(float(number.replace(",", ".")) == score for number in _THOUSANDS.findall(line))
