"""`junit.xml`, in the shape that GitLab, Jenkins and the readers for GitHub all accept."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from html import escape
from itertools import groupby

from batch import Gradebook, Message, Output, Run, Student, localise, printable
from batch_reporters.cases import Case, of_gradebook, of_run


def run(run: Run, output: Output) -> None:
    output.write("junit.xml", _document(lambda: of_run(run), {}))


def grade(book: Gradebook, output: Output) -> None:
    totals = {student.name: _properties(student) for student in book.students}
    output.write("junit.xml", _document(lambda: of_gradebook(book), totals))


def _document(cases: Callable[[], Iterable[Case]], properties: Mapping[str, str]) -> Iterator[str]:
    """A suite's counts stand before its cases, so they are gone through twice and never all held."""
    counts: Counter[tuple[str, str]] = Counter()
    seconds: dict[str, float] = {}
    for case in cases():
        counts.update([(case.group, case.outcome), (case.group, "tests")])
        seconds[case.group] = seconds.get(case.group, 0) + case.seconds
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<testsuites name="puzzle-batch" time="{sum(seconds.values()):.3f}">\n'
    for group, members in groupby(cases(), key=lambda case: case.group):
        tests, failures, errors, skipped = (counts[group, what] for what in ("tests", "failure", "error", "skipped"))
        name = _text(group or "puzzles")
        yield (
            f'  <testsuite name="{name}" tests="{tests}" failures="{failures}" errors="{errors}" '
            f'skipped="{skipped}" time="{seconds[group]:.3f}">\n'
        )
        yield properties.get(group, "")
        yield from (_testcase(case, name) for case in members)
        yield "  </testsuite>\n"
    yield "</testsuites>\n"


def _properties(student: Student) -> str:
    """JUnit knows no points, so a student's total is a property of their suite, where the cases do not give it."""
    if student.total is None and student.mark is None:
        return ""
    values = {"score": f"{student.score:g}", "mark": student.mark} if student.is_decided else {}
    values |= {"max_score": f"{student.max_score:g}", "override": student.override}
    listed = (f'<property name="{key}" value="{_text(value)}"/>' for key, value in values.items() if value is not None)
    return f"    <properties>{''.join(listed)}</properties>\n"


def _testcase(case: Case, suite: str) -> str:
    head = f'    <testcase classname="{suite}" name="{_text(case.name)}" time="{case.seconds:.3f}"'
    if case.outcome == "passed":
        told = _lines(case.text + case.note)
        return f"{head}><system-out>{told}</system-out></testcase>\n" if case.note else f"{head}/>\n"
    message = ": ".join(filter(None, [case.label, case.why]))
    if not (case.group or case.reason):
        message = localise(Message("no puzzle format claims this file"))
    body = _lines(case.text + case.note or message)
    return f'{head}><{case.outcome} message="{_text(message)}">{body}</{case.outcome}></testcase>\n'


def _lines(text: str) -> str:
    return "\n".join(map(_text, text.split("\n")))


def _text(text: str) -> str:
    """One character that XML forbids would lose the whole report, even if it were escaped."""
    return escape(printable(text))
