"""`--overrides`: the scores, marks and comments that the teacher gives by hand."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile, zip_longest
from typing import Literal

from batch import Diagnostic, Grade, Malformed, Message, Override, Student, UsageError, did_you_mean, printable, quote
from batch.engine import portable
from batch_grader.assignment.scheme import held
from batch_grader.classes import names
from batch_grader.classes.students import Submission
from batch_grader.classes.table import Table, open_table
from batch_grader.notices import notice, some_of

_COLUMNS = {"student": "студент", "puzzle": "головоломка", "score": "балл", "mark": "оценка", "comment": "комментарий"}
_DECISIONS = {"score", "mark", "comment"}
_DECIDED = "decided"  # the teacher's page notes there when a row was confirmed
_TOTAL = ""


def read_overrides(
    path: str, encoding: str | None, works: Sequence[Submission], puzzles: Sequence[Collection[str]]
) -> tuple[list[Override], list[Diagnostic]]:
    """The rows, and the notices about the file. `puzzles` has each student's own. Raises `UsageError`."""
    overrides: dict[tuple[int, str], Override] = {}
    where: str = portable(path)
    find_student = _student_finder(works)
    try:
        table = open_table(path, encoding, lambda cell: _column(cell) in _COLUMNS)
        header, rows = _header_and_rows(table)
        for line, cells in rows:
            where = Message("{file}, line {line}", file=portable(path), line=line)
            row = _row(header, cells, table.delimiter)
            if any(row[column] for column in _DECISIONS):
                student = find_student(row["student"])
                puzzle = _puzzle(row["puzzle"], puzzles[student])
                if (student, puzzle) in overrides:
                    raise Malformed(Message("an earlier line sets the same score"), help=Message("keep one of them"))
                overrides[student, puzzle] = _override(works[student].name, puzzle, row)
    except Malformed as error:
        problem = error.diagnostics[0]
        raise UsageError(Message.joined(": ", [where, problem.message]), help=problem.help) from error
    return list(overrides.values()), [*table.notices, *_other_columns(path, header)]


def overridden(student: Student, overrides: Mapping[str, Override]) -> Student:
    """`overrides` has the student's own rows, by their puzzles."""
    if not overrides:
        return student
    total = overrides.get(_TOTAL) or Override(student=student.name)
    rows = [total if total.stale else overrides.get(grade.puzzle) for grade in student.answers]
    student = replace(student, answers=list(map(_overridden_grade, student.answers, rows)))
    if total.stale:
        return student
    if total.score is None:
        return replace(student, mark=total.mark or None, comment=total.comment)
    return replace(student, mark=total.mark or None, total=total.score, override=total.comment)


def over_the_maximum(student: Student) -> Iterator[Diagnostic]:
    """A bonus is allowed, but it may as well be a slip of the hand."""
    scored: list[Student | Grade] = [student, *student.answers]
    for each in scored:
        if each.override is not None and (each.score or 0) > round(each.max_score, 6):
            message = Message(
                "an override gives {name} {score:g} of {most:g}",
                name=quote(student.name),
                score=each.score,
                most=each.max_score,
            )
            yield notice("over-maximum", message, students=[student.name])


def _overridden_grade(grade: Grade, row: Override | None) -> Grade:
    if row is None:
        return grade
    if row.stale:
        message = Message("the work has changed since the teacher's override was made")
        hint = Message("look at the work again, and then edit or remove its row in the overrides")
        return held(grade, Diagnostic(code="stale-override", message=message, help=hint))
    if row.score is None:
        return replace(grade, comment=row.comment)
    if any(each.code == "by-hand" for each in grade.diagnostics):  # the part is no longer waiting to be marked
        verdict: Literal["correct", "wrong"] = "correct" if row.score >= grade.max_score else "wrong"
        grade = replace(grade, verdict=verdict, diagnostics=(), text="")
    return replace(grade, score=row.score, override=row.comment)


def _header_and_rows(table: Table) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The header may have a title above it."""
    rows = dropwhile(lambda row: _DECISIONS.isdisjoint(map(_column, row[1])), table.rows.items())
    header = [_column(cell) for cell in next(rows, (0, []))[1]]
    if "student" not in header or any(header.count(column) > 1 for column in _COLUMNS):
        raise Malformed(Message("the header must be: {columns}", columns=",".join(_COLUMNS)))
    return header, rows


def _row(header: Sequence[str], typed: Sequence[str], delimiter: str) -> dict[str, str]:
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
        yield notice(
            "other-columns", message, Message("those that are read are: {columns}", columns=", ".join(_COLUMNS))
        )


def _override(student: str, puzzle: str, row: Mapping[str, str]) -> Override:
    if puzzle and row["mark"]:
        raise Malformed(Message("a mark is for the whole work"), help=Message("give it in a row with no puzzle"))
    return Override(
        student=student,
        puzzle=puzzle,
        score=_score(row["score"]) if row["score"] else None,
        mark=printable(row["mark"]),
        comment=printable(row["comment"]),
        more={title: cell for title, cell in row.items() if title not in _COLUMNS},
    )


def _student_finder(works: Sequence[Submission]) -> Callable[[str], int]:
    """By the name as the gradebook spells it; else by the id, or without case, punctuation and word order."""
    exact = {work.name: number for number, work in enumerate(works)}
    loose = defaultdict(set)
    for number, work in enumerate(works):
        for key in filter(None, (work.id, *map(names.key, names.spellings(work.name)))):
            loose[key].add(number)

    def find(typed: str) -> int:
        keys = {typed, *(order for spelt in names.spellings(typed) for order in names.orders(spelt))}
        found = {exact[typed]} if typed in exact else {number for key in keys for number in loose.get(key, ())}
        if len(found) != 1:
            message = Message("{name} is not the name of one student", name=quote(typed))
            raise Malformed(message, help=did_you_mean(typed, exact))
        return found.pop()

    return find


def _puzzle(typed: str, puzzles: Collection[str]) -> str:
    name = typed.replace("\\", "/")
    if name != _TOTAL and name not in puzzles:
        raise Malformed(Message("there is no puzzle {name}", name=quote(typed)), help=did_you_mean(name, puzzles))
    return name


def _score(typed: str) -> float:
    try:
        if 0 <= (score := float(typed.replace(",", "."))) < math.inf:
            return int(score) if score.is_integer() else score
    except ValueError:
        pass
    hint = Message("a score is a number, 0 or more; put a cell that holds a comma in quotes")
    raise Malformed(Message("{text} is not a score", text=quote(typed)), help=hint)
