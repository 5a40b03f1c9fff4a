"""How many workers this machine has room for. In a container that may be far fewer than it has cores."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def worker_count(spare: int = 0, bytes_each: int = 0) -> int:
    """One for each core, and some to `spare`, as far as the container's memory holds them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = [*_limits("", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    count = min([cores, *(math.ceil(quota / period) for quota, period in quotas)]) + spare
    memories = [*_limits("", "memory.max"), *_limits("memory", "memory.limit_in_bytes")] if bytes_each else []
    return max(1, min([count, *(memory // bytes_each for (memory,) in memories)]))


def _limits(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in these files, for each control group above this process that sets the limit.

    Version 1 of Linux's control groups has a tree for each controller. Version 2 has one tree, with no name.
    """
    for group in _groups(controller):
        with suppress(OSError, ValueError):  # `max` means no limit, as -1 does
            numbers = [int(word) for file in files for word in (group / file).read_bytes().split()]
            if numbers and min(numbers) > 0:
                yield numbers


def _groups(controller: str) -> Iterator[Path]:
    with suppress(OSError):
        for line in os.fsdecode(_OWN_GROUPS.read_bytes()).splitlines():
            _, controllers, path = line.split(":", 2)
            if controller in controllers.split(","):
                own = PurePosixPath(path.lstrip("/"))
                yield from (_GROUPS / controller / each for each in (own, *own.parents))
