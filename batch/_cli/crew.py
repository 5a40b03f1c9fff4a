"""The workers of a command."""

import argparse
import signal
from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

from batch._api.diagnostic import UsageError
from batch._cli.app import App
from batch._cli.arguments import Parser, pick, positive
from batch._output.progress import ProgressBar
from batch._pipeline.task import Task
from batch._workers import Workers
from batch._workers.pool import Pool, core_count
from batch._workers.worker import Setup

R = TypeVar("R")


def add_crew_flags(parser: Parser) -> None:
    parser.add_argument("--jobs", type=positive, metavar="N", help="worker processes (default: all cores)")
    parser.add_argument("--executor", metavar="NAME", help="do the work elsewhere: dask, or a plugin's")


class Crew:
    """Workers with a progress bar, who are gone when the `with` block ends."""

    def __init__(self, app: App, values: argparse.Namespace, *, pictures: bool = False) -> None:
        self.setup = Setup(app.selection, app.debug, pictures)
        self._bar = ProgressBar()
        jobs = values.jobs or core_count()
        self._workers: Workers = Pool(self.setup, jobs, self._bar.tick)
        for executor in app.registry.executors:
            if executor.name != values.executor and (idle := app.flags(values).keys() & executor.own_options):
                raise UsageError(f"--{min(idle).replace('_', '-')} needs --executor {executor.name}")
        if values.executor:
            from batch._workers.remote import Remote

            executor = pick(app.registry.executors, values.executor)
            self._workers = Remote(self.setup, executor, app.options(values) | {"jobs": jobs})

    def __enter__(self) -> Self:
        # The cancelling of a CI job counts as Ctrl-C.
        self._on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
        return self

    def __exit__(self, *exception: object) -> None:
        self._workers.close()
        self._bar.close()
        signal.signal(signal.SIGTERM, self._on_terminate)

    def do(self, tasks: Iterable[Task[R]], total: int, label: str) -> Iterator[R]:
        return self._bar.track(self._workers.map(tasks), total, label)
