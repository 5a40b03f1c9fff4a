"""Runs one command in a scratch folder, and holds it to its limits."""

import math
import os
import signal
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from batch import Conversation
from batch_grader.programs.tools import WORK, Scratch
from batch_grader.sandbox.processes import Exit, Launch, Process, Usage, this_system

MAX_PROCESSES = 64

_LOOK_SECONDS = 0.025
_LINGER_SECONDS = 0.3
_DISK_SECONDS = 0.25
_FOLDER_OUTPUTS = 8  # how many times the limit of output a program's files may hold together
_SMALLEST_FILE = 4096
_ERRORS_KEPT = 32 << 10
# A program that prints much waits for the terminal, and on a busy machine for long. Bytes, and bytes a second.
_FULL_TERMINAL, _SLOWEST_TERMINAL = 2048, 1 << 20

Cut = Literal["time", "waiting", "memory", "output", "processes", "lingering", "overload"]
"""Why a program was ended. One that is `lingering` had answered; `overload` is the machine's doing."""

_BACKSTOPS: dict[str, Cut] = {"SIGXCPU": "time", "SIGXFSZ": "output"}


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Seconds of CPU time, seconds of doing nothing, and bytes."""

    seconds: float
    waiting: float
    memory: int
    output: int = 16 << 20

    @property
    def wall_seconds(self) -> float:
        """Only on a machine that is far too busy does a program reach this before it reaches another limit."""
        return 20 * self.seconds + 2 * self.waiting + 30


@dataclass(frozen=True, kw_only=True)
class ProgramInput:
    """What a program is told. `has_answered` is asked about the output of one that does not soon end.

    `console` is a person: it is shown what the program has printed, and gives what they have typed, or None at the end.
    """

    data: bytes = b""
    line_by_line: bool = False
    conversation: Conversation | None = None
    has_answered: Callable[[bytes], bool] | None = None
    environment: Mapping[str, str] = field(default_factory=dict)
    console: Callable[[bytes], bytes | None] | None = None


@dataclass(frozen=True, kw_only=True)
class Ending:
    """All that came of a command. `errors` has the start and the end of its standard error.

    One that `was_dismissed` had its input closed because its game was over.
    """

    output: bytes
    errors: bytes
    size: int  # of all that it printed
    code: int
    cut: Cut | None
    seconds: float
    waited: float
    read: int  # the bytes of its input that it took
    was_on_terminal: bool
    was_dismissed: bool = False

    @property
    def is_clean(self) -> bool:
        return not self.code and not self.cut


def watch(command: Sequence[str], scratch: Scratch, limits: Limits, input: ProgramInput) -> Ending:
    """Raises OSError if the command cannot be started."""
    with tempfile.TemporaryFile(dir=scratch.root.parent) as errors:
        launch = Launch(
            command=command,
            folder=scratch.folder,
            environment={**scratch.environment(), **input.environment},
            errors=errors.fileno(),
            seconds=limits.seconds,
            memory=limits.memory,
            file_size=limits.output + 1,
            access=scratch.access(),
            line_by_line=input.line_by_line,
        )
        process = this_system().start(launch)
        watcher = _Watcher(process, scratch.root, limits, input)
        try:
            cut = watcher.follow()
        finally:
            exit = process.end()
        if (complaints := errors.seek(0, os.SEEK_END)) > limits.output:
            cut = "output"
        ending = Ending(
            output=_without(scratch.root, bytes(watcher.output)),
            errors=_without(scratch.root, _both_ends(errors.fileno())),
            size=len(watcher.output) + complaints,
            code=exit.code,
            cut=cut or _passed_unseen(exit, limits),
            seconds=max(exit.seconds, watcher.seconds),
            waited=watcher.waited,
            read=len(input.data) if exit.read is None else exit.read,
            was_on_terminal=process.is_on_terminal,
            was_dismissed=watcher.has_dismissed,
        )
    return replace(ending, cut="output") if not ending.is_clean and watcher.has_filled_disk() else ending


class _Watcher:
    def __init__(self, process: Process, root: Path, limits: Limits, input: ProgramInput) -> None:
        self._process, self._root, self._limits, self._input = process, root, limits, input
        self.output = bytearray()
        self.seconds = 0.0
        self._conversation = input.conversation
        self._printed = 0  # how much output there was at the last look
        self._replied = 0  # how much of the output the conversation has heard
        self._started = self._looked = self._weighed = time.monotonic()
        self._listened = self.waited = 0.0
        self._next_question = self._started + _LINGER_SECONDS
        self._answered = math.inf  # since when the output has held an answer

    @property
    def has_dismissed(self) -> bool:
        return self._input.conversation is not None and self._conversation is None

    def follow(self) -> Cut | None:
        """Until the program ends, or must be ended."""
        self._process.send(self._input.data)
        if not (self._conversation or self._input.console):
            self._process.close_input()
        cut = None
        while not cut:
            before = time.monotonic()
            data = self._process.receive(_LOOK_SECONDS)
            if data is None:
                break
            now = time.monotonic()
            self._listened += now - before
            if data:
                self.output += data
                self._reply()
            if self._input.console:
                self._pass_on(self._input.console(data))
            cut = "output" if len(self.output) > self._limits.output else self._look(now)
        if self._conversation and self.output[self._replied :]:
            self._conversation.reply(self.output[self._replied :].decode(errors="replace"))
        return cut

    def has_filled_disk(self) -> bool:
        total = 0
        with suppress(OSError, RecursionError):
            for folder, folders, files in os.walk(self._root):
                sizes = [os.lstat(os.path.join(folder, name)).st_size for name in files]
                total += sum(sizes) + _SMALLEST_FILE * (len(files) + len(folders))
                if self._limits.output + 1 in sizes or total > _FOLDER_OUTPUTS * self._limits.output:
                    return True
        return False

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

    def _look(self, now: float) -> Cut | None:
        if now - self._looked < _LOOK_SECONDS:
            return None
        usage = self._process.usage()
        self.seconds = max(self.seconds, usage.seconds)
        # Time that we spent on anything but listening is not the program's waiting.
        is_printing = len(self.output) - self._printed >= _FULL_TERMINAL
        self.waited += 0 if usage.is_busy or is_printing else min(self._listened, 2 * _LOOK_SECONDS)
        self._looked, self._listened, self._printed = now, 0.0, len(self.output)
        if now - self._weighed > _DISK_SECONDS:
            self._weighed = now
            if self.has_filled_disk():
                return "output"
        return self._past_limit(usage, now) or ("lingering" if self._lingers(now) else None)

    def _past_limit(self, usage: Usage, now: float) -> Cut | None:
        limits = self._limits
        passed: dict[Cut, bool] = {
            "processes": usage.processes > MAX_PROCESSES,
            "memory": usage.memory > limits.memory,
            "time": usage.seconds > limits.seconds,
            "waiting": self.waited > limits.waiting + len(self.output) / _SLOWEST_TERMINAL,
            "overload": now - self._started > limits.wall_seconds,
        }
        return next((cut for cut, is_passed in passed.items() if is_passed), None)

    def _lingers(self, now: float) -> bool:
        """A program that has answered may wait for a key or show its menu for ever, and the class should not wait."""
        if self.has_dismissed:
            self._answered = min(self._answered, now)
        elif self._input.has_answered and not self._conversation and now > self._next_question:
            self._answered = min(self._answered, now) if self._input.has_answered(bytes(self.output)) else math.inf
            # Judging is work too, so the questions grow rarer. The last is asked just before the end.
            pause = _LINGER_SECONDS if self._answered < math.inf else max(_LINGER_SECONDS, (now - self._started) / 2)
            self._next_question = now + pause
        else:
            return False
        return now - self._answered >= _LINGER_SECONDS


def signal_name(code: int) -> str | None:
    """The name of the signal that an exit code stands for."""
    return next((each.name for each in signal.Signals if each == -code), None)


def _passed_unseen(exit: Exit, limits: Limits) -> Cut | None:
    """A limit that a program passed after the last look at it. A mark must not depend on when we looked."""
    if exit.memory > limits.memory:
        return "memory"
    return "time" if exit.seconds > limits.seconds else _BACKSTOPS.get(signal_name(exit.code) or "")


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
