"""A numbered grid with its lists, and with a conflict or a student's wrong cells marked."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from batch import Item, Job, Message, Outcome, Picture, Tile, Verdict, localise, reader_language
from batch_crossword.export import warn_of_hidden_letters
from batch_crossword.grid import BLOCK, FREE, Grid, Slot
from batch_crossword.puzzle import Crossword
from batch_crossword.words import letters

# With more spare words than this, a list is a dictionary and no longer something to read.
_MOST_SPARE_WORDS = 100

_BLOCK = Tile(fill="#1f2328", ink="#ffffff")
_GIVEN_FILL = "#e4e7ec"
_HEADINGS = {"across": Message("Across"), "down": Message("Down")}

Counts = tuple[tuple[str, int], ...]
Clues = tuple[tuple[Slot, str], ...]


def draw(job: Job, result: Outcome | Verdict) -> Picture:
    puzzle: Crossword = job.puzzle
    if isinstance(result, Verdict):
        return _answer(puzzle, result.details)
    details = result.details
    fill = "".join(puzzle.fill_of(details["grid"])) if "entries" in details else ""
    conflict = _conflict(puzzle.grid, details.get("conflict", ()))
    picture = replace(_blank(puzzle, _on_sheet(job, fill), fill), facts=_credits(job)).filled(
        _texts(puzzle.grid, details.get("grid", ()), ()),
        marked={cell for slot in conflict for cell in slot.cells},
        caption=localise(Message("The marked slots cannot be filled together.")) if conflict else "",
    )
    items = list(_entries(puzzle, fill, details["entries"])) if fill else ()
    return replace(picture, items=items, facts=_facts(job, details))


def _answer(puzzle: Crossword, details: Mapping[str, Any]) -> Picture:
    grid, blank = puzzle.grid, _blank(puzzle, puzzle.grid.without(puzzle.theme), "")
    if "grid" not in details:
        return Picture(columns=grid.width, tiles=(), puzzle=blank)
    wrong = {row * grid.width + col for row, col in details.get("wrong", ())}
    caption = localise(Message("The marked cells break a rule.")) if wrong else ""
    return blank.filled(_texts(grid, details["grid"], wrong), marked=wrong, caption=caption)


def _texts(grid: Grid, rows: Sequence[str], wrong: Collection[int]) -> Sequence[str]:
    """What to write into each cell. A block is left as it is drawn, but one in a wrong place is spelt out."""
    text = "".join(rows) or " " * len(grid.cells)
    if len(text) == len(grid.cells) and not wrong:
        return text.replace(BLOCK, " ")
    cells = letters(text) if len(text) > len(grid.cells) else text
    texts = [" " if cell == given == BLOCK else cell for cell, given in zip(cells, grid.cells, strict=True)]
    return texts if len(text) > len(texts) else "".join(texts)


def _conflict(grid: Grid, slots: Iterable[Mapping[str, Any]]) -> list[Slot]:
    places = {(slot["row"], slot["col"], slot["direction"]) for slot in slots}
    return [slot for slot in grid.slots if (slot.row, slot.col, slot.direction) in places]


def _entries(puzzle: Crossword, fill: str, entries: Sequence[Mapping[str, Any]]) -> Iterator[Item]:
    headings = {direction: localise(heading) for direction, heading in _HEADINGS.items()}
    clues = {(entry["direction"], entry["number"]): entry["clue"] for entry in entries if "clue" in entry}
    for slot, word in zip(puzzle.grid.slots, puzzle.grid.entries(fill), strict=True):
        yield Item(
            heading=headings[slot.direction],
            label=str(slot.number),
            text=clues.get((slot.direction, slot.number), ""),
            answer=puzzle.alphabet.spell(word),
            note=f"{puzzle.scores[word]:g}" if word in puzzle.scores else "",
            tiles=slot.cells,
        )


def _facts(job: Job, details: Mapping[str, Any]) -> dict[str, str]:
    grid = job.puzzle.grid
    facts = {
        Message("Size"): f"{grid.height} × {grid.width}",
        Message("Mean word score"): None if details.get("score") is None else f"{details['score']:.1f}",
        Message("Fills found"): details.get("solutions"),
    }
    return _known(facts) | _credits(job)


def _credits(job: Job) -> dict[str, str]:
    document = job.document.data
    return _known({Message("Author"): document.get("author"), Message("Copyright"): document.get("copyright")})


def _known(facts: Mapping[Message, object]) -> dict[str, str]:
    return {localise(name): str(value) for name, value in facts.items() if value not in (None, "")}


def _on_sheet(job: Job, fill: str) -> Grid:
    """The grid to print. With a list of words it keeps its given letters; with clues, they may be hidden."""
    puzzle: Crossword = job.puzzle
    if not (fill and puzzle.clues_of(fill)):
        return puzzle.grid.without(puzzle.theme)
    warn_of_hidden_letters(job)
    return puzzle.grid.for_solver(puzzle.theme, puzzle.givens)


def _blank(puzzle: Crossword, grid: Grid, fill: str) -> Picture:
    """The puzzle as it is handed out. It lists its own words and those of the fill, but for those that have a clue."""
    spell, clues = puzzle.alphabet.spell, puzzle.clues_of(fill)
    words = Counter(puzzle.listed if len(puzzle.listed) <= len(grid.slots) + _MOST_SPARE_WORDS else ())
    if fill:
        words = (words | Counter(grid.entries(fill))) - Counter(slot.read(fill) for slot in clues)
    spelt = tuple((spell(word), count) for word, count in words.items())
    return _handout(grid, spell(grid.cells), puzzle.circles, spelt, tuple(clues.items()), reader_language())


@lru_cache(maxsize=128)  # every student answers the same few puzzles
def _handout(grid: Grid, cells: str, circles: frozenset[int], words: Counts, clues: Clues, language: str) -> Picture:
    """`language` is here only to be a part of the cache's key."""
    numbers = {slot.cells.start: slot.number for slot in grid.slots}
    marks = grid.bars.right, grid.bars.below, circles
    tiles = [_tile(cell, numbers.get(at), *(at in each for each in marks)) for at, cell in enumerate(letters(cells))]
    items = [
        Item(heading=localise(_HEADINGS[slot.direction]), label=str(slot.number), text=clue, tiles=slot.cells)
        for slot, clue in clues
    ]
    # A slot of one letter is a cell that the grid's maker left alone, and seldom has a clue.
    if not items or len(items) < sum(len(slot) > 1 for slot in grid.slots):
        items += _by_length(words)
    return Picture(columns=grid.width, tiles=tiles, items=items, title=localise(Message("Crossword"))).compact()


@lru_cache(maxsize=1024)
def _tile(cell: str, number: int | None, bar_right: bool, bar_below: bool, circled: bool) -> Tile:
    look = _BLOCK if cell == BLOCK else Tile() if cell == FREE else Tile(text=cell, fill=_GIVEN_FILL)
    return replace(look, corner=str(number or ""), bar_right=bar_right, bar_below=bar_below, circled=circled)


def _by_length(words: Counts) -> Iterator[Item]:
    """The words by length, and then alphabetically: the list's own order may give the fill away."""
    ordered = sorted((len(letters(word)), word.replace("Ё", "Е"), word, count) for word, count in words)
    for length, group in groupby(ordered, key=lambda each: each[0]):
        heading = localise(Message.counted("{count:,} letter", "{count:,} letters", length))
        for _, _, word, count in group:
            yield from [Item(heading=heading, text=word)] * min(count, _MOST_SPARE_WORDS)
