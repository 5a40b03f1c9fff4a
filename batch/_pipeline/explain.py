"""Says in plain words what a schema error means. jsonschema's own messages quote whole values."""

from collections.abc import Iterator, Mapping
from typing import Any

from jsonschema import ValidationError

from batch._api.diagnostic import Diagnostic, did_you_mean, quote
from batch._api.document import Value
from batch._pipeline.conform import types_of

_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "a set of keys and values",
    "string": "text",
}
_BOUNDS = {
    "minimum": "be at least {}",
    "maximum": "be at most {}",
    "exclusiveMinimum": "be more than {}",
    "exclusiveMaximum": "be less than {}",
    "multipleOf": "be a multiple of {}",
    "minItems": "have {} or more items",
    "maxItems": "have {} or fewer items",
    "minLength": "have {} or more characters",
    "maxLength": "have {} or fewer characters",
}


def explain(error: ValidationError, document: Value) -> Iterator[Diagnostic]:
    value, name = document, "the document"
    for key in error.absolute_path:
        value = value[key]
        name = f"item {key + 1} of {name}" if isinstance(key, int) else quote(key)
    schema = error.schema if isinstance(error.schema, Mapping) else {}
    rule, limit, hint = str(error.validator), error.validator_value, schema.get("description")
    if rule == "required":
        yield from _missing_keys(value, name, schema)
    elif rule == "type":
        wanted = " or ".join(_TYPES[each] for each in types_of(schema))
        yield value.error("wrong-type", f"{name} must be {wanted}, not {describe(value.data)}", help=hint)
    elif rule in ("enum", "const"):
        choices = map(str, schema.get("enum", [limit]))
        hint = did_you_mean(str(value.data), choices)
        yield value.error("bad-value", f"{name} cannot be {describe(value.data)}", help=hint)
    elif rule in _BOUNDS:
        yield value.error("bad-value", f"{name} must {_BOUNDS[rule].format(limit)}", help=hint)
    else:
        yield value.error("bad-value", f"{name} is not of a form that is allowed here", help=hint)


def describe(data: Any) -> str:
    if isinstance(data, dict | list):
        return _TYPES["object" if isinstance(data, dict) else "array"]
    if data is None or isinstance(data, bool):
        return {None: "null", True: "true", False: "false"}[data]
    if isinstance(data, int | float):
        return str(data)
    if not isinstance(data, str):
        return f"a {type(data).__name__}"
    return quote(data) if data != "" else "empty"


def _missing_keys(value: Value, name: str, schema: Mapping[str, Any]) -> Iterator[Diagnostic]:
    for key in schema["required"]:
        if key not in value:
            about = schema.get("properties", {}).get(key)
            hint = about.get("description") if isinstance(about, Mapping) else None
            yield value.error("missing-key", f"{name} lacks the key {quote(key)}", help=hint)
