"""`batch schema`."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from batch import _exits
from batch._api.diagnostic import UsageError, did_you_mean, quote
from batch._api.schema import builtin_schema
from batch._cli.app import App
from batch._cli.arguments import Parser
from batch._pipeline.settings import config_schema
from batch._pipeline.validate import validator_for


def main(app: App, parser: Parser, arguments: Sequence[str]) -> int:
    schemas: dict[str, Mapping[str, Any]] = {
        **{kind.name: validator_for(app.registry, kind.name).schema for kind in app.registry.kinds},
        "batch": config_schema(app.registry),
        "results": builtin_schema("results"),
        "grades": builtin_schema("grades"),
    }
    parser.add_argument("name", metavar="NAME", help=f"one of: {', '.join(schemas)}")
    name = parser.read(arguments).name.lower().removesuffix(".json").removesuffix(".yaml")
    if name not in schemas:
        raise UsageError(f"there is no schema {quote(name)}", help=did_you_mean(name, schemas))
    print(json.dumps(schemas[name], indent=2))  # in ASCII, which survives any shell's redirection
    return _exits.OK
