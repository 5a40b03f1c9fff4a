"""The unit of work that crosses to a worker, and the ways in which it can fail there."""

import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TypeVar

from batch._api.diagnostic import Diagnostic
from batch._api.job import OutOfTime
from batch._pipeline.files import Content, FileRef, fetch
from batch._plugins.registry import Registry

Reply_co = TypeVar("Reply_co", covariant=True)


@dataclass(frozen=True)
class Bench:
    """What a task works with. `fetch` reads this machine's disk, or on a cluster what came with the task."""

    registry: Registry
    debug: bool = False
    pictures: bool = False
    fetch: Callable[[FileRef], Content] = fetch


class Failure(NamedTuple):
    """Work that came to no verdict. `trace` is empty without `--debug`."""

    status: Literal["timeout", "error"]
    diagnostic: Diagnostic
    trace: str = ""


class Task(Protocol[Reply_co]):
    """Plain data that can be pickled. It gives one reply and writes nothing."""

    @property
    def timeout(self) -> float: ...

    def files(self) -> Iterable[FileRef]:
        """The files that it is sure to fetch."""

    def run(self, bench: Bench) -> Reply_co:
        """Do the work, in a worker."""

    def fail(self, failure: Failure) -> Reply_co:
        """The reply in place of the one that `run` did not give."""


def failure_of(error: Exception, bench: Bench, seconds: float) -> Failure:
    if not isinstance(error, OutOfTime):
        return raised(error, bench)
    return Failure("timeout", Diagnostic(code="timeout", message=str(error))) if error.args else out_of_time(seconds)


def out_of_time(seconds: float, stuck_in: str = "") -> Failure:
    where = f", and the plugin {stuck_in} had to be stopped" if stuck_in else ""
    message = f"not decided in {seconds:g} s{where}"
    return Failure("timeout", Diagnostic(code="timeout", message=message, help="allow more time with --timeout"))


def raised(error: BaseException, bench: Bench) -> Failure:
    message = f"{_culprit(bench.registry.running)} raised {type(error).__name__}: {error}"
    hint = "this is a fault of the program, not of the file: report it with the traceback from --debug"
    trace = "".join(traceback.format_exception(error)) if bench.debug else ""
    return Failure("error", Diagnostic(code="plugin-fault", message=message, help=hint), trace)


def died(plugin: str, exit_code: int | None) -> Failure:
    message = f"the worker process died (exit code {exit_code}) while {_culprit(plugin)} was working on this file"
    hint = "it crashed, or the system ended it for want of memory"
    return Failure("error", Diagnostic(code="worker-died", message=message, help=hint))


def _culprit(plugin: str) -> str:
    return f"the plugin {plugin}" if plugin else "puzzle-batch"
