"""What a person sees: colour and a progress bar on a terminal, plain text anywhere else."""

import math
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TextIO, TypeVar

from batch._api.diagnostic import printable

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_STYLES = {
    r"(?m)^(error(\[[^]\n]*\])?|unsolvable|rejected|malformed|timeout)(?=[ :])": "bold red",
    r"(?m)^warning(\[[^]\n]*\])?(?=:)": "bold yellow",
    r"(?m)^(solved|verified|valid)(?= )": "bold green",
    r"(?m)^ *\d* (\||=)|^ +-->": "blue",
    r"(?m)(?<=\| ) *\^+$": "bold red",
    r"(?m)(?<== )help:": "bold cyan",
    r"(?m)^(Passed|Graded)\b": "bold green",
    r"(?m)^(Failed|Interrupted)\b": "bold red",
}
_PATIENCE_SECONDS = 0.5
_REFRESH_SECONDS = 0.1


def prepare_streams() -> None:
    """A Russian file name must not crash a run whose output is piped on Windows."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def say(text: str = "", stream: TextIO | None = None) -> None:
    """Print text that may quote a user's, so that neither a terminal nor a CI runner acts on it."""
    stream = stream or sys.stdout
    text = "\n".join(map(printable, text.split("\n")))
    text = re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", text).replace("##[", "## [").replace("##vso[", "## vso[")
    if not _is_fancy(stream):
        print(text, file=stream, flush=True)
        return
    from rich.console import Console
    from rich.text import Text

    styled = Text(text)
    for pattern, style in _STYLES.items():
        styled.highlight_regex(pattern, style)
    Console(file=stream, soft_wrap=True).print(styled)


def complain(severity: str, message: str, hint: str | None = None) -> None:
    say(f"{severity}: {message}" + (f"\n  = help: {hint}" if hint else ""), sys.stderr)


class ProgressBar:
    """Appears once work has taken a while. `tick` keeps its clock going while no item comes."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._due = math.inf
        self._label, self._done, self._total = "", 0, 0

    def track(self, items: Iterable[T], total: int, label: str) -> Iterator[T]:
        self._label, self._done, self._total = label, 0, total
        if _is_fancy(sys.stderr):
            self._due = time.monotonic() + _PATIENCE_SECONDS
        for item in items:
            self._done += 1
            self.tick()
            yield item
        self.close()

    def tick(self) -> None:
        if time.monotonic() < self._due:
            return
        if self._bar is None:
            self._bar = _bar(self._label, self._total)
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


def _is_fancy(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
