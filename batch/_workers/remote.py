"""Sends tasks through an `Executor` to machines that share no disk with this one.

Each task carries its files. Which dictionary a puzzle needs is known only once it has been read, so the
task comes back with a request, and goes out again with that file too.
"""

import multiprocessing
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from multiprocessing.util import Finalize
from typing import Any, NamedTuple, TypeVar

from batch._api.declarations import Executor, Map
from batch._api.diagnostic import Diagnostic, Malformed, UsageError
from batch._pipeline.files import Content, FileRef, fetch
from batch._pipeline.task import Bench, Failure, Task
from batch._plugins.loading import load
from batch._workers.pool import Pool
from batch._workers.worker import Setup

R = TypeVar("R")

_PARCEL_TASKS = 16
_PARCEL_BYTES = 4 << 20
_local = threading.local()


class _NotCarried(BaseException):
    """Not an Exception, so that no plugin takes it for a fault of the file."""


class _Request(NamedTuple):
    task: Task[Any]
    refs: tuple[FileRef, ...]


@dataclass(frozen=True)
class _Carrier:
    """A task with its files: each one's content, or why it could not be read."""

    task: Task[Any]
    carried: Mapping[FileRef, Content | tuple[Diagnostic, ...]] = field(default_factory=dict)

    @property
    def timeout(self) -> float:
        return self.task.timeout

    def files(self) -> Iterable[FileRef]:
        return self.carried

    def run(self, bench: Bench) -> Any:
        try:
            return self.task.run(replace(bench, fetch=self._fetch))
        except _NotCarried as missing:
            return _Request(self.task, (*self.carried, missing.args[0]))

    def fail(self, failure: Failure) -> Any:
        return self.task.fail(failure)

    def _fetch(self, ref: FileRef) -> Content:
        if ref not in self.carried:
            raise _NotCarried(ref)
        content = self.carried[ref]
        if not isinstance(content, Content):
            raise Malformed.of(*content)
        return content


class _Parcel(NamedTuple):
    setup: Setup
    versions: Mapping[str, str]
    carriers: list[_Carrier]


class Remote:
    def __init__(self, setup: Setup, executor: Executor, options: Mapping[str, Any]) -> None:
        self._setup = setup
        self._executor = executor
        self._options = options
        self._stack = ExitStack()

    def map(self, tasks: Iterable[Task[R]]) -> Iterator[R]:
        requests = (_Request(task, tuple(task.files())) for task in tasks)
        parcels = self._parcels(requests)
        while first := next(parcels, None):
            again = []
            for reply in self._send(chain([first], parcels)):
                if isinstance(reply, _Request):
                    again.append(reply)
                else:
                    yield reply
            parcels = self._parcels(again)

    def close(self) -> None:
        self._stack.close()

    @cached_property
    def _map(self) -> Map:
        return self._stack.enter_context(self._executor.open(self._options))

    def _send(self, parcels: Iterable[_Parcel]) -> Iterator[Any]:
        try:
            for replies in self._map(open_parcel, parcels):
                yield from replies
        except OSError as error:
            raise UsageError(f"the executor {self._executor.name} failed: {error}") from error

    def _parcels(self, requests: Iterable[_Request]) -> Iterator[_Parcel]:
        versions = _versions(self._setup)
        carriers: list[_Carrier] = []
        sizes: dict[str, int] = {}  # by digest, since pickle sends a shared dictionary once
        for task, refs in requests:
            carried = {ref: _fetched(ref) for ref in refs}
            carriers.append(_Carrier(task, carried))
            sizes |= {each.digest: len(each.data) for each in carried.values() if isinstance(each, Content)}
            if len(carriers) == _PARCEL_TASKS or sum(sizes.values()) > _PARCEL_BYTES:
                yield _Parcel(self._setup, versions, carriers)
                carriers, sizes = [], {}
        if carriers:
            yield _Parcel(self._setup, versions, carriers)


def open_parcel(parcel: _Parcel) -> list[Any]:
    """Do a parcel's tasks on the far side: in a worker process there too, which enforces the time limit."""
    here = _versions(parcel.setup)
    if lacking := [f"{name} ({v})" for name, v in parcel.versions.items() if here.get(name) != v]:
        raise UsageError(f"a remote worker lacks the plugins {', '.join(lacking)}", help="install the same there")
    # A cluster's workers are often daemons, which multiprocessing would forbid to start a process.
    multiprocessing.current_process().daemon = False
    return list(_pool_for(parcel.setup).map(parcel.carriers))


def _pool_for(setup: Setup) -> Pool:
    """Each thread keeps its worker from parcel to parcel, and with it the dictionaries that are indexed."""
    if getattr(_local, "setup", None) != setup:
        if hasattr(_local, "pool"):
            _local.pool.close()
        _local.setup, _local.pool = setup, Pool(setup, jobs=1)
        # At exit multiprocessing waits for its children, unless it is told to end them.
        Finalize(None, _local.pool.close, exitpriority=0)
    pool: Pool = _local.pool
    return pool


def _versions(setup: Setup) -> dict[str, str]:
    return load(setup.selection).versions()


def _fetched(ref: FileRef) -> Content | tuple[Diagnostic, ...]:
    try:
        return fetch(ref)
    except Malformed as error:
        return error.diagnostics
