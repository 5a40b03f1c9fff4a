"""`report.html`: one page that needs no network.

The page holds its results as JSON, which its script shows through `textContent` alone, so a user's text
cannot become markup. Each result's details lie in a block of their own that is parsed when it is looked at.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from batch import Diagnostic, Gradebook, Output, Picture, Run, Tile, plural, printable


class _Row(NamedTuple):
    label: str  # what the table can be filtered by
    good: bool
    cells: Sequence[str]
    text: str
    picture: Picture | None


def run(run: Run, output: Output) -> None:
    def rows() -> Iterator[_Row]:
        for result in run.results:
            facts = (f"{key} {result.details[key]}" for key in ("outcome", "time") if result.details.get(key))
            note = _note(result.diagnostics) or result.title or ", ".join(facts)
            note = f"as expected: {note}" if result.status == result.expected else note
            # A picture shows the solution better than its text does.
            text = result.report if result.picture else "\n".join(dict.fromkeys([result.report, result.text]))
            yield _Row(result.status, result.passed, [result.path, note], text.strip(), result.picture)

    page = {"title": f"Results of {plural(len(run.results), 'file')}", "columns": ["status", "file", "note"]}
    output.write("report.html", _page(page, rows()))


def grade(book: Gradebook, output: Output) -> None:
    rows = (
        _Row(
            grade.verdict,
            grade.verdict == "correct",
            [student.name, grade.puzzle, _note(grade.diagnostics)],
            grade.text,
            grade.picture,
        )
        for student in book.students
        for grade in student.answers
    )
    page = {
        "title": f"Grades of {plural(len(book.students), 'student')}",
        "columns": ["verdict", "student", "puzzle", "note"],
        "scores": [[student.name, f"{student.score:g} of {student.max_score:g}"] for student in book.students],
        "notices": [notice.message for notice in book.notices],
    }
    output.write("report.html", _page(page, rows))


def _note(diagnostics: Sequence[Diagnostic]) -> str:
    return f"{diagnostics[0].code}: {diagnostics[0].message}" if diagnostics else ""


def _page(page: dict[str, Any], rows: Iterable[_Row]) -> Iterator[str]:
    head, tail = _asset("page.html").split("<!-- data -->")
    yield head.replace("/* style */", _asset("page.css"))
    palette: dict[Tile, int] = {}
    table = []
    for number, row in enumerate(rows):
        table.append([row.label, row.good, *map(printable, row.cells)])
        yield _block(f"d{number}", {"text": row.text, "picture": row.picture and row.picture.packed(palette)})
    counts = Counter(label for label, *_ in table)
    yield _block("report", page | {"counts": counts, "rows": table, "palette": [vars(tile) for tile in palette]})
    yield tail.replace("/* script */", _asset("page.js"))


def _block(name: str, data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
