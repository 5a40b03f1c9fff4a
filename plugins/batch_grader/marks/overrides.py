"""Reads `--overrides`: the scores, marks, comments and excuses that the teacher gives by hand."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile, zip_longest
from typing import NamedTuple, TypeVar

from batch import Diagnostic, Malformed, Message, Override, Person, Roster, UsageError, did_you_mean, printable, quote
from batch.engine import portable, render
from batch_grader.answers.submitted import digest
from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.works import Class
from batch_grader.classes import names
from batch_grader.classes.enrolment import ClassList
from batch_grader.classes.senders import Work
from batch_grader.classes.table import Table, open_table
from batch_grader.marks.fingerprints import is_fingerprint
from batch_grader.notices import notice, some_of, usage_error

T = TypeVar("T")

# A row's `puzzle` is one of these, or the name of a puzzle or of a part that is marked by hand.
WHOLE_WORK = ""
ALL_TESTS = "*"

_COLUMNS = {
    "student": "студент",
    "puzzle": "головоломка",
    "score": "балл",
    "mark": "оценка",
    "comment": "комментарий",
    "late": "опоздание",
    "similar": "сходство",
    "work": "отпечаток",
}
_DECISIONS = {"score", "mark", "comment", "late", "similar"}
_DECIDED = "decided"  # the teacher's page notes there when a row was made
_EXCUSES = {"no": True, "нет": True, "yes": False, "да": False, "": False}


class Row(NamedTuple):
    override: Override
    key: str  # a digest that changes when the row is edited, and does not depend on who is in the class
    old_key: str  # the key that release 0.3 gave the row
    errors: Sequence[Diagnostic]


def read_overrides(path: str, assignment: Assignment, the_class: Class) -> tuple[list[Row], list[Diagnostic]]:
    """The rows that decide anything, and the notices about the file. Raises `UsageError` if it is no such table."""
    try:
        table = open_table(path, assignment.options["encoding"], lambda cell: _column(cell) in _COLUMNS)
        header, lines = _header_and_lines(table)
    except Malformed as error:
        raise usage_error(portable(path), error.diagnostics[0]) from error
    reader, rows = _RowReader(assignment, the_class), []
    header = list(_rename_teachers_columns(header, [typed for _, typed in lines], reader))
    for line, typed in lines:
        cells = _cells(header, typed, table.delimiter)
        if any(cells[column] for column in _DECISIONS):
            row = reader.read(cells)
            if row.errors or _decides(row.override):
                rows.append(row._replace(errors=[table.locate(error, line) for error in row.errors]))
    return rows, [*table.notices, *_other_columns(path, header)]


def errors_in(path: str, rows: Sequence[Row]) -> UsageError:
    """One error that reports all the mistakes in these rows."""
    file = portable(path)
    errors = [replace(error, code="bad-override") for row in rows for error in row.errors]
    if len(errors) == 1:
        return usage_error(Message("{file}, line {line}", file=file, line=errors[0].line), errors[0])
    message = Message.counted(
        "{file} has {count:,} error, so nobody was graded",
        "{file} has {count:,} errors, so nobody was graded",
        len(errors),
        file=file,
    )
    return UsageError(message, report=render(errors, file))


def changes_grade(row: Override) -> bool:
    """Whether the row changes the student's score or mark. A comment does not, nor does a row about a similar pair."""
    return row.score is not None or bool(row.mark) or row.excused


class _RowReader:
    """Reads the rows of one file in order. It goes on after an error, so that the teacher hears of them all."""

    def __init__(self, assignment: Assignment, the_class: Class) -> None:
        self._by_hand = assignment.scheme.by_hand
        self._works = {work.name: work for work in the_class.works}
        self._class_list = _class_list(the_class)
        self._seen: set[tuple[str, str, str]] = set()

    def read(self, cells: Mapping[str, str]) -> Row:
        errors: list[Diagnostic] = []

        def parsed(parse: Callable[[str], T], column: str, otherwise: T) -> T:
            try:
                return parse(cells[column])
            except Malformed as error:
                errors.extend(error.diagnostics)
                return otherwise

        student = parsed(self._student, "student", "")
        override = Override(
            student=student,
            puzzle=parsed(lambda typed: self._puzzle(typed, student), "puzzle", _with_slashes(cells["puzzle"])),
            score=parsed(_score, "score", None),
            mark=printable(cells["mark"]),
            comment=printable(cells["comment"]),
            excused=parsed(_is_excused, "late", otherwise=False),
            similar=cells["similar"] and parsed(self._student, "similar", ""),
            work=cells["work"].lower(),
            more={title: cell for title, cell in cells.items() if title not in _COLUMNS},
        )
        if not errors and _decides(override):
            errors += [each.diagnostics[0] for each in self._conflicts(override)]
        return Row(override, _key(cells, override), _old_key(cells, override), errors)

    def is_student(self, typed: str) -> bool:
        return typed in self._works or bool(self._class_list.candidates(Work(typed))[1])

    def _student(self, typed: str) -> str:
        """The student with exactly this name in the gradebook, or else the one whom a roster would pair with it."""
        if typed in self._works:
            return typed
        _, people = self._class_list.candidates(Work(typed))
        if len(people) != 1:
            message = Message("{name} is not the full name or the id of one student", name=quote(typed))
            choices = Message("use one of: {choices}", choices=some_of([person.name for person in people]))
            raise Malformed(message, help=choices if people else did_you_mean(typed, self._works))
        return people[0].name

    def _puzzle(self, typed: str, student: str) -> str:
        """If the row's student is not known, any student's puzzle is accepted."""
        works = [self._works[student]] if student else self._works.values()
        parts = [*dict.fromkeys(name for work in works for name in work.puzzles), *self._by_hand]
        name = _with_slashes(typed)
        if name not in (WHOLE_WORK, ALL_TESTS, *parts):
            raise Malformed(Message("there is no puzzle {name}", name=quote(typed)), help=did_you_mean(name, parts))
        return name

    def _conflicts(self, row: Override) -> Iterator[Malformed]:
        if row.puzzle and row.mark:
            yield Malformed(Message("a mark is for the whole work"), help=Message("give it in a row with no puzzle"))
        if row.similar and (row.puzzle or changes_grade(row)):
            message = Message("a row that names a similar student decides nothing else")
            yield Malformed(message, help=Message("give the rest in a row of its own"))
        subject = (row.student, row.puzzle, row.similar)
        if subject in self._seen:
            yield Malformed(Message("an earlier line sets the same score"), help=Message("keep one of them"))
        self._seen.add(subject)


def _class_list(the_class: Class) -> ClassList:
    """The students under their names in the gradebook, with the ids and logins that the roster has for them."""
    by_row: dict[int | None, Person] = {
        person.row: person for person in the_class.roster.people if person.row is not None
    }
    people = []
    for work in the_class.works:
        person = by_row.get(work.row, Person(""))
        ids = (work.id, *person.ids) if work.id else person.ids
        people.append(person._replace(name=work.name, ids=ids))
    return ClassList(Roster((), people))


def _decides(row: Override) -> bool:
    return changes_grade(row) or bool(row.comment or row.similar)


def _key(cells: Mapping[str, str], row: Override) -> str:
    # A spreadsheet drops the zeros at the start of an id, which is no edit of the teacher's.
    students = [names.key(cells[column]).lstrip("0") for column in ("student", "similar")]
    more = sorted(filter(None, row.more.values()))
    return digest(b"", (students, row.puzzle, row.score, row.mark, row.comment, row.excused, more))


def _old_key(cells: Mapping[str, str], row: Override) -> str:
    more = sorted(filter(None, [*row.more.values(), cells["late"], cells["similar"], cells["work"]]))
    return digest(b"", (row.student, row.puzzle, row.score, row.mark, row.comment, more))


def _header_and_lines(table: Table) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header, and the rows below it with their lines. A title may stand above the header."""
    lines = dropwhile(lambda line: _DECISIONS.isdisjoint(map(_column, line[1])), table.rows.items())
    header = [_column(cell) for cell in next(lines, (0, []))[1]]
    if "student" not in header or any(header.count(column) > 1 for column in _COLUMNS):
        raise Malformed(Message("the header must be: {columns}", columns=",".join(_COLUMNS)))
    return header, list(lines)


def _rename_teachers_columns(header: Sequence[str], rows: Sequence[Sequence[str]], reader: _RowReader) -> Iterator[str]:
    """Release 0.3 did not read these three columns, so a teacher may have notes there. Such a column is renamed."""
    readable: dict[str, Callable[[str], bool]] = {
        "late": lambda cell: cell.casefold() in _EXCUSES,
        "similar": reader.is_student,
        "work": is_fingerprint,
    }
    for index, title in enumerate(header):
        cells = [cell for row in rows if (cell := "".join(row[index : index + 1]).strip())]
        is_own = title in readable and cells and not any(map(readable[title], cells))
        yield f"{title}_" if is_own else title


def _cells(header: Sequence[str], typed: Sequence[str], delimiter: str) -> dict[str, str]:
    # An apostrophe only keeps a spreadsheet from taking the text for a formula.
    cells = [re.sub(r"^'(?=[-=+@])", "", " ".join(cell.split())) for cell in typed]
    row = dict.fromkeys(_COLUMNS, "") | {title: cell for title, cell in zip(header, cells, strict=False) if title}
    has_extra_cells = any(cell for title, cell in zip_longest(header, cells) if not title)
    is_split = delimiter == "," and row["score"] and row["comment"].isdecimal()  # a bare 1,5 must not be read as 1
    if has_extra_cells or is_split:
        row["score"] = ", ".join(filter(None, cells[header.index("score" if "score" in header else "student") :]))
    return row


def _column(heading: str) -> str:
    title = heading.strip()
    return next((english for english, russian in _COLUMNS.items() if title.casefold() in (english, russian)), title)


def _other_columns(path: str, header: Sequence[str]) -> Iterator[Diagnostic]:
    if others := [title for title in header if title not in (*_COLUMNS, _DECIDED, "")]:
        message = Message("{file}: these columns were passed over: {names}", file=portable(path), names=some_of(others))
        hint = Message(
            "a change in any cell still confirms its row; the columns that decide are: {columns}",
            columns=", ".join(_COLUMNS),
        )
        yield notice("other-columns", message, hint)


def _with_slashes(puzzle: str) -> str:
    return puzzle.replace("\\", "/")


def _is_excused(typed: str) -> bool:
    if typed.casefold() not in _EXCUSES:
        hint = Message("write `no` to excuse the lateness, or leave the cell empty")
        raise Malformed(Message("{text} does not say whether the work counts as late", text=quote(typed)), help=hint)
    return _EXCUSES[typed.casefold()]


def _score(typed: str) -> float | None:
    if not typed:
        return None
    try:
        if 0 <= (score := float(typed.replace(",", "."))) < math.inf:
            return int(score) if score.is_integer() else score
    except ValueError:
        pass
    hint = Message("a score is a number, 0 or more; put a cell that holds a comma in quotes")
    raise Malformed(Message("{text} is not a score", text=quote(typed)), help=hint)
