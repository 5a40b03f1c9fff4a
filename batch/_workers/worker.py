"""The life of a worker process: load the plugins, then answer batches of tasks until the driver is gone."""

import ctypes
import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection

from batch._pipeline.task import Task
from batch._plugins.loading import Setup
from batch._system import detach_worker

# After this long, the rest of a batch goes back to the driver, so that hard puzzles spread over the workers.
_BATCH_SECONDS = 0.25


def serve(
    connection: Connection, setup: Setup, running: "ctypes.Array[ctypes.c_char]", deadline: ctypes.c_double
) -> None:
    """Send None when ready, then `(reply, go_on)` for each task.

    `running` tells the driver whom to blame, and `deadline` until when the task in hand may take.
    """
    gc.freeze()  # a collection would make a forked worker copy all the memory that it shares
    detach_worker()
    threading.Thread(target=_end_with_driver, daemon=True).start()
    # The validator and the plugins are loaded now, since that must count against no file's time.
    import_module("jsonschema")
    setup.registry.switch("")
    gc.freeze()  # the modules stay for good, and the collector need not go through them again
    gc.set_threshold(2000)  # the driver's is far higher, but here a task may leave much behind
    encoded = cache(lambda plugin: os.fsencode(plugin)[: len(running) - 1])
    setup.registry.on_switch = lambda plugin: setattr(running, "value", encoded(plugin))
    setup.registry.on_task = lambda seconds: setattr(deadline, "value", time.monotonic() + seconds)
    try:
        connection.send(None)
        while True:
            _answer(connection, setup, connection.recv())
    except (EOFError, OSError):
        return


def _answer(connection: Connection, setup: Setup, tasks: list[Task[object]]) -> None:
    hand_back = time.monotonic() + _BATCH_SECONDS
    for task in tasks:
        reply = task.run(setup)
        go_on = time.monotonic() < hand_back
        connection.send_bytes(pickle.dumps((reply, go_on)))  # `send` would build a new pickler each time
        if not go_on:
            return


def _end_with_driver() -> None:
    """A worker must not outlive a driver that was killed."""
    if driver := multiprocessing.parent_process():
        driver.join()
        os.kill(os.getpid(), signal.SIGTERM)
