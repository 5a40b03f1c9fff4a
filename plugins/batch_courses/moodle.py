"""Moodle: the names in its download, its grading worksheet, and `moodle.csv` for the import."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from batch import (
    CourseSystem,
    Gradebook,
    Message,
    Output,
    Person,
    Reporter,
    Roster,
    Sender,
    Student,
    UsageError,
    csv_table,
    feedback,
    lazy,
    printable,
    quote,
)
from batch_courses.sheets import Rows, cell, column, number, shown_grade

_ENTRY = r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"
_PARTICIPANT = r"(?:Participant|Участник) ?(\d*)"
_LATE = r"\blate\b|Срок выполнения закончился|с опозданием"
_NOTHING_SENT = r"No submission|Нет ответа на задание|Ответ не представлен"
_OVERDUE = r"(?:Assignment is overdue by|Задание просрочено на):.*"
# PHP's reader takes a backslash before a quote for an escape, and one row of the wrong width fails the whole import.
_ESCAPING = r'\\(?="|\Z)'
_CUT_MARKUP = r"(&[#\w]*|<\w*)\Z"
_LONGEST_COMMENT = 4000
_ROOMS = (2000, 600, 150)  # for each text that the feedback quotes, until all of it fits


class Worksheet(Roster):
    """The grading worksheet. Each attribute is the index of a column, or None if there is no such column."""

    def __init__(self, rows: Rows) -> None:
        header = rows[0]
        self.identifier = column(header, "identifier", "идентификатор")
        self.other_id = column(header, "id number", "индивидуальный номер")
        self.name = column(header, "full name", "полное имя")
        self.team = column(header, "group", "группа")
        self.status = column(header, "status", "статус", "состояние")
        self.grade = column(header, "grade", "оценка")
        self.maximum = column(header, "maximum grade", "максимальная оценка")
        self.can_change = column(header, "grade can be changed", "оценка может быть изменена")
        self.feedback = column(header, "feedback comments", "отзыв в виде комментария")
        super().__init__(rows, (self._person(rows, place) for place in range(1, len(rows))))

    def _person(self, rows: Rows, place: int) -> Person:
        row = rows[place]
        identifier, status = cell(row, self.identifier), cell(row, self.status)
        return Person(
            cell(row, self.name) or identifier,
            place,
            tuple(filter(None, [re.sub(_PARTICIPANT, r"\1", identifier), cell(row, self.other_id)])),
            team=cell(row, self.team) or None,
            late=bool(re.search(_LATE, status)),
            grade=shown_grade(cell(row, self.grade)),
            maximum=number(cell(row, self.maximum)),
            allows_bonus=False,  # Moodle passes over a grade above the maximum
            locked=cell(row, self.can_change) not in ("", "Yes", "Да"),
            may_have_sent=not _says_nothing_was_sent(status),
        )


def _says_nothing_was_sent(status: str) -> bool:
    """Moodle joins a status's lines with dashes, the empty ones too. Any further line may be an extension."""
    lines = [line.strip() for line in status.split("-") if line.strip()]
    lines = [line for line in lines if not re.fullmatch(_OVERDUE, line)]
    return len(lines) == 1 and bool(re.fullmatch(_NOTHING_SENT, lines[0]))


def read_name(entry: str, is_file: bool) -> list[Sender]:
    """A team's folder has the group's id, which may also be some participant's number."""
    found = re.fullmatch(_ENTRY, entry) if "_assignsubmission_" in entry else None
    if not found:
        return []
    is_hidden = not found["name"] or bool(re.fullmatch(_PARTICIPANT, found["name"]))
    return [Sender(found["name"], found["id"], found["file"], needs_name=True, anonymous=is_hidden)]


def read_roster(rows: Rows, options: Mapping[str, Any]) -> Roster | None:
    sheet = Worksheet(rows)
    has_participants = any(re.fullmatch(_PARTICIPANT, cell(row, sheet.identifier)) for row in rows)
    return sheet if has_participants or None not in (sheet.identifier, sheet.grade, sheet.maximum) else None


def write_import(book: Gradebook, output: Output) -> None:
    """Only rows that get a grade are written. Importing any other row would strip the markup from its comment."""
    sheet = _worksheet(book)
    graded = {
        student.row: _filled_in(sheet, sheet.rows[student.row], student, student.course_grade)
        for student in book.students
        if student.row is not None and student.course_grade is not None
    }
    rows = [sheet.rows[0], *(graded[place] for place in sorted(graded))]
    cells = ([re.sub(_ESCAPING, "&#92;", text) for text in row] for row in rows)
    output.write("moodle.csv", csv_table(cells, for_import=True))


def _filled_in(sheet: Worksheet, row: Sequence[str], student: Student, grade: float) -> list[str]:
    cells = [*row, *[""] * (len(sheet.rows[0]) - len(row))]
    point = "," if re.search(r",\d*$", cell(row, sheet.maximum)) else "."
    if sheet.grade is not None:
        cells[sheet.grade] = f"{grade:.2f}".replace(".", point)
    if sheet.feedback is not None:
        cells[sheet.feedback] = _as_html(student)
    return cells


def check(book: Gradebook) -> None:
    sheet = _worksheet(book)
    if sheet.maximum is None:
        raise UsageError(
            Message("the worksheet has no maximum grade"),
            help=Message("set the assignment to be graded in points, not by a scale, and download the worksheet again"),
        )
    for person in sheet.people:
        if not person.maximum and person.row:
            message = Message(
                "the maximum grade of {who} is {cell}, which is no number above 0",
                who=quote(person.name),
                cell=quote(cell(sheet.rows[person.row], sheet.maximum)),
            )
            raise UsageError(message, help=Message("download the worksheet again"))


def _worksheet(book: Gradebook) -> Worksheet:
    if isinstance(book.roster, Worksheet) and book.roster.grade is not None:
        return book.roster
    raise UsageError(
        Message("the report moodle needs the assignment's grading worksheet as --roster"),
        help=Message('turn on "Offline grading worksheet" in the assignment, and download it in English or Russian'),
    )


def _as_html(student: Student) -> str:
    """Moodle shows the cell as HTML, and the feedback quotes the student's files."""
    from html import escape  # slow to import, and every command waits for this module

    most = _LONGEST_COMMENT - len("<pre>…</pre>")
    for room in _ROOMS:
        lines = (escape(printable(line), quote=False) for line in feedback(student, room).splitlines())
        if len(text := re.sub(_ESCAPING, "&#92;", "<br>".join(lines))) <= most:
            return f"<pre>{text}</pre>"
    return f"<pre>{re.sub(_CUT_MARKUP, '', text[:most])}…</pre>"


MOODLE = CourseSystem(
    name="moodle",
    read_name=read_name,
    read_roster=read_roster,
    typed_page=r"(?:.*_)?onlinetext\.html",
    read_page=lazy("batch_courses.pages:text_of"),
    reporter=Reporter(name="moodle", grade=write_import, check=check),
)
