"""A published crossword, whatever its format, and the document that is made of it."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from batch import Diagnostic, Malformed, Message, Source, quote
from batch_crossword.grid import BLOCK, FREE, MAX_SIDE, Grid, Slot, numbered
from batch_crossword.signs import USUAL, Signs
from batch_crossword.words import capitals, letters

ABOUT = ("title", "author", "copyright", "notes")

# A row and a column, from 0.
Place = tuple[int, int]

# The error for a file that is not meant to be mended by hand.
bad_file = partial(Malformed, help=Message("download or export the crossword again"))

_STEPS = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}


class Clue(NamedTuple):
    """`label` is as the publisher wrote it. A clue with no slot is kept among the notes."""

    slot: Slot | None
    label: str
    text: str


@dataclass
class Published:
    """`rows` hold the solution: None is a block, and an empty string a missing answer.

    `circles` has the shaded cells too. `bars` are cells, each with a side: `top`, `right`, `bottom` or `left`.
    `about` has the keys of `ABOUT`.
    """

    rows: Sequence[Sequence[str | None]]
    bars: Sequence[tuple[Place, str]] = ()
    given: set[Place] = field(default_factory=set)
    circles: set[Place] = field(default_factory=set)
    clues: list[Clue] = field(default_factory=list)
    about: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_size(len(self.rows), len(self.rows[0]) if self.rows else 0)
        if not any(map(any, self.rows)):
            raise no_solution()

    @cached_property
    def grid(self) -> Grid:
        """The pattern of blocks and bars."""
        grid = Grid.from_rows(["".join(BLOCK if cell is None else FREE for cell in row) for row in self.rows])
        right: list[int] = []
        below: list[int] = []
        for (row, col), side in self.bars:
            down, along = _STEPS[side]
            row, col = min(row, row + down), min(col, col + along)
            if 0 <= row < grid.height and 0 <= col < grid.width:
                (below if down else right).append(row * grid.width + col)
        return replace(grid, bars=grid.dividing(right, below))

    def usual_numbers(self) -> dict[str, Place]:
        """The cell of each number, as publishers count them: a cell that stands alone has none."""
        starts = sorted({(slot.row - 1, slot.col - 1) for slot in clued_slots(self.grid)})
        return {str(number): start for number, start in enumerate(starts, 1)}

    def slot_at(self, place: Place | None, direction: str) -> Slot | None:
        return self._starts.get((place, direction))

    def places(self, slot: Slot) -> list[Place]:
        return [divmod(cell, self.grid.width) for cell in slot.cells]

    def slots_along(self, word: Sequence[Place]) -> list[Slot] | None:
        """The slots that a word runs through, one after another, or None if it keeps to no slots."""
        slots: list[Slot] = []
        done = 0
        while done < len(word):
            starting = filter(None, (self.slot_at(word[done], direction) for direction in ("across", "down")))
            slot = next((each for each in starting if self.places(each) == word[done : done + len(each)]), None)
            if slot is None:
                return None
            slots.append(slot)
            done += len(slot)
        return slots

    def add_clues(self, slots: Sequence[Slot], texts: Sequence[str], source: Source) -> None:
        """Pair clues with slots by their order. With one too few or too many, no pair can be trusted."""
        if len(slots) == len(texts):
            self.clues += [Clue(slot, "", text) for slot, text in zip(slots, texts, strict=True)]
        elif any(texts):
            self.clues += [Clue(None, "", text) for text in texts]
            message = Message.counted(
                "the file has {count:,} clue where the grid needs {slots:,}",
                "the file has {count:,} clues where the grid needs {slots:,}",
                len(texts),
                slots=len(slots),
            )
            hint = Message("these clues are kept under `notes`, with no numbers")
            source.report(Diagnostic(severity="warning", code="clue-count", message=message, help=hint))

    def document(self, source: Source) -> dict[str, object]:
        """The fill-in puzzle: the pattern, with the entries of the solution as its words."""
        grid, cells = self.grid, self._letters(source)
        shown = [
            cell if cell == BLOCK or divmod(at, grid.width) in self.given else FREE for at, cell in enumerate(cells)
        ]
        given = Grid(grid.width, "".join(cell[0] for cell in shown))
        clues, strays = self._sorted_clues(source)
        about = {key: self.about.get(key, "").strip() for key in ABOUT}
        about["notes"] = "\n".join(filter(None, [about["notes"], *strays]))
        document = {
            "kind": "crossword",
            "grid": list(map("".join, grid.rows(shown))),
            "givens": "show" if given.has_many_givens else None,  # the publisher meant them
            **usual_signs(source),
            "bars": _bars(grid),
            "circles": [[r + 1, c + 1] for r, c in sorted(self.circles) if self._is_letter(r, c)],
            "words": "\n".join("".join([cells[cell] for cell in slot.cells]) for slot in grid.slots),
            **about,
            "clues": clues,
            "solution": list(map("".join, grid.rows(cells))),
        }
        return {key: value for key, value in document.items() if value}

    @cached_property
    def _starts(self) -> dict[tuple[Place | None, str], Slot]:
        return {((slot.row - 1, slot.col - 1), slot.direction): slot for slot in self.grid.slots}

    def _is_letter(self, row: int, col: int) -> bool:
        return row < len(self.rows) and col < len(self.rows[row]) and self.rows[row][col] is not None

    def _letters(self, source: Source) -> list[str]:
        """One letter for each cell."""
        found, rebuses = [], []
        for row, cells in enumerate(self.rows, 1):
            for col, cell in enumerate(cells, 1):
                held = [BLOCK] if cell is None else letters(unicodedata.normalize("NFC", cell))
                letter = next((each for each in held if each[0].isalnum() or cell is None), None)
                if letter is None:
                    raise _no_letter("".join(held), row, col)
                found.append(capitals(letter))
                rebuses += [("".join(held), row, col)] if len(held) > 1 else []
        if rebuses:
            source.report(_rebus_warning(len(rebuses), *rebuses[0]))
        return found

    def _sorted_clues(self, source: Source) -> tuple[dict[str, dict[str, str]], list[str]]:
        """The clues by this product's numbers, and those that have no slot or are a slot's second."""
        texts: dict[Slot, str] = {}
        strays, labels = [], []
        for slot, label, text in self.clues:
            if slot and text.strip() and slot not in texts:
                texts[slot] = text.strip()
            elif text.strip():
                strays.append(f"{label} {text}".strip())
                labels += [label] if label.strip() else []
        if labels:
            source.report(_stray_warning(len(labels), labels[0]))
        return numbered({slot: texts[slot] for slot in self.grid.slots if slot in texts}), strays


def clued_slots(grid: Grid) -> list[Slot]:
    """The slots that a published file has clues for: by number, and across before down."""
    return sorted((slot for slot in grid.slots if len(slot) > 1), key=lambda slot: slot.number)


def signs_of(source: Source) -> Signs:
    """The signs that the options name."""
    try:
        return Signs.of(source.options)
    except ValueError as error:
        raise Malformed(str(error), code="bad-value") from error


def usual_signs(source: Source) -> dict[str, str]:
    """The keys that keep `--block` and `--free` off a grid that is in the usual signs already."""
    return {} if signs_of(source) == USUAL else {"block": BLOCK, "free": FREE}


def check_not_empty(content: bytes | str) -> None:
    if not content.strip():
        raise bad_file(Message("the file is empty"), code="empty-file")


def check_size(height: int, width: int) -> None:
    if max(height, width) > MAX_SIDE:
        raise Malformed(
            Message("the grid is {height:,} by {width:,} cells", height=height, width=width),
            code="too-large",
            help=Message("a crossword may be up to {limit} cells a side", limit=MAX_SIDE),
        )


def no_solution() -> Malformed:
    return Malformed(
        Message("the file holds no solution, so there are no words to fill in"),
        code="unsupported",
        help=Message("export the crossword with its solution"),
    )


def odd_word(start: Place) -> Malformed:
    return Malformed(
        Message("the word from row {row}, column {col} does not follow a slot", row=start[0] + 1, col=start[1] + 1),
        code="unsupported",
        help=Message("only words that run across or down, between blocks and bars, can be read"),
    )


def _bars(grid: Grid) -> dict[str, list[list[int]]]:
    def places(cells: Iterable[int]) -> list[list[int]]:
        return [[cell // grid.width + 1, cell % grid.width + 1] for cell in sorted(cells)]

    return {side: places(cells) for side, cells in (("right", grid.bars.right), ("below", grid.bars.below)) if cells}


def _no_letter(cell: str, row: int, col: int) -> Malformed:
    return Malformed(
        Message("the solution has {cell} at row {row}, column {col}", cell=quote(cell), row=row, col=col)
        if cell
        else Message("the solution has no letter at row {row}, column {col}", row=row, col=col),
        code="unsupported",
        help=Message("every cell of the solution must be a block, or hold a letter or a digit"),
    )


def _stray_warning(count: int, first: str) -> Diagnostic:
    message = Message.counted(
        "{count:,} clue has no slot of its own; the first is {label}",
        "{count:,} clues have no slot of their own; the first is {label}",
        count,
        label=quote(first),
    )
    return Diagnostic(severity="warning", code="stray-clue", message=message, help=Message("see `notes`"))


def _rebus_warning(count: int, first: str, row: int, col: int) -> Diagnostic:
    message = Message.counted(
        "the solution has {count:,} cell of several letters: {cell} at row {row}, column {col}",
        "the solution has {count:,} cells of several letters: {cell} at row {row}, column {col}",
        count,
        cell=quote(first),
        row=row,
        col=col,
    )
    hint = Message("such a cell counts as its first letter")
    return Diagnostic(severity="warning", code="rebus", message=message, help=hint)
