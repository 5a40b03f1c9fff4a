"""Reads the words that a document lists."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from batch import MAX_ERRORS, Context, Diagnostic, Malformed, Message, Value, quote
from batch_crossword.grid import Grid
from batch_crossword.puzzle import LONG_LIST
from batch_crossword.words import (
    ONE_WORD_A_LINE,
    Alphabet,
    foreign_character,
    mixes_scripts,
    on_lines,
    stretches,
    word_problem,
)

MAX_WORDS = 5_000_000

_ITEMS_AT_ONCE = 100_000
_STRESS = re.compile("[Ѐ-ӿ][\u0300\u0301]")


def read_listed(value: Value, grid: Grid | None, alphabet: Alphabet, context: Context, *, whole: bool) -> Counter[str]:
    """Of a very long list, only the words that fit some slot are kept, unless it is needed `whole`."""
    value.lines()  # refuses a list whose lines the format has lost
    size = _size(value.data)
    if size > MAX_WORDS:
        message = Message("the list has over {limit:,} words", limit=MAX_WORDS)
        raise Malformed.of(value.error("too-large", message, help=Message("name a file of words with `dictionary`")))
    lengths = grid.lengths if grid and size > LONG_LIST and not whole else None
    counts: Counter[str] = Counter()
    doubts: list[Diagnostic] = []
    for typed, lines in _pieces(value):
        # A piece is normalised at once, and gone through word by word only if need be.
        text = "\n".join(typed)
        normal = alphabet.word(text)
        words = normal.split("\n") if typed else []
        if len(words) != len(typed) or not all(words) or foreign_character(normal):
            _report_problems(lines(), context)
        if " " in text or mixes_scripts(normal) or (not text.isascii() and _STRESS.search(text)):
            doubts += islice(_doubts(lines(), grid, alphabet), MAX_ERRORS - len(doubts))
        counts.update(words if lengths is None else [word for word in words if len(word) in lengths])
    for doubt in doubts:
        context.report(doubt)
    return counts


def _size(words: str | list[object]) -> int:
    """The number of words, which for a short text is not worth more than a guess."""
    if isinstance(words, list):
        return len(words)
    if (lines := words.count("\n") + 1) <= MAX_WORDS:
        return lines
    return sum(len(_typed(text)) for _, text in stretches(words))


def _typed(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split("\n"))))


def _pieces(value: Value) -> Iterator[tuple[list[str], Callable[[], Iterator[Value]]]]:
    """Some of the words as typed, and a way to get the same words with their places."""
    if isinstance(value.data, str):
        for start, text in stretches(on_lines(value.data)):
            yield _typed(text), partial(_lines, value, start, text)
    else:
        for start in range(0, len(value.data), _ITEMS_AT_ONCE):
            items = value.data[start : start + _ITEMS_AT_ONCE]
            yield list(map(str, items)), partial(_items, value, range(start, start + len(items)))


def _lines(value: Value, start: int, text: str) -> Iterator[Value]:
    return (value.part(start + line.start(), len(line[0].rstrip())) for line in re.finditer(r"\S.*", text))


def _items(value: Value, indexes: range) -> Iterator[Value]:
    for item in map(value.__getitem__, indexes):
        text = item.data
        yield item.part(len(text) - len(text.lstrip()), len(text.strip())) if isinstance(text, str) else item


def _report_problems(lines: Iterator[Value], context: Context) -> None:
    for line in lines:
        typed = str(line.data)
        if not typed.isalnum() and (problem := word_problem(typed)):
            context.report(line.error("bad-word", problem.message, help=problem.help))


def _doubts(lines: Iterator[Value], grid: Grid | None, alphabet: Alphabet) -> Iterator[Diagnostic]:
    unfolded = Alphabet()
    for line in lines:
        typed = str(line.data)
        if typed.isascii() and " " not in typed:
            continue
        word = alphabet.word(typed)
        if mixes_scripts(unfolded.word(typed)):
            message = Message("{word} mixes Latin and Cyrillic letters", word=quote(typed))
            hint = Message("letters such as A, C, E, O and P look the same in both, but never match")
            yield line.warning("mixed-scripts", message, help=hint)
        elif _STRESS.search(alphabet.spell(word)):
            message = Message("{word} has a stress mark", word=quote(typed))
            hint = Message("a letter with a mark does not match the plain letter: leave the mark out")
            yield line.warning("stress-mark", message, help=hint)
        elif " " in typed and grid and len(word) not in grid.lengths and not word_problem(typed):
            message = Message.counted(
                "{word} is read as one word of {count} letter, and fits no slot",
                "{word} is read as one word of {count} letters, and fits no slot",
                len(word),
                word=quote(typed),
            )
            yield line.warning("spaced-word", message, help=ONE_WORD_A_LINE)
