"""The tasks of `batch run` and `batch check`: one input in, one reply out."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from batch._api.diagnostic import Diagnostic, Findings, Malformed, printable
from batch._api.job import Outcome
from batch._api.results import PASSING, Result, Status
from batch._api.source import Source
from batch._pipeline.attempt import Attempt, Unclaimed, dispatch, draw
from batch._pipeline.files import FileRef
from batch._pipeline.inputs import Input
from batch._pipeline.naming import output_name
from batch._pipeline.read import FormatClash
from batch._pipeline.record import Record, pack
from batch._pipeline.render import in_order, render
from batch._pipeline.task import Bench, Failure, failure_of


@dataclass(frozen=True)
class InputTask:
    input: Input

    @property
    def timeout(self) -> float:
        return float(self.input.options["timeout"])

    def files(self) -> Iterable[FileRef]:
        return [self.input.ref()]


@dataclass(frozen=True)
class ProcessTask(InputTask):
    stamp: str = ""

    def run(self, bench: Bench) -> Record:
        attempt = Attempt(bench, self.input)
        try:
            result = _process(attempt)
            # Details that JSON cannot hold are the fault of the plugin that gave them.
            return bench.registry.call(bench.registry.answered, self._pack, attempt, result)
        except Exception as error:
            return self._pack(attempt, _stopped(attempt, error))

    def fail(self, failure: Failure) -> Record:
        """With no stamp, `--resume` tries again, as it does after any `error`."""
        return pack(_finish(self.input, _failed(self.input, failure)), "", [], {})

    def _pack(self, attempt: Attempt, result: Result) -> Record:
        result = _finish(self.input, result, attempt.findings.diagnostics, attempt.source)
        seconds = round(time.monotonic() - attempt.started, 3)
        result = replace(result, format=attempt.format, kind=attempt.kind, title=attempt.title, seconds=seconds)
        return pack(result, "" if result.status == "error" else self.stamp, attempt.names, attempt.reads)


class Checked(NamedTuple):
    """`status` is `valid`, or the status that a run would give."""

    path: str
    status: str
    passed: bool
    code: str | None = None
    report: str = ""
    names: Sequence[str] = ()


@dataclass(frozen=True)
class CheckTask(InputTask):
    def run(self, bench: Bench) -> Checked:
        attempt = Attempt(bench, self.input)
        try:
            attempt.load()
        except Exception as error:
            result = _finish(self.input, _stopped(attempt, error), attempt.findings.diagnostics, attempt.source)
            return checked(result, attempt.names)
        # Whether it will be solved or rejected is not known yet, so only these expectations are broken.
        broken = self.input.expected in ("malformed", "skipped")
        diagnostics = [*(_unexpected(self.input, "valid") if broken else ()), *attempt.findings.diagnostics]
        report = _report(self.input, "valid", diagnostics, attempt.source) if diagnostics else ""
        return Checked(self.input.path, "valid", not broken, _first_code(diagnostics), report, attempt.names)

    def fail(self, failure: Failure) -> Checked:
        return checked(_finish(self.input, _failed(self.input, failure)))


@dataclass(frozen=True)
class SurveyTask(InputTask):
    """Finds only the files that an input names, for an input that another shard will process."""

    def run(self, bench: Bench) -> tuple[str, list[str]]:
        attempt = Attempt(bench, self.input)
        with suppress(Exception):  # its own shard reports that
            attempt.validate(attempt.read())
        return self.input.path, attempt.names

    def fail(self, failure: Failure) -> tuple[str, list[str]]:
        return self.input.path, []


def skipped(input: Input) -> Result:
    return _finish(input, Result(path=input.path, status="skipped"))


def checked(result: Result, names: Sequence[str] = ()) -> Checked:
    return Checked(result.path, result.status, result.passed, _first_code(result.diagnostics), result.report, names)


def _first_code(diagnostics: Sequence[Diagnostic]) -> str | None:
    return diagnostics[0].code if diagnostics else None


def _process(attempt: Attempt) -> Result:
    registry = attempt.bench.registry
    job = attempt.load()
    outcome = dispatch(registry, "batch_process", Outcome, job)
    return Result(
        path=attempt.input.path,
        status="rejected" if attempt.findings.errors and outcome.status in PASSING else outcome.status,
        diagnostics=outcome.diagnostics,
        details=outcome.details,
        text=outcome.text,
        picture=draw(attempt.bench, job, outcome),
    )


def _stopped(attempt: Attempt, error: Exception) -> Result:
    if isinstance(error, Unclaimed):
        return Result(path=attempt.input.path, status="skipped")
    if isinstance(error, Malformed):
        status: Status = "error" if isinstance(error, FormatClash) else "malformed"
        return Result(path=attempt.input.path, status=status, diagnostics=error.diagnostics)
    return _failed(attempt.input, failure_of(error, attempt.bench, attempt.input.options["timeout"]))


def _failed(input: Input, failure: Failure) -> Result:
    return Result(path=input.path, status=failure.status, diagnostics=[failure.diagnostic], text=failure.trace)


def _finish(input: Input, result: Result, earlier: Iterable[Diagnostic] = (), source: Source | None = None) -> Result:
    """Give a result its expectation, all its diagnostics, and the name and text of its output file."""
    status, text, output = result.status, result.text, None
    findings = Findings()
    findings.extend([*earlier, *result.diagnostics])
    if status not in PASSING and not findings.errors:
        findings.extend([Diagnostic(code=status, message=f"the file is {status}; its plugin gave no reason")])
    diagnostics = [*in_order(findings.diagnostics), *_unexpected(input, status)]
    report = _report(input, status, diagnostics, source) if diagnostics else ""
    if status not in PASSING:
        text = report = report + (f"\n{text.rstrip()}\n" if text else "")
        output = output_name(input.path, ".error.txt")
    elif status != "skipped":
        output = output_name(input.path, ".solution.txt")
    return replace(result, diagnostics=diagnostics, output=output, text=text, report=report, expected=input.expected)


def _unexpected(input: Input, status: str) -> list[Diagnostic]:
    if input.expected in (None, status):
        return []
    message = f"batch.yaml expects {input.expected}, but the result is {status}"
    return [Diagnostic(code="unexpected-status", message=message, help="mend the file, or its `expect` entry")]


def _report(input: Input, status: str, diagnostics: list[Diagnostic], source: Source | None) -> str:
    heading = f"{status} {printable(input.path)}" + (" (as expected)" if status == input.expected else "")
    return f"{heading}\n\n{render(diagnostics, input.path, source)}"
