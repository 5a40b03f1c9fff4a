"""What a worker does: it has the maker make a puzzle, writes it down, and takes that through the pipeline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from batch import Diagnostic, Malformed, OutOfTime, Status, UsageError
from batch.engine import Attempt, Input, Record, Task, Writer

SOUND: tuple[Status, ...] = ("solved", "verified")
_HOLDS_ALL = ".yaml"


class Puzzle(NamedTuple):
    """A file's content, and what a run makes of it. The record's path is the file's, inside the set."""

    data: bytes
    record: Record


class Made(NamedTuple):
    puzzles: Sequence[Puzzle]
    warnings: Sequence[Diagnostic]


@dataclass(frozen=True)
class Order:
    """A piece of work for a maker. `checking` are the options of a plain run, which has none of the maker's."""

    maker: str
    seed: str
    checking: Mapping[str, Any]

    def puzzle(self, attempt: Attempt) -> Made:
        """One puzzle, for the path of the attempt's input."""
        makers = attempt.registry.makers
        make = makers.items[self.maker].make
        document = attempt.registry.call(makers.owners[self.maker], make, Random(self.seed), attempt.context())
        path = attempt.input.path
        if attempt.registry.call(makers.owners[self.maker], lambda: Writer(attempt.registry, path).omits(document)):
            path = path.removesuffix(makers.items[self.maker].extension) + _HOLDS_ALL
        puzzle = self._checked(attempt, path, document, None)
        return Made([puzzle], [*attempt.findings.diagnostics, *puzzle.record.result().diagnostics])

    def suite(self, attempt: Attempt) -> Made:
        """A suite, for the folder that is the path of the attempt's input."""
        makers = attempt.registry.makers
        maker = makers.items[self.maker]
        suite = maker.suite
        assert suite
        tests = attempt.registry.call(
            makers.owners[maker.name], lambda: list(suite(Random(self.seed), attempt.context()))
        )
        puzzles = [
            self._checked(attempt, attempt.input.path + name + maker.extension, document, status)
            for name, document, status in tests
        ]
        return Made(puzzles, attempt.findings.diagnostics)

    def _checked(self, attempt: Attempt, path: str, document: Mapping[str, object], status: Status | None) -> Puzzle:
        """The very bytes that will be written are read back. Whatever is wrong with them is the maker's fault."""
        if attempt.findings.errors:
            raise Malformed.of()
        registry = attempt.registry
        owner = registry.makers.owners[self.maker]
        try:
            data = registry.call(owner, lambda: Writer(registry, path).write(document))
        except UsageError as error:
            raise ValueError(f"{path} cannot be written: {error}") from error
        input = Input(path, path, ".", self.checking, None if status in SOUND else status, data=data)
        reply = Task(input, Attempt.process).run(attempt.setup)
        record = reply.value or reply.failure
        assert record
        if record.status == "timeout":
            raise OutOfTime
        if record.status not in ([status] if status else SOUND):
            registry.switch(owner)
            reason = next((f": {each.message}" for each in record.result().diagnostics), "")
            raise ValueError(f"it made {path}, which is {record.status}{reason}")
        return Puzzle(data, record)
