"""Writes ipuz, version 2."""

import json
from collections.abc import Mapping
from html import escape
from typing import Any

from batch_crossword.formats.publishing import Solved, solved
from batch_crossword.grid import BLOCK, FREE


def write(document: Mapping[str, Any]) -> str:
    crossword = solved(document, ".ipuz")
    # The usual mark of an empty cell is 0, which could not be told from that digit.
    empty = "-" if "0" in crossword.fill else 0
    grid, labels = crossword.grid, _labels(crossword, empty)
    clues: dict[str, list[tuple[int, str]]] = {}
    for slot, text in crossword.clues.items():
        clues.setdefault(slot.direction.title(), []).append((slot.number, _html(text)))
    puzzle = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{key: _html(text) for key, text in crossword.about.items()},
        **({"empty": empty} if empty else {}),
        "dimensions": {"width": grid.width, "height": grid.height},
        "puzzle": grid.rows(labels),
        "solution": grid.rows(crossword.fill),
        "clues": clues,
    }
    members = (f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in puzzle.items())
    return "{\n" + ",\n".join(members) + "\n}\n"


def _labels(crossword: Solved, empty: str | int) -> list[object]:
    """What each cell shows before it is filled."""
    grid = crossword.grid
    numbers = {slot.cells.start: slot.number for slot in grid.slots}
    labels: list[object] = []
    for cell, answer in enumerate(crossword.fill):
        label: dict[str, object] = {"cell": BLOCK if answer == BLOCK else numbers.get(cell, empty)}
        style = {
            "barred": "R" * (cell in grid.bars.right) + "B" * (cell in grid.bars.below),
            "shapebg": "circle" * (cell in crossword.circles),
        }
        if any(style.values()):
            label["style"] = {key: value for key, value in style.items() if value}
        if grid.cells[cell] not in (BLOCK, FREE):
            label["value"] = answer
        labels.append(label if len(label) > 1 else label["cell"])
    return labels


def _html(text: str) -> str:
    return escape(text, quote=False).replace("\n", "<br>")
