"""The task of judging one answer."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from batch._api.diagnostic import Diagnostic, Findings, Malformed, quote
from batch._api.job import Context, Job, Verdict
from batch._api.picture import Picture
from batch._api.source import Source
from batch._api.text import LEGACY_ENCODINGS
from batch._grading.answers import Absent, Sent, likeness
from batch._grading.program import Program
from batch._grading.puzzles import likeness_of
from batch._grading.reading import answer_source, present
from batch._pipeline.attempt import Attempt, dispatch, draw
from batch._pipeline.process import InputTask
from batch._pipeline.render import in_order, render
from batch._pipeline.task import Bench, Failure, failure_of

_PUZZLE_BYTES_KEPT = 16 << 20


class _Puzzle(NamedTuple):
    """A puzzle that a worker has read once, for all the answers to it."""

    job: Job
    attempt: Attempt
    likeness: str
    size: int


_puzzles: dict[tuple[str, str], _Puzzle] = {}


class Judgement(NamedTuple):
    """`status` is a verdict, or `correct-if-unsolvable`. `text` is the diagnostics, rendered."""

    student: int
    puzzle: str
    status: str
    diagnostics: Sequence[Diagnostic] = ()
    text: str = ""
    answer: str | None = None
    file: str | None = None
    picture: Picture | None = None


@dataclass(frozen=True)
class JudgeTask(InputTask):
    """`grading` is a token that is new each time: a worker that outlives one must not judge by an old puzzle."""

    grading: str
    student: int
    answer: Sent | Program

    @property
    def timeout(self) -> float:
        return super().timeout * (2 if isinstance(self.answer, Program) else 1)

    def run(self, bench: Bench) -> Judgement:
        seconds = super().timeout
        try:
            job, attempt, copy, _ = self._puzzle(bench)
            sent = self.answer.run(attempt, seconds) if isinstance(self.answer, Program) else self.answer
            if isinstance(sent, Sent) and likeness(sent.data, None) == copy:
                sent = Absent("wrong", [Diagnostic(code="no-answer", message="the answer is a copy of the puzzle")])
            if isinstance(sent, Absent):
                return without_answer(self.student, self.input.path, sent)
            context = replace(job.context, deadline=time.monotonic() + seconds)
            return self._judge(bench, replace(job, context=context), sent)
        except Exception as error:
            return self.fail(failure_of(error, bench, seconds))

    def fail(self, failure: Failure) -> Judgement:
        text = render([failure.diagnostic], "") + failure.trace
        return Judgement(self.student, self.input.path, "fault", [failure.diagnostic], text)

    def _puzzle(self, bench: Bench) -> _Puzzle:
        key = (self.grading, self.input.path)
        if key not in _puzzles:
            if sum(each.size for each in _puzzles.values()) > _PUZZLE_BYTES_KEPT:
                _puzzles.clear()
            attempt = Attempt(bench, self.input)
            job = attempt.load()
            _puzzles[key] = _Puzzle(
                job, attempt, likeness_of(attempt), len(attempt.source.data if attempt.source else b"")
            )
        _puzzles[key].attempt.bench = bench  # on a cluster, each task brings its own files
        return _puzzles[key]

    def _judge(self, bench: Bench, job: Job, sent: Sent) -> Judgement:
        verdict, source = _verdict(bench, job, sent, self.input.options["encoding"])
        # A short answer says little about its encoding, and a wrong guess must not cost the mark.
        if _failed(verdict) and _may_be_misread(sent.data):
            readings = (sent._replace(data=sent.data.decode(each, "replace").encode()) for each in LEGACY_ENCODINGS)
            others = (_verdict(bench, job, reading, None) for reading in readings)
            verdict, source = next((other for other in others if not _failed(other[0])), (verdict, source))
        diagnostics = [*in_order(verdict.diagnostics), *_passed_over(sent)] if _failed(verdict) else []
        text = render(diagnostics, sent.name, source)
        picture = draw(bench, job, verdict)
        return Judgement(
            self.student, self.input.path, verdict.status, diagnostics, text, sent.name, sent.file, picture
        )


def without_answer(student: int, puzzle: str, absent: Absent) -> Judgement:
    return Judgement(student, puzzle, absent.verdict, absent.diagnostics, render(absent.diagnostics, ""))


def _verdict(bench: Bench, job: Job, sent: Sent, encoding: str | None) -> tuple[Verdict, Source]:
    findings = Findings()
    source = answer_source(sent.name, sent.data, encoding, findings)
    job = replace(job, context=replace(job.context, report=findings.report, file=partial(_teachers_file, job.context)))
    try:
        verdict = dispatch(
            bench.registry, "batch_judge", Verdict, job, answer=present(bench.registry, job.kind, source)
        )
    except Malformed as error:
        verdict = Verdict(status="unreadable", diagnostics=error.diagnostics)
    if findings.errors and not _failed(verdict):
        verdict = replace(verdict, status="wrong")
    findings.extend(verdict.diagnostics)
    if _failed(verdict) and not findings.errors:
        findings.extend([Diagnostic(code=verdict.status, message=f"the answer is {verdict.status}")])
    return replace(verdict, diagnostics=findings.diagnostics), source


def _may_be_misread(data: bytes) -> bool:
    """Even what passes for UTF-8 may not be: чай in CP866 is one Chinese character in it."""
    return not data.isascii() and b"\0" not in data and not re.search("[А-я]{2}", data[:4096].decode(errors="replace"))


def _passed_over(sent: Sent) -> list[Diagnostic]:
    message = f"{quote(sent.name)} was graded, and not {', '.join(map(quote, sent.beaten[:5]))}"
    return [Diagnostic(severity="warning", code="other-answer", message=message)] if sent.beaten else []


def _teachers_file(context: Context, name: str) -> Source:
    try:
        return context.file(name)
    except Malformed as error:  # which would be taken for a fault of the answer
        raise OSError(str(error)) from error


def _failed(verdict: Verdict) -> bool:
    return verdict.status in ("wrong", "unreadable")
