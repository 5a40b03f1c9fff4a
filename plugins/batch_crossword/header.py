"""A word list's header that names its columns, such as `clue,score,word`."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

MOST_HEADING_LINES = 4
WORD_COLUMN = re.compile(r"(?i)(?:word|term|answer)s?|entry|слов[оа]|(?:термин|ответ)ы?|поняти[ея]")

_NAMES = {
    "word": WORD_COLUMN,
    "score": re.compile(r"(?i)(?:score|rating|weight|point)s?|frequency|оценк[аи]|баллы?|очки|рейтинг|вес|частота"),
    "clue": re.compile(
        r"(?i)(?:clue|hint|question|definition|description|meaning)s?"
        r"|подсказк[аи]|вопросы?|(?:определени|описани|значени)[ея]"
    ),
}
_SEPARATORS = "\t;|,"


@dataclass(frozen=True)
class Header:
    """`line` is its number, from 1. `columns` has the index of `word`, and of `score` or `clue` or both."""

    line: int
    separator: str
    width: int
    columns: dict[str, int]

    def named_cells(self, line: str) -> dict[str, str]:
        """What a row holds in each named column. Extra cells are parts of a clue that has the separator in it."""
        cells = cells_of(line.rstrip().rstrip(self.separator), self.separator)
        if self.separator == "\t" and len(cells) > self.width:  # several tabs in a row line the columns up
            cells = list(filter(None, cells))
        spare = len(cells) - self.width
        if spare > 0 and "clue" in self.columns:
            clue = slice(self.columns["clue"], self.columns["clue"] + spare + 1)
            cells[clue] = [self.separator.join(cells[clue])]
        cells += [""] * (self.width - len(cells))
        return {name: cells[at].strip() for name, at in self.columns.items()}

    def is_row(self, line: str) -> bool:
        """Whether a line that looks like a comment is a row: its first cell may be empty, or say "#1 hit"."""
        return self.columns["word"] > 0 and line.count(self.separator) >= self.width - 1


def find_header(lines: Sequence[str]) -> Header | None:
    """A header must name at least two columns, since TERM and ANSWER alone are words too."""
    for number, line in enumerate(lines[:MOST_HEADING_LINES], 1):
        for separator in _SEPARATORS:
            cells = [cell.strip() for cell in cells_of(line.rstrip().rstrip(separator), separator)]
            if separator == "\t":
                cells[1:] = filter(None, cells[1:])
            columns = _named_columns(cells)
            if "word" in columns and len(columns) > 1:
                return Header(number, separator, len(cells), columns)
    return None


def cells_of(line: str, separator: str) -> list[str]:
    if '"' in line:
        with suppress(csv.Error):  # the quotes are then a part of the text
            return next(csv.reader([line], delimiter=separator, strict=True))
    return line.split(separator)


def _named_columns(cells: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, cell in enumerate(cells):
        for name, pattern in _NAMES.items():
            if pattern.fullmatch(cell):
                columns.setdefault(name, at)
    return columns
