"""Runs a student's program on one puzzle, within limits of time and output. This is no sandbox."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from batch._api.diagnostic import Diagnostic, Malformed, UsageError, quote
from batch._api.text import decode
from batch._grading.answers import Absent, Sent
from batch._grading.uploads import MAX_ANSWER_BYTES
from batch._pipeline.attempt import Attempt
from batch._pipeline.files import read_limited

_POLL_SECONDS = 0.02


class _Misbehaved(Exception):
    def __init__(self, code: str, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(code=code, message=message, help=hint)


@dataclass(frozen=True)
class Program:
    """`command`, to be run in `folder`. Its input and output lie under `scratch` meanwhile."""

    command: tuple[str, ...]
    folder: str
    scratch: str

    def run(self, puzzle: Attempt, seconds: float) -> Sent | Absent:
        with tempfile.TemporaryDirectory(dir=self.scratch, ignore_cleanup_errors=True) as name:
            work = Path(name)
            input = _copy_puzzle(puzzle, work / "puzzle")
            try:
                return Sent("output", self._answer(input, work, seconds))
            except _Misbehaved as error:
                return Absent("wrong", [error.diagnostic])
            except Malformed as error:
                return Absent("unreadable", error.diagnostics)

    def _answer(self, input: Path, work: Path, seconds: float) -> bytes:
        stdout, stderr, output = work / "stdout", work / "stderr", work / "output"
        arguments = [part.replace("{input}", str(input)).replace("{output}", str(output)) for part in self.command]
        with (
            open(os.devnull if self._has("{input}") else input, "rb") as given,
            stdout.open("w+b") as printed,
            stderr.open("w+b") as complaints,
            _started(arguments, self.folder, given.fileno(), printed.fileno(), complaints.fileno()) as process,
        ):
            _watch(process, seconds, [printed.fileno(), complaints.fileno(), output])
            if process.returncode:
                complaints.seek(max(0, os.fstat(complaints.fileno()).st_size - 300))
                last = complaints.read(300).decode(errors="replace").strip().rpartition("\n")[2]
                hint = f"its last message was: {last}" if last else None
                raise _Misbehaved("program-failed", f"the program ended with exit code {process.returncode}", hint)
            if not self._has("{output}"):
                printed.seek(0)
                return printed.read(MAX_ANSWER_BYTES)
        try:
            return read_limited(str(output), MAX_ANSWER_BYTES)
        except OSError as error:
            raise _Misbehaved("program-failed", "the program wrote no output file") from error

    def _has(self, placeholder: str) -> bool:
        return any(placeholder in part for part in self.command)


def split_command(text: str, *, windows: bool = os.name == "nt") -> tuple[str, ...]:
    """Split as the platform's shell would. On Windows a backslash is part of a path, and only " quotes."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    try:
        command = tuple(lexer)
    except ValueError as error:
        raise UsageError(f"--command cannot be split: {str(error).lower()}") from error
    if not command:
        raise UsageError("--command is empty")
    return command


def check_command(command: Sequence[str], folders: Sequence[str]) -> None:
    """A mistyped command must not give the whole class a zero."""
    program = command[0]
    is_the_students = os.path.dirname(program) and not os.path.isabs(program)
    if not is_the_students and not any(_locate(program, folder) for folder in ["", *folders]):
        raise UsageError(f"--command: there is no program {quote(program)}", help="install it, or give its full path")


def _locate(program: str, folder: str) -> str | None:
    """Windows would look for a relative path from our folder, not from the student's."""
    on_path = None if os.path.dirname(program) else shutil.which(program)
    return on_path or shutil.which(os.path.abspath(os.path.join(folder, program)))


def _copy_puzzle(puzzle: Attempt, folder: Path) -> Path:
    """A copy, with its dictionary, so that a program that writes to its input spoils nothing for others."""
    input = puzzle.input
    files = {input.file: None} | {input.ref(name).path: name for name in puzzle.names}
    for file, name in files.items():
        copy = Path(os.path.normpath(folder / os.path.relpath(file, input.root)))
        if copy.is_relative_to(folder):
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(_clean(puzzle.bench.fetch(input.ref(name)).data, input.options["encoding"]))
    return folder / os.path.relpath(input.file, input.root)


def _clean(data: bytes, encoding: str | None) -> bytes:
    """UTF-8 with plain line ends: how the teacher's editor saves a file must not fail a program."""
    try:
        return decode(data, encoding)[0].encode()
    except Malformed:  # a binary format
        return data


@contextmanager
def _started(arguments: list[str], folder: str, *streams: int) -> Iterator["subprocess.Popen[bytes]"]:
    """The program in a process group of its own, which is ended with the block, or with this worker."""
    stdin, stdout, stderr = streams
    try:
        process = subprocess.Popen(
            [_locate(arguments[0], folder) or arguments[0], *arguments[1:]],
            cwd=folder, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True,
        )  # fmt: skip
    except OSError as error:
        raise _Misbehaved("program-failed", f"{quote(arguments[0])} could not start: {error.strerror}") from error

    def on_terminate(number: int, frame: object) -> None:
        _end_group(process)
        os._exit(128 + number)

    before = signal.signal(signal.SIGTERM, on_terminate)
    try:
        yield process
    finally:
        _end_group(process)
        signal.signal(signal.SIGTERM, before)
        process.wait()


def _watch(process: "subprocess.Popen[bytes]", seconds: float, outputs: Sequence[int | Path]) -> None:
    deadline = time.monotonic() + seconds
    while process.returncode is None:
        if time.monotonic() > deadline:
            raise _Misbehaved("program-timeout", f"the program ran past the time limit of {seconds:g} s")
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if any(os.path.exists(each) and os.stat(each).st_size > MAX_ANSWER_BYTES for each in outputs):
            raise _Misbehaved("too-large", f"the program wrote more than {MAX_ANSWER_BYTES >> 20} MiB")


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
