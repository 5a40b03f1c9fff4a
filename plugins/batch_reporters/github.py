"""Annotations on standard output, and a step summary, for GitHub Actions."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from batch import Diagnostic, Gradebook, Message, Output, Run, localise, printable
from batch_reporters.cases import Case, of_gradebook, of_run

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
    scores = [_row(student.name, f"{student.score:g}", f"{student.max_score:g}") for student in book.students]
    _summarise(head, scores, ["\n"], _failures(of_gradebook(book)))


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
        properties = {"file": case.file.removeprefix("./"), "line": line, "col": column, "endColumn": end}
    properties["title"] = " ".join(filter(None, [case.label, case.group, case.name]))
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items() if value)
    message = "%0A".join(_data(localise(line)) for line in (diagnostic.message, diagnostic.help) if line)
    return f"::{diagnostic.severity} {listed}::{message}"


def _data(text: str) -> str:
    return printable(text).replace("%", "%25").replace("##[", "## [")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _failures(cases: Iterable[Case]) -> Iterator[str]:
    for number, case in enumerate(case for case in cases if case.failed):
        if number == 0:
            yield localise(Message("| failed | result | why |")) + "\n|---|---|---|\n"
        why = localise(case.reason.message) if case.reason else ""
        yield _row(f"{case.group} {case.name}".strip(), case.label, why)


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
