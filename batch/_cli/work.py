"""What `run`, `check` and `grade` have in common: finding puzzles, and setting workers and reporters going."""

import argparse
import os
import signal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from batch._api.declarations import Reporter
from batch._api.results import Gradebook, Output, Run
from batch._cli.arguments import App, Parser, expand, pick, positive
from batch._exits import UsageError
from batch._output.folder import OutputFolder, open_folder
from batch._output.journal import holds_other_files, outputs_in
from batch._output.terminal import ProgressBar, complain
from batch._pipeline.discover import Finder
from batch._pipeline.files import is_under
from batch._pipeline.inputs import Input, portable
from batch._pipeline.read import may_be_claimed
from batch._pipeline.task import Task
from batch._workers import Workers
from batch._workers.pool import Pool, core_count
from batch._workers.worker import Setup

R = TypeVar("R")


class Crew:
    """Workers, with a progress bar."""

    def __init__(self, workers: Workers, bar: ProgressBar) -> None:
        self._workers = workers
        self._bar = bar

    def do(self, tasks: Iterable[Task[R]], total: int, label: str) -> Iterator[R]:
        return self._bar.track(self._workers.map(tasks), total, label)


def add_work_flags(parser: Parser) -> None:
    parser.add_argument("--jobs", type=positive, metavar="N", help="worker processes (default: all cores)")
    parser.add_argument("--executor", metavar="NAME", help="do the work elsewhere: dask, or a plugin's")
    parser.add_argument("--no-config", action="store_true", help="ignore batch.yaml")


def add_output_flags(app: App, parser: Parser, command: str) -> None:
    names = ", ".join(reporter.name for reporter in app.registry.reporters if getattr(reporter, command))
    parser.add_argument("--out", default="batch-out", metavar="DIR", help="where to write (default: batch-out)")
    parser.add_argument("--report", action="append", default=[], metavar="NAME", help=f"also write: {names}")


def choose_reporters(app: App, names: Iterable[str], command: str) -> list[Reporter]:
    reporters = [pick(app.registry.reporters, name) for name in dict.fromkeys(names)]
    for reporter in reporters:
        if getattr(reporter, command) is None:
            raise UsageError(f"the report {reporter.name} is not for `batch {command}`")
    return reporters


def report(app: App, reporters: Iterable[Reporter], command: str, subject: Run | Gradebook, out: Output) -> None:
    for reporter in reporters:
        app.guarded(app.registry.reporters.owners[reporter.name], getattr(reporter, command), subject, out)


def find_inputs(app: App, values: argparse.Namespace, paths: Sequence[str]) -> list[Input]:
    out = os.path.abspath(values.out) if "out" in values else None
    inputs = Finder(app.registry, app.flags(values), outputs_in, not values.no_config, out).find(expand(paths))
    if not any(may_be_claimed(app.registry, input.file) for input in inputs):
        raise no_puzzles(app, paths)
    return inputs


def no_puzzles(app: App, paths: Sequence[str]) -> UsageError:
    extensions = " ".join(sorted({each for format in app.registry.formats for each in format.extensions}))
    return UsageError(f"there is no puzzle in {', '.join(paths)}", help=f"puzzle files end in {extensions}")


def open_output(out: str, command: str, inputs: Iterable[Input]) -> AbstractContextManager[OutputFolder]:
    """A folder that has files of the user's own is `shared`: later runs must not pass over all of it."""
    roots = {input.root for input in inputs}
    shared = any(is_under(root, out) for root in roots)
    if not shared and holds_other_files(out):
        shared = True
        if any(os.path.isdir(root) and is_under(out, root) for root in roots):
            complain("warning", f"{portable(out)} is the output folder, so no puzzle is looked for in it")
    return open_folder(out, command, shared=shared)


@contextmanager
def hire(app: App, values: argparse.Namespace, setup: Setup) -> Iterator[Crew]:
    """Workers that are gone when the block ends. A CI job's cancellation counts as Ctrl-C."""
    for executor in app.registry.executors:
        if executor.name != values.executor and (idle := [name for name in executor.own_options if name in values]):
            raise UsageError(f"--{idle[0].replace('_', '-')} needs --executor {executor.name}")
    bar = ProgressBar()
    workers: Workers = Pool(setup, values.jobs or core_count(), bar.tick)
    if values.executor:
        from batch._workers.remote import Remote

        options = app.options(values) | {"jobs": values.jobs or core_count()}
        workers = Remote(setup, pick(app.registry.executors, values.executor), options)
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield Crew(workers, bar)
    finally:
        workers.close()
        bar.close()
        signal.signal(signal.SIGTERM, before)
