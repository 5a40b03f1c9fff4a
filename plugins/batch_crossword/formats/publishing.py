"""A solved document, as the writers of published formats take it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from batch import Malformed, Message
from batch_crossword.formats.published import ABOUT, Clue, Published
from batch_crossword.givens import for_solver
from batch_crossword.grid import BLOCK, FREE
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


def published(document: Mapping[str, Any], format: str) -> Published:
    """Raises `Malformed` unless the document is a crossword whose solution fits its grid."""
    check_kind(document, format)
    if "solution" not in document:
        raise cannot_hold(format, Message("a crossword with no solution"))
    alphabet, signs = Alphabet(document.get("fold", {}).items()), Signs.of(document)
    pattern = [alphabet.cells(signs.usual(row)) for row in items(document["grid"])]
    fill = [alphabet.cells(row) for row in items(document["solution"])]
    if not _fits(fill, pattern, alphabet.cells(signs.block)):
        raise cannot_hold(format, Message("a solution that does not fit its grid"), Message("mend it, or leave it out"))
    cells = {
        (r, c): pair
        for r, rows in enumerate(zip(pattern, fill, strict=True))
        for c, pair in enumerate(zip(*rows, strict=True))
    }
    blocks = {place for place, (given, held) in cells.items() if BLOCK in (given, held)}
    bars = document.get("bars", {})
    crossword = Published(
        [
            [None if (r, c) in blocks else alphabet.spell(held) for c, held in enumerate(row)]
            for r, row in enumerate(fill)
        ],
        bars=[
            ((r - 1, c - 1), side)
            for key, side in (("right", "right"), ("below", "bottom"))
            for r, c in bars.get(key, ())
        ],
        circles={(r - 1, c - 1) for r, c in document.get("circles", ())},
        about={key: str(document[key]) for key in ABOUT if isinstance(document.get(key), str | int | float)},
    )
    theme = set(map(alphabet.word, typed_words(document, "theme")))
    shown = for_solver(replace(crossword.grid, cells="".join(pattern)), theme, document.get("givens")).cells
    crossword.given = {divmod(at, len(pattern[0])) for at, cell in enumerate(shown) if cell != FREE} - blocks
    clues = {
        (direction, number.strip()): text
        for direction, part in document.get("clues", {}).items()
        for number, text in part.items()
    }
    for slot in crossword.grid.slots:
        if (key := (slot.direction, str(slot.number))) in clues:
            crossword.clues.append(Clue(slot, "", str(clues[key])))
    return crossword


def omits(document: Mapping[str, Any], *, lone_clues: bool = True) -> list[str]:
    """The keys that a published file would lose, in whole or in part."""
    lost = [key for key in document if key not in _KEPT]
    try:
        crossword = published(document, "")
    except Malformed:  # writing will say why
        return lost
    held = [clue for clue in crossword.clues if lone_clues or (clue.slot and len(clue.slot) > 1)]
    losses = {
        "words": len(typed_words(document, "words")) > len(crossword.grid.slots),
        "clues": sum(map(len, document.get("clues", {}).values())) > len(held),
        "notes": "notes" in document and "notes" not in crossword.about,
    }
    return lost + [key for key, is_lost in losses.items() if is_lost]


def _fits(fill: Sequence[str], pattern: Sequence[str], block: str) -> bool:
    if list(map(len, fill)) != list(map(len, pattern)):
        return False
    pairs = zip("".join(pattern), "".join(fill), strict=True)
    return all(held in (BLOCK, block) if given == BLOCK else held == BLOCK or is_word(held) for given, held in pairs)
