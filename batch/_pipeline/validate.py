"""Validates a document against a JSON Schema."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from batch._api.declarations import Format, Kind, builtin_schema
from batch._api.diagnostic import Diagnostic, Findings, Malformed, did_you_mean, quote
from batch._api.document import Document, Value
from batch._api.message import Message
from batch._api.source import Source
from batch._pipeline.conform import Schema, conform, spelling
from batch._pipeline.explain import any_of, describe, plainly_fits, report_errors, validator_of
from batch._pipeline.read import read_document
from batch._plugins.registry import Registry


class Validator:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._validator = cache(lambda: validator_of(schema))

    def conform(self, document: Document, report: Callable[[Diagnostic], None]) -> Value:
        return Value(conform(document, self.schema, report))

    def check(self, document: Value, report: Callable[[Diagnostic], None]) -> None:
        """Report every error. Raises `Malformed` unless the document can do without the values at fault."""
        if not plainly_fits(document.data, self.schema):
            report_errors(document, self._validator(), report)


@cache
def validator_for(registry: Registry, kind: str) -> Validator:
    """A kind's schema, with the keys that every document may have."""
    schema = registry.kinds.items[kind].schema
    properties = builtin_schema("document")["properties"] | dict(schema.get("properties", {}))
    return Validator({**schema, "properties": properties})


def find_kind(registry: Registry, document: Value) -> Kind:
    keys = [key for key in document.data if spelling(key) == "kind"] if isinstance(document.data, dict) else []
    if not keys:
        raise Malformed.of(_no_kind(document, sorted(registry.kinds.items)))
    typed = document.data[keys[0]]
    for kind in registry.kinds:
        if isinstance(typed, str) and spelling(kind.name) == spelling(typed):
            return kind
    shown = quote(typed) if isinstance(typed, str) else Message.joined("", ["(", describe(typed), ")"])
    message, hint = Message("unknown kind {name}", name=shown), did_you_mean(shown, sorted(registry.kinds.items))
    raise Malformed.of(document[keys[0]].error("unknown-kind", message, help=hint))


def _no_kind(document: Value, kinds: list[str]) -> Diagnostic:
    example = any_of([f"kind: {name}" for name in kinds])
    if isinstance(document.data, dict):
        message = Message("the key {key} is missing", key=quote("kind"))
        return document.error("missing-key", message, help=Message("add {example}", example=example))
    message = Message("the file holds {what}, but a puzzle is a set of keys and values", what=describe(document.data))
    return document.error("wrong-type", message, help=Message("begin with {example}", example=example))


def read_key(registry: Registry, kind: str, format: Format, source: Source, key: str) -> Value | None:
    """One key of a file, valid against that key of the kind's schema. None if it lacks it. Raises `Malformed`."""
    document = read_document(registry, format, source)
    pairs = document.data.items() if isinstance(document.data, dict) else ()
    if not (data := {typed: value for typed, value in pairs if spelling(typed) == key}):
        return None
    findings, validator = Findings(), _key_validator(registry, kind, key)
    try:
        value = validator.conform(replace(document, data=data), findings.report)
        validator.check(value, findings.report)
    except Malformed as error:
        findings.extend(error.diagnostics)
    if findings.errors:
        raise Malformed.of(*findings.diagnostics)
    return value[key]


@cache
def _key_validator(registry: Registry, kind: str, key: str) -> Validator:
    """It asks for no key, but keeps every part of the kind's schema that a `$ref` may lead to."""
    schema = registry.kinds.items[kind].schema
    parts = {name: schema[name] for name in ("$id", "$defs", "definitions") if name in schema}
    return Validator({**parts, "properties": {key: {}, **schema.get("properties", {})}})
