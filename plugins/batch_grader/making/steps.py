"""What a worker does for `make`: it has the maker make a puzzle, and checks the file as `batch run` would."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from batch import Diagnostic, Malformed, OutOfTime, Status, UsageError
from batch.engine import Attempt, Input, Record, Task, Writer

SOLVED: tuple[Status, ...] = ("solved", "verified")
_FALLBACK_EXTENSION = ".yaml"  # for a puzzle with keys that the maker's own format cannot hold


class Puzzle(NamedTuple):
    data: bytes
    record: Record  # what `batch run` says of the file, with its path inside the set


class Made(NamedTuple):
    puzzles: Sequence[Puzzle]
    warnings: Sequence[Diagnostic]


@dataclass(frozen=True)
class Request:
    """Asks a maker for one puzzle or for one suite."""

    maker: str
    seed: str
    run_options: Mapping[str, Any]  # for checking what was made; they include none of the maker's own

    def puzzle(self, attempt: Attempt) -> Made:
        """Make one puzzle, for the path of the attempt's input."""
        registry, path = attempt.registry, attempt.input.path
        maker, owner = registry.makers.items[self.maker], registry.makers.owners[self.maker]
        document = registry.call(owner, maker.make, Random(self.seed), attempt.context())
        if registry.call(owner, lambda: Writer(registry, path).omits(document)):
            path = path.removesuffix(maker.extension) + _FALLBACK_EXTENSION
        puzzle = self._checked(attempt, path, document, None)
        return Made([puzzle], [*attempt.findings.diagnostics, *puzzle.record.result().diagnostics])

    def suite(self, attempt: Attempt) -> Made:
        """Make a suite, for the folder that is the path of the attempt's input."""
        registry, folder = attempt.registry, attempt.input.path
        maker, owner = registry.makers.items[self.maker], registry.makers.owners[self.maker]
        suite = maker.suite
        assert suite
        tests = registry.call(owner, lambda: list(suite(Random(self.seed), attempt.context())))
        puzzles = [
            self._checked(attempt, folder + name + maker.extension, test, status) for name, test, status in tests
        ]
        return Made(puzzles, attempt.findings.diagnostics)

    def _checked(self, attempt: Attempt, path: str, document: Mapping[str, object], status: Status | None) -> Puzzle:
        """Read back the very bytes that will be written. Whatever is wrong with them is the maker's fault."""
        if attempt.findings.errors:
            raise Malformed.of()
        registry = attempt.registry
        owner = registry.makers.owners[self.maker]
        try:
            data = registry.call(owner, lambda: Writer(registry, path).write(document))
        except UsageError as error:
            raise ValueError(f"{path} cannot be written: {error}") from error
        input = Input(path, path, ".", self.run_options, None if status in SOLVED else status, data=data)
        reply = Task(input, Attempt.process).run(attempt.setup)
        record = reply.value or reply.failure
        assert record
        if record.status == "timeout":
            raise OutOfTime
        if record.status not in ([status] if status else SOLVED):
            registry.switch(owner)
            reason = next((f": {each.message}" for each in record.result().diagnostics), "")
            raise ValueError(f"it made {path}, which is {record.status}{reason}")
        return Puzzle(data, record)
