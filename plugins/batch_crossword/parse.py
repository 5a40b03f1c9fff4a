"""Turns a valid document into a `Crossword`, and reports what no schema can see."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from batch import Context, Malformed, Message, Value, quote
from batch_crossword.grid import Grid, Slot
from batch_crossword.listed import read_listed
from batch_crossword.puzzle import Crossword, Selection, WordList
from batch_crossword.rows import read_grid
from batch_crossword.signs import Signs
from batch_crossword.solution import solution_lines
from batch_crossword.words import Alphabet

# An option that only `refill` gives. Its --dictionary serves any puzzle, and takes the place of the puzzle's own.
REVISING = "revising"


def parse(document: Value, context: Context) -> Crossword:
    data, options = document.data, context.options
    alphabet, signs = _alphabet(document, context), _signs(document, data, options)
    grid = read_grid(document["grid"], signs, alphabet, context)
    if grid and "bars" in data:
        sides = (_cells(document["bars"], side, "bad-bar", grid, context) for side in ("right", "below"))
        grid = replace(grid, bars=grid.dividing(*sides))
    use_all_words = data.get("use_all_words") or options["use_all_words"]
    own, dictionary = _word_lists(document, grid, alphabet, context, whole=use_all_words)
    theme, without = _listed(document, "theme", alphabet, context), _listed(document, "without", alphabet, context)
    if grid is None:
        raise Malformed.of()
    own, dictionary = own.without(without), dictionary and dictionary.without(without)
    if "scores" in data:
        own = replace(own, scores={**own.scores, **_scores(document["scores"], alphabet)})
    if theme:
        own = replace(own, counts=Counter(own.counts) | Counter(theme))
    words = _together(own, dictionary)
    puzzle = Crossword(
        grid=grid,
        words=_without_near_repeats(words) if options["no_near_repeats"] else words,
        listed=own.counts,
        dictionary=dictionary,
        without=frozenset(without),
        theme=theme,
        scores={**dictionary.scores, **own.scores} if dictionary and own.scores else (dictionary or own).scores,
        alphabet=alphabet,
        signs=_signs(document, options, data),
        clues=dict(_clues(document["clues"], grid, context)) if "clues" in data else {},
        circles=frozenset(_cells(document, "circles", "bad-value", grid, context)),
        givens=data.get("givens"),
        unique=data.get("unique") or options["unique"],
        use_all_words=use_all_words,
    )
    if "solution" not in data:
        return puzzle
    return replace(puzzle, solution=tuple(puzzle.fill_of(line.data for line in solution_lines(document, signs))))


@lru_cache(maxsize=4)  # puzzles that share a list share its index too
def _without_near_repeats(words: WordList) -> WordList:
    return replace(words, no_near_repeats=True)


def _alphabet(document: Value, context: Context) -> Alphabet:
    try:
        return Alphabet((document.data.get("fold", {}) | (context.options["fold"] or {})).items())
    except ValueError as error:
        hint = Message("write it as {Ё: Е}")
        raise Malformed.of(document["fold"].error("bad-value", str(error), help=hint)) from error


def _signs(document: Value, *settings: Mapping[str, object]) -> Signs:
    try:
        return Signs.of(*settings)
    except ValueError as error:
        place = next((document[key] for key in ("block", "free") if key in document), document)
        raise Malformed.of(place.error("bad-value", str(error))) from error


def _listed(document: Value, key: str, alphabet: Alphabet, context: Context) -> Mapping[str, int]:
    return read_listed(document[key], None, alphabet, context, whole=True) if key in document else {}


def _scores(value: Value, alphabet: Alphabet) -> dict[str, float]:
    return {alphabet.word(typed): float(score) for typed, score in value.data.items()}


def _cells(value: Value, key: str, code: str, grid: Grid, context: Context) -> Iterator[int]:
    """The cells that are listed under a key, each as [ROW, COL]."""
    for place in value[key] if key in value else ():
        row, col = place.data
        if row <= grid.height and col <= grid.width:
            yield (row - 1) * grid.width + col - 1
        else:
            message = Message("row {row}, column {col} is outside the grid", row=row, col=col)
            context.report(place.error(code, message, help=Message("write a cell as [ROW, COL], from 1")))


def _clues(value: Value, grid: Grid, context: Context) -> Iterator[tuple[Slot, str]]:
    slots = {(slot.direction, str(slot.number)): slot for slot in grid.slots}
    for direction in value:
        for number, text in value[direction].data.items():
            if slot := slots.get((direction, number.strip())):
                yield slot, str(text)
            else:
                message = Message("no slot in this direction has the number {number}", number=quote(number))
                hint = Message("the cells in which slots begin are numbered row by row, from 1")
                context.report(value[direction][number].warning("stray-clue", message, help=hint))


def _word_lists(
    document: Value, grid: Grid | None, alphabet: Alphabet, context: Context, *, whole: bool
) -> tuple[WordList, WordList | None]:
    """The puzzle's own words, and its dictionary. The flags serve only a puzzle that has neither."""
    data, options = document.data, context.options
    listed = read_listed(document["words"], grid, alphabet, context, whole=whole) if "words" in data else {}
    own, place, names = WordList(listed), document, []
    if options.get(REVISING) and options["dictionaries"]:
        names = options["dictionaries"]
    elif "dictionary" in data:
        place, names = document["dictionary"], [data["dictionary"]]
        _warn_of_unused_lists(place, context)
    elif lists_words(document):
        _warn_of_unused_lists(document["words"], context)
    else:
        names = options["dictionaries"] or []
        if options["words"]:
            selection = Selection(True, options["min_score"], grid.lengths if grid and not whole else None)
            own = read_files(document, [options["words"]], alphabet, selection, context)
        elif not (names or "words" in data or "theme" in data):
            hint = Message("list them after the grid, or name a file of words with `dictionary` or --dictionary")
            context.report(document.error("no-words", Message("the crossword has no words"), help=hint))
    if not names:
        return own, None
    selection = Selection(False, options["min_score"], grid.lengths if grid else frozenset())
    return own, read_files(place, names, alphabet, selection, context)


def _warn_of_unused_lists(own: Value, context: Context) -> None:
    for option, flag in (("dictionaries", "--dictionary"), ("words", "--words")):
        if context.options.get(option):
            message = Message("{flag} is not used, since the crossword has words of its own", flag=flag)
            hint = Message("to replace some words of its fill, use `puzzle-batch refill`")
            context.report(own.warning("unused-dictionary", message, help=hint))


def lists_words(document: Value) -> bool:
    """Whether the key `words` holds anything."""
    words = document.data.get("words")
    return bool(words) and not (isinstance(words, str) and words.isspace())


def read_files(
    place: Value, names: Sequence[str], alphabet: Alphabet, selection: Selection, context: Context
) -> WordList:
    """The words of the files. What is wrong with them is reported at `place`."""
    from batch_crossword.dictionary import read_lists  # most puzzles have their own words, and need not wait for it

    try:
        words, warnings = read_lists([context.file(name) for name in names], alphabet, selection)
    except Malformed as error:
        raise Malformed.of(*(place.error(d.code, d.message, help=d.help) for d in error.diagnostics)) from error
    for warning in warnings:
        context.report(place.warning(warning.code, warning.message, help=warning.help))
    return words


def _together(own: WordList, dictionary: WordList | None) -> WordList:
    """The puzzle's own words get the highest score. They keep their counts, even if the dictionary has them too."""
    if dictionary is None or not own.counts:
        return dictionary or own
    best = dict.fromkeys(own.counts, max(dictionary.scores.values()) + 1) if dictionary.scores else own.scores
    counts = {**own.counts, **dictionary.counts, **own.counts}
    return WordList(counts, {**dictionary.scores, **best}, {**dictionary.clues, **own.clues})
