"""What a person sees: colour and a progress bar on a terminal, plain text anywhere else."""

import os
import re
import sys
from typing import TextIO

from batch._api.diagnostic import printable

_STYLES = {
    r"(?m)^(error(\[[^]\n]*\])?|unsolvable|rejected|malformed|timeout)(?=[ :])": "bold red",
    r"(?m)^warning(\[[^]\n]*\])?(?=:)": "bold yellow",
    r"(?m)^(solved|verified|valid)(?= )": "bold green",
    r"(?m)^ *\d* (\||=)|^ +-->": "blue",
    r"(?m)(?<=\| ) *\^+$": "bold red",
    r"(?m)(?<== )help:": "bold cyan",
    r"(?m)^(Passed|Graded)\b": "bold green",
    r"(?m)^(Failed|Interrupted)\b": "bold red",
}


def prepare_streams() -> None:
    """A Russian file name must not crash a run whose output is piped on Windows."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def say(text: str = "", stream: TextIO | None = None) -> None:
    """Print text that may quote a user's, so that neither a terminal nor a CI runner acts on it."""
    stream = stream or sys.stdout
    text = "\n".join(map(printable, text.split("\n")))
    text = re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", text).replace("##[", "## [").replace("##vso[", "## vso[")
    if not is_fancy(stream):
        try:
            print(text, file=stream, flush=True)
        except BrokenPipeError:  # as in `batch run DIR | head`: the work and its exit code still count
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return
    from rich.console import Console
    from rich.text import Text

    styled = Text(text)
    for pattern, style in _STYLES.items():
        styled.highlight_regex(pattern, style)
    Console(file=stream, soft_wrap=True).print(styled)


def complain(severity: str, message: str, hint: str | None = None) -> None:
    say(f"{severity}: {message}" + (f"\n  = help: {hint}" if hint else ""), sys.stderr)


def is_fancy(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
