"""Runs one command in a scratch folder, and holds it to its limits."""

import errno
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from batch.engine import walk
from batch_grader.programs.tools import WORK, Scratch
from batch_grader.programs.ways import RunInput
from batch_grader.sandbox.processes import Exit, Launch, Process, Usage, this_system

MAX_PROCESSES = 64

_LOOK_SECONDS = 0.025
_DISK_SECONDS = 0.25
_ASLEEP_SECONDS = 1.0  # after which a program that has printed a right answer is not waited for
_FOLDER_OUTPUTS = 8  # how many times the limit of output a program's files may hold together
_SMALLEST_FILE = 4096
_ERRORS_KEPT = 32 << 10
_NO_ROOM = [os.strerror(number).encode() for number in (errno.ENOSPC, errno.EDQUOT)]
# A program that prints much waits for us to read it, and on a busy machine for long. Bytes, and bytes a second.
_FULL_CHANNEL, _SLOWEST_CHANNEL = 2048, 1 << 20

StopReason = Literal["time", "waiting", "memory", "output", "processes", "asleep", "overload", "disk"]
"""Why a run went wrong. A program that is `asleep` had answered. The last two are the machine's doing."""

_BACKSTOPS: dict[str, StopReason] = {"SIGXCPU": "time", "SIGXFSZ": "output"}


@dataclass(frozen=True, kw_only=True)
class Limits:
    """`seconds` is CPU time, and `waiting` is seconds of doing nothing. `memory` and `output` are in bytes."""

    seconds: float
    waiting: float
    memory: int
    output: int = 16 << 20

    @property
    def wall_seconds(self) -> float:
        """Only on a machine that is far too busy does a program reach this before it reaches another limit."""
        return 20 * self.seconds + 2 * self.waiting + 30


class Onlooker(NamedTuple):
    """What the caller wants to ask or see while the program is still running."""

    has_answered: Callable[[bytes], bool] = lambda output: False
    """Whether this output holds a right answer. It is asked only about a program that is asleep."""
    console: Callable[[bytes], bytes | None] | None = None
    """For `try`: shows what the program has printed, and returns what the user has typed, or None at the end."""
    wants_errors_apart: bool = False
    """Standard error is kept out of the output even on a terminal."""


@dataclass(frozen=True, kw_only=True)
class Ending:
    """What a command printed and used, and how it ended."""

    output: bytes
    errors: bytes
    """The start and the end of its standard error."""
    code: int
    stop_reason: StopReason | None
    seconds: float
    waited: float
    read: int
    """How many bytes of its input it took."""
    was_dismissed: bool = False
    """Its input was closed because its game was over."""

    @property
    def is_clean(self) -> bool:
        return not self.code and not self.stop_reason


def watch(command: Sequence[str], scratch: Scratch, limits: Limits, run_input: RunInput, onlooker: Onlooker) -> Ending:
    """Raises OSError if the command cannot be started."""
    with tempfile.TemporaryFile(dir=scratch.root.parent, buffering=0) as errors:
        launch = Launch(
            command=command,
            folder=scratch.folder,
            environment={**scratch.environment(), **run_input.environment},
            errors=None if run_input.terminal and not onlooker.wants_errors_apart else errors.fileno(),
            seconds=limits.seconds,
            memory=limits.memory,
            file_size=limits.output + 1,
            access=scratch.access(),
            line_by_line=run_input.line_by_line,
            terminal=run_input.terminal,
        )
        process = this_system().start(launch)
        watcher = _Watcher(process, scratch.root, limits, run_input, onlooker)
        try:
            stop_reason = watcher.follow()
        finally:
            exit = process.end()
        said = _both_ends(errors.fileno())
        stop_reason = (
            "output" if errors.seek(0, os.SEEK_END) > limits.output else stop_reason or _passed_unseen(exit, limits)
        )
        if (stop_reason or exit.code) and _holds_too_much(scratch.root, limits):
            stop_reason = "output"
        elif _is_full(scratch.root, said):
            stop_reason = "disk"
    return Ending(
        output=_without(scratch.root, bytes(watcher.output)),
        errors=_without(scratch.root, said),
        code=exit.code,
        stop_reason=stop_reason,
        seconds=max(exit.seconds, watcher.seconds),
        waited=watcher.waited,
        read=len(run_input.stdin) if exit.read is None else exit.read,
        was_dismissed=watcher.has_dismissed,
    )


class _Watcher:
    def __init__(self, process: Process, root: Path, limits: Limits, run_input: RunInput, onlooker: Onlooker) -> None:
        self._process = process
        self._root = root
        self._limits = limits
        self._input = run_input
        self._onlooker = onlooker
        self.output = bytearray()
        self.seconds = self.waited = 0.0
        self._conversation = run_input.conversation
        self._printed = 0  # how much output there was at the last look
        self._replied = 0  # how much of the output the conversation has heard
        self._started = self._looked = self._weighed = time.monotonic()
        self._listened = 0.0  # since the last look
        self._asleep = 0.0  # since it last worked or printed

    @property
    def has_dismissed(self) -> bool:
        return self._input.conversation is not None and self._conversation is None

    def follow(self) -> StopReason | None:
        """Until the program ends, or must be ended."""
        console = self._onlooker.console
        self._process.send(self._input.stdin)
        if not (self._conversation or console):
            self._process.close_input()
        stop_reason = None
        while not stop_reason:
            before = time.monotonic()
            data = self._process.receive(_LOOK_SECONDS)
            if data is None:
                break
            now = time.monotonic()
            self._listened += now - before
            if data:
                self.output += data
                self._reply()
            if console:
                self._pass_on(console(data))
            stop_reason = "output" if len(self.output) > self._limits.output else self._look(now)
        if self._conversation and self.output[self._replied :]:
            self._conversation.reply(self.output[self._replied :].decode(errors="replace"))
        return stop_reason

    def _reply(self) -> None:
        while self._conversation and (end := self.output.find(b"\n", self._replied) + 1):
            reply = self._conversation.reply(self.output[self._replied : end].decode(errors="replace"))
            self._replied = end
            self._conversation = None if reply is None else self._conversation
            self._pass_on(None if reply is None else reply.encode())

    def _pass_on(self, typed: bytes | None) -> None:
        if typed is None:
            self._process.close_input()
        elif typed:
            self._process.send(typed)

    def _look(self, now: float) -> StopReason | None:
        if now - self._looked < _LOOK_SECONDS:
            return None
        usage, printed, slept = self._process.usage(), len(self.output) - self._printed, self._asleep
        # Time that we spent on anything but listening is not the program's waiting.
        idle = 0 if usage.is_busy or printed >= _FULL_CHANNEL else min(self._listened, 2 * _LOOK_SECONDS)
        has_worked = usage.is_busy or printed or usage.seconds > self.seconds
        self._asleep = 0 if has_worked else slept + idle
        self.seconds, self.waited = max(self.seconds, usage.seconds), self.waited + idle
        self._looked, self._listened, self._printed = now, 0.0, len(self.output)
        if now - self._weighed > _DISK_SECONDS:
            self._weighed = now
            if _holds_too_much(self._root, self._limits):
                return "output"
        if slept < _ASLEEP_SECONDS <= self._asleep and self._onlooker.has_answered(bytes(self.output)):
            return "asleep"
        return self._past_limit(usage, now)

    def _past_limit(self, usage: Usage, now: float) -> StopReason | None:
        limits = self._limits
        passed: dict[StopReason, bool] = {
            "processes": usage.processes > MAX_PROCESSES,
            "memory": usage.memory > limits.memory,
            "time": usage.seconds > limits.seconds,
            "waiting": self.waited > limits.waiting + len(self.output) / _SLOWEST_CHANNEL,
            "overload": now - self._started > limits.wall_seconds,
        }
        return next((stop_reason for stop_reason, is_passed in passed.items() if is_passed), None)


def signal_name(code: int) -> str | None:
    """The name of the signal that an exit code stands for."""
    return next((each.name for each in signal.Signals if each == -code), None)


def _passed_unseen(exit: Exit, limits: Limits) -> StopReason | None:
    """A limit that a program passed after the last look at it. A mark must not depend on when we looked."""
    if exit.memory > limits.memory:
        return "memory"
    return "time" if exit.seconds > limits.seconds else _BACKSTOPS.get(signal_name(exit.code) or "")


def _holds_too_much(root: Path, limits: Limits) -> bool:
    """A folder that lies too deep to be listed could hold anything."""
    total = 0
    for _, folder, files, folders in walk(str(root)):
        if files is None and len(folder) > _SMALLEST_FILE:
            return True
        with suppress(OSError):  # the program may be removing them
            sizes = [os.lstat(os.path.join(folder, name)).st_size for name in files or ()]
            total += sum(sizes) + _SMALLEST_FILE * (len(sizes) + len(folders))
            if limits.output + 1 in sizes or total > _FOLDER_OUTPUTS * limits.output:
                return True
    return False


def _is_full(root: Path, errors: bytes) -> bool:
    """Whether the scratch disk is full, or was when the program wrote to it. Others may have made room since."""
    return shutil.disk_usage(root).free < _SMALLEST_FILE or any(words in errors for words in _NO_ROOM)


def _both_ends(file: int) -> bytes:
    size = os.lseek(file, 0, os.SEEK_END)
    os.lseek(file, 0, os.SEEK_SET)
    if size <= 2 * _ERRORS_KEPT:
        return os.read(file, size)
    start = os.read(file, _ERRORS_KEPT)
    os.lseek(file, -_ERRORS_KEPT, os.SEEK_END)
    return start + b"\n" + os.read(file, _ERRORS_KEPT)


def _without(root: Path, data: bytes) -> bytes:
    """The scratch folder has a new name each time, and what is kept of a run must not."""
    return data.replace(os.fsencode(root / WORK) + os.fsencode(os.sep), b"").replace(os.fsencode(root), b"")
