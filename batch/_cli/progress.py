"""A progress bar for long work."""

import math
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from batch._api.message import localise
from batch._cli.terminal import Terminal

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_PATIENCE_SECONDS = 0.5
_REFRESH_SECONDS = 0.1


class ProgressBar(Terminal):
    """Appears once work has taken a while. `tick` keeps its clock going while no item comes."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._due = math.inf
        self._label, self._done, self._total = "", 0, 0

    def track(self, items: Iterator[T], total: int, label: str) -> Iterator[T]:
        self._label, self._done, self._total = label, 0, total
        self._due = time.monotonic() + _PATIENCE_SECONDS
        try:
            for item in items:
                self._done += 1
                self.tick()
                yield item
        finally:
            self.close()

    def tick(self) -> None:
        if time.monotonic() < self._due:
            return
        if self._bar is None:
            self._bar = _bar(localise(self._label), self._total)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=self._done, refresh=True)
        self._due = time.monotonic() + _REFRESH_SECONDS

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._due = None, math.inf


def _bar(label: str, total: int) -> "Progress":
    from rich import progress
    from rich.console import Console

    columns = (progress.TextColumn(label), progress.BarColumn(), progress.MofNCompleteColumn())
    # No thread refreshes it, since a process with threads cannot safely fork a new worker.
    bar = progress.Progress(
        *columns,
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task(label, total=total)
    return bar
