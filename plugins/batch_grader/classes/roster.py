"""Reads the list of who should have sent something: a teacher's own, or a course system's export."""

import re
from collections.abc import Collection, Sequence

from batch import Diagnostic, Malformed, Message, Option, Person, Roster, UsageError, did_you_mean, quote
from batch.engine import Session, portable
from batch_grader.classes.names import key
from batch_grader.classes.remarks import remarks_among
from batch_grader.classes.table import ROWS_TO_HEADER, Table, open_table
from batch_grader.notices import notice, some_of

NAME_COLUMNS = Option(
    name="name_columns",
    type=str,
    metavar="A,B",
    help=Message("the roster's columns that hold the name: headings, or numbers from 1"),
)

_NAME_HEADING = re.compile(
    r"(?i)((full|first|last|student|given|family|middle|sur|fore)[ _]?)?names?|students?|"
    r"ф\.? ?и\.? ?о\.?( \w+)?|фамилия,? имя(,? отчество)?|(полное )?имя|фамилия|отчество|студент|ученик|участник"
)
_ID_HEADING = re.compile(r"(?i)(.*[ _])?(id([ _]?number)?|user ?name)|identifier|login|логин|идентификатор")
_GROUP_HEADING = re.compile(r"(?i)groups?|group_name|class|section|групп[аы]|класс")
_OTHER_HEADING = re.compile(r"(?i)name(?![a-z])|фамилия")  # shows a header, but may head the courses' names
_NUMBERING = re.compile(r"^\d+[.)]\s+")
_MOST_NAME_COLUMNS = 3

_Rows = Sequence[Sequence[str]]


def open_roster(session: Session, path: str, name_columns: str | None) -> tuple[Roster, Sequence[Diagnostic]]:
    """The roster, and the notices about its file. Raises `UsageError`."""
    chosen = name_columns.split(",") if name_columns else []
    chosen_keys = {key(each) for each in chosen if not each.strip().isdecimal()}
    try:
        table = open_table(path, session.settings.options["encoding"], lambda cell: _marks_header(cell, chosen_keys))
        roster = _read_people(session, list(table.rows.values()), chosen, chosen_keys)
    except Malformed as error:
        message = Message("the roster {path}: {reason}", path=portable(path), reason=error.diagnostics[0].message)
        raise UsageError(message, help=error.diagnostics[0].help) from error
    return roster, [*table.notices, *_drop_remarks(portable(path), roster, table)]


def check_pairing(roster: Roster, notices: Sequence[Diagnostic], paired: Collection[int | None]) -> list[Diagnostic]:
    """Says why the roster may fit no work. `paired` has the rows of those who have work. Raises `UsageError`."""
    is_guessed = any(each.code == "encoding-guessed" for each in notices)
    # A wrong guess spoils only the names that are not ASCII.
    non_ascii = [person for person in roster.people if is_guessed and not person.name.isascii()]
    doubts = [_wrong_encoding(non_ascii[0])] if non_ascii and not any(each.row in paired for each in non_ascii) else []
    has_unclear_columns = any(len(_name_like(person.aliases)) >= _MOST_NAME_COLUMNS for person in roster.people)
    if has_unclear_columns and not any(person.row in paired for person in roster.people):
        problems = [*_unclear_columns().diagnostics, *doubts]
        hint = Message.joined("; ", [each.help for each in problems if each.help])
        raise UsageError(Message.joined("; ", [each.message for each in problems]), help=hint)
    return doubts


def _wrong_encoding(person: Person) -> Diagnostic:
    message = Message(
        "names such as {name} fit no work, and the cause may be the roster's encoding, which was guessed",
        name=quote(person.name),
    )
    return notice("roster-encoding", message, Message("save the roster as .xlsx or in UTF-8, or give --encoding"))


def _drop_remarks(file: str, roster: Roster, table: Table) -> list[Diagnostic]:
    own_rows = dict([*table.rows.items()][len(table.rows) - len(roster.rows) :])  # a title may be above them
    if not (remarks := remarks_among(roster.people, own_rows)):
        return []
    lines = some_of([person.name for person in roster.people if person in remarks])
    roster.people = [person for person in roster.people if person not in remarks]
    message = Message("{file}: these lines were not taken for students: {lines}", file=file, lines=lines)
    return [notice("not-a-student", message, Message("if one is a student, write it like the other names"))]


def _read_people(session: Session, cells: _Rows, chosen: Sequence[str], chosen_keys: Collection[str]) -> Roster:
    """`chosen` are the columns in `--name-columns`. Rows that give the same person count once."""
    rows = [[" ".join(cell.split()) for cell in row] for row in cells]
    start = next((n for n in range(len(rows))[:ROWS_TO_HEADER] if _is_header(rows, n, chosen_keys)), None)
    roster = None if start is None else _read_export(session, cells[start:])
    if roster is None:
        rows = rows[start:]
        # Under a header of one cell, the comma in `Last, First` is no delimiter.
        header = rows[0] if start is not None and (rows[0][1:] or chosen) else []
        columns = [_column_number(each.strip(), header, max(map(len, rows), default=0)) for each in chosen]
        people = {_person(header, row, columns): n for n, row in enumerate(rows) if n or start is None}
        roster = Roster(cells[start:], (person._replace(row=number) for person, number in people.items()))
    roster.people = [person for person in roster.people if key(person.name)]
    if not roster.people:
        raise Malformed(Message("it names nobody"))
    return roster


def _read_export(session: Session, rows: _Rows) -> Roster | None:
    """The roster as read by the first course system that knows it for its own export."""
    registry = session.registry
    for course in registry.courses:
        roster = registry.guarded(registry.courses.owners[course.name], course.read_roster, rows, session.options)
        if roster is not None:
            roster.course = course.name
            return roster
    return None


def _is_header(rows: _Rows, number: int, chosen_keys: Collection[str]) -> bool:
    """A header has a heading that no later row repeats, as the role `student` would. Rows above it are shorter."""
    filled = [sum(map(bool, row)) for row in rows[: number + 1]]
    others = {cell for row in rows[number + 1 :] for cell in row}
    headings = (cell for cell in rows[number] if _marks_header(cell, chosen_keys))
    return any(cell not in others for cell in headings) and all(count < filled[-1] for count in filled[:-1])


def _marks_header(cell: str, chosen_keys: Collection[str]) -> bool:
    """Whether the cell makes its row a header. `chosen_keys` are the keys of the headings in `--name-columns`."""
    return _is_heading(cell) or bool(_OTHER_HEADING.search(cell)) or key(cell) in chosen_keys


def _is_heading(cell: str) -> bool:
    return bool(_NAME_HEADING.fullmatch(cell) or _ID_HEADING.fullmatch(cell))


def _column_number(column: str, header: Sequence[str], width: int) -> int:
    if column.isdecimal() and 1 <= float(column) <= width:
        return int(column) - 1
    if key(column) in (titles := list(map(key, header))):
        return titles.index(key(column))
    hint = did_you_mean(column, header or [str(number + 1) for number in range(width)])
    raise Malformed(Message("it has no column {name}", name=quote(column)), help=hint)


def _person(header: Sequence[str], row: Sequence[str], columns: Sequence[int]) -> Person:
    """The person in a row. Their name is in the teacher's `columns`, or under known headings, or else is guessed."""

    def under(heading: re.Pattern[str]) -> list[str]:
        return [cell for title, cell in zip(header, row, strict=False) if cell and heading.fullmatch(title)]

    ids = under(_ID_HEADING) if header else [cell for cell in row if cell.isdecimal()]
    group = next(iter(under(_GROUP_HEADING)), None)
    parts = [row[n] for n in columns if n < len(row) and row[n]] if columns else under(_NAME_HEADING)
    aliases = []
    if not (parts or columns):
        aliases = [_NUMBERING.sub("", cell) for cell in row if cell and not cell.isdecimal() and cell != group]
        parts = _name_like([cell for cell in aliases if cell not in ids]) or aliases[:1] or ids[:1]
        if len(parts) > _MOST_NAME_COLUMNS:
            raise _unclear_columns()
    # A full name may stand beside its own parts.
    parts = [part for part in parts if not any({*part.split()} < {*other.split()} for other in parts)]
    return Person(" ".join(parts), None, tuple(ids), tuple(aliases), group)


def _name_like(cells: Sequence[str]) -> list[str]:
    """The cells that could be part of a name: those with no digit or `@` that are no headings."""
    return [cell for cell in cells if not re.search(r"[@\d]", cell) and not _is_heading(cell)]


def _unclear_columns() -> Malformed:
    return Malformed(
        Message("it is not clear which of the roster's columns hold the name"),
        help=Message("name them with --name-columns, by their headings or numbers, as in --name-columns 2,3"),
    )
