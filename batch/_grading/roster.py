"""The list of who should have sent something."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from batch._api.diagnostic import Diagnostic, Malformed, UsageError, quote
from batch._api.message import Message
from batch._api.text import decode
from batch._grading.students import Submission
from batch._pipeline.files import FileRef, fetch
from batch._pipeline.inputs import portable

_NAME_HEADING = re.compile(
    r"(?i)((full|first|last|student|given|family|middle)[ _]?)?names?|surname|students?|"
    r"ф\.? ?и\.? ?о\.?( \w+)?|фамилия,? имя(,? отчество)?|имя|фамилия|отчество|студент|ученик|участник"
)
_ID_HEADING = re.compile(r"(?i)(.*[ _])?id([ _]?number)?|identifier|login|user ?name|логин|идентификатор")
_NUMBERING = re.compile(r"^\d+[.)]\s+")
_ROWS_ABOVE_HEADER = 5
_MOST_NAME_WORDS = 4


class Person(NamedTuple):
    """`aliases` are the single cells of a row with no header, any of which may be the name."""

    name: str
    ids: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


def open_roster(path: str, encoding: str | None) -> list[Person]:
    try:
        return read_roster(decode(fetch(FileRef(path)).data, encoding)[0])
    except Malformed as error:
        raise UsageError(Message("the roster {path}: {reason}", path=portable(path), reason=str(error))) from error


def read_roster(text: str) -> list[Person]:
    """One name a line, or a CSV with or without a header. Raises `Malformed`."""
    lines = [line for line in text.split("\n") if line.strip(" \t,;") and not line.lower().startswith("sep=")]
    delimiter = max("\t;,", key=lambda each: sum(each in line for line in lines))
    try:
        rows = [
            [" ".join(cell.split()) for cell in row]
            for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        ]
    except csv.Error as error:
        raise Malformed(Message("it cannot be read as CSV: {reason}", reason=str(error))) from error
    header = next((n for n in range(len(rows))[:_ROWS_ABOVE_HEADER] if _is_header(rows, n)), None)
    people = map(_from_cells, rows) if header is None else (_from_columns(rows[header], r) for r in rows[header + 1 :])
    # Canvas puts a row of this name under the header of its gradebook.
    listed = [person for person in dict.fromkeys(people) if _key(person.name) not in ("", "pointspossible")]
    if not listed:
        raise Malformed(Message("it names nobody"))
    return listed


def enrol(submissions: Sequence[Submission], people: Sequence[Person]) -> tuple[list[Submission], list[Diagnostic]]:
    """The submissions under their roster names, with an empty one for each absentee, and who matched nobody."""
    shared = Counter(id for person in people for id in set(person.ids))  # such as a group's number
    spelt = {key: person for person in people for key in _other_spellings(person)}
    names = Counter(_key(person.name) for person in people)

    def id_of(submission: Submission) -> str:
        # A name that is one person's outweighs an id, which in a roster may be a mere row number.
        person = spelt.get(_key(submission.name))
        is_clear = person and names[_key(person.name)] == 1 and submission.id not in person.ids
        return "" if is_clear else _key(submission.id or submission.name)

    rules: list[tuple[Callable[[Person], Iterable[str]], Callable[[Submission], str]]] = [
        (lambda person: (_key(id) for id in person.ids if shared[id] == 1), id_of),
        (lambda person: [_key(person.name)], lambda s: _key(s.name)),
        (_other_spellings, lambda s: _key(s.name)),
    ]
    enrolled, strangers, absent = [], list(submissions), list(people)
    for keys_of, key_of in rules:
        waiting: dict[str, list[Submission]] = {}
        for submission in strangers:
            waiting.setdefault(key_of(submission), []).append(submission)
        for person in absent.copy():
            if found := next((waiting[key].pop(0) for key in keys_of(person) if key and waiting.get(key)), None):
                enrolled.append(replace(found, name=person.name, id=found.id or _id(person)))
                absent.remove(person)
        strangers = [submission for group in waiting.values() for submission in group]
    notices = [
        _notice("not-on-roster", Message("{name} sent work, but is not on the roster", name=quote(each.name)))
        for each in strangers
    ]
    notices += [
        _notice("sent-nothing", Message("{name} is on the roster, but matches no work", name=quote(each.name)))
        for each in absent
    ]
    return [*enrolled, *strangers, *(Submission(person.name, _id(person)) for person in absent)], notices


def _is_header(rows: Sequence[Sequence[str]], number: int) -> bool:
    """It has a heading, and not one that recurs as a role `student` does. Only a shorter title may precede it."""
    filled = [sum(map(bool, row)) for row in rows[: number + 1]]
    others = {cell for row in rows[number + 1 :] for cell in row}
    has_heading = any(_is_heading(cell) and cell not in others for cell in rows[number])
    return has_heading and all(count < filled[-1] for count in filled[:-1])


def _is_heading(cell: str) -> bool:
    return bool(_NAME_HEADING.fullmatch(cell) or _ID_HEADING.fullmatch(cell))


def _from_columns(header: Sequence[str], row: Sequence[str]) -> Person:
    if len(header) == 1:  # the comma in `Last, First` is then no delimiter
        return _from_cells(row)
    cells = list(zip(header, row, strict=False))
    ids = tuple(cell.removeprefix("Participant ") for title, cell in cells if cell and _ID_HEADING.fullmatch(title))
    name = " ".join(cell for title, cell in cells if cell and _NAME_HEADING.fullmatch(title))
    return Person(name or _from_cells(row).name, ids)


def _from_cells(row: Sequence[str]) -> Person:
    ids = tuple(cell for cell in row if cell.isdecimal())
    cells = tuple(_NUMBERING.sub("", cell) for cell in row if cell and not cell.isdecimal())
    names = [cell for cell in cells if not re.search(r"[@\d]", cell) and not _is_heading(cell)] or cells[:1] or ids[:1]
    return Person(" ".join(names), ids, cells)


def _other_spellings(person: Person) -> Iterable[str]:
    """Canvas writes the surname first, and a roster often last."""
    for name in (person.name, *person.aliases):
        words = name.split()
        orders = permutations(words) if len(words) <= _MOST_NAME_WORDS else [tuple(words)]
        yield from (_key("".join(order)) for order in orders)


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", name).casefold().replace("ё", "е")))


def _id(person: Person) -> str | None:
    return next(iter(person.ids), None)


def _notice(code: str, message: str) -> Diagnostic:
    return Diagnostic(severity="warning", code=code, message=message)
