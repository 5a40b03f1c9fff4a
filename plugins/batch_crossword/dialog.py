"""`batch new`: type a crossword, line by line."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import TypeVar

from batch import Host, Message, Source, UsageError, localise, printable
from batch_crossword.grid import BLOCK, FREE, MAX_SIDE
from batch_crossword.rows import LEGEND, SIZE, cells_of, row_problem, size_of, width_of, wrong_length
from batch_crossword.words import word_problem

T = TypeVar("T")


class _Slip(Exception):
    """A line that has to be typed again."""


def main(arguments: Sequence[str], host: Host) -> int:
    parser = host.parser()
    parser.add_argument("file", type=Path, metavar="FILE", help=Message("a new .txt, .yaml or .json file"))
    path: Path = parser.parse_args(arguments).file
    host.check_new(path, {"kind": "crossword", "grid": [FREE]})
    dialog = _Dialog()
    document = dialog.crossword()
    while True:
        try:
            host.save(document, path)
            break
        except (UsageError, OSError) as error:  # what was typed must not be lost
            path = dialog.ask(Message("Cannot save: {reason}. Another file name", reason=str(error)), Path)
    print(f"\n{_shown(Message('Saved {file}', file=path))}\n", flush=True)
    return host.show(path)


class _Dialog:
    def __init__(self) -> None:
        self._piped = None if sys.stdin.isatty() else _piped_lines()

    def crossword(self) -> dict[str, object]:
        height, width = self.ask(Message("Size (N, or ROWS COLS)"), _size)
        print(_shown(Message("Now the rows: {legend}.", legend=LEGEND)))
        rows: list[str] = []
        for number in range(1, height + 1):
            question = Message("Row {number} of {total}", number=number, total=height)
            rows.append(self.ask(question, partial(_row, rows, height, width)))
        count = self.ask(Message("Number of words"), _count)
        questions = (Message("Word {number} of {total}", number=number, total=count) for number in range(1, count + 1))
        words = [self.ask(question, _word) for question in questions]
        return {"kind": "crossword", "grid": rows, "words": words}

    def ask(self, question: str, read: Callable[[str], T]) -> T:
        while True:
            try:
                if line := self._line(f"{_shown(question)}: ").strip():
                    return read(line)
            except _Slip as slip:
                sentence = _shown(Message("{slip}. Try again.", slip=str(slip)))
                print(f"  {sentence[0].upper()}{sentence[1:]}")
            except (EOFError, StopIteration):
                print()
                raise UsageError(Message("the input ended too early, and nothing was saved")) from None

    def _line(self, prompt: str) -> str:
        if self._piped is None:
            return input(prompt)
        print(prompt, end="", flush=True)
        line = next(self._piped)
        print(printable(line))
        return line


def _shown(message: str) -> str:
    return printable(localise(message))


def _piped_lines() -> Iterator[str]:
    """Lines as they come while they are UTF-8, so that a program can answer each question in turn."""
    for line in sys.stdin.buffer:
        try:
            yield from line.decode("utf-8-sig").rstrip("\r\n\x1a").split("\r")
        except UnicodeDecodeError:  # the more text, the surer the guess at its encoding
            yield from Source(PurePath("input"), line + sys.stdin.buffer.read()).text.split("\n")


def _size(line: str) -> tuple[int, int]:
    match = SIZE.fullmatch(line)
    height, width = size_of(match) if match else (0, 0)
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise _Slip(Message("The size is one or two numbers from 1 to {limit}, such as 5 or 4 6", limit=MAX_SIDE))
    return height, width


def _row(above: Sequence[str], height: int, width: int, line: str) -> str:
    if problem := row_problem(line):
        raise _Slip(Message("In this row, {problem}", problem=problem.message))
    row = cells_of(line)
    if width_of(row) != width:
        raise _Slip(wrong_length(len(above) + 1, width_of(row), width))
    cells = "".join([*above, row])
    if "." in cells and FREE in cells:
        raise _Slip(Message("The grid would have both . and _: use one of them for free cells, and # for blocks"))
    if len(above) + 1 == height and not cells.strip(BLOCK):
        raise _Slip(Message("The grid would be all blocks"))
    return row


def _count(line: str) -> int:
    if not line.isdecimal() or len(line) > 9 or int(line) < 1:
        raise _Slip(Message("The number of words is a whole number above 0"))
    return int(line)


def _word(line: str) -> str:
    if problem := word_problem(line):
        raise _Slip(Message.joined(": ", problem))
    return line
