"""Takes one input through the stages, and gathers what is learnt about it on the way."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import TypeVar

from batch._api.diagnostic import Diagnostic, Findings, Malformed, about, in_order, printable
from batch._api.document import Document, Value
from batch._api.job import Context, Job, Outcome, Verdict
from batch._api.message import Message, localise
from batch._api.picture import Picture
from batch._api.results import PASSING
from batch._api.source import Source
from batch._pipeline.files import Content, FileRef, fetch
from batch._pipeline.inputs import FileOption, Input, extension, output_name
from batch._pipeline.read import choose_format, may_be_claimed, offers, read_document
from batch._pipeline.record import Record, diagnostic_json
from batch._pipeline.render import render
from batch._pipeline.validate import find_kind, validator_for
from batch._plugins.loading import Setup
from batch._plugins.registry import blame

R = TypeVar("R", Outcome, Verdict)


class Unclaimed(Exception):
    """No format claims the file."""


class Attempt:
    """One input in a worker. `fetch` reads this machine's disk, or on a cluster what came with the task."""

    def __init__(self, setup: Setup, input: Input) -> None:
        self.setup, self.registry, self.input = setup, setup.registry, input
        self.fetch: Callable[[FileRef], Content] = fetch
        self.started = time.monotonic()
        self.findings = Findings()
        self.source: Source | None = None
        self.format: str | None = None
        self.kind: str | None = None
        self.title: str | None = None
        self.names: list[str] = []  # of the other files that the puzzle points to
        self.reads: dict[str | None, str | None] = {}  # by name, the digest of each file that was asked for
        self.bytes_read = 0
        self._sources: list[Source] = []
        self._suffix = input.suffix or extension(input.file)
        self._job: Job | None = None

    def load(self) -> Job:
        """Read, validate and parse, the first time. Raises `Malformed` or `Unclaimed`."""
        if self._job is None:
            try:
                self._job = self._parse()
            except Malformed:
                self.findings.extend(offers(self.registry, self.source, self._suffix) if self.source else ())
                raise
        return self._job

    def process(self) -> Record:
        """The step of `batch run`: solve or verify."""
        job = self.load()
        outcome = self.dispatch("batch_process", Outcome, job)
        solver = self.registry.answered
        status = "rejected" if self.findings.errors and outcome.status in PASSING else outcome.status
        picture = self.draw(job, outcome)
        # Details that JSON cannot hold are the fault of the plugin that gave them.
        return self.registry.call(
            solver, self.record, status, outcome.diagnostics, outcome.details, outcome.text, picture
        )

    def check(self) -> Record:
        """The step of `batch check`: stop once the puzzle is known to be well formed."""
        self.load()
        return self.record("valid")

    @property
    def guessed(self) -> set[str]:
        """The encodings that had to be guessed for its files."""
        return {encoding for source in self._sources if (encoding := source.guessed_encoding)}

    def context(self) -> Context:
        deadline = self.started + self.input.options["timeout"]
        return Context(options=self.input.options, deadline=deadline, report=self.findings.report, file=self._open)

    def validate(self) -> Value:
        """Read the file, and hold it to its kind's schema."""
        document = self._read()
        kind = find_kind(self.registry, Value(document))
        self.kind = kind.name
        validator = validator_for(self.registry, kind.name)
        value = validator.conform(document, self.findings.report)
        self.names = [value.data[key] for key in kind.file_keys if isinstance(value.data.get(key), str)]
        validator.check(value, self.findings.report)
        self.title = str(value.data["title"]) if "title" in value else None
        return value

    def dispatch(self, hook: str, sort: type[R], job: Job, **more: object) -> R:
        """Call a dispatching hook, and hold the plugin to its side of it."""
        result = getattr(self.registry.hook, hook)(job=job, **more)
        if not isinstance(result, sort):
            self.registry.switch(self.registry.kinds.owners[job.kind] if result is None else self.registry.answered)
            raise TypeError(f"{hook} gave {type(result).__name__} for the kind {job.kind}, not {sort.__name__}")
        return result

    def draw(self, job: Job, result: Outcome | Verdict) -> Picture | None:
        try:
            picture = self.registry.hook.batch_draw(job=job, result=result) if self.setup.pictures else None
            return picture.compact() if picture else None
        except Exception as error:  # asking for a report must change no verdict
            caption = localise(Message("No picture: {why}", why=blame(self.registry.running, error)))
            self.registry.switch("")
            return Picture(columns=1, tiles=(), caption=caption)

    def record(
        self,
        status: str,
        diagnostics: Iterable[Diagnostic] = (),
        details: Mapping[str, object] | None = None,
        text: str = "",
        picture: Picture | None = None,
    ) -> Record:
        """The input's result, with all that was found on the way, in the reader's language."""
        input, failed = self.input, status not in PASSING
        found = self._found(status, diagnostics)
        reasons = render(found, input.path, self.source) if found else ""
        reasons += f"\n{text.rstrip()}\n" if failed and text else ""
        report = f"{self._heading(status)}\n\n{reasons}" if found else ""
        text = report if failed else text
        has_output = self.setup.writes and status not in ("skipped", "valid")
        public = {
            "path": input.path,
            "format": self.format,
            "kind": self.kind,
            "status": status,
            "expected": input.expected,
            "seconds": round(time.monotonic() - self.started, 3),
            "output": output_name(input.path, ".error.txt" if failed else ".solution.txt") if has_output else None,
            "diagnostics": [diagnostic_json(diagnostic) for diagnostic in found],
            "details": dict(details or {}),
        }
        private = {
            "stamp": "" if status == "error" else input.stamp,
            "reads": list(self.reads.items()),
            "names": self.names,
            "title": self.title,
            "text": text,
            "report": None if report == text else report,
            "picture": picture and picture.packed(),
        }
        return Record.of(public, private)._replace(reasons=reasons)

    def _found(self, status: str, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        self.findings.extend(diagnostics)
        if status not in PASSING and not self.findings.errors:
            message = Message("the file is {status}; its plugin gave no reason", status=status)
            self.findings.extend([Diagnostic(code=status, message=message)])
        found = in_order(self.findings.diagnostics)
        if surprise := self.input.surprise(status):
            found.append(surprise)
        return [diagnostic.localised() for diagnostic in found]

    def _heading(self, status: str) -> str:
        heading = f"{status} {printable(self.input.path)}"
        is_expected = status == self.input.expected
        return localise(Message("{result} (as expected)", result=heading)) if is_expected else heading

    def _parse(self) -> Job:
        document, context = self.validate(), self.context()
        kind = self.registry.kinds.items[str(self.kind)]
        puzzle = self.registry.call(self.registry.kinds.owners[kind.name], kind.parse, document, context)
        if self.findings.errors:
            raise Malformed.of()
        return Job(kind=kind.name, puzzle=puzzle, document=document, context=context)

    def _read(self) -> Document:
        if not may_be_claimed(self.registry, self.input):
            raise Unclaimed
        try:
            data = self._fetch(None)
        except Malformed:
            if self._suffix or self.input.path.endswith("/"):
                raise
            raise Unclaimed from None  # not a folder, and nothing suggests that it is a puzzle
        options = self.input.options
        source = partial(Source, self.input.file, data, encoding=options["encoding"], options=options, file=self._open)
        # The first source reports to nobody: a sniffer's guess at the encoding of a binary file is no finding.
        format = choose_format(self.registry, source(), self._suffix)
        if format is None:
            raise Unclaimed
        self.format = format.name
        self.source = source(report=self.findings.report)
        self._sources.append(self.source)
        return read_document(self.registry, format, self.source)

    def _fetch(self, name: str | None) -> bytes:
        is_new, self.reads[name] = not self.reads.get(name), None
        data, self.reads[name] = self.fetch(self.input.ref(name))
        # What an option names is shared by all puzzles, and so is held in memory only once.
        self.bytes_read += len(data) if is_new and not isinstance(name, FileOption) else 0
        return data

    def _open(self, name: str) -> Source:
        """`Context.file`. What is wrong with the other file is said without its lines, which are not ours."""
        path = PurePosixPath(name.replace("\\", "/"))

        def about_it(diagnostic: Diagnostic) -> Diagnostic:
            return replace(about(path.name, diagnostic), line=None, column=None)

        try:
            data = self._fetch(name)
        except Malformed as error:
            raise Malformed.of(*map(about_it, error.diagnostics)) from error
        encoding = self.input.options["encoding"]
        source = Source(path, data, encoding=encoding, report=lambda each: self.findings.report(about_it(each)))
        self._sources += [] if self._job else [source]
        return source
