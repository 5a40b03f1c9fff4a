"""What a newcomer is shown of a folder whose `batch.yaml` has a `tour`."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence

from batch._api.message import Message, localise
from batch._api.results import PASSING, Result
from batch._cli.terminal import program_name, say
from batch._pipeline.settings import matches


def show_tour(globs: Sequence[str], results: Sequence[Result], folder: str) -> None:
    """The solutions that the tour names, then the expected failures in brief, then what to try next."""
    for glob in globs:
        for result in results:
            if result.status in PASSING and matches(result.path, glob):
                say(f"{result.status} {result.path}\n\n{result.text.rstrip()}\n")
    if expected := [result for result in results if result.passed and result.status not in PASSING]:
        say(Message("These files are meant to fail:"))
        say("".join(f"  {result.status:<10} {result.path}: {result.diagnostics[0].code}\n" for result in expected))
    steps = {f"run {shlex.quote(folder)} --report html": Message("see all this as a page, report.html")}
    if expected:
        steps[f"run {shlex.quote(expected[0].file)}"] = Message("read an error report")
    steps["--help"] = Message("make puzzles, grade a class, and more")
    say(Message("Try next:"))
    say("".join(f"  {_command()} {words}\n      {localise(about)}\n" for words, about in steps.items()))


def _command() -> str:
    """As it can be typed again: a newcomer's environment is seldom on the PATH."""
    name = program_name()
    is_enough = sys.argv[0].endswith("__main__.py") or shutil.which(name) == os.path.abspath(sys.argv[0])
    return name if is_enough else sys.argv[0]
