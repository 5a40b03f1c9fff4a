"""`junit.xml`, in the shape that GitLab, Jenkins and the readers for GitHub all accept."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import groupby

from batch import Gradebook, Message, Output, Run, localise, printable
from batch_reporters.cases import Case, of_gradebook, of_run


def run(run: Run, output: Output) -> None:
    output.write("junit.xml", _document(lambda: of_run(run)))


def grade(book: Gradebook, output: Output) -> None:
    output.write("junit.xml", _document(lambda: of_gradebook(book)))


def _document(cases: Callable[[], Iterable[Case]]) -> Iterator[str]:
    """A suite's counts stand before its cases, so they are gone through twice and never all held."""
    counts: Counter[tuple[str, str]] = Counter()
    seconds = 0.0
    for case in cases():
        counts.update([(case.group, case.outcome), (case.group, "tests")])
        seconds += case.seconds
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="puzzle-batch" time="{seconds:.3f}">\n'
    for group, members in groupby(cases(), key=lambda case: case.group):
        tests, failures, errors, skipped = (counts[group, what] for what in ("tests", "failure", "error", "skipped"))
        name = _text(group or "puzzles")
        yield (
            f'  <testsuite name="{name}" tests="{tests}" failures="{failures}" errors="{errors}" '
            f'skipped="{skipped}" time="{seconds:.3f}">\n'
        )
        yield from (_testcase(case, name) for case in members)
        yield "  </testsuite>\n"
    yield "</testsuites>\n"


def _testcase(case: Case, suite: str) -> str:
    head = f'    <testcase classname="{suite}" name="{_text(case.name)}" time="{case.seconds:.3f}"'
    if case.outcome == "passed":
        return f"{head}/>\n"
    unclaimed = Message("no puzzle format claims this file")
    message = f"{case.label}: {localise(case.reason.message)}" if case.reason else localise(unclaimed)
    body = "\n".join(map(_text, (case.text or message).split("\n")))
    return f'{head}><{case.outcome} message="{_text(message)}">{body}</{case.outcome}></testcase>\n'


def _text(text: str) -> str:
    """One character that XML forbids would lose the whole report, even if it were escaped."""
    return escape(printable(text))
