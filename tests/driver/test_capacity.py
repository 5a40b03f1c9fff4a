"""The number of workers keeps to a container's limits."""

import pytest

from batch._system import capacity
from tests.helpers import write

MB = 1 << 20
HALF_A_CORE = {
    "version 2": (
        "0::/job/step\n",
        {"job/cpu.max": "50000 100000", "job/step/cpu.max": "max 100000", "job/memory.max": f"{768 * MB}"},
    ),
    "version 1": (
        "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n",
        {
            "cpu/cpu.cfs_quota_us": "50000\n",
            "cpu/cpu.cfs_period_us": "100000\n",
            "memory/memory.limit_in_bytes": f"{768 * MB}",
        },
    ),
}


@pytest.fixture
def container(tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(capacity, "_GROUPS", tmp_path)
    monkeypatch.setattr(capacity.os, "sched_getaffinity", lambda pid: range(64), raising=False)
    return lambda own, files: write(tmp_path, {"own": own} | files)


@pytest.mark.parametrize("version", HALF_A_CORE)
def test_the_quota_and_the_memory_bound_the_workers(container, version):
    container(*HALF_A_CORE[version])
    assert capacity.worker_count() == 1
    assert [capacity.worker_count(2, size * MB) for size in (100, 356, 1124)] == [3, 2, 1]


def test_without_limits_every_core_is_used(container):
    container("0::/\n1:cpu:/\n", {"cpu.max": "max 100000", "memory.max": "max", "cpu/cpu.cfs_quota_us": "-1"})
    assert capacity.worker_count(2, 1000 * MB) == 66
