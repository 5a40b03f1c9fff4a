"""`batch convert`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from batch import _exits
from batch._api.diagnostic import UsageError
from batch._cli.app import App
from batch._cli.arguments import Parser
from batch._cli.host import LocalHost
from batch._output.terminal import complain, say
from batch._pipeline.inputs import portable
from batch._pipeline.render import render


def main(app: App, parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("source", type=Path, metavar="IN", help="a puzzle in any format")
    parser.add_argument("target", type=Path, metavar="OUT", help="the file to write, by its extension")
    parser.add_argument("--force", action="store_true", help="overwrite OUT")
    app.add_options(parser, for_files_only=True)
    values = parser.read(arguments)
    if os.path.lexists(values.target) and not values.force:
        raise UsageError(f"{portable(str(values.target))} exists already", help="--force overwrites it")
    host = LocalHost(app, app.options(values))
    attempt, job = host.attempt(values.source)
    if attempt.findings.diagnostics:
        say(render(attempt.findings.diagnostics, attempt.input.path, attempt.source), sys.stderr)
    document = dict(job.document.data)
    for key in document.keys() & app.registry.kinds.items[job.kind].file_keys:
        # The name is relative to the puzzle, which now lies elsewhere.
        document[key] = portable(os.path.relpath(attempt.input.ref(document[key]).path, values.target.parent))
        if document[key].startswith("../"):
            complain("warning", f"the {key} is now {document[key]}", "run a folder that holds both files, or move it")
    host.save(document, values.target, overwrite=values.force)
    say(f"Wrote {portable(str(values.target))}")
    return _exits.OK
