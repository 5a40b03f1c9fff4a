"""Results and grades in the one form that the reports for CI need."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from batch import Diagnostic, Gradebook, Run

Standing = Literal["passed", "failure", "error", "skipped"]

_STANDINGS: dict[str, Standing] = {"correct": "passed", "fault": "error", "error": "error"}


class Case(NamedTuple):
    """`group` is the student, if any. `label` is the status or the verdict, and `file` is on disk."""

    group: str
    name: str
    label: str
    outcome: Standing
    diagnostics: Sequence[Diagnostic]
    text: str
    file: str | None
    seconds: float = 0.0

    @property
    def failed(self) -> bool:
        return self.outcome in ("failure", "error")

    @property
    def reason(self) -> Diagnostic | None:
        return next((each for each in self.diagnostics if each.severity == "error"), None)


def of_run(run: Run) -> Iterator[Case]:
    for result in run.results:
        status = result.status
        outcome: Standing = "skipped" if status == "skipped" else "passed"
        if not result.passed:
            outcome = _STANDINGS.get(status, "failure")
        yield Case("", result.path, status, outcome, result.diagnostics, result.report, result.file, result.seconds)


def of_gradebook(book: Gradebook) -> Iterator[Case]:
    for student in book.students:
        for grade in student.answers:
            outcome = _STANDINGS.get(grade.verdict, "failure")
            yield Case(student.name, grade.puzzle, grade.verdict, outcome, grade.diagnostics, grade.text, grade.file)
