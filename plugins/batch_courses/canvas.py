"""Canvas: the names in its download, the export of its gradebook, and `canvas.csv` for the import."""

import re
from collections.abc import Iterator, Mapping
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
    UsageError,
    csv_table,
    lazy,
    quote,
)
from batch_courses.sheets import Rows, cell, column, number, shown_grade

_FILE = r"_(?:(?P<file_id>\d+)_(?P<file>.+)|(?:text|link)\.html)\Z"
_ANONYMOUS = r"(?P<late>LATE_)?(?P<id>anon_[a-zA-Z0-9]{5})" + _FILE
_QUIZ = r"(?P<name>[-a-z0-9_]*?)(?P<id>\d{1,20})_question_\d+" + _FILE
_AFTER_NAME = r"(?=(?P<late>_LATE|_late)?_(?P<id>\d+)" + _FILE + ")"
_PAGE = r"(?:.*_\d+|(?:LATE_)?anon_\w{5})_"
_REAL_ID = r"[1-9]\d{2,}"  # `hw_25_12_name.zip` has a date where Canvas has its long ids
_POINTS_POSSIBLE = "Points Possible"


class Export(Roster):
    """The gradebook's export. `assignments` are the columns that fit `--title`. If just one does, it is `grade`."""

    def __init__(self, rows: Rows, title: str | None) -> None:
        titled = ((place, re.fullmatch(r"(.*) \(\d+\)", text)) for place, text in enumerate(rows[0]))
        self.assignments = [
            place
            for place, found in titled
            if found and (not title or title.casefold() in map(str.casefold, found.group(0, 1)))
        ]
        self.grade = self.assignments[0] if len(self.assignments) == 1 else None
        self.points_possible = ""
        super().__init__(rows, self._people(rows))

    def _people(self, rows: Rows) -> Iterator[Person]:
        ids = [column(rows[0], title) for title in ("id", "sis user id", "sis login id", "integration id")]
        section, maximum = column(rows[0], "section"), None
        for place, row in enumerate(rows[1:], 1):
            name, grade = " ".join(" ".join(row[: ids[0]]).split()), cell(row, self.grade)
            if name == _POINTS_POSSIBLE:
                self.points_possible, maximum = grade, number(grade)
                continue
            yield Person(
                name,
                place,
                tuple(filter(None, (_id(cell(row, each)) for each in ids))),
                study_group=cell(row, section) or None,
                grade=shown_grade(grade),
                maximum=maximum,
                locked=grade.upper() == "EX",
            )


def _id(text: str) -> str:
    """A spreadsheet may have written 101 as 101.00."""
    return re.sub(r"\A(\d+)[.,]00?\Z", r"\1", text)


def read_name(entry: str, is_file: bool) -> list[Sender]:
    """A name may end in a number, as `team_1` does, so there may be several readings."""
    if not is_file:
        return []
    if found := re.match(_ANONYMOUS, entry):
        return [Sender(found["id"], found["id"], found["file"] or "", bool(found["late"]), anonymous=True)]
    if found := re.match(_QUIZ, entry):  # the name and the id run together
        both, start = found["name"] + found["id"], len(found["name"])
        return [
            Sender(both[:end].rstrip("_"), both[end:], found["file"] or "", needs_name=end > start)
            for end in range(start, len(both))
        ]
    senders = [
        Sender(
            entry[: found.start()].rstrip("_"),
            found["id"],
            found["file"] or "",
            bool(found["late"]),
            sure=bool(found["late"] or not found["file_id"] or re.fullmatch(_REAL_ID, found["file_id"])),
        )
        for found in re.finditer(_AFTER_NAME, entry)
        if not re.search(r"[A-Z.]|_late\Z", entry[: found.start()])
    ]
    return sorted(senders, key=lambda each: (each.sure, each.late, len(each.id or "") > 2), reverse=True)


def read_roster(rows: Rows, options: Mapping[str, Any]) -> Roster | None:
    return Export(rows, options.get("title")) if "ID" in rows[0][1:3] and "Section" in rows[0] else None


def check(book: Gradebook) -> None:
    if book.roster.rows and not isinstance(book.roster, Export):
        raise UsageError(
            Message("the report canvas needs the export of Canvas's gradebook as --roster, or no roster"),
            help=Message("in Canvas, open Grades and choose Export"),
        )
    places = book.roster.assignments if isinstance(book.roster, Export) else []
    titles = [book.roster.rows[0][place] for place in places]
    if len(titles) > 1 or not (titles or book.options["title"]):
        hint = Message("use one of: {choices}", choices=", ".join(map(quote, titles))) if titles else None
        raise UsageError(Message("the report canvas needs --title to name one assignment"), help=hint)
    points = book.roster.points_possible if isinstance(book.roster, Export) else ""
    if points and number(points) is None:  # the scores would go back unscaled
        message = Message("the roster's Points Possible is {text}, which is not a number", text=quote(points))
        raise UsageError(message, help=Message("in Canvas, open Grades and choose Export"))


def write_import(book: Gradebook, output: Output) -> None:
    output.write("canvas.csv", csv_table(_rows(book), for_import=True))


def _rows(book: Gradebook) -> Iterator[list[str]]:
    place = book.roster.grade if isinstance(book.roster, Export) else None
    sections = {person.row: person.study_group for person in book.roster.people}
    yield ["Student", "ID", "Section", book.options["title"] if place is None else book.roster.rows[0][place]]
    if place is None:  # Canvas offers to create the assignment
        yield [_POINTS_POSSIBLE, "", "", f"{max((student.max_score for student in book.students), default=0):g}"]
    for student in book.students:
        if student.course_grade is None:  # an empty cell would clear a grade, and the export's own may be out of date
            continue
        # Canvas would read the digits at the start of any other id as some student's number.
        id = student.id if student.id and student.id.isdecimal() else ""
        yield [student.name, id, sections.get(student.row) or "", f"{student.course_grade:.10g}"]


CANVAS = CourseSystem(
    name="canvas",
    read_name=read_name,
    read_roster=read_roster,
    typed_page=_PAGE + r"text\.html",
    link_page=_PAGE + r"link\.html",
    read_page=lazy("batch_courses.pages:text_of"),
    reporter=Reporter(name="canvas", grade=write_import, check=check),
)
