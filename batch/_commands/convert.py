"""Work on a single file, for `convert` and for the commands of plugins."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from batch._api.declarations import Format, Option
from batch._api.diagnostic import Malformed, UsageError
from batch._api.job import Job, Outcome
from batch._api.message import Message
from batch._pipeline.attempt import Attempt
from batch._pipeline.files import encode, write_whole
from batch._pipeline.inputs import extension, lone_input, portable
from batch._pipeline.read import clash
from batch._pipeline.render import render
from batch._pipeline.task import Task
from batch._plugins.registry import HOW_TO_CHOOSE, PluginFault, Registry
from batch._session import Session
from batch._system import relative_path

V = TypeVar("V")

FORCE = Option(name="force", type=bool, help=Message("overwrite OUT"))


class Files:
    """Loads and saves puzzles in this process. Each method raises `UsageError` if it cannot be done."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def load(self, path: Path) -> Job:
        return self._take(path, Attempt.load)

    def check_new(self, path: Path, sample: Mapping[str, Any]) -> None:
        _refuse_existing(path, Message("choose another name"))
        written(self.session.registry, sample, path.name)

    def save(self, document: Mapping[str, Any], path: Path, *, overwrite: bool = False) -> None:
        if not overwrite:
            _refuse_existing(path, Message("choose another name"))
        data = written(self.session.registry, document, path.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(str(path), [data], draft=str(path.with_name(f".batch-draft-{os.getpid()}")))

    def convert(self, source: Path, target: Path) -> str:
        """Write a puzzle in the format of the target's extension, and return the warnings of reading it."""
        if not self.session.flags["force"]:
            _refuse_existing(target, Message("--force overwrites it"))
        format = _writer(self.session.registry, target.name)
        document, warnings = self._take(source, partial(self._document_for, format, target))
        self.save(document, target, overwrite=True)
        if format.omits and (lost := format.omits(document)):
            message = Message("the format {format} leaves out: {keys}", format=format.name, keys=", ".join(lost))
            self.session.observer.warn(message)
        return warnings

    def _document_for(self, format: Format, target: Path, attempt: Attempt) -> tuple[dict[str, Any], str]:
        job = attempt.load()
        document = dict(job.document.data)
        kind = attempt.registry.kinds.items[job.kind]
        if format.solution_key in kind.schema.get("properties", {}):  # a solution that is given is checked
            outcome = attempt.dispatch("batch_process", Outcome, job)
            if outcome.status != "solved":
                message = Message(
                    "the format {format} needs a solution, but the puzzle is {status}",
                    format=format.name,
                    status=outcome.status,
                )
                raise Malformed.of(*outcome.diagnostics, job.document.error("unsupported", message))
            document.setdefault(format.solution_key, outcome.text)
        for key in document.keys() & kind.file_keys:
            # The name is relative to the puzzle, which now lies elsewhere.
            document[key] = portable(relative_path(attempt.input.ref(document[key]).path, target.parent))
            if document[key].startswith("../") and not (format.omits and key in format.omits(document)):
                message = Message("the {key} is now {path}", key=key, path=document[key])
                self.session.observer.warn(message, Message("run a folder that holds both files, or move it"))
        return document, render(attempt.findings.diagnostics, attempt.input.path, attempt.source)

    def _take(self, path: Path, step: Callable[[Attempt], V]) -> V:
        if not path.is_file():
            raise UsageError(Message("there is no file {file}", file=portable(str(path))))
        reply = Task(lone_input(path, self.session.options), step).run(self.session.setup)
        if (failure := reply.failure) is None:
            assert reply.value is not None
            return reply.value
        if failure.status == "skipped":
            raise UsageError(Message("no format claims {file}", file=failure.path), help=Message("see `batch plugins`"))
        if failure.status == "error":
            raise PluginFault(failure.report)
        message = Message("{file} is {status}", file=failure.path, status=failure.status)
        raise UsageError(message, report=failure.report.partition("\n\n")[2])


def written(registry: Registry, document: Mapping[str, Any], name: str) -> bytes:
    """A document in the format of a file name's extension. Raises `UsageError`."""
    format = _writer(registry, name)
    assert format.write
    try:
        content = registry.guarded(registry.formats.owners[format.name], format.write, document)
    except Malformed as error:
        raise UsageError(str(error), help=error.diagnostics[0].help) from error
    return encode(content) if isinstance(content, str) else content


def _writer(registry: Registry, name: str) -> Format:
    writers = [format for format in registry.claimants(extension(name)) if format.write]
    if len(writers) > 1:
        raise UsageError(str(clash(registry, [format.name for format in writers])), help=HOW_TO_CHOOSE)
    if not writers:
        extensions = " ".join(each for format in registry.formats if format.write for each in format.extensions)
        hint = Message("use one of: {choices}", choices=extensions)
        raise UsageError(Message("no format writes {file}", file=name), help=hint)
    return writers[0]


def _refuse_existing(path: Path, hint: str) -> None:
    if os.path.lexists(path):
        raise UsageError(Message("{file} exists already", file=portable(str(path))), help=hint)
