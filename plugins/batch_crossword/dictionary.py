"""Reads a dictionary: one word a line, or `word;score`."""

import math
from collections.abc import Mapping
from functools import lru_cache

from batch import Malformed, Source, plural, quote
from batch_crossword.puzzle import WordList
from batch_crossword.words import foreign_character, normalise


def read_dictionary(source: Source, fold: Mapping[int, str]) -> tuple[WordList, str | None]:
    """The words, and a sentence about the lines that were passed over, if any."""
    name = quote(source.path.name)
    try:
        words, unusable = _parse(source.text, tuple(sorted(fold.items())))
    except Malformed as error:
        raise Malformed(f"{name}: {error}", code=error.diagnostics[0].code, help=error.diagnostics[0].help) from error
    if not words.counts:
        raise Malformed(f"{name} has no usable word", code="no-words", help="write one word a line")
    if not unusable:
        return words, None
    return (
        words,
        f"passed over {plural(len(unusable), 'unusable line')} of {name}; the first is line {unusable[0]}",
    )


@lru_cache(maxsize=4)  # puzzles that share a dictionary get one WordList, and so one index
def _parse(text: str, fold: tuple[tuple[int, str], ...]) -> tuple[WordList, list[int]]:
    if ";" not in text:
        normal = normalise(text, dict(fold))
        if not foreign_character(normal):
            return WordList(dict.fromkeys(normal.split(), 1)), []
    lines = text.split("\n")
    words = normalise("\n".join([line.partition(";")[0] for line in lines]), dict(fold)).split("\n")
    counts: dict[str, int] = {}
    scores: dict[str, float] = {}
    unusable = []
    for number, (line, word) in enumerate(zip(lines, words, strict=True), 1):
        score = _score(line)
        if word.isalnum() and not math.isnan(score):
            counts[word] = 1
            if score > scores.get(word, -math.inf):
                scores[word] = score
        elif line.strip():
            unusable.append(number)
    return WordList(counts, scores), unusable


def _score(line: str) -> float:
    """Minus infinity for a line with no score, and NaN for one with something else in its place."""
    text = line.partition(";")[2].partition(";")[0].strip()
    try:
        score = float(text.replace(",", ".")) if text else -math.inf
    except ValueError:
        return math.nan
    return math.nan if score == math.inf else score
