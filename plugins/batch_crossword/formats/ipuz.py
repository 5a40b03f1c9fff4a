"""The ipuz format, versions 1 and 2: JSON, which version 1 wraps in `ipuz(...)`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from batch import MAX_DEPTH, MAX_DIGITS, Malformed, Source, plural, quote
from batch_crossword.formats.published import barred, check_not_empty, check_size, fill_in, no_solution

# Several for each cell of the largest grid.
_MAX_CONTAINERS = 1_000_000
_HELP = "download or export the crossword again"

# The step from a cell to the neighbour beyond each of its sides.
_SIDES = {"T": (-1, 0), "R": (0, 1), "B": (1, 0), "L": (0, -1)}

Rows = list[list[Any]]


def read(source: Source) -> dict[str, Any]:
    check_not_empty(source.text)
    puzzle = _parse(source.text)
    _check_kind(puzzle)
    if not puzzle.get("solution"):
        raise no_solution()
    height, width = _dimensions(puzzle)
    answers = _rows(puzzle, "solution", height, width)
    labels = _rows(puzzle, "puzzle", height, width) if puzzle.get("puzzle") else answers
    block, empty = str(puzzle.get("block", "#")), str(puzzle.get("empty", 0))
    solution = [
        [_cell(answer, label, block, empty) for answer, label in zip(*rows, strict=True)]
        for rows in zip(answers, labels, strict=True)
    ]
    if all(cell in (None, empty) for row in solution for cell in row):
        raise no_solution()
    cells = {(r, c) for r, row in enumerate(solution) for c, cell in enumerate(row) if cell is not None}
    # A bar along the edge or against a block is only decoration.
    if any(bar <= cells for bar in _bars(labels, puzzle.get("styles"))):
        raise barred()
    title = puzzle.get("title")
    return fill_in(source, solution, title if isinstance(title, str) else "")


def _parse(text: str) -> dict[str, Any]:
    if wrapper := re.match(r"\s*ipuz\s*\(", text):
        # Blanked, not cut off, so that errors keep their lines and columns.
        text = re.sub(r"\S", " ", wrapper[0]) + text[wrapper.end() :].rstrip().rstrip(";").removesuffix(")")
    _check_nesting(text)
    try:
        puzzle = json.loads(text, parse_int=_whole_number, strict=False)
    except json.JSONDecodeError as error:
        message = f"the file is not valid JSON: {error.msg.removesuffix(' at')}"
        raise Malformed(message, line=error.lineno, column=error.colno, help=_HELP) from error
    if not isinstance(puzzle, dict):
        raise Malformed("an ipuz file holds one JSON object", help=_HELP)
    return puzzle


def _check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") > _MAX_CONTAINERS:
        raise Malformed(f"the file has over {_MAX_CONTAINERS:,} lists and objects", code="too-large", help=_HELP)
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|(?P<open>[\[{])|(?P<close>[\]}])', text):
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise Malformed(f"values nest over {MAX_DEPTH} deep", code="too-large", line=line, help=_HELP)


def _whole_number(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise Malformed(f"a number has over {MAX_DIGITS} digits", code="too-large", help=_HELP)
    return int(digits)


def _check_kind(puzzle: dict[str, Any]) -> None:
    kind = puzzle.get("kind")
    if not kind:
        raise Malformed('this is not an ipuz file: it has no "kind"', help=_HELP)
    if "ipuz.org/crossword" not in str(kind):
        name = kind[0] if isinstance(kind, list) else kind
        help = "of the puzzles that ipuz can hold, only crosswords can be read"
        raise Malformed(f"the puzzle's kind is {quote(name)}", code="unsupported", help=help)


def _dimensions(puzzle: dict[str, Any]) -> tuple[int, int]:
    given = puzzle.get("dimensions")
    sides = [str(given.get(side)) for side in ("height", "width")] if isinstance(given, dict) else [""]
    if not all(re.fullmatch(f"[1-9][0-9]{{,{MAX_DIGITS}}}", side) for side in sides):
        raise Malformed('"dimensions" must give a "width" and a "height" of 1 or more', help=_HELP)
    height, width = map(int, sides)
    check_size(height, width)
    return height, width


def _rows(puzzle: dict[str, Any], key: str, height: int, width: int) -> Rows:
    rows = puzzle[key]
    if not isinstance(rows, list) or len(rows) != height:
        raise Malformed(f'"{key}" must be a list of {plural(height, "row")}, as "dimensions" says', help=_HELP)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != width:
            message = f'row {number} of "{key}" must be a list of {plural(width, "cell")}'
            raise Malformed(message, code="row-length", help=_HELP)
    return rows


def _cell(answer: Any, label: Any, block: str, empty: str) -> str | None:
    """What a cell holds, from its entries in "solution" and "puzzle". A null cell is not part of the grid."""
    label = label.get("cell", empty) if isinstance(label, dict) else label
    answer = _first_value(answer)
    if label is None or block in (label, answer):
        return None
    if answer is None:
        return ""
    # The digit "0" is an answer, although the number 0 is the usual mark of a cell without one.
    return "" if str(answer) == empty and answer != "0" else str(answer).strip()


def _first_value(answer: Any) -> Any:
    """A cell may have a list of right answers, or one for each direction, and a style beside them."""
    if isinstance(answer, dict):
        values = [answer[key] for key in ("value", "Across", "Down") if key in answer]
        return _first_value(values)
    if isinstance(answer, list):
        return _first_value(answer[0]) if answer else None
    return answer


def _bars(labels: Rows, named_styles: Any) -> Iterator[set[tuple[int, int]]]:
    """The two places on either side of each bar."""
    for r, row in enumerate(labels):
        for c, label in enumerate(row):
            style = label.get("style") if isinstance(label, dict) else None
            if isinstance(style, str) and isinstance(named_styles, dict):
                style = named_styles.get(style)
            sides = str(style.get("barred") or "").upper() if isinstance(style, dict) else ""
            yield from ({(r, c), (r + dr, c + dc)} for side, (dr, dc) in _SIDES.items() if side in sides)
