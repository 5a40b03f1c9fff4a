"""Programs on Windows: measured and ended through a job object, but not isolated."""

import ctypes
import sys
import time

from batch_grader.sandbox.interface import Exit, Launch, Usage
from batch_grader.sandbox.portable import Portable, PortableProcess

assert sys.platform == "win32"

_SPARE_SECONDS, _SPARE_BYTES = 2, 2 << 30  # a backstop is loose: it also counts memory that is never touched
_STILL_SECONDS = 0.5  # Windows does not say who wants a core, but keeps nobody from one for this long
_MAX_PATH = 260


class Windows(Portable):
    def scratch(self) -> str:
        """By its short name, where it has one: many compilers cannot work under C:\\Users\\Иван."""
        folder, short = super().scratch(), ctypes.create_unicode_buffer(_MAX_PATH)
        if not folder.isascii():
            ctypes.windll.kernel32.GetShortPathNameW(folder, short, _MAX_PATH)
        return short.value or folder

    def start(self, launch: Launch) -> PortableProcess:
        return _WindowsProcess(launch)


class _WindowsProcess(PortableProcess):
    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self.group.limit(launch.seconds + _SPARE_SECONDS, launch.memory + _SPARE_BYTES)
        self._seconds, self._last_worked = 0.0, time.monotonic()

    def usage(self) -> Usage:
        members, seconds, now = self.group.members(), self.group.seconds(), time.monotonic()
        if seconds is None:
            seconds = super().usage().seconds
        if seconds > self._seconds:
            self._seconds, self._last_worked = seconds, now
        memory = sum(self.group.memory_of(pid).now for pid in members)
        return Usage(seconds, memory, len(members), is_busy=now - self._last_worked < _STILL_SECONDS)

    def end(self) -> Exit:
        peak = self.group.memory_of(self.child.pid).peak
        return super().end()._replace(memory=peak)
