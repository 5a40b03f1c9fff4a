"""A small supervisor of worker processes.

The standard pools can neither stop one task nor survive a dead worker. This one hands out tasks in small
batches, gets each reply as soon as it is made, and so knows which task a worker was on when it died or
overran. Only that task is lost.
"""

import multiprocessing
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from itertools import islice
from multiprocessing.connection import wait
from types import ModuleType
from typing import Any, TypeVar

from batch._api.diagnostic import UsageError
from batch._api.message import Message
from batch._pipeline.task import Reply, Task, died, out_of_time
from batch._plugins.loading import Setup
from batch._system import MAX_WORKERS, can_fork, interrupts_deferred
from batch._system.groups import ProcessGroup
from batch._workers.worker import serve

V = TypeVar("V")

_BATCH = 128
_NAP_SECONDS = 0.0003  # for each task that every worker still has: less than the smallest takes
_NAP_BACKLOG = 4
_LONGEST_NAP = 0.02
_GRACE_SECONDS = 1.0  # for a task to notice its own deadline, before its worker is killed
_START_SECONDS = 120.0
_STOP_SECONDS = 0.5
_POLL_SECONDS = 0.2  # short, since on Windows Ctrl-C does not end a wait
_STARTING = threading.Lock()


class Pool:
    def __init__(self, setup: Setup, jobs: int, on_wait: Callable[[], None] = lambda: None) -> None:
        self._on_wait = on_wait
        self._setup = setup
        self._jobs = min(jobs, MAX_WORKERS)
        self._workers: list[_Worker] = []

    def add_worker(self) -> None:
        with interrupts_deferred():
            self._workers.append(_Worker(self._setup))

    def map(self, tasks: Iterable[Task[V]]) -> Iterator[Reply[V]]:
        """One reply for each task, in any order. Only a few batches are drawn from `tasks` ahead."""
        source = iter(tasks)
        queue: deque[Task[V]] = deque()
        while True:
            queue.extend(islice(source, max(0, 2 * _BATCH * self._jobs - len(queue))))
            if not queue and not any(worker.tasks for worker in self._workers):
                return
            self._hand_out(queue)
            if (backlog := min(len(worker.tasks) for worker in self._workers)) >= _NAP_BACKLOG:
                # Waking for each small reply would cost as much as the work.
                time.sleep(min(backlog * _NAP_SECONDS, _LONGEST_NAP))
            woken = wait([handle for worker in self._workers for handle in worker.handles], _POLL_SECONDS)
            self._on_wait()
            replies = [reply for worker in self._workers for reply in worker.collect(queue, woken)]
            self._workers = [worker for worker in self._workers if not worker.stopped]
            self._hand_out(queue)  # first, so that the workers go on while the driver writes
            yield from replies

    def close(self) -> None:
        workers, self._workers = self._workers, []
        _stop(workers)

    def _hand_out(self, queue: deque[Task[V]]) -> None:
        # Only an idle worker is sent anything: a write to a busy one could block for ever.
        for worker in self._workers:
            if queue and worker.ready and not worker.tasks:
                # A task that may take long goes alone, so that no others wait behind it.
                size = 1 if queue[0].extra_seconds else max(1, min(_BATCH, len(queue) // self._jobs))
                worker.start([queue.popleft() for _ in range(size)])
        starting = sum(not worker.ready for worker in self._workers)
        for _ in range(min(len(queue) - starting, self._jobs - len(self._workers))):
            if _start_method() == "fork":
                import_module("jsonschema")  # once, for all these workers
            self.add_worker()


class _Worker:
    def __init__(self, setup: Setup) -> None:
        self._setup, method = setup, _start_method()
        context = multiprocessing.get_context(method)
        self._running = context.RawArray("c", 256)
        self._deadline = context.RawValue("d")
        self._connection, theirs = context.Pipe()
        arguments = (theirs, setup, self._running, self._deadline)
        self.process = context.Process(target=serve, args=arguments)  # type: ignore[attr-defined]
        with _main_module_hidden() if method == "spawn" else nullcontext():
            self.process.start()
        self._group = ProcessGroup(self.process.pid)
        theirs.close()
        self.handles: list[Any] = [self._connection, self.process.sentinel]
        self.tasks: deque[Task[Any]] = deque()  # the first is the one in hand
        self.ready = self.stopped = False
        self._since = time.monotonic()

    def start(self, tasks: list[Task[V]]) -> None:
        self.tasks.extend(tasks)
        self._since = time.monotonic()
        with suppress(OSError):  # `collect` finds it dead
            self._connection.send(tasks)

    def collect(self, queue: deque[Task[V]], woken: Container[object]) -> list[Reply[V]]:
        """The replies that have come. Tasks that this worker will not do go back on the queue."""
        replies: list[Reply[V]] = []
        dead = self.process.sentinel in woken
        try:
            while self._connection.poll():
                replies += self._receive(queue)
        except (EOFError, OSError):
            dead = True
        return replies + self._give_up(queue, dead=dead) if dead or self._overdue() else replies

    def close(self) -> None:
        self._group.end()
        self.process.kill()
        self.process.join()
        self._connection.close()
        self.stopped = True

    def _receive(self, queue: deque[Task[V]]) -> list[Reply[V]]:
        message = self._connection.recv()
        self._since = time.monotonic()
        if not self.ready:
            self.ready = True
            return []
        reply, go_on = message
        self.tasks.popleft()
        if not go_on:
            self._hand_back(queue)
        return [reply]

    def _overdue(self) -> bool:
        waited = time.monotonic() - self._since
        if not self.ready:
            return waited > _START_SECONDS
        is_late = bool(self.tasks) and waited > self.tasks[0].timeout + _GRACE_SECONDS
        return is_late and time.monotonic() > self._deadline.value + _GRACE_SECONDS

    def _give_up(self, queue: deque[Task[V]], *, dead: bool) -> list[Reply[V]]:
        _stop([self])
        if not self.ready:
            hint = Message("check the plugins with `puzzle-batch plugins`")
            raise UsageError(Message("a worker process could not start"), help=hint)
        if not self.tasks:
            return []
        task, plugin = self.tasks.popleft(), self._running.value.decode(errors="replace")
        self._hand_back(queue)
        why = died(plugin, self.process.exitcode) if dead else out_of_time(task.timeout, plugin)
        return [task.fail(self._setup, why)]

    def _hand_back(self, queue: deque[Task[V]]) -> None:
        queue.extendleft(reversed(self.tasks))
        self.tasks.clear()


def _stop(workers: list[_Worker]) -> None:
    """Ask first: a worker that runs a student's program has to end that too."""
    for worker in workers:
        worker.process.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for worker in workers:
        worker.process.join(max(0.0, deadline - time.monotonic()))
        worker.close()


def _start_method() -> str:
    """Fork saves each worker its imports."""
    chosen = os.environ.get("BATCH_START_METHOD") or multiprocessing.get_start_method(allow_none=True)
    return "fork" if can_fork() and chosen in (None, "fork") else "spawn"


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A spawned worker would import the user's script, which with no `__main__` guard would start its work again."""
    with _STARTING:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main
