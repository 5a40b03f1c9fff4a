"""The puzzles that a command line names."""

import argparse
import os
from collections.abc import Sequence

from batch._api.diagnostic import UsageError
from batch._cli.app import App
from batch._cli.arguments import Parser, expand
from batch._output.journal import outputs_in
from batch._pipeline.discover import Finder
from batch._pipeline.inputs import Input
from batch._pipeline.read import may_be_claimed


def add_config_flag(parser: Parser) -> None:
    parser.add_argument("--no-config", action="store_true", help="ignore batch.yaml")


def find_inputs(app: App, values: argparse.Namespace, paths: Sequence[str]) -> list[Input]:
    out = os.path.abspath(values.out) if "out" in values else None
    inputs = Finder(app.registry, app.flags(values), outputs_in, not values.no_config, out).find(expand(paths))
    if not any(may_be_claimed(app.registry, input.file) for input in inputs):
        raise no_puzzles(app, paths)
    return inputs


def no_puzzles(app: App, paths: Sequence[str]) -> UsageError:
    extensions = " ".join(app.registry.extensions())
    return UsageError(f"there is no puzzle in {', '.join(paths)}", help=f"puzzle files end in {extensions}")
