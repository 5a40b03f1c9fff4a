"""Annotations on standard output, and a step summary, for GitHub Actions."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from batch import Diagnostic, Gradebook, Message, Output, Run, Student, localise, printable
from batch_reporters.cases import Case, of_gradebook, of_run
from batch_reporters.scores import total_remarks

_ANNOTATIONS_OF_A_SORT = 10  # GitHub shows no more in a step
_SUMMARY_BYTES = 1_000_000  # past 1 MiB GitHub shows nothing at all


def run(run: Run, output: Output) -> None:
    _annotate(of_run(run))
    counts = ", ".join(f"{count} {status}" for status, count in run.summary.items())
    _summarise([f"### puzzle-batch: {counts}\n\n"], _failures(of_run(run)))


def grade(book: Gradebook, output: Output) -> None:
    _annotate(of_gradebook(book))
    head = [
        f"### puzzle-batch: {localise(Message('grades'))}\n\n",
        localise(Message("| student | score | out of |")),
        "\n|---|--:|--:|\n",
    ]
    _summarise(head, map(_total, book.students), ["\n"], _failures(of_gradebook(book)))
    if book.single and book.students[0].is_decided:
        _tell_points(book.students[0])


def _total(student: Student) -> str:
    remarks = " ".join(total_remarks(student))
    score = f"{student.score:g}" if student.is_decided else "?"
    return _row(student.name, f"{score} ({remarks})" if remarks else score, f"{student.max_score:g}")


def _tell_points(student: Student) -> None:
    """In the two forms of GitHub's autograding action: one for people, and one as JSON."""
    score, most = f"{round(student.score, 2):g}", f"{round(student.max_score, 2):g}"
    report = f'{{"totalPoints":{score},"maxPoints":{most}}}'
    print(f"::notice title=Autograding complete::Points {score}/{most}", flush=True)
    print(f"::notice title=Autograding report::{report}", flush=True)


def _annotate(cases: Iterable[Case]) -> None:
    """One for each file, so that the few that are shown go as far as they can."""
    shown: Counter[str] = Counter()
    for case in cases:
        warnings = (each for each in case.diagnostics if each.severity == "warning")
        diagnostic = case.reason if case.failed else next(warnings, None)
        if diagnostic and shown[diagnostic.severity] < _ANNOTATIONS_OF_A_SORT:
            shown[diagnostic.severity] += 1
            print(_annotation(case, diagnostic), flush=True)


def _annotation(case: Case, diagnostic: Diagnostic) -> str:
    properties: dict[str, object] = {}
    if case.file:
        line, column = diagnostic.line, diagnostic.line and diagnostic.column
        end = column and column + diagnostic.length - 1
        properties = {"file": _in_repository(case.file), "line": line, "col": column, "endColumn": end}
    properties["title"] = " ".join(filter(None, [case.label, case.group, case.name]))
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items() if value)
    message = "%0A".join(_data(localise(line)) for line in (diagnostic.message, diagnostic.help, case.note) if line)
    return f"::{diagnostic.severity} {listed}::{message}"


def _in_repository(file: str) -> str:
    """GitHub counts paths from the top of the checkout, in whichever folder the step runs."""
    if workspace := os.environ.get("GITHUB_WORKSPACE"):
        path, top = Path(file).parent.resolve() / Path(file).name, Path(workspace).resolve()
        if path.is_relative_to(top):
            return path.relative_to(top).as_posix()
    return file.removeprefix("./")


def _data(text: str) -> str:
    return printable(text).replace("%", "%25").replace("##[", "## [")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _failures(cases: Iterable[Case]) -> Iterator[str]:
    for number, case in enumerate(case for case in cases if case.failed):
        if number == 0:
            yield localise(Message("| failed | result | why |")) + "\n|---|---|---|\n"
        yield _row(f"{case.group} {case.name}".strip(), case.label, case.why)


def _row(*cells: str) -> str:
    """Each ASCII sign goes as a character reference, which Markdown shows and never acts on."""
    escaped = (re.sub(r"[!-+/:-@\[-`{-~]", lambda sign: f"&#{ord(sign[0])};", printable(cell)) for cell in cells)
    return f"| {' | '.join(escaped)} |\n"


def _summarise(*parts: Iterable[str]) -> None:
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    with open(path, "ab") as summary:
        for line in (line.encode() for part in parts for line in part):
            if summary.tell() + len(line) > _SUMMARY_BYTES:
                rest = Message("The rest does not fit here: see the output folder.")
                summary.write(f"\n{localise(rest)}\n".encode())
                break
            summary.write(line)
