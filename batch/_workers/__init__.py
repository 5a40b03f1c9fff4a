"""Runs tasks in other processes, so that one that hangs or crashes costs only itself."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from batch._pipeline.task import Task

R = TypeVar("R")


class Workers(Protocol):
    """A local `Pool`, or a `Remote` behind an executor."""

    def map(self, tasks: Iterable[Task[R]]) -> Iterator[R]:
        """One reply for each task, in any order."""

    def close(self) -> None:
        """Leave no process behind."""
