"""`--executor dask`. No name here is public."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.util import find_spec
from typing import Any

from batch import Executor, Option, hookimpl


@hookimpl
def batch_executors() -> list[Executor]:
    return [Executor(name="dask", map=_map, own_options=("scheduler",))]


@hookimpl
def batch_options() -> list[Option]:
    about = "the Dask scheduler for --executor dask (default: a cluster on this machine)"
    return [Option(name="scheduler", type=str, metavar="ADDRESS", help=about, for_files=False)]


def _map(function: Callable[[Any], Any], parcels: Iterable[Any], options: Mapping[str, Any]) -> Iterator[Any]:
    if find_spec("distributed") is None:
        raise OSError('Dask is not installed; in the checkout of puzzle-batch, run: pip install ".[dask]"')
    from batch_dask.cluster import map_on_cluster

    return map_on_cluster(function, parcels, options["scheduler"], options["jobs"])
