"""The output folder and the reports that a command line asks for."""

import os
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager

from batch._api.declarations import Reporter
from batch._api.diagnostic import UsageError
from batch._api.results import Gradebook, Output, Run
from batch._cli.app import App
from batch._cli.arguments import Parser, pick
from batch._output.folder import OutputFolder, open_folder
from batch._output.journal import holds_other_files
from batch._output.terminal import complain
from batch._pipeline.files import is_under
from batch._pipeline.inputs import Input, portable


def add_output_flags(app: App, parser: Parser, command: str) -> None:
    names = ", ".join(reporter.name for reporter in app.registry.reporters if getattr(reporter, command))
    parser.add_argument("--out", default="batch-out", metavar="DIR", help="where to write (default: batch-out)")
    parser.add_argument("--report", action="append", default=[], metavar="NAME", help=f"also write: {names}")


def choose_reporters(app: App, names: Iterable[str], command: str) -> list[Reporter]:
    reporters = [pick(app.registry.reporters, name) for name in dict.fromkeys(names)]
    for reporter in reporters:
        if getattr(reporter, command) is None:
            raise UsageError(f"the report {reporter.name} is not for `batch {command}`")
    return reporters


def report(app: App, reporters: Iterable[Reporter], command: str, subject: Run | Gradebook, out: Output) -> None:
    """A reporter that fails costs no other its turn."""
    errors = []
    for reporter in reporters:
        try:
            app.guarded(app.registry.reporters.owners[reporter.name], getattr(reporter, command), subject, out)
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]


def open_output(out: str, command: str, inputs: Sequence[Input]) -> AbstractContextManager[OutputFolder]:
    """A folder that has files of the user's own is `shared`: later runs must not pass over all of it."""
    roots = {input.root for input in inputs}
    roots_inside = {root for root in roots if is_under(root, out)}
    shared = bool(roots_inside)
    if not shared and holds_other_files(out):
        shared = True
        if any(os.path.isdir(root) and is_under(out, root) for root in roots):
            complain("warning", f"{portable(out)} is the output folder, so no puzzle is looked for in it")
    inside = {portable(os.path.relpath(input.file, out)) for input in inputs if input.root in roots_inside}
    return open_folder(out, command, shared=shared, inputs=inside)
