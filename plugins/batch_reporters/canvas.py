"""`canvas.csv`: one assignment's scores, for the import of Canvas's gradebook."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from batch import Gradebook, Message, Output, Student, UsageError, quote
from batch_reporters import sheets
from batch_reporters.scores import has_no_work, is_class_in_doubt, scaled

_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_POINTS_POSSIBLE = "Points Possible"


class _Assignment(NamedTuple):
    """`column` is its place in the export, and `points` its maximum there, if it is there."""

    title: str
    column: int | None = None
    points: float | None = None


def check(book: Gradebook) -> None:
    _assignment(book)


def grade(book: Gradebook, output: Output) -> None:
    output.write("canvas.csv", sheets.lines(_rows(book, _assignment(book))))


def _assignment(book: Gradebook) -> _Assignment:
    header, title = _header(book.roster), book.options["title"]
    known = {place: found for place, cell in enumerate(header) if (found := _ASSIGNMENT.fullmatch(cell))}
    places = [n for n, found in known.items() if not title or title.casefold() in map(str.casefold, found.group(0, 1))]
    if len(places) > 1 or not (places or title):
        hint = Message("use one of: {choices}", choices=", ".join(quote(header[n]) for n in places)) if places else None
        raise UsageError(Message("the report canvas needs --title to name one assignment"), help=hint)
    if places:
        rows = (sheets.padded(row, len(header)) for row in book.roster if row[0].strip() == _POINTS_POSSIBLE)
        return _Assignment(header[places[0]], places[0], next((sheets.number(row[places[0]]) for row in rows), None))
    return _Assignment(title)  # Canvas offers to create it


def _header(roster: Sequence[Sequence[str]]) -> Sequence[str]:
    if roster and not ("ID" in roster[0][1:3] and "Section" in roster[0]):
        raise UsageError(
            Message("the report canvas needs the export of Canvas's gradebook as --roster, or no roster"),
            help=Message("in Canvas, open Grades and choose Export"),
        )
    return roster[0] if roster else ()


def _rows(book: Gradebook, assignment: _Assignment) -> Iterator[list[str]]:
    header, is_in_doubt = _header(book.roster), is_class_in_doubt(book)
    yield ["Student", "ID", "Section", assignment.title]
    if assignment.column is None:
        yield [_POINTS_POSSIBLE, "", "", f"{max((student.max_score for student in book.students), default=0):g}"]
    for student in book.students:
        row = sheets.padded(() if student.row is None else book.roster[student.row], len(header))
        # An empty cell would clear what Canvas has, so a score that is not replaced is repeated.
        score = "" if assignment.column is None else row[assignment.column].strip()
        if student.is_decided and not (has_no_work(student) and (score or is_in_doubt)) and score.upper() != "EX":
            score = f"{scaled(student, assignment.points or student.max_score):g}"
        yield [student.name, _id(student), row[header.index("Section")] if header else "", score]


def _id(student: Student) -> str:
    """Canvas would read the digits at the start of any other id as some student's number."""
    return student.id if student.id and student.id.isdecimal() else ""
