"""`--executor dask`. No name here is public."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from importlib.util import find_spec
from typing import Any

from batch import Executor, Message, Option, hookimpl


@hookimpl
def batch_executors() -> list[Executor]:
    return [Executor(name="dask", open=_open, own_options=("scheduler",))]


@hookimpl
def batch_options() -> list[Option]:
    about = Message("the Dask scheduler for --executor dask (default: a cluster on this machine)")
    return [Option(name="scheduler", type=str, metavar="ADDRESS", help=about, for_files=False)]


def _open(options: Mapping[str, Any]) -> AbstractContextManager[Any]:
    if find_spec("distributed") is None:
        raise OSError(Message('Dask is not installed; in the checkout of puzzle-batch, run: pip install ".[dask]"'))
    from batch_dask.cluster import connect

    return connect(options["scheduler"], options["jobs"])
