"""`moodle.csv`: the assignment's grading worksheet, filled in for Moodle to take back."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from batch import Gradebook, Message, Output, Student, UsageError, printable, quote
from batch_reporters import sheets
from batch_reporters.scores import (
    example_lines,
    has_no_work,
    is_class_in_doubt,
    remarks,
    scaled,
    score_of,
    total_lines,
)

_SUBMITTED = re.compile(r"Submitted|Draft|Ответы для|Отправлено|Черновик")
# PHP's reader takes a backslash before a quote for an escape, and one row of the wrong width fails the whole import.
_ESCAPING = re.compile(r'\\(?="|\Z)')
_LONGEST_FEEDBACK = 30_000  # Excel cuts a cell at 32,767 characters


class _Columns(NamedTuple):
    grade: int
    maximum: int
    status: int | None
    feedback: int | None


def check(book: Gradebook) -> None:
    columns = _columns(book.roster)
    for row in book.roster[1:]:
        _maximum(sheets.padded(row, len(book.roster[0])), columns)


def grade(book: Gradebook, output: Output) -> None:
    columns, is_in_doubt = _columns(book.roster), is_class_in_doubt(book)
    rows = [sheets.padded(row, len(book.roster[0])) for row in book.roster]
    for student in book.students:
        if student.row is not None and student.is_decided:
            row = rows[student.row]
            if not has_no_work(student) or not (is_in_doubt or _tells_of_work(row, columns)):
                _fill(row, columns, student)
    output.write("moodle.csv", sheets.lines([_ESCAPING.sub("&#92;", cell) for cell in row] for row in rows))


def _columns(roster: Sequence[Sequence[str]]) -> _Columns:
    header = roster[0] if roster else ()
    grade = sheets.column(header, "grade", "оценка")
    if grade is None or sheets.column(header, "identifier", "идентификатор") is None:
        raise UsageError(
            Message("the report moodle needs the assignment's grading worksheet as --roster"),
            help=Message(
                'turn on "Offline grading worksheet" in the assignment, and download it in English or Russian'
            ),
        )
    maximum = sheets.column(header, "maximum grade", "максимальная оценка")
    if maximum is None:
        raise UsageError(
            Message("the worksheet has no maximum grade"),
            help=Message("set the assignment to be graded in points, not by a scale, and download the worksheet again"),
        )
    status = sheets.column(header, "status", "статус", "состояние")
    return _Columns(grade, maximum, status, sheets.column(header, "feedback comments", "отзыв в виде комментария"))


def _maximum(row: Sequence[str], columns: _Columns) -> float:
    if maximum := sheets.number(row[columns.maximum]):
        return maximum
    message = Message(
        "the maximum grade of {who} is {cell}, which is no number above 0",
        who=quote(row[0]),
        cell=quote(row[columns.maximum]),
    )
    raise UsageError(message, help=Message("download the worksheet again"))


def _tells_of_work(row: Sequence[str], columns: _Columns) -> bool:
    """Whether Moodle has a grade or a submission, which the download then lacks."""
    return bool(row[columns.grade].strip() or (columns.status is not None and _SUBMITTED.match(row[columns.status])))


def _fill(row: list[str], columns: _Columns, student: Student) -> None:
    maximum = _maximum(row, columns)
    points = f"{min(scaled(student, maximum), maximum):.2f}"  # Moodle passes over a grade above the maximum
    row[columns.grade] = points.replace(".", ",") if re.search(r",\d*$", row[columns.maximum]) else points
    if columns.feedback is not None:
        row[columns.feedback] = _as_html(student)


def _as_html(student: Student) -> str:
    """Moodle shows the cell as HTML, and the feedback quotes the student's files."""
    shown, length = [], 0
    for line in (f"{escape(printable(line), quote=False)}<br>" for line in _feedback(student)):
        if (length := length + len(line)) > _LONGEST_FEEDBACK:
            shown.append("…")
            break
        shown.append(line)
    return f"<pre>{''.join(shown).removesuffix('<br>')}</pre>"


def _feedback(student: Student) -> Iterator[str]:
    yield from total_lines(student)
    yield from example_lines(student)
    for grade in student.answers:
        yield ""
        yield f"{grade.puzzle}: {grade.verdict} ({score_of(grade) or '?'})"
        yield from remarks(grade)
        yield from grade.text.splitlines()
