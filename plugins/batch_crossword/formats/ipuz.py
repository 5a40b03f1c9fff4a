"""The ipuz format, versions 1 and 2: JSON, which version 1 wraps in `ipuz(...)`."""

import json
import re
from collections import Counter
from collections.abc import Mapping

from batch import MAX_DEPTH, MAX_DIGITS, Malformed, Message, Source, quote
from batch_crossword.formats.ipuz_clues import clues, plain
from batch_crossword.formats.published import Place, Published, bad_file, check_not_empty, check_size, no_solution

# Several for each cell of the largest grid.
_MAX_CONTAINERS = 1_000_000
_SIDES = {"T": "top", "R": "right", "B": "bottom", "L": "left"}
_WHITE = "FFFFFF"
_PROBLEMS = {
    str(problem): problem
    for problem in (
        Message("Expecting value"),
        Message("Expecting ',' delimiter"),
        Message("Expecting ':' delimiter"),
        Message("Expecting property name enclosed in double quotes"),
        Message("Unterminated string starting"),
        Message("Extra data"),
    )
}

Rows = list[list[object]]


def read(source: Source) -> dict[str, object]:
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
    cells = {(r, c): _as_object(label, puzzle) for r, row in enumerate(labels) for c, label in enumerate(row)}
    crossword = Published(
        solution,
        bars=[(place, side) for place, cell in cells.items() for side in _bars(cell)],
        given={
            place for place, cell in cells.items() if labels is not answers and str(cell.get("value") or empty) != empty
        },
        circles={place for place, cell in cells.items() if _stands_out(_style(cell))},
        about={key: plain(puzzle.get(key)) for key in ("title", "author", "copyright")},
    )
    crossword.about["notes"] = "\n".join(plain(puzzle.get(key)) for key in ("intro", "notes"))
    crossword.clues += clues(puzzle, {} if labels is answers else _labelled(cells, (block, empty)), crossword)
    return crossword.document(source)


def _parse(text: str) -> dict[str, object]:
    if wrapper := re.match(r"\s*ipuz\s*\(", text):
        # Blanked, not cut off, so that errors keep their lines and columns.
        text = re.sub(r"\S", " ", wrapper[0]) + text[wrapper.end() :].rstrip().rstrip(";").removesuffix(")")
    _check_nesting(text)
    try:
        puzzle = json.loads(text, parse_int=_whole_number, strict=False)
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at")
        message = Message("the file is not valid JSON: {problem}", problem=_PROBLEMS.get(problem, problem))
        raise bad_file(message, line=error.lineno, column=error.colno) from error
    if not isinstance(puzzle, dict):
        raise bad_file(Message("an ipuz file holds one JSON object"))
    return puzzle


def _check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") > _MAX_CONTAINERS:
        raise bad_file(
            Message("the file has over {limit:,} lists and objects", limit=_MAX_CONTAINERS), code="too-large"
        )
    depth = 0
    unescaped = text.replace("\\\\", "__").replace('\\"', "__")
    for token in re.finditer(r'"[^"]*"?|(?P<open>[\[{])|(?P<close>[\]}])', unescaped):
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise bad_file(Message("values nest over {limit} deep", limit=MAX_DEPTH), code="too-large", line=line)


def _whole_number(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise bad_file(Message("a number has over {limit} digits", limit=MAX_DIGITS), code="too-large")
    return int(digits)


def _check_kind(puzzle: dict[str, object]) -> None:
    kind = puzzle.get("kind")
    if not kind:
        raise bad_file(Message('this is not an ipuz file: it has no "kind"'))
    if "ipuz.org/crossword" not in str(kind):
        name = kind[0] if isinstance(kind, list) else kind
        help = Message("of the puzzles that {format} can hold, only crosswords can be read", format="ipuz")
        raise Malformed(Message("the puzzle's kind is {kind}", kind=quote(name)), code="unsupported", help=help)


def _dimensions(puzzle: dict[str, object]) -> tuple[int, int]:
    given = puzzle.get("dimensions")
    sides = [str(given.get(side)) for side in ("height", "width")] if isinstance(given, dict) else [""]
    if not all(re.fullmatch(f"[1-9][0-9]{{,{MAX_DIGITS}}}", side) for side in sides):
        raise bad_file(Message('"dimensions" must give a "width" and a "height" of 1 or more'))
    height, width = map(int, sides)
    check_size(height, width)
    return height, width


def _rows(puzzle: dict[str, object], key: str, height: int, width: int) -> Rows:
    rows = puzzle[key]
    if not isinstance(rows, list) or len(rows) != height:
        message = Message.counted(
            '"{key}" must be a list of {count:,} row, as "dimensions" says',
            '"{key}" must be a list of {count:,} rows, as "dimensions" says',
            height,
            key=key,
        )
        raise bad_file(message)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != width:
            message = Message.counted(
                'row {row} of "{key}" must be a list of {count:,} cell',
                'row {row} of "{key}" must be a list of {count:,} cells',
                width,
                row=number,
                key=key,
            )
            raise bad_file(message, code="row-length")
    return rows


def _cell(answer: object, label: object, block: str, empty: str) -> str | None:
    """What a cell holds, from its entries in "solution" and "puzzle". A null cell is not part of the grid."""
    label = label.get("cell", empty) if isinstance(label, dict) else label
    answer = _first_value(answer)
    if label is None or block in (label, answer):
        return None
    if answer is None:
        return ""
    # The digit "0" is an answer, although the number 0 is the usual mark of a cell without one.
    return "" if str(answer) == empty and answer != "0" else str(answer).strip()


def _first_value(answer: object) -> object:
    """A cell may have a list of right answers, or one for each direction, and a style beside them."""
    if isinstance(answer, dict):
        values = [answer[key] for key in ("value", "Across", "Down") if key in answer]
        return _first_value(values)
    if isinstance(answer, list):
        return _first_value(answer[0]) if answer else None
    return answer


def _as_object(label: object, puzzle: Mapping[str, object]) -> dict[str, object]:
    """A cell of "puzzle" in its long form, with a style of its own in place of a style's name."""
    cell = dict(label) if isinstance(label, dict) else {"cell": label}
    if isinstance(name := cell.get("style"), str) and isinstance(styles := puzzle.get("styles"), dict):
        cell["style"] = styles.get(name)
    return cell


def _style(cell: Mapping[str, object]) -> Mapping[str, object]:
    return style if isinstance(style := cell.get("style"), dict) else {}


def _stands_out(style: Mapping[str, object]) -> bool:
    is_shaded = str(style.get("color") or _WHITE).lstrip("#").upper() != _WHITE
    return is_shaded or bool(style.get("shapebg") or style.get("highlight"))


def _bars(cell: Mapping[str, object]) -> list[str]:
    sides = str(_style(cell).get("barred") or "").upper()
    return [side for letter, side in _SIDES.items() if letter in sides]


def _labelled(cells: Mapping[Place, Mapping[str, object]], blanks: tuple[str, str]) -> dict[str, Place]:
    """The cell that shows each number. Old puzzles put some in corner marks, or name a cell by its given letter."""
    numbers: dict[str, Place] = {}
    marks: dict[str, Place] = {}
    for place, cell in cells.items():
        if cell.get("cell") is not None and str(cell["cell"]) not in (*blanks, "0"):
            numbers[str(cell["cell"])] = place
        if isinstance(corners := _style(cell).get("mark"), dict):
            marks |= dict.fromkeys(map(str, corners.values()), place)
    given = Counter(str(cell.get("value")) for cell in cells.values())
    letters = {
        str(cell["value"]): at for at, cell in cells.items() if "value" in cell and given[str(cell["value"])] == 1
    }
    return letters | marks | numbers if numbers else {}
