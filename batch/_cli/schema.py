"""`batch schema`."""

import json
from collections.abc import Mapping, Sequence

from batch._api.declarations import builtin_schema
from batch._api.diagnostic import UsageError, did_you_mean, quote
from batch._api.message import Message
from batch._cli import ExitCode
from batch._cli.parser import Parser
from batch._pipeline.options import LANG
from batch._pipeline.settings import config_schema
from batch._pipeline.validate import validator_for


def main(arguments: Sequence[str], parser: Parser) -> int:
    registry = parser.setup.registry
    schemas: dict[str, Mapping[str, object]] = {
        **{kind.name: validator_for(registry, kind.name).schema for kind in registry.kinds},
        "batch": config_schema(registry),
        "results": builtin_schema("results"),
        "grades": builtin_schema("grades"),
    }
    parser.add_argument("name", metavar="NAME", help=Message("one of: {names}", names=", ".join(schemas)))
    parser.add_flags(Message("output"), [LANG])
    name = parser.parse_args(arguments).name.lower().removesuffix(".json").removesuffix(".yaml")
    if name not in schemas:
        raise UsageError(Message("there is no schema {name}", name=quote(name)), help=did_you_mean(name, schemas))
    print(json.dumps(schemas[name], indent=2))  # in ASCII, which survives any shell's redirection
    return ExitCode.OK
