"""Validates a document against a JSON Schema."""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import islice
from operator import getitem
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from batch._api.declarations import Kind, builtin_schema
from batch._api.diagnostic import MAX_ERRORS, Diagnostic, Malformed, did_you_mean, quote
from batch._api.document import Document, Value
from batch._api.message import Message
from batch._pipeline.conform import Schema, conform, spelling
from batch._pipeline.explain import any_of, describe, explain
from batch._plugins.registry import Registry

_PLAIN_ITEMS = Draft202012Validator.VALIDATORS["items"]


def _items(validator: Any, items: Any, instance: Any, schema: Schema) -> Iterator[ValidationError]:
    """`items`, but quick for a long list of strings that any string would do for, such as words."""
    any_string = (
        isinstance(items, dict)
        and items.keys() <= {"type", "description", "properties", "required", "additionalProperties"}
        and "string" in items.get("type", ())
    )
    if not (any_string and isinstance(instance, list) and set(map(type, instance)) <= {str}):
        yield from _PLAIN_ITEMS(validator, items, instance, schema)


_Validator = validators.extend(Draft202012Validator, {"items": _items})  # type: ignore[no-untyped-call]


class Validator:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        # With `$schema` left in, jsonschema would fall back to its own class for the whole document.
        self._validator = _Validator({key: part for key, part in schema.items() if key != "$schema"})

    def conform(self, document: Document, report: Callable[[Diagnostic], None]) -> Value:
        return Value(conform(document, self.schema, report))

    def check(self, document: Value, report: Callable[[Diagnostic], None]) -> None:
        """Report every error. Raises `Malformed` unless the document can do without the values at fault."""
        errors = list(islice(self._validator.iter_errors(document.data), MAX_ERRORS))
        for error in errors:
            for diagnostic in explain(error, document):
                report(diagnostic)
        for error in errors:
            if _is_dispensable(error):
                *path, key = error.absolute_path
                reduce(getitem, path, document.data).pop(key, None)
        if errors and not self._validator.is_valid(document.data):  # a kind relies on its schema
            raise Malformed.of()


def _is_dispensable(error: ValidationError) -> bool:
    """Whether parsing can go on without this value to find more, and no false error will come of it."""
    path = error.absolute_path
    if not path or not isinstance(path[-1], str):
        return False
    is_switch = isinstance(error.schema, dict) and error.schema.get("type") == "boolean"
    return len(path) > 1 or is_switch or path[-1] in builtin_schema("document")["properties"]


@cache
def validator_for(registry: Registry, kind: str) -> Validator:
    """A kind's schema, with the keys that every document may have."""
    schema = registry.kinds.items[kind].schema
    properties = builtin_schema("document")["properties"] | dict(schema.get("properties", {}))
    return Validator({**schema, "properties": properties})


def find_kind(registry: Registry, document: Value) -> Kind:
    kinds = sorted(registry.kinds.items)
    example = any_of([f"kind: {name}" for name in kinds])
    if not isinstance(document.data, dict):
        message = Message(
            "the file holds {what}, but a puzzle is a set of keys and values", what=describe(document.data)
        )
        raise Malformed.of(document.error("wrong-type", message, help=Message("begin with {example}", example=example)))
    key = next((key for key in document.data if spelling(key) == "kind"), None)
    if key is None:
        message = Message("the key {key} is missing", key=quote("kind"))
        raise Malformed.of(document.error("missing-key", message, help=Message("add {example}", example=example)))
    typed = document.data[key]
    for kind in registry.kinds:
        if isinstance(typed, str) and spelling(kind.name) == spelling(typed):
            return kind
    shown = quote(typed) if isinstance(typed, str) else Message.joined("", ["(", describe(typed), ")"])
    message = Message("unknown kind {name}", name=shown)
    raise Malformed.of(document[key].error("unknown-kind", message, help=did_you_mean(shown, kinds)))
