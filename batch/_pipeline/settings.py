"""The options for a folder: their defaults, then its `batch.yaml`, then the command line."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path, PurePath
from typing import Any

from batch._api.declarations import Option
from batch._api.diagnostic import Findings, Malformed, UsageError
from batch._api.document import Value
from batch._api.results import Status
from batch._api.schema import builtin_schema
from batch._api.source import Source
from batch._pipeline.files import FileRef, fetch, is_under
from batch._pipeline.inputs import portable
from batch._pipeline.limits import check_limits
from batch._pipeline.options import all_options, default_options, option_value
from batch._pipeline.read import choose_format, read_document
from batch._pipeline.render import in_order, render
from batch._plugins.registry import Registry

CONFIG_NAME = "batch.yaml"

# A folder of puzzles may come from anyone, so it must not choose what runs or where output goes.
_FORBIDDEN_KEYS = ("plugin", "command", "scheduler", "out")
_JSON_TYPES: dict[type, dict[str, Any]] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    Path: {"type": "string"},
    dict: {"type": ["object", "string"], "additionalProperties": {"type": "string"}},
}


@dataclass(frozen=True)
class Settings:
    options: Mapping[str, Any]
    exclude: Sequence[str] = ()
    expect: Mapping[str, Status] = field(default_factory=dict)

    def excludes(self, path: str) -> bool:
        return any(fnmatchcase(path, glob.rstrip("/")) for glob in self.exclude)

    def expected(self, path: str) -> Status | None:
        return next((status for glob, status in self.expect.items() if fnmatchcase(path, glob)), None)


def config_schema(registry: Registry) -> dict[str, Any]:
    """The schema of `batch.yaml`, with a key for each option that the loaded plugins allow there."""
    schema = builtin_schema("batch")
    for option in all_options(registry):
        if option.for_files:
            schema["properties"][option.name] = {**_JSON_TYPES[option.type], "description": option.help}
    return schema


def folder_settings(registry: Registry, folder: str, flags: Mapping[str, Any], use_config: bool) -> Settings:
    names = [name for name in os.listdir(folder) if name.lower() == CONFIG_NAME] if use_config else []
    config = _read_config(registry, os.path.join(folder, names[0]), flags.get("encoding")) if names else {}
    exclude, expect = config.pop("exclude", ()), config.pop("expect", {})
    exclude = [glob.replace("\\", "/") for glob in exclude]
    expect = {glob.replace("\\", "/"): status for glob, status in expect.items()}
    return Settings(default_options(registry) | config | dict(flags), exclude, expect)


def _read_config(registry: Registry, file: str, encoding: str | None) -> dict[str, Any]:
    findings, source, config = Findings(), None, {}
    try:
        source = Source(PurePath(file), fetch(FileRef(file)).data, encoding=encoding, report=findings.report)
        config = _parse_config(registry, source, findings)
    except Malformed as error:
        findings.extend(error.diagnostics)
    if any(each.severity == "error" and each.code != "empty-file" for each in findings.diagnostics):
        report = render(in_order(findings.diagnostics), portable(file), source)
        raise UsageError(f"{portable(file)} is not valid", help="--no-config ignores it", report=report)
    return config


def _parse_config(registry: Registry, source: Source, findings: Findings) -> dict[str, Any]:
    from batch._pipeline.validate import Validator  # jsonschema is slow to import

    format = choose_format(registry, source, ".yaml")
    if format is None:
        raise Malformed("no plugin that reads YAML is loaded", code="unsupported")
    document = read_document(registry, format, source)
    check_limits(Value(document))
    for key in document.data if isinstance(document.data, dict) else ():
        if key.lower() in _FORBIDDEN_KEYS:
            message = f"{CONFIG_NAME} can never load code or name a place to write"
            hint = f"give --{key.lower()} on the command line"
            raise Malformed.of(Value(document)[key].error("forbidden-key", message, help=hint))
    validator = Validator(config_schema(registry))
    config = validator.conform(document, findings.report)
    validator.check(config, findings.report)
    values = {key: config.data[key] for key in ("exclude", "expect") if key in config}
    for option in all_options(registry):
        if option.name in config:
            values[option.name] = _configured(option, config[option.name], str(source.path.parent))
    return values


def _configured(option: Option, value: Value, folder: str) -> Any:
    try:
        if option.type is not Path:
            return option_value(option, value.data)
        path = os.path.join(folder, value.data.replace("\\", "/"))
        if not is_under(path, folder):
            raise ValueError(f"the file must lie under the folder of {CONFIG_NAME}")
        return option_value(option, path)
    except ValueError as error:
        raise Malformed.of(value.error("bad-value", f"{option.name}: {error}")) from error
