"""Programs on any system, with the standard library alone: no isolation, and time by the clock on the wall."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue

from batch import Message
from batch.engine import start_group
from batch_grader.sandbox.interface import Exit, Launch, Usage

_TYPING_SECONDS = 0.01
_LINES_TYPED = 200
_LAST_OUTPUT_SECONDS = 1.0  # for what is under way when the program has ended


class Portable:
    def scratch(self) -> str:
        return tempfile.gettempdir()

    def isolation_gap(self) -> str | None:
        return Message("only Linux can do that")

    def start(self, launch: Launch) -> "PortableProcess":
        return PortableProcess(launch)


class PortableProcess:
    """Threads carry its input and output, since Windows cannot wait on a pipe."""

    def __init__(self, launch: Launch) -> None:
        output, theirs = output_channel(terminal=launch.terminal)
        try:
            streams = (subprocess.PIPE, theirs, theirs if launch.errors is None else launch.errors)
            self.child, self.group = start_group(launch.command, launch.folder, launch.environment, streams)
        except OSError:
            os.close(output)
            raise
        finally:
            os.close(theirs)
        self._started = time.monotonic()
        self._ended: float | None = None
        self._is_heard = True
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._printed: Queue[bytes] = Queue(maxsize=64)
        self._lines_to_type = _LINES_TYPED if launch.line_by_line else 0
        threading.Thread(target=self._write, daemon=True).start()
        self._reader = threading.Thread(target=self._read, args=(output,), daemon=True)
        self._reader.start()

    def send(self, data: bytes) -> None:
        for part in data.splitlines(keepends=True) if self._lines_to_type else [data]:
            self._unsent.put(part)

    def close_input(self) -> None:
        self._unsent.put(None)

    def receive(self, seconds: float) -> bytes | None:
        is_drained = not self._reader.is_alive()
        with suppress(Empty):
            return self._printed.get(timeout=0.001 if is_drained else seconds)
        if self.child.poll() is None:
            return b""
        if self._ended is None:
            self._ended = time.monotonic()
            self.kill()  # what it started would hold the output open
        return None if is_drained or time.monotonic() > self._ended + _LAST_OUTPUT_SECONDS else b""

    def usage(self) -> Usage:
        return Usage((self._ended or time.monotonic()) - self._started)

    def end(self) -> Exit:
        usage = self.usage()
        self.kill()
        self.close_input()
        self._is_heard = False
        with suppress(Empty):  # makes room for a reader that waits
            self._printed.get_nowait()
        return Exit(self.child.wait(), usage.seconds, usage.memory)

    def kill(self) -> None:
        """End the program, and as much of what it started as the system lets us find."""
        self.group.end()
        self.child.kill()

    def _write(self) -> None:
        assert self.child.stdin
        with suppress(OSError), self.child.stdin as input:
            while (data := self._unsent.get()) is not None:
                input.write(data)
                if self._lines_to_type:
                    self._lines_to_type -= 1
                    time.sleep(_TYPING_SECONDS)

    def _read(self, output: int) -> None:
        with suppress(OSError):
            while (data := os.read(output, 1 << 16)) and self._is_heard:
                self._printed.put(data)
        os.close(output)
        if self._is_heard:
            self._printed.put(b"")  # wakes `receive`


def output_channel(*, terminal: bool) -> tuple[int, int]:
    """Our end and the program's. On a terminal a program prints each line at once, and into a pipe it need not."""
    if sys.platform != "win32" and terminal:
        import tty

        with suppress(OSError):
            ours, theirs = os.openpty()
            tty.setraw(theirs)
            return ours, theirs
    return os.pipe()
