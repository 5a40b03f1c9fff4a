"""Results and grades in the one form that the reports for CI need."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from batch import Diagnostic, Grade, Gradebook, Message, Run, Student, localise
from batch_reporters.scores import remarks

CaseOutcome = Literal["passed", "failure", "error", "skipped"]

_OUTCOMES: dict[str, CaseOutcome] = {"correct": "passed", "fault": "error", "error": "error"}


class Case(NamedTuple):
    """`group` is the student, if any. `label` is the status or the verdict, and `file` is on disk.

    `note` gives a score that does not follow from the label: a part of the points, or the teacher's own.
    """

    group: str
    name: str
    label: str
    outcome: CaseOutcome
    diagnostics: Sequence[Diagnostic]
    text: str
    file: str | None
    seconds: float = 0.0
    note: str = ""

    @property
    def failed(self) -> bool:
        return self.outcome in ("failure", "error")

    @property
    def reason(self) -> Diagnostic | None:
        return next((each for each in self.diagnostics if each.severity == "error"), None)

    @property
    def why(self) -> str:
        """It is empty for a hidden puzzle, of which only the verdict is told."""
        return " — ".join(filter(None, [localise(self.reason.message) if self.reason else "", self.note]))


def of_run(run: Run) -> Iterator[Case]:
    for result in run.results:
        status = result.status
        outcome: CaseOutcome = "skipped" if status == "skipped" else "passed"
        if not result.passed:
            outcome = _OUTCOMES.get(status, "failure")
        yield Case("", result.path, status, outcome, result.diagnostics, result.report, result.file, result.seconds)


def of_gradebook(book: Gradebook) -> Iterator[Case]:
    return (of_grade(student, grade) for student in book.students for grade in student.answers)


def of_grade(student: Student, grade: Grade) -> Case:
    outcome = _OUTCOMES.get(grade.verdict, "failure")
    if grade.override is not None and grade.score is not None:
        outcome = "passed" if grade.score >= grade.max_score else "failure"
    usual = {"correct": grade.max_score, "fault": None}.get(grade.verdict, 0)
    is_usual = grade.score == usual and grade.override is None
    note = "" if is_usual else " ".join([f"{_score(grade)}.", *remarks(grade)])
    seconds = grade.seconds or 0.0
    return Case(
        student.name, grade.puzzle, grade.verdict, outcome, grade.diagnostics, grade.text, grade.file, seconds, note
    )


def _score(grade: Grade) -> str:
    if grade.score is None:
        return ""
    return localise(Message("{score:g} of {most:g}", score=grade.score, most=grade.max_score))
