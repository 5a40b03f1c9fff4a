"""`results.csv` and `grades.csv`, for Excel."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from batch import Gradebook, Output, Result, Run, Student, localise, printable

_COLUMNS = ("path", "status", "passed", "format", "kind", "seconds", "code", "message")
_FORMULA = re.compile(r"""(?:^|[,;])(?=[ "]*[-=+@＝＋－＠])""")


def run(run: Run, output: Output) -> None:
    keys = dict.fromkeys(
        key for result in run.results for key, value in result.details.items() if not isinstance(value, list | dict)
    )
    header = [*_COLUMNS, *(f"details.{key}" if key in _COLUMNS else key for key in keys)]
    rows = ([*_facts(result), *map(result.details.get, keys)] for result in run.results)
    output.write("results.csv", _table(chain([header], rows), run.options["csv_delimiter"]))


def grade(book: Gradebook, output: Output) -> None:
    header = ["student", "id", "late", "score", "max_score", *book.puzzles]
    rows = (
        [each.name, each.id, each.late, _total(each), each.max_score, *(grade.score for grade in each.answers)]
        for each in book.students
    )
    output.write("grades.csv", _table(chain([header], rows), book.options["csv_delimiter"]))


def _total(student: Student) -> float | None:
    """Empty while a grade is undecided, so that no gradebook imports a fault as a zero."""
    return None if any(grade.score is None for grade in student.answers) else student.score


def _facts(result: Result) -> list[object]:
    first = next(iter(result.diagnostics), None)
    code, message = (first.code, localise(first.message)) if first else (None, None)
    return [result.path, result.status, result.passed, result.format, result.kind, result.seconds, code, message]


def _table(rows: Iterable[Sequence[object]], delimiter: str) -> Iterator[str]:
    yield "\ufeff"  # without the mark, Excel reads the file in the local code page
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow(_cell(value, delimiter) for value in row)
        yield line.getvalue()


def _cell(value: object, delimiter: str) -> str:
    if value is None or isinstance(value, list | dict):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        number = f"{value:.6f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
        # Where Excel splits on semicolons, it reads 1.5 as the first of May.
        return number.replace(".", ",") if delimiter == ";" else number
    # Opened with the other delimiter, the text after a comma or a semicolon begins a cell too.
    return _FORMULA.sub(r"\g<0>'", printable(str(value)))
