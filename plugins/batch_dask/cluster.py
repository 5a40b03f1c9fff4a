"""Maps a function over parcels on a Dask cluster. Dask itself repeats the work of a worker that is lost."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import distributed
from dask import config

from batch import Message

_dask: Any = distributed  # most of its interface has no annotations

_WORKER_SECONDS = 120
_PARCELS_PER_THREAD = 3
_POLL_SECONDS = 1


@dataclass
class _Call:
    """Unpickling it makes the call. The scheduler sees only `pickle.loads` and bytes, so needs nothing of ours."""

    function: Callable[[Any], object]
    parcel: object

    def __reduce__(self) -> tuple[object, ...]:
        return _pickled_result, (self.function, self.parcel)


@contextmanager
def connect(address: str | None, jobs: int) -> Iterator[Callable[..., Iterator[Any]]]:
    with ExitStack() as stack:
        cluster = address or stack.enter_context(_local_cluster(jobs))
        try:
            client = stack.enter_context(_dask.Client(cluster))
        except ValueError as error:
            raise OSError(Message("{address} is not an address such as tcp://HOST:8786", address=address)) from error
        yield partial(_map, client)


def _local_cluster(jobs: int) -> Any:
    """Dask always starts a web server, by default on port 8787. This one gets a free port, and no pages."""
    no_pages: dict[str, list[str]] = {"distributed.scheduler.http.routes": [], "distributed.worker.http.routes": []}
    with config.set(no_pages):
        return _dask.LocalCluster(
            n_workers=jobs,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.ERROR,
        )


def _map(client: Any, function: Callable[[Any], Any], parcels: Iterable[Any]) -> Iterator[Any]:
    try:
        yield from _stream(client, function, iter(parcels))
    except ImportError as error:
        message = Message(
            'a worker cannot import {module}; install this version of puzzle-batch on each: pip install ".[dask]"',
            module=error.name,
        )
        raise OSError(message) from error
    except (CancelledError, _dask.KilledWorker) as error:
        raise OSError(f"{type(error).__name__}: {error}") from error


def _stream(client: Any, function: Callable[[Any], Any], parcels: Iterator[Any]) -> Iterator[Any]:
    """Keep only a few parcels for each thread under way, so that memory does not grow with the job."""
    pending: set[Any] = set()
    while True:
        room = _PARCELS_PER_THREAD * _threads(client) - len(pending)
        for parcel in islice(parcels, max(0, room)):
            pending.add(client.submit(pickle.loads, pickle.dumps(_Call(function, parcel)), pure=False))
        if not pending:
            return
        try:
            done, pending = _dask.wait(pending, _POLL_SECONDS, return_when="FIRST_COMPLETED")
        except TimeoutError:
            continue
        yield from map(pickle.loads, client.gather(list(done)))


def _threads(client: Any) -> int:
    """The threads of the cluster as it is now, which may have grown or shrunk."""
    if not (threads := sum(client.nthreads().values())):
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise OSError(Message("the scheduler has had no worker for {seconds} s", seconds=_WORKER_SECONDS)) from None
    return max(1, int(threads))


def _pickled_result(function: Callable[[Any], object], parcel: object) -> bytes:
    return pickle.dumps(function(parcel))
