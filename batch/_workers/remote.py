"""Sends tasks through an `Executor` to machines that share no disk with this one.

Each task carries its files. Which others a puzzle needs is known only once it has been read, so the
task comes back with a request, and goes out again with that file too.
"""

import multiprocessing
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from itertools import chain
from multiprocessing.util import Finalize
from typing import Any, TypeVar

from batch._api.declarations import Executor, Map
from batch._api.diagnostic import Diagnostic, Malformed, UsageError
from batch._api.message import Message
from batch._pipeline.files import Content, FileRef, fetch
from batch._pipeline.task import Reply, Task
from batch._plugins.loading import Setup
from batch._workers.pool import Pool

V = TypeVar("V")
# The setup, the versions of the driver's plugins, and some tasks.
_Parcel = tuple[Setup, Mapping[str, str], list[Task[V]]]

_PARCEL_TASKS = 16
_PARCEL_BYTES = 4 << 20
_local = threading.local()


class Remote:
    def __init__(self, setup: Setup, executor: Executor, options: Mapping[str, Any]) -> None:
        self._setup, self._executor, self._options = setup, executor, options
        self._stack = ExitStack()

    def map(self, tasks: Iterable[Task[V]]) -> Iterator[Reply[V]]:
        parcels = self._parcels(tasks)
        while first := next(parcels, None):
            again = []
            for reply in self._send(chain([first], parcels)):
                if reply.again:
                    again.append(reply.again)
                else:
                    yield reply
            parcels = self._parcels(again)

    def close(self) -> None:
        self._stack.close()

    @cached_property
    def _map(self) -> Map:
        return self._stack.enter_context(self._executor.open(self._options))

    def _send(self, parcels: Iterable[_Parcel[V]]) -> Iterator[Reply[V]]:
        try:
            for replies in self._map(open_parcel, parcels):
                yield from replies
        except OSError as error:
            message = Message("the executor {name} failed: {reason}", name=self._executor.name, reason=str(error))
            raise UsageError(message) from error

    def _parcels(self, tasks: Iterable[Task[V]]) -> Iterator[_Parcel[V]]:
        versions = self._setup.registry.versions()
        parcel: list[Task[V]] = []
        sizes: dict[str, int] = {}  # by digest, since pickle sends a shared file once
        for task in tasks:
            carried = {ref: _fetched(ref) for ref in task.carried or [task.input.ref(), *task.needs]}
            parcel.append(replace(task, carried=carried))
            sizes |= {each.digest: len(each.data) for each in carried.values() if isinstance(each, Content)}
            if len(parcel) == _PARCEL_TASKS or task.needs or sum(sizes.values()) > _PARCEL_BYTES:
                yield self._setup, versions, parcel
                parcel, sizes = [], {}
        if parcel:
            yield self._setup, versions, parcel


def open_parcel(parcel: _Parcel[V]) -> list[Reply[V]]:
    """Do a parcel's tasks on the far side: in a worker process there too, which enforces the time limit."""
    setup, versions, tasks = parcel
    here = setup.registry.versions()
    if lacking := [f"{name} ({version})" for name, version in versions.items() if here.get(name) != version]:
        message = Message("a remote worker lacks the plugins {names}", names=", ".join(lacking))
        raise UsageError(message, help=Message("install the same there"))
    # A cluster's workers are often daemons, which multiprocessing would forbid to start a process.
    multiprocessing.current_process().daemon = False
    return list(_pool_for(setup).map(tasks))


def _pool_for(setup: Setup) -> Pool:
    """Each thread keeps its worker from parcel to parcel, and with it what plugins have cached."""
    if getattr(_local, "setup", None) != setup:
        if hasattr(_local, "pool"):
            _local.pool.close()
        _local.setup, _local.pool = setup, Pool(setup, jobs=1)
        # At exit multiprocessing waits for its children, unless it is told to end them.
        Finalize(None, _local.pool.close, exitpriority=0)
    pool: Pool = _local.pool
    return pool


def _fetched(ref: FileRef) -> Content | tuple[Diagnostic, ...]:
    try:
        return fetch(ref)
    except Malformed as error:
        return error.diagnostics
