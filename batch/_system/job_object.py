"""A job object, which is how Windows keeps a process together with all that it starts."""

import ctypes
import sys
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int64, c_size_t, c_uint32, c_void_p
from typing import NamedTuple

assert sys.platform == "win32"

_ACCOUNTS, _MEMBERS, _LIMITS = 1, 3, 9  # the kinds of information about a job
_LIMIT_TIME, _LIMIT_PROCESSES, _LIMIT_MEMORY, _NO_CRASH_DIALOG, _END_ON_CLOSE = 0x4, 0x8, 0x200, 0x400, 0x2000
_RIGHT_TO_ASSIGN, _RIGHT_TO_RESUME, _RIGHT_TO_MEASURE = 0x0101, 0x0800, 0x1010
_TICKS_A_SECOND = 10_000_000
_MAX_MEMBERS = 256
_DYING_SECONDS = 5.0

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p


class _Accounts(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION."""

    _fields_ = (
        ("user_ticks", c_int64), ("kernel_ticks", c_int64), ("ticks_of_period", c_int64 * 2),
        ("page_faults", c_uint32), ("started", c_uint32), ("running", c_uint32), ("ended", c_uint32),
    )  # fmt: skip


class _Members(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * _MAX_MEMBERS))


class _BasicLimits(ctypes.Structure):
    """JOBOBJECT_BASIC_LIMIT_INFORMATION."""

    _fields_ = (
        ("process_ticks", c_int64), ("job_ticks", c_int64), ("flags", c_uint32), ("working_sets", c_size_t * 2),
        ("processes", c_uint32), ("affinity", c_size_t), ("priorities", c_uint32 * 2),
    )  # fmt: skip


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("basic", _BasicLimits), ("transfers", c_int64 * 6), ("process_memory", c_size_t), ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )  # fmt: skip


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS."""

    _fields_ = (
        ("size", c_uint32), ("page_faults", c_uint32), ("peak", c_size_t), ("now", c_size_t), ("others", c_size_t * 6),
    )  # fmt: skip


class MemoryUse(NamedTuple):
    """The bytes that a process has touched. Those that it has only asked for do not count."""

    now: int
    peak: int


class JobObject:
    """Its processes end, at the latest, with the process that made it. If Windows refuses the leader, it is empty."""

    def __init__(self, leader: int) -> None:
        self._handle = c_void_p(_kernel.CreateJobObjectW(None, None))
        weakref.finalize(self, _kernel.CloseHandle, self._handle)
        self._set(_JobLimits())
        with _opened(leader, _RIGHT_TO_ASSIGN) as process:
            _kernel.AssignProcessToJobObject(self._handle, process)

    def limit(self, seconds: float, memory: int) -> None:
        """Past its CPU time the job is ended. More memory, or more processes than can be listed, are refused."""
        flags = _LIMIT_TIME | _LIMIT_MEMORY | _LIMIT_PROCESSES
        basic = _BasicLimits(flags=flags, job_ticks=int(seconds * _TICKS_A_SECOND), processes=_MAX_MEMBERS)
        self._set(_JobLimits(basic=basic, job_memory=min(memory, sys.maxsize)))

    def seconds(self) -> float | None:
        """The CPU time of all its processes, past and present. None where no accounts are kept, as under Wine."""
        self._ask(_ACCOUNTS, accounts := _Accounts())
        return (accounts.user_ticks + accounts.kernel_ticks) / _TICKS_A_SECOND if accounts.page_faults else None

    def members(self) -> list[int]:
        self._ask(_MEMBERS, members := _Members())
        return list(members.ids[: members.listed])

    @staticmethod
    def memory_of(pid: int) -> MemoryUse:
        """Nothing, for a process that is gone."""
        counters = _MemoryCounters()
        with _opened(pid, _RIGHT_TO_MEASURE) as process:
            _kernel.K32GetProcessMemoryInfo(process, ctypes.byref(counters), ctypes.sizeof(counters))
        return MemoryUse(counters.now, counters.peak)

    def end(self) -> None:
        """It waits, since a file cannot be removed while a dying process has it open."""
        _kernel.TerminateJobObject(self._handle, 1)
        deadline = time.monotonic() + _DYING_SECONDS
        while self.members() and time.monotonic() < deadline:
            time.sleep(0.005)

    def _set(self, limits: _JobLimits) -> None:
        limits.basic.flags |= _END_ON_CLOSE | _NO_CRASH_DIALOG
        _kernel.SetInformationJobObject(self._handle, _LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))

    def _ask(self, kind: int, answer: ctypes.Structure) -> None:
        _kernel.QueryInformationJobObject(self._handle, kind, ctypes.byref(answer), ctypes.sizeof(answer), None)


def resume(pid: int) -> None:
    """Let a process run that was created suspended."""
    with _opened(pid, _RIGHT_TO_RESUME) as process:
        ctypes.WinDLL("ntdll").NtResumeProcess(process)


@contextmanager
def _opened(pid: int, rights: int) -> Iterator[c_void_p]:
    handle = c_void_p(_kernel.OpenProcess(rights, False, pid))
    try:
        yield handle
    finally:
        _kernel.CloseHandle(handle)
