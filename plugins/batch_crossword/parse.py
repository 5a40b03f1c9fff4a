"""Turns a valid document into a `Crossword`, and reports what no schema can see."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from batch import MAX_ERRORS, Context, Diagnostic, Malformed, Value, quote
from batch_crossword.dictionary import read_dictionary
from batch_crossword.grid import Grid
from batch_crossword.puzzle import Crossword, WordList
from batch_crossword.rows import read_grid
from batch_crossword.words import fold_table, foreign_character, mixes_scripts, normalise, word_problem


def parse(document: Value, context: Context) -> Crossword:
    fold = _fold(document, context)
    grid = read_grid(document["grid"], fold, context)
    listed = _listed(document["words"], grid, fold, context) if "words" in document else Counter()
    dictionary = _dictionary(document, bool(listed), fold, context)
    if dictionary is None and "words" not in document:
        hint = "list them after the grid, or name a file of words with `dictionary` or --dictionary"
        context.report(document.error("no-words", "the crossword has no words", help=hint))
    if grid is None:
        raise Malformed.of()
    return Crossword(
        grid=grid,
        words=_together(listed, dictionary),
        listed=listed,
        fold=fold,
        unique=document.data.get("unique") or context.options["unique"],
        use_all_words=document.data.get("use_all_words") or context.options["use_all_words"],
    )


def _fold(document: Value, context: Context) -> dict[int, str]:
    try:
        return fold_table(document.data.get("fold", {}) | (context.options["fold"] or {}))
    except ValueError as error:
        raise Malformed.of(document["fold"].error("bad-value", str(error), help="write it as {Ё: Е}")) from error


def _listed(value: Value, grid: Grid | None, fold: Mapping[int, str], context: Context) -> Counter[str]:
    lines = value.lines()
    data = value.data
    typed = list(filter(None, map(str.strip, data.split("\n")))) if isinstance(data, str) else list(map(str, data))
    # A list may have 300,000 words, so it is normalised in one piece, and gone through only if need be.
    text = "\n".join(typed)
    normal = normalise(text, fold)
    words = normal.split("\n") if typed else []
    if len(words) != len(typed) or not all(words) or foreign_character(normal):
        for line in lines:
            if problem := word_problem(str(line.data)):
                context.report(line.error("bad-word", problem[0], help=problem[1]))
    if " " in text or mixes_scripts(normal):
        for warning in islice(_doubts(value.lines(), grid), MAX_ERRORS):
            context.report(warning)
    return Counter(words)


def _doubts(lines: Iterator[Value], grid: Grid | None) -> Iterator[Diagnostic]:
    lengths = {len(slot) for slot in grid.slots} if grid else None
    for line in lines:
        typed = str(line.data)
        word = normalise(typed, {})
        if mixes_scripts(word):
            hint = "letters such as A, C, E, O and P look the same in both, but never match"
            yield line.warning("mixed-scripts", f"{quote(typed)} mixes Latin and Cyrillic letters", help=hint)
        elif " " in typed and lengths and len(word) not in lengths and not word_problem(typed):
            message = f"{quote(typed)} is read as one word of {len(word)} letters, and fits no slot"
            yield line.warning("spaced-word", message, help="give each word a line or an item of its own")


def _dictionary(document: Value, has_words: bool, fold: Mapping[int, str], context: Context) -> WordList | None:
    name = document.data.get("dictionary") or (None if has_words else context.options["dictionary"])
    if name is None:
        return None
    place = document["dictionary"] if "dictionary" in document else document
    try:
        words, complaint = read_dictionary(context.file(name), fold)
    except Malformed as error:
        raise Malformed.of(*(place.error(d.code, d.message, help=d.help) for d in error.diagnostics)) from error
    if complaint:
        context.report(place.warning("dictionary-lines", complaint, help="a line holds a word, or word;score"))
    return words


def _together(listed: Mapping[str, int], dictionary: WordList | None) -> WordList:
    """The puzzle's own words outrank any score. One that is in the dictionary too gains no further use from it."""
    if dictionary is None or not listed:
        return dictionary or WordList(listed)
    best = dict.fromkeys(listed, max(dictionary.scores.values()) + 1) if dictionary.scores else {}
    return WordList({**listed, **dictionary.counts, **listed}, {**dictionary.scores, **best})
