"""`--overrides`: the scores that the teacher sets by hand."""

import csv
import io
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from batch._api.diagnostic import Diagnostic, Malformed, UsageError, did_you_mean, notice, printable, quote
from batch._api.message import Message
from batch._api.results import Grade, Student
from batch._api.text import decode
from batch._grading.students import Submission
from batch._pipeline.files import FileRef, fetch
from batch._pipeline.inputs import portable

_COLUMNS = {"student": "студент", "puzzle": "головоломка", "score": "балл", "comment": "комментарий"}
_TOTAL = ""


class Override(NamedTuple):
    score: float
    comment: str


def read_overrides(
    path: str, encoding: str | None, works: Sequence[Submission], puzzles: Sequence[Collection[str]]
) -> list[dict[str, Override]]:
    """For each student, by the name of one of their `puzzles`, or by none for the total. Raises `UsageError`."""
    overrides: list[dict[str, Override]] = [{} for _ in works]
    line = 1
    try:
        for line, row in _rows(decode(fetch(FileRef(path)).data, encoding)[0]):  # noqa: B007  (the error names it)
            student = _student(row["student"], works)
            puzzle = _puzzle(row.get("puzzle", _TOTAL), puzzles[student])
            if puzzle in overrides[student]:
                raise Malformed(Message("an earlier line sets the same score"), help=Message("keep one of them"))
            overrides[student][puzzle] = Override(
                _score(row["score"]), printable(" ".join(row.get("comment", "").split()))
            )
    except (Malformed, csv.Error) as error:
        message = Message("{file}, line {line}: {problem}", file=portable(path), line=line, problem=str(error))
        raise UsageError(message, help=error.diagnostics[0].help if isinstance(error, Malformed) else None) from error
    return overrides


def overridden(student: Student, overrides: Mapping[str, Override]) -> Student:
    if not overrides:
        return student
    grades = [
        replace(grade, score=given.score, override=given.comment) if (given := overrides.get(grade.puzzle)) else grade
        for grade in student.answers
    ]
    total = overrides.get(_TOTAL)
    return replace(student, answers=grades, total=total and total.score, override=total and total.comment)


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
            yield notice("over-maximum", message)


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    lines = text.lstrip("\n")
    if lines.lower().startswith("sep="):
        lines = lines.partition("\n")[2]
    reader = csv.reader(io.StringIO(lines), delimiter=max(",;\t", key=lines.partition("\n")[0].count))
    english = {russian: name for name, russian in _COLUMNS.items()}
    header = [english.get(title, title) for title in (cell.strip().casefold() for cell in next(reader, []))]
    if not {"student", "score"} <= set(header) or set(header) - {*_COLUMNS, ""}:
        raise Malformed(Message("the header must be: {columns}", columns=",".join(_COLUMNS)))
    for cells in reader:
        row = dict.fromkeys(header, "") | dict(zip(header, map(str.strip, cells), strict=False))
        # A bare 1,5 must not be read as 1.
        if any(cells[len(header) :]) or (reader.dialect.delimiter == "," and row.get("comment", "").isdecimal()):
            row["score"] = ", ".join(cells[header.index("score") :])
        if any(row.values()):
            yield reader.line_num + text.count("\n") - lines.count("\n"), row


def _student(typed: str, works: Sequence[Submission]) -> int:
    def plain(name: str) -> str:
        return " ".join(name.casefold().replace("ё", "е").split())

    found = [n for n, work in enumerate(works) if work.name == typed]
    found = found or [n for n, work in enumerate(works) if typed == work.id or plain(typed) == plain(work.name)]
    if len(found) != 1:
        hint = did_you_mean(typed, [work.name for work in works])
        raise Malformed(Message("{name} is not the name of one student", name=quote(typed)), help=hint)
    return found[0]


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
