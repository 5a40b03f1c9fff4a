"""Takes one input through the stages, and gathers what is learnt about it on the way."""

import time
from dataclasses import replace
from pathlib import PurePath, PurePosixPath
from typing import TypeVar

from batch._api.declarations import Kind
from batch._api.diagnostic import Diagnostic, Findings, Malformed, quote
from batch._api.document import Document, Value
from batch._api.job import Context, Job, Outcome, Verdict
from batch._api.picture import Picture
from batch._api.source import Source
from batch._pipeline.inputs import Input, extension
from batch._pipeline.limits import check_limits
from batch._pipeline.read import choose_format, may_be_claimed, read_document
from batch._pipeline.task import Bench, failure_of
from batch._plugins.registry import Registry

R = TypeVar("R", Outcome, Verdict)


class Unclaimed(Exception):
    """No format claims the file."""


class Attempt:
    def __init__(self, bench: Bench, input: Input) -> None:
        self.bench = bench
        self.input = input
        self.started = time.monotonic()
        self.findings = Findings()
        self.source: Source | None = None
        self.format: str | None = None
        self.kind: str | None = None
        self.title: str | None = None
        self.names: list[str] = []  # of the other files that the puzzle points to
        self.reads: dict[str | None, str | None] = {}  # by name, the digest of each file that was asked for

    def load(self) -> Job:
        """Read, validate and parse. Raises `Malformed` or `Unclaimed`."""
        kind, document = self.validate(self.read())
        registry, options = self.bench.registry, self.input.options
        deadline = self.started + options["timeout"]
        context = Context(options=options, deadline=deadline, report=self.findings.report, file=self._open)
        puzzle = registry.call(registry.kinds.owners[kind.name], kind.parse, document, context)
        if self.findings.errors:
            raise Malformed.of()
        return Job(kind=kind.name, puzzle=puzzle, document=document, context=context)

    def read(self) -> Document:
        if not (self.input.suffix or may_be_claimed(self.bench.registry, self.input.file)):
            raise Unclaimed
        suffix = self.input.suffix or extension(self.input.file)
        try:
            data = self._fetch(None)
        except Malformed:
            if suffix or self.input.path.endswith("/"):
                raise
            raise Unclaimed from None  # not a folder, and nothing suggests that it is a puzzle
        path, encoding = PurePath(self.input.file), self.input.options["encoding"]
        # This source reports to nobody: a sniffer's guess at the encoding of a binary file is no finding.
        format = choose_format(self.bench.registry, Source(path, data, encoding=encoding), suffix)
        if format is None:
            raise Unclaimed
        self.format = format.name
        self.source = Source(path, data, encoding=encoding, report=self.findings.report)
        return read_document(self.bench.registry, format, self.source)

    def validate(self, document: Document) -> tuple[Kind, Value]:
        from batch._pipeline.validate import find_kind, validator_for  # jsonschema is slow to import

        check_limits(Value(document))
        kind = find_kind(self.bench.registry, Value(document))
        self.kind = kind.name
        validator = validator_for(self.bench.registry, kind.name)
        value = validator.conform(document, self.findings.report)
        self.names = [value.data[key] for key in kind.file_keys if isinstance(value.data.get(key), str)]
        validator.check(value, self.findings.report)
        self.title = str(value.data["title"]) if "title" in value else None
        return kind, value

    def _fetch(self, name: str | None) -> bytes:
        self.reads[name] = None
        data, self.reads[name] = self.bench.fetch(self.input.ref(name))
        return data

    def _open(self, name: str) -> Source:
        """`Context.file`. What is wrong with the other file is said without its lines, which are not ours."""
        path = PurePosixPath(name.replace("\\", "/"))

        def about_it(diagnostic: Diagnostic) -> Diagnostic:
            return replace(diagnostic, message=f"{quote(path.name)}: {diagnostic.message}", line=None, column=None)

        try:
            data = self._fetch(name)
        except Malformed as error:
            raise Malformed.of(*map(about_it, error.diagnostics)) from error
        encoding = self.input.options["encoding"]
        return Source(path, data, encoding=encoding, report=lambda each: self.findings.report(about_it(each)))


def dispatch(registry: Registry, hook: str, sort: type[R], job: Job, **more: object) -> R:
    """Call a dispatching hook, and hold the plugin to its side of it."""
    result = getattr(registry.hook, hook)(job=job, **more)
    if not isinstance(result, sort):
        registry.switch(registry.kinds.owners[job.kind] if result is None else registry.answered)
        raise TypeError(f"{hook} gave {type(result).__name__} for the kind {job.kind}, not {sort.__name__}")
    return result


def draw(bench: Bench, job: Job, result: Outcome | Verdict) -> Picture | None:
    if not bench.pictures:
        return None
    try:
        picture: Picture | None = bench.registry.hook.batch_draw(job=job, result=result)
    except Exception as error:  # asking for a report must change no verdict
        why = failure_of(error, bench, job.context.options["timeout"]).diagnostic.message
        bench.registry.switch("")
        return Picture(columns=1, tiles=(), caption=f"No picture: {why}")
    return picture
