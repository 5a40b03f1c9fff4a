"""The settings of a folder: the options' defaults, then its `batch.yaml`, then the command line."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from batch._api.declarations import Option, builtin_schema
from batch._api.diagnostic import Findings, Malformed, UsageError, in_order
from batch._api.document import Document, Value
from batch._api.message import Message
from batch._api.results import Status
from batch._api.source import Source
from batch._pipeline.files import FileRef, fetch, is_under
from batch._pipeline.inputs import option_files, portable
from batch._pipeline.options import all_options, option_values
from batch._pipeline.read import choose_format, read_document
from batch._pipeline.render import render
from batch._pipeline.validate import Validator
from batch._plugins.registry import Registry

T = TypeVar("T")

CONFIG_NAME = "batch.yaml"

# A folder of puzzles may come from anyone, so it must not choose what runs or where output goes.
_FORBIDDEN_KEYS = ("plugin", "command", "scheduler", "out")
_JSON_TYPES: dict[type, str] = {bool: "boolean", int: "integer", float: "number", str: "string", Path: "string"}


@dataclass(frozen=True)
class Settings:
    """`config` holds the keys of `batch.yaml` that are no options."""

    options: Mapping[str, Any]
    config: Mapping[str, Any] = field(default_factory=dict)

    @property
    def option_files(self) -> list[str]:
        return list(option_files(self.options))

    def excludes(self, path: str) -> bool:
        return any(matches(path, glob.rstrip("/\\")) for glob in self.config.get("exclude", ()))

    def expected(self, path: str) -> Status | None:
        return next((status for glob, status in self.config.get("expect", {}).items() if matches(path, glob)), None)


def matches(path: str, glob: str) -> bool:
    """`*` crosses folders. As in other tools, a glob may start with `./`, and `**/` also matches no folder."""
    return any(fnmatchcase(path, each) for each in _spellings(glob))


def config_schema(registry: Registry) -> dict[str, Any]:
    """The schema of `batch.yaml`, with a key for each option that the loaded plugins allow there."""
    schema = builtin_schema("batch")
    for option in all_options(registry):
        if option.for_files:
            schema["properties"][option.name] = {**_option_schema(option), "description": option.help}
    return schema


def read_config(registry: Registry, folder: str, encoding: str | None) -> Settings:
    """What the folder's `batch.yaml` says, if it has one. Raises `UsageError`."""
    for file in [os.path.join(folder, name) for name in os.listdir(folder) if name.lower() == CONFIG_NAME][:1]:
        parse, hint = partial(_parse_config, registry, folder), Message("--no-config ignores it")
        return _read(registry, file, encoding, parse, hint) or Settings({})
    return Settings({})


def read_yaml(registry: Registry, file: str, schema: Mapping[str, Any], encoding: str | None) -> dict[str, Any]:
    """A teacher's file of keys, held to a schema. Raises `UsageError`."""
    return (
        _read(registry, file, encoding, lambda document, findings: dict(_valid(document, schema, findings).data)) or {}
    )


def _read(
    registry: Registry,
    file: str,
    encoding: str | None,
    parse: Callable[[Document, Findings], T],
    hint: str | None = None,
) -> T | None:
    """None for an empty file."""
    findings, source, parsed = Findings(), None, None
    try:
        source = Source(file, fetch(FileRef(file)).data, encoding=encoding, report=findings.report)
        if not (format := choose_format(registry, source, ".yaml")):
            raise Malformed(Message("no plugin that reads YAML is loaded"), code="unsupported")
        parsed = parse(read_document(registry, format, source), findings)
    except Malformed as error:
        findings.extend(error.diagnostics)
    if any(each.severity == "error" and each.code != "empty-file" for each in findings.diagnostics):
        report = render(in_order(findings.diagnostics), portable(file), source)
        raise UsageError(Message("{file} is not valid", file=portable(file)), help=hint, report=report)
    return parsed


def _valid(document: Document, schema: Mapping[str, Any], findings: Findings) -> Value:
    validator = Validator(schema)
    value = validator.conform(document, findings.report)
    validator.check(value, findings.report)
    return value


@cache
def _spellings(glob: str) -> list[str]:
    first, *rest = glob.replace("\\", "/").removeprefix("./").split("**/", 4)
    spellings = [first]
    for part in rest:
        spellings = [start + folders + part for start in spellings for folders in ("", "*/")]
    return spellings


def _option_schema(option: Option) -> dict[str, object]:
    if option.type is dict:
        return {"type": ["object", "string"], "additionalProperties": {"type": "string"}}
    name = _JSON_TYPES[option.type]
    return {"type": [name, "array"], "items": {"type": name}} if option.plural else {"type": name}


def _parse_config(registry: Registry, folder: str, document: Document, findings: Findings) -> Settings:
    for key in document.data if isinstance(document.data, dict) else ():
        if key.lower() in _FORBIDDEN_KEYS:
            message = Message("batch.yaml can never load code or name a place to write")
            hint = Message("give --{key} on the command line", key=key.lower())
            raise Malformed.of(Value(document)[key].error("forbidden-key", message, help=hint))
    config = _valid(document, config_schema(registry), findings)
    options: dict[str, Any] = {}
    for option in all_options(registry):
        if option.for_files and option.name in config:
            options |= _configured(option, config[option.name], folder)
    return Settings(options, {key: value for key, value in config.data.items() if key not in options})


def _configured(option: Option, value: Value, folder: str) -> dict[str, Any]:
    try:
        if option.type is not Path:
            return option_values(option, value.data)
        names = value.data if isinstance(value.data, list) else [value.data]
        paths = [os.path.join(folder, name.replace("\\", "/")) for name in names]
        if not all(is_under(path, folder) for path in paths):
            raise ValueError(Message("the file must lie under the folder of batch.yaml"))
        return option_values(option, paths if option.plural else paths[0])
    except ValueError as error:
        raise Malformed.of(value.error("bad-value", Message.joined(": ", [option.name, str(error)]))) from error
