"""Maps a function over parcels on a Dask cluster. Dask itself repeats the work of a worker that is lost."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Any

import distributed

_WORKER_SECONDS = 120
_PARCELS_PER_THREAD = 3
_POLL_SECONDS = 1


@contextmanager
def connect(address: str | None, jobs: int) -> Iterator[Callable[..., Iterator[Any]]]:
    dask: Any = distributed  # most of its interface has no annotations
    with ExitStack() as stack:
        cluster = address or stack.enter_context(
            dask.LocalCluster(
                n_workers=jobs,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                silence_logs=logging.ERROR,
            )
        )
        try:
            client = stack.enter_context(dask.Client(cluster))
        except ValueError as error:
            raise OSError(f"{address} is not an address such as tcp://HOST:8786") from error
        yield partial(_map, dask, client)


def _map(dask: Any, client: Any, function: Callable[[Any], Any], parcels: Iterable[Any]) -> Iterator[Any]:
    try:
        yield from _stream(dask, client, function, iter(parcels))
    except (ImportError, CancelledError, dask.KilledWorker) as error:
        raise OSError(f"{type(error).__name__}: {error}") from error


def _stream(dask: Any, client: Any, function: Callable[[Any], Any], parcels: Iterator[Any]) -> Iterator[Any]:
    """Keep only a few parcels for each thread under way, so that memory does not grow with the job."""
    pending: set[Any] = set()
    while True:
        room = _PARCELS_PER_THREAD * _threads(client) - len(pending)
        for parcel in islice(parcels, max(0, room)):
            # As bytes, so that the scheduler neither looks inside nor needs this product installed.
            pending.add(client.submit(_open, pickle.dumps((function, parcel)), pure=False))
        if not pending:
            return
        try:
            done, pending = dask.wait(pending, _POLL_SECONDS, return_when="FIRST_COMPLETED")
        except TimeoutError:
            continue
        yield from map(pickle.loads, client.gather(list(done)))


def _threads(client: Any) -> int:
    """The threads of the cluster as it is now, which may have grown or shrunk."""
    if not (threads := sum(client.nthreads().values())):
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise OSError(f"the scheduler has had no worker for {_WORKER_SECONDS} s") from None
    return max(1, int(threads))


def _open(packed: bytes) -> bytes:
    function, parcel = pickle.loads(packed)
    return pickle.dumps(function(parcel))
