"""Says how a program ended, in words that a first-year student understands."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from batch import Diagnostic, Language, Message
from batch_grader.programs.sources import search, search_all
from batch_grader.programs.tools import WORK
from batch_grader.programs.watching import MAX_PROCESSES, Ending, Limits, signal_name
from batch_grader.text import readable

FAULT_CODE = "cannot-run-here"
TIMEOUT_CODE = "program-timeout"

_BAD_ADDRESS = Message("it used memory that is not its own")
_BAD_ADDRESS_HINT = Message("look for an index past the end of an array, a null pointer, or recursion with no end")
_DIVISION = Message("it divided by zero")
_ABORTED = Message("it gave up, after a failed check or with damaged memory")
_ILLEGAL = Message("it came to a place with no code, such as the end of a function that must return a value")
_SIGNALS = {
    "SIGSEGV": _BAD_ADDRESS, "SIGBUS": _BAD_ADDRESS, "SIGFPE": _DIVISION, "SIGABRT": _ABORTED, "SIGILL": _ILLEGAL,
    "SIGTRAP": _ILLEGAL,
}  # fmt: skip
# What Windows has in place of those signals.
_STATUSES = {
    0xC0000005: "SIGSEGV", 0xC00000FD: "SIGSEGV", 0xC0000094: "SIGFPE", 0xC0000409: "SIGABRT", 0xC0000374: "SIGABRT",
    0xC000001D: "SIGILL",
}  # fmt: skip


class Complaint(NamedTuple):
    """What went wrong in a run, and the source file that it points into. An exit code alone is not a crash."""

    diagnostic: Diagnostic
    file: str = ""
    crashed: bool = True


def complaint_about(
    ending: Ending, language: Language, limits: Limits, names: Sequence[str], entry: str
) -> Complaint | None:
    """What went wrong, if anything did. `names` are the student's files."""
    if ending.stop_reason:
        return Complaint(_past_limit(ending, limits))
    if not ending.code:
        return None
    # Some runtimes complain on standard output.
    errors = readable(ending.errors) or readable(ending.output[-4096:])
    if search(language.out_of_memory, errors):
        return Complaint(_out_of_memory(limits))
    exception = list(search_all(language.exception, errors))[-1:]
    if not exception:
        return Complaint(_signal_or_exit_code(ending), crashed=_signal_of(ending) is not None)
    text = next(filter(None, (value for name, value in exception[0].groupdict().items() if name.startswith("text"))))
    if doubt := doubt_about(language, errors):
        return Complaint(cannot_run_here(Message("{reason} ({error})", reason=doubt, error=text.strip())))
    file, line = _place(language, errors, exception[0].start(), names, entry)
    error = " ".join(text.split())
    where = Message("{file}, line {line}: {error}", file=file, line=line, error=error) if line else error
    hint = next((hint for pattern, hint in language.hints.items() if search(pattern, text)), None)
    message = Message("the program stopped with an error: {error}", error=where)
    return Complaint(Diagnostic(code="program-failed", message=message, line=line, help=hint), file)


def doubt_about(language: Language, text: str) -> str | None:
    """Why a program that failed with this text may be right on another machine."""
    return next((reason for pattern, reason in language.doubts.items() if search(pattern, text)), None)


def cannot_run_here(reason: str) -> Diagnostic:
    return Diagnostic(
        code=FAULT_CODE,
        message=Message("the program may be right, but it cannot be run here: {reason}", reason=reason),
        help=Message("the teacher can run it by hand, and set its score with --overrides"),
    )


def no_room() -> Diagnostic:
    hint = Message("make room and run again; TMPDIR names the folder for scratch files")
    return replace(cannot_run_here(Message("the disk for scratch files is full")), help=hint)


def students_file(path: str, names: Sequence[str], entry: str) -> str:
    """Which of the student's files a compiler or a trace means by this path. Empty if it means none."""
    path = path.replace("\\", "/")
    if (within_build := path.partition(f"/{WORK}/")[2]) in names:
        return within_build
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(entry), path))
    if exact := next((name for name in (beside, posixpath.normpath(path)) if name in names), None):
        return exact
    is_bare = "/" not in path
    return next((name for name in (entry, *names) if is_bare and posixpath.basename(name) == path), "")


def _place(language: Language, errors: str, near: int, names: Sequence[str], entry: str) -> tuple[str, int | None]:
    """The innermost place in the student's own code. In every trace, that is the nearest to the exception."""
    for found in sorted(search_all(language.place, errors), key=lambda found: abs(found.start() - near)):
        if file := students_file(found["file"], names, entry):
            return file, int(found["line"])
    return "", None


def _signal_or_exit_code(ending: Ending) -> Diagnostic:
    last = readable(ending.errors).strip().rpartition("\n")[2][-300:]
    hint = Message("its last message was: {text}", text=last) if last else None
    name = _signal_of(ending)
    if name == "SIGKILL":  # no mistake in a program leads to this signal
        return cannot_run_here(Message("the system ended it, most likely for want of memory"))
    if name in _SIGNALS:
        message = Message("the program crashed: {cause} ({signal})", cause=_SIGNALS[name], signal=name)
        hint = _BAD_ADDRESS_HINT if _SIGNALS[name] is _BAD_ADDRESS else hint
    elif name:
        message = Message("the program was ended by the signal {signal}", signal=name)
    else:
        message = Message("the program ended with exit code {code}", code=ending.code)
    return Diagnostic(code="program-failed", message=message, help=hint)


def _signal_of(ending: Ending) -> str | None:
    return signal_name(ending.code) or _STATUSES.get(ending.code & 0xFFFFFFFF)


def _past_limit(ending: Ending, limits: Limits) -> Diagnostic:
    match ending.stop_reason:
        case "memory":
            return _out_of_memory(limits)
        case "output":
            message = Message("the program wrote more than {size:,} MiB", size=limits.output >> 20)
            hint = Message("look for a loop that prints for ever, and take out what it prints for debugging")
            return Diagnostic(code="output-limit", message=message, help=hint)
        case "processes":
            message = Message("the program started more than {number} processes", number=MAX_PROCESSES)
            return Diagnostic(code="program-failed", message=message)
        case "disk":
            return no_room()
        case "overload":
            return cannot_run_here(Message("the machine is too busy to give it its time"))
        case "time":
            message = Message("the program ran past the time limit of {seconds:g} s", seconds=limits.seconds)
            hint = Message("look for a loop that never ends, also at the end of the input, or make the search faster")
        case _:
            message = Message("the program only waited, and was ended")
            hint = Message("take out pauses and waits for a key; in a game, end each move's line and flush the output")
    return Diagnostic(code=TIMEOUT_CODE, message=message, help=hint)


def _out_of_memory(limits: Limits) -> Diagnostic:
    message = Message("the program needed more than {size:,} MB of memory", size=limits.memory >> 20)
    hint = Message("look for a list that grows for ever, or an array that is far too large")
    return Diagnostic(code="memory-limit", message=message, help=hint)
