"""The life of a worker process: load the plugins, then answer batches of tasks until the driver is gone."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from batch._pipeline.task import Bench, Task, raised
from batch._plugins.loading import Selection, load

# After this long, the rest of a batch goes back to the driver, so that hard puzzles spread over the workers.
_BATCH_SECONDS = 0.25
_PR_SET_PDEATHSIG = 1


@dataclass(frozen=True)
class Setup:
    """All that a worker needs before its first task."""

    selection: Selection
    debug: bool = False
    pictures: bool = False

    def bench(self) -> Bench:
        import batch._pipeline.validate  # noqa: F401  (slow to import, which must count against no file's time)

        return Bench(load(self.selection), self.debug, self.pictures)


def serve(connection: Connection, setup: Setup, running: "ctypes.Array[ctypes.c_char]") -> None:
    """Send None when ready, then `(reply, go_on)` for each task. `running` tells the driver whom to blame."""
    _stand_apart()
    _end_with_driver()
    bench = setup.bench()
    gc.freeze()  # the modules stay for good, and the collector need not go through them again
    bench.registry.on_switch = lambda plugin: setattr(running, "value", os.fsencode(plugin)[: len(running) - 1])
    try:
        connection.send(None)
        while True:
            _answer(connection, bench, connection.recv())
    except (EOFError, OSError):
        return


def _answer(connection: Connection, bench: Bench, tasks: list[Task[Any]]) -> None:
    hand_back = time.monotonic() + _BATCH_SECONDS
    for task in tasks:
        bench.registry.switch("")
        try:
            reply = task.run(bench)
        except BaseException as error:  # a plugin may even call sys.exit
            reply = task.fail(raised(error, bench))
        go_on = time.monotonic() < hand_back
        connection.send((reply, go_on))
        if not go_on:
            return


def _stand_apart() -> None:
    """Leave Ctrl-C to the driver, and lead a process group, so that it can end a plugin's subprocesses too."""
    signal.signal(signal.SIGINT, lambda number, frame: None)  # unlike SIG_IGN, no subprocess inherits this
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        os.setpgid(0, 0)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def _end_with_driver() -> None:
    """A worker must not outlive a driver that was killed."""
    if sys.platform == "linux":  # the kernel's signal also ends a worker that is busy in C
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGTERM))
    threading.Thread(target=_watch_driver, daemon=True).start()


def _watch_driver() -> None:
    if driver := multiprocessing.parent_process():
        driver.join()
        os.kill(os.getpid(), signal.SIGTERM)
