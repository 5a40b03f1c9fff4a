"""Times a whole process. Needs Linux or macOS."""

import ctypes
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed product is compiled once

_PR_SET_CHILD_SUBREAPER = 36
if sys.platform == "linux":  # so that the time of a process which outlives its parent is counted too
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

BATCH = [str(Path(sys.executable).with_name("puzzle-batch"))]


class Cost(NamedTuple):
    """`cpu` is that of the process and all that it started; `megabytes` is the peak of the largest of them."""

    wall: float
    cpu: float
    megabytes: float


def cost(command: Sequence[str], folder: Path, codes: Sequence[int] = (0,)) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall, usages = time.perf_counter() - started, [usage]
    with suppress(ChildProcessError):
        while True:
            usages.append(os.wait4(-1, 0)[2])
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in codes:
        sys.exit(f"{' '.join(command[:4])} ended with exit code {process.returncode}")
    kilobytes = max(each.ru_maxrss for each in usages) / (1024 if sys.platform == "darwin" else 1)
    return Cost(wall, sum(each.ru_utime + each.ru_stime for each in usages), kilobytes / 1024)


def medians(rounds: int, **trials: Callable[[], Cost]) -> list[Cost]:
    """Run the trials in turns, so that other work on the machine slows all alike, and print a line for each."""
    table = [[trial() for trial in trials.values()] for _ in range(rounds)]
    costs = [Cost(*map(statistics.median, zip(*column, strict=True))) for column in zip(*table, strict=True)]
    for name, each in zip(trials, costs, strict=True):
        print(f"  {name:<20}{each.wall:8.2f} s wall{each.cpu:8.2f} s CPU{each.megabytes:6.0f} MB")
    return costs
