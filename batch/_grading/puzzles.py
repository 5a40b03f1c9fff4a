"""The grader's tasks about a puzzle alone: review it, and settle whether it has a solution."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from batch._api.diagnostic import Diagnostic, Malformed
from batch._api.job import Outcome
from batch._grading.answers import likeness
from batch._pipeline.attempt import Attempt, Unclaimed, dispatch
from batch._pipeline.process import InputTask
from batch._pipeline.render import in_order, render
from batch._pipeline.task import Bench, Failure, failure_of


class Review(NamedTuple):
    """What the grader needs to know of a puzzle. `status` is valid, skipped, malformed or error."""

    path: str
    status: str
    diagnostics: Sequence[Diagnostic] = ()
    report: str = ""
    names: Sequence[str] = ()
    points: float = 1
    likeness: str = ""


@dataclass(frozen=True)
class ReviewTask(InputTask):
    def run(self, bench: Bench) -> Review:
        attempt, registry = Attempt(bench, self.input), bench.registry
        try:
            job = attempt.load()
            if review := registry.kinds.items[job.kind].review:
                attempt.findings.extend(registry.call(registry.kinds.owners[job.kind], lambda: list(review(job))))
        except Unclaimed:
            return Review(self.input.path, "skipped")
        except Malformed as error:
            attempt.findings.extend(error.diagnostics)
            return self._reviewed(attempt, "malformed")
        except Exception as error:
            return self.fail(failure_of(error, bench, self.timeout))
        return self._reviewed(attempt, "malformed" if attempt.findings.errors else "valid")._replace(
            points=job.document.data.get("points", 1),
            likeness=likeness_of(attempt),
        )

    def fail(self, failure: Failure) -> Review:
        report = render([failure.diagnostic], self.input.path) + failure.trace
        return Review(self.input.path, "error", [failure.diagnostic], report)

    def _reviewed(self, attempt: Attempt, status: str) -> Review:
        diagnostics = in_order(attempt.findings.diagnostics)
        report = render(diagnostics, self.input.path, attempt.source)
        return Review(self.input.path, status, diagnostics, report, attempt.names)


@dataclass(frozen=True)
class SettleTask(InputTask):
    def run(self, bench: Bench) -> tuple[str, bool | Failure]:
        """The puzzle's path, and whether it has a solution."""
        try:
            job = replace(Attempt(bench, self.input).load(), existence_only=True)
            outcome = dispatch(bench.registry, "batch_process", Outcome, job)
        except Exception as error:
            return self.fail(failure_of(error, bench, self.timeout))
        if outcome.status in ("solved", "unsolvable"):
            return self.input.path, outcome.status == "solved"
        message = f"asked whether there is a solution, the solver said {outcome.status}"
        return self.fail(Failure("error", Diagnostic(code="plugin-fault", message=message)))

    def fail(self, failure: Failure) -> tuple[str, bool | Failure]:
        return self.input.path, failure


def likeness_of(puzzle: Attempt) -> str:
    assert puzzle.source
    return likeness(puzzle.source.data, puzzle.input.options["encoding"])
