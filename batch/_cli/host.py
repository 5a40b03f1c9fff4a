"""Work on a single file in this process, for `convert` and the commands of plugins."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from batch._api.declarations import Format
from batch._api.diagnostic import Malformed, UsageError
from batch._api.job import Job
from batch._api.results import passes
from batch._cli.app import App
from batch._output.disk import encode, write_whole
from batch._output.summary import Row, exit_code
from batch._output.terminal import say
from batch._pipeline.attempt import Attempt, Unclaimed
from batch._pipeline.inputs import extension, lone_input, portable
from batch._pipeline.options import default_options
from batch._pipeline.process import ProcessTask
from batch._pipeline.read import clash
from batch._pipeline.render import in_order, render
from batch._pipeline.task import Bench
from batch._plugins.registry import HOW_TO_CHOOSE
from batch._workers.pool import Pool
from batch._workers.worker import Setup


class LocalHost:
    def __init__(self, app: App, options: Mapping[str, Any] | None = None) -> None:
        self._app = app
        self._options = options or default_options(app.registry)

    def load(self, path: Path) -> Job:
        return self.attempt(path)[1]

    def attempt(self, path: Path) -> tuple[Attempt, Job]:
        if not path.is_file():
            raise UsageError(f"there is no file {portable(str(path))}")
        attempt = Attempt(Bench(self._app.registry, self._app.debug), lone_input(path, self._options))
        try:
            return attempt, attempt.load()
        except Unclaimed:
            raise UsageError(f"no format claims {attempt.input.path}", help="see `batch plugins`") from None
        except Malformed as error:
            attempt.findings.extend(error.diagnostics)
            report = render(in_order(attempt.findings.diagnostics), attempt.input.path, attempt.source)
            raise UsageError(f"{attempt.input.path} is malformed", report=report) from error

    def check_new(self, path: Path, sample: Mapping[str, Any]) -> None:
        self._text(sample, path, overwrite=False)

    def save(self, document: Mapping[str, Any], path: Path, *, overwrite: bool = False) -> None:
        text = self._text(document, path, overwrite=overwrite)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(
            str(path),
            [encode(text) if isinstance(text, str) else text],
            draft=str(path.with_name(f".batch-draft-{os.getpid()}")),
        )

    def show(self, path: Path) -> int:
        pool = Pool(Setup(self._app.selection, self._app.debug), jobs=1)
        try:
            (record,) = pool.map([ProcessTask(lone_input(path, self._options))])
        finally:
            pool.close()
        for text in dict.fromkeys([record.report, record.text]):
            if text:
                say(text)
        return exit_code([Row(record.path, record.status, passes(record.status, None), record.code)])

    def _text(self, document: Mapping[str, Any], path: Path, *, overwrite: bool) -> str | bytes:
        if os.path.lexists(path) and not overwrite:
            raise UsageError(f"{path} exists already", help="choose another name")
        format = self._writer(path)
        assert format.write
        try:
            return self._app.guarded(self._app.registry.formats.owners[format.name], format.write, document)
        except Malformed as error:
            raise UsageError(str(error), help=error.diagnostics[0].help) from error

    def _writer(self, path: Path) -> Format:
        registry = self._app.registry
        writers = [format for format in registry.claimants(extension(str(path))) if format.write]
        if len(writers) > 1:
            raise UsageError(str(clash(registry, [format.name for format in writers])), help=HOW_TO_CHOOSE)
        if not writers:
            extensions = " ".join(each for format in registry.formats if format.write for each in format.extensions)
            raise UsageError(f"no format writes {path.name}", help=f"use one of: {extensions}")
        return writers[0]
