"""Work on a single file, for `convert` and for the commands of plugins."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from batch._api.declarations import Format, Kind, Option
from batch._api.diagnostic import Malformed, UsageError, about
from batch._api.document import Document, Value
from batch._api.job import Outcome
from batch._api.message import Message
from batch._api.source import Source
from batch._core.session import Session, require_file
from batch._pipeline.attempt import Attempt
from batch._pipeline.files import FileRef, write_whole
from batch._pipeline.inputs import portable
from batch._pipeline.render import render
from batch._pipeline.write import Writer
from batch._system import relative_path

V = TypeVar("V")

FORCE = Option(name="force", type=bool, help=Message("overwrite OUT"))
SOLUTION = Option(name="solution", type=str, metavar="FILE", help=Message("check this solution, and write it into OUT"))


class Files:
    """Loads and saves puzzles in this process. Each method raises `UsageError` if it cannot be done."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def check_new(self, path: Path, sample: Mapping[str, Any]) -> None:
        _refuse_existing(path, Message("choose another name"))
        Writer(self.session.registry, path.name).write(sample)

    def save(
        self, document: Mapping[str, Any], path: Path, *, overwrite: bool = False, origin: Path | None = None
    ) -> None:
        if not overwrite:
            _refuse_existing(path, Message("choose another name"))
        writer = Writer(self.session.registry, path.name)
        lost = writer.omits(document)
        data = writer.write(self._moved(document, origin, path, lost) if origin else document)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(str(path), [data], draft=str(path.with_name(f".batch-draft-{os.getpid()}")))
        if lost:
            message = Message(
                "the format {format} leaves out some or all of: {keys}", format=writer.format.name, keys=", ".join(lost)
            )
            self.session.observer.warn(message)

    def convert(self, source: Path, target: Path) -> str:
        """Write a puzzle in the format of the target's extension, and return the warnings of reading it."""
        if not self.session.flag_values[FORCE.name]:
            _refuse_existing(target, Message("--force overwrites it"))
        format = Writer(self.session.registry, target.name).format
        document, warnings = self.session.take(source, partial(self._document_for, format, self._solution()))
        self.save(document, target, overwrite=True, origin=source)
        return warnings

    def _solution(self) -> Source | None:
        if (name := self.session.flag_values[SOLUTION.name]) is None:
            return None
        require_file(path := Path(name))
        return Source(path, path.read_bytes(), encoding=self.session.options["encoding"])

    def _document_for(self, format: Format, solution: Source | None, attempt: Attempt) -> tuple[dict[str, Any], str]:
        job = attempt.load()
        kind, document = attempt.registry.kinds.items[job.kind], dict(job.document.data)
        if solution or format.solution_key in kind.schema.get("properties", {}):
            document = _with_solution(attempt, kind, format, solution)
        return document, render(attempt.findings.diagnostics, attempt.input.path, attempt.source)

    def _moved(self, document: Mapping[str, Any], origin: Path, target: Path, lost: Sequence[str]) -> dict[str, Any]:
        """The names of files are relative to the puzzle, which now lies elsewhere."""
        moved = dict(document)
        for key in moved.keys() & self.session.registry.kinds.items[moved["kind"]].file_keys:
            moved[key] = portable(relative_path(FileRef(str(origin), moved[key]).path, target.parent))
            if moved[key].startswith("../") and key not in lost:
                message = Message("the {key} is now {path}", key=key, path=moved[key])
                self.session.observer.warn(message, Message("run a folder that holds both files, or move it"))
        return moved


def _with_solution(attempt: Attempt, kind: Kind, format: Format, solution: Source | None) -> dict[str, Any]:
    """The document with the solution that the file or the document gives, once it is checked, or else with any."""
    job, key = attempt.load(), format.solution_key or SOLUTION.name
    call, owner = attempt.registry.call, attempt.registry.kinds.owners[kind.name]
    if key not in kind.schema.get("properties", {}):
        raise Malformed(Message("a {kind} document holds no solution", kind=kind.name), code="unsupported")
    if solution:
        document = Value(Document(data={**job.document.data, key: solution.text}))
        quiet = replace(job.context, report=lambda repeated: None)
        job = replace(job, document=document, puzzle=call(owner, kind.parse, document, quiet))
    outcome = attempt.dispatch("batch_process", Outcome, job)
    if outcome.status != "solved" and solution:
        raise Malformed.of(*(about(solution.path.name, each) for each in outcome.diagnostics))
    if outcome.status != "solved":
        message = Message(
            "the format {format} needs a valid solution, and the other errors show why there is none",
            format=format.name,
        )
        raise Malformed.of(*outcome.diagnostics, job.document.error("unsupported", message))
    return {**job.document.data, key: outcome.text, **(call(owner, kind.export, job, outcome) if kind.export else {})}


def _refuse_existing(path: Path, hint: str) -> None:
    if os.path.lexists(path):
        raise UsageError(Message("{file} exists already", file=portable(str(path))), help=hint)
