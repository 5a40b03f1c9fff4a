"""What a person sees: colour on a terminal, plain text anywhere else."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from batch._api.diagnostic import printable
from batch._api.message import Message, localise
from batch._core.session import Observer
from batch._pipeline.files import encode
from batch._pipeline.render import help_line
from batch._system import is_broken_pipe

GOOD, DOUBTFUL, BAD = "bold green", "bold yellow", "bold red"

# The codes and the frame of an error report, which are the same in every language.
_STYLES = {
    r"(?m)^(error(\[[^]\n]*\])?|unsolvable|rejected|malformed|timeout)(?=[ :])": BAD,
    r"(?m)^warning\[[^]\n]*\](?=:)": DOUBTFUL,
    r"(?m)^(solved|verified|valid)(?= )": GOOD,
    r"(?m)^ *\d* (\||= \w+:)|^ +-->": "blue",
    r"(?m)(?<=\| ) *\^+$": BAD,
}


class Terminal(Observer):
    def warn(self, message: str, hint: str | None = None) -> None:
        warn(message, hint)


def prepare_streams() -> None:
    """A Russian file name must not crash a run whose output is piped on Windows."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def program_name() -> str:
    """As it was typed, without its folder: `batch`, `puzzle-batch` or `python -m batch`."""
    name = Path(sys.argv[0]).stem
    return f"{os.path.basename(sys.executable)} -m batch" if name == "__main__" else name


def say(text: str = "", stream: TextIO | None = None, *, style: str = "") -> None:
    """Print text that may quote a user's, so that neither a terminal nor a CI runner acts on it.

    The `style` is for the words before its first colon.
    """
    stream = stream or sys.stdout
    text = "\n".join(map(printable, localise(text).split("\n")))
    text = re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", text).replace("##[", "## [").replace("##vso[", "## vso[")
    if not is_fancy(stream):
        with _ignoring_closed_pipe(stream.fileno):
            print(text, file=stream, flush=True)
        return
    from rich.console import Console
    from rich.text import Text

    styled = Text(text)
    for pattern, look in {**_STYLES, r"^[^:\n]+": style}.items():
        styled.highlight_regex(pattern, look)
    Console(file=stream, soft_wrap=True).print(styled)


def warn(message: str, hint: str | None = None) -> None:
    _complain(Message("warning: {message}", message=message), hint, DOUBTFUL)


def fail(message: str, hint: str | None = None) -> None:
    _complain(Message("error: {message}", message=message), hint, BAD)


@contextmanager
def json_output(wanted: bool) -> Iterator[Callable[[Iterable[str]], None]]:
    """For `--json`: a function that prints to standard output. All else goes to standard error, a plugin's too."""
    if not wanted:
        yield lambda chunks: None
        return

    def print_json(chunks: Iterable[str]) -> None:
        with _ignoring_closed_pipe(lambda: real), open(real, "wb", closefd=False) as output:
            output.writelines(map(encode, chunks))

    real = os.dup(1)
    os.dup2(2, 1)
    try:
        yield print_json
    finally:
        sys.stdout.flush()
        os.dup2(real, 1)
        os.close(real)


@contextmanager
def _ignoring_closed_pipe(descriptor: Callable[[], int]) -> Iterator[None]:
    """As in `batch run DIR | head`: the work and its exit code still count."""
    try:
        yield
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor())  # or Python would try again as it exits
        if not is_broken_pipe(error):
            error.filename = "<stdout>"
            raise


def _complain(line: str, hint: str | None, style: str) -> None:
    say(localise(line) + (f"\n  = {help_line(hint)}" if hint else ""), sys.stderr, style=style)


def is_fancy(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
