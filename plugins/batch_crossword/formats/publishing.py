"""A solved document, as the writers of published formats take it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from batch import Malformed, Message
from batch_crossword.formats.published import ABOUT
from batch_crossword.grid import BLOCK, FREE, Grid, Slot
from batch_crossword.signs import Signs
from batch_crossword.words import Alphabet, is_word, on_lines

# Keys whose whole effect is in the filled grid, or that a published file holds.
_KEPT = {
    *("$schema", "kind", "grid", "block", "free", "bars", "circles", "givens"),
    *("words", "scores", "theme", "clues", "solution", *ABOUT),
}


def items(value: str | Sequence[object]) -> list[str]:
    """The rows of a document, which may be a list or the lines of a text."""
    lines = value.split("\n") if isinstance(value, str) else map(str, value)
    return [text for line in lines if (text := line.strip())]


def typed_words(document: Mapping[str, Any], key: str) -> list[str]:
    value = document.get(key, "")
    return items(on_lines(value) if isinstance(value, str) else value)


def cannot_hold(format: str, what: str, hint: str = Message("write .yaml or .json")) -> Malformed:
    return Malformed(Message("the {format} format cannot hold {what}", format=format, what=what), help=hint)


def check_kind(document: Mapping[str, Any], format: str) -> None:
    if document["kind"] != "crossword":
        raise cannot_hold(format, Message("a {kind} document", kind=document["kind"]))


class Solved(NamedTuple):
    """`grid` has the letters that a solver is shown. `fill` has each cell's letter, or BLOCK."""

    grid: Grid
    fill: list[str]
    circles: set[int]
    clues: dict[Slot, str]
    about: dict[str, str]


def solved(document: Mapping[str, Any], format: str) -> Solved:
    """Raises `Malformed` unless the document is a crossword whose solution fits its grid."""
    check_kind(document, format)
    if "solution" not in document:
        raise cannot_hold(format, Message("a crossword with no solution"))
    alphabet, signs = Alphabet(document.get("fold", {}).items()), Signs.of(document)
    pattern = [alphabet.cells(signs.usual(row).replace(".", FREE)) for row in items(document["grid"])]
    fill = [alphabet.cells(row) for row in items(document["solution"])]
    if not _fits(fill, pattern, alphabet.cells(signs.block)):
        raise cannot_hold(format, Message("a solution that does not fit its grid"), Message("mend it, or leave it out"))
    grid, bars = Grid.from_rows(pattern), document.get("bars", {})
    grid = replace(grid, bars=grid.dividing(_cells(bars, "right", grid), _cells(bars, "below", grid)))
    theme = set(map(alphabet.word, typed_words(document, "theme")))
    cells = zip(grid.cells, "".join(fill), strict=True)
    return Solved(
        grid=grid.for_solver(theme, document.get("givens")),
        fill=[BLOCK if given == BLOCK else alphabet.spell(held) for given, held in cells],
        circles=_cells(document, "circles", grid),
        clues=_clues(document.get("clues", {}), grid),
        about={key: str(document[key]) for key in ABOUT if isinstance(document.get(key), str | int | float)},
    )


def omits(document: Mapping[str, Any], *, lone_clues: bool = True) -> list[str]:
    """The keys that a published file would lose, in whole or in part."""
    lost = [key for key in document if key not in _KEPT]
    try:
        crossword = solved(document, "")
    except Malformed:  # writing will say why
        return lost
    held = [slot for slot in crossword.clues if lone_clues or len(slot) > 1]
    losses = {
        "words": len(typed_words(document, "words")) > len(crossword.grid.slots),
        "clues": sum(map(len, document.get("clues", {}).values())) > len(held),
        "notes": "notes" in document and "notes" not in crossword.about,
    }
    return lost + [key for key, is_lost in losses.items() if is_lost]


def _cells(keys: Mapping[str, Any], key: str, grid: Grid) -> set[int]:
    return {(row - 1) * grid.width + col - 1 for row, col in keys.get(key, ())}


def _clues(directions: Mapping[str, Mapping[str, object]], grid: Grid) -> dict[Slot, str]:
    texts = {(name, number.strip()): text for name, part in directions.items() for number, text in part.items()}
    return {slot: str(texts[key]) for slot in grid.slots if (key := (slot.direction, str(slot.number))) in texts}


def _fits(fill: Sequence[str], pattern: Sequence[str], block: str) -> bool:
    if list(map(len, fill)) != list(map(len, pattern)):
        return False
    pairs = zip("".join(pattern), "".join(fill), strict=True)
    return all(held in (BLOCK, block) if given == BLOCK else is_word(held) for given, held in pairs)
