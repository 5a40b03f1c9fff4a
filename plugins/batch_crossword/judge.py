"""Judges a student's fill by the rules, never by comparing it with one solution."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, tee

from batch import MAX_ERRORS, Answer, Document, Message, Value, Verdict
from batch_crossword.attempts import cells_in, nearest_rows, row_in
from batch_crossword.checker import Fault, faults
from batch_crossword.fills import Fill, fills
from batch_crossword.grid import BLOCK
from batch_crossword.printed import Line, printed_lines
from batch_crossword.puzzle import Crossword
from batch_crossword.signs import Signs

# Runs of words can be read as fills in very many ways. This bounds the cells that are checked in the search.
_MOST_CELLS_CHECKED = 300_000


def judge(puzzle: Crossword, answer: Answer) -> Verdict:
    """The answer is whichever was printed last: a complete fill, or a claim that there is none."""
    if len(block := answer.style.get("block", "")) == 1:
        puzzle = replace(puzzle, signs=Signs(block))
    elif block and block in answer.text and (usual := judge(puzzle, _with_blocks(answer, block))).status == "correct":
        return usual
    typed = answer.lines("grid", cells=puzzle.signs.cell)
    if verdict := _judge_complete(puzzle, answer, typed):
        return verdict
    # Labelled lines, such as `Grid: [...]` and `Result: [...]`, can pass for a document whose grid is only an echo.
    printed = answer.lines()
    is_document = [line.data for line in printed] != [line.data for line in typed]
    return (is_document and _judge_complete(puzzle, answer, printed)) or _judge_incomplete(puzzle, answer, typed)


def _with_blocks(answer: Answer, block: str) -> Answer:
    """The answer with the usual sign in place of a block of several characters."""
    text = answer.text.replace(block, BLOCK)
    return replace(answer, text=text, value=lambda key: Value(Document(data=text)), style={})


def _judge_complete(puzzle: Crossword, answer: Answer, typed: Sequence[Value]) -> Verdict | None:
    rows = _bare_rows(puzzle, typed)
    if _is_valid(puzzle, rows):
        return _correct(puzzle, rows)
    lines = printed_lines(puzzle, [line.data for line in typed])
    latest, again = tee(_latest_fills(puzzle, [] if _writes_on_blocks(puzzle, rows) else lines))
    fill = _last_fill(puzzle, latest)
    if _claims_after(fill, answer, typed, lines):
        return Verdict(status="correct-if-unsolvable")
    fill = fill or _last_shaped(again)
    return _verdict(puzzle, fill.rows, partial(_place_in_fill, puzzle, fill, typed)) if fill else None


def _judge_incomplete(puzzle: Crossword, answer: Answer, typed: Sequence[Value]) -> Verdict:
    lines = printed_lines(puzzle, [line.data for line in typed])
    whole, nearest = answer.value("grid"), nearest_rows(puzzle, typed, lines)
    if not nearest:
        hint = Message("print the rows of the grid, or say that there is no solution")
        error = whole.error("wrong-shape", Message("the answer holds no filled grid"), help=hint)
        return Verdict(status="wrong", diagnostics=[error])
    rows = puzzle.fill_of(row_in(line.data, puzzle.grid.width) for line in nearest)
    return _verdict(puzzle, rows, partial(_place_in_rows, puzzle, nearest, whole))


def _bare_rows(puzzle: Crossword, typed: Sequence[Value]) -> Sequence[str]:
    """The answer as a fill, if it has a line for each row and no other."""
    bare = [line.data for line in typed if line.data.strip()]
    return puzzle.fill_of(bare) if len(bare) == puzzle.grid.height else []


def _is_valid(puzzle: Crossword, rows: Sequence[str]) -> bool:
    return next(faults(puzzle, rows), None) is None


def _writes_on_blocks(puzzle: Crossword, rows: Sequence[str]) -> bool:
    """Whether the answer is a grid of the right size with a letter on a block, which is a mistake and no remark."""
    if not rows or any(len(row) != puzzle.grid.width for row in rows):
        return False
    return any(given == BLOCK and cell.isalpha() for given, cell in zip(puzzle.grid.cells, "".join(rows), strict=True))


def _last_fill(puzzle: Crossword, latest: Iterator[Fill]) -> Fill | None:
    """The last fill that the student meant. The words of a remark below it may have the shape of a fill too."""
    wrong = None
    for fill in latest:
        if wrong and fill.last is not wrong.last and (wrong.last.is_word or fill.last.index < wrong.first.index):
            break
        if _is_valid(puzzle, fill.rows):
            return fill
        if wrong is None and _is_meant(puzzle, fill):
            wrong = fill
    return wrong


def _last_shaped(latest: Iterator[Fill]) -> Fill | None:
    """The last lines that have only the shape of a fill. Few of their words are right, but feedback can use them."""
    return next((fill for fill in latest if fill.is_bare and len(fill.stretches) > 1), None)


def _latest_fills(puzzle: Crossword, lines: Sequence[Line]) -> Iterator[Fill]:
    return islice(fills(puzzle, lines), max(10, _MOST_CELLS_CHECKED // (len(puzzle.grid.cells) + 30)))


def _is_meant(puzzle: Crossword, fill: Fill) -> bool:
    """Whether wrong rows were meant as a fill: they show their blocks, or a third of their entries are words."""
    if fill.has_blocks:
        return True
    if not fill.is_bare or any(stretch.line.is_in_list for stretch in fill.stretches):
        return False
    entries = puzzle.grid.entries("".join(fill.rows))
    return 3 * sum(entry in puzzle.words.counts for entry in entries) >= len(entries)


def _claims_after(fill: Fill | None, answer: Answer, typed: Sequence[Value], lines: Sequence[Line]) -> bool:
    """Whether a claim of no solution follows the fill. A listed word, such as NO, is one only if it stands alone."""
    words = {line.index for line in lines if line.is_word}
    passed = {line.index for line in lines if not line.text}
    passed |= {index for index in words if fill or index - 1 in words or index + 1 in words}
    after = [typed[at].data for at in range(fill.last.index + 1 if fill else 0, len(typed)) if at not in passed]
    return replace(answer, text="\n".join(after)).says_impossible


def _correct(puzzle: Crossword, rows: Sequence[str]) -> Verdict:
    return Verdict(status="correct", details={"grid": list(map(puzzle.alphabet.spell, rows))})


def _verdict(puzzle: Crossword, rows: Sequence[str], place: Callable[[Fault], Value]) -> Verdict:
    found = list(islice(faults(puzzle, rows), MAX_ERRORS))
    if not found:
        return _correct(puzzle, rows)
    diagnostics = [place(fault).error(fault.code, fault.message, help=fault.help) for fault in found]
    details = {"grid": list(map(puzzle.alphabet.spell, rows)), "wrong": [c for fault in found for c in fault.cells]}
    return Verdict(status="wrong", diagnostics=diagnostics, details={} if found[0].code == "wrong-shape" else details)


def _place_in_fill(puzzle: Crossword, fill: Fill, typed: Sequence[Value], fault: Fault) -> Value:
    if not fault.cells:
        return typed[fill.first.index]
    letters = [(line, at) for line, start, length in fill.stretches for at in range(start, start + length)]
    row, col = fault.cells[0]
    cell = row * puzzle.grid.width + col
    first = cell if len(letters) == len(puzzle.grid.cells) else cell - puzzle.grid.cells.count(BLOCK, 0, cell)
    (line, start), (_, last) = letters[first], letters[first + _cells_across(fault) - 1]
    if len(line.text) != len(typed[line.index].data):  # some letter was typed as several characters
        return typed[line.index]
    return _between(typed[line.index], line.offsets[start], line.offsets[last])


def _place_in_rows(puzzle: Crossword, rows: Sequence[Value], whole: Value, fault: Fault) -> Value:
    if not fault.cells:
        return whole
    row, col = fault.cells[0]
    offsets = cells_in(rows[row].data, puzzle.grid.width)
    if fault.code == "wrong-shape" or len(offsets) != puzzle.grid.width:
        return _between(rows[row], offsets[0], offsets[-1]) if offsets else rows[row]
    return _between(rows[row], offsets[col], offsets[col + _cells_across(fault) - 1])


def _cells_across(fault: Fault) -> int:
    """How many of the fault's cells follow its first in the same row, that one included."""
    (row, col), count = fault.cells[0], 1
    while (row, col + count) in fault.cells:
        count += 1
    return count


def _between(line: Value, first: int, last: int) -> Value:
    return line.part(first, last - first + 1)
