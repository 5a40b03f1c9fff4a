"""Says in plain words what a schema error means. jsonschema's own messages quote whole values."""

from collections.abc import Iterator, Mapping, Sequence

from jsonschema import ValidationError

from batch._api.diagnostic import Diagnostic, did_you_mean, quote
from batch._api.document import Value
from batch._api.message import Message
from batch._pipeline.conform import types_of

_TYPES = {
    "array": Message("a list"),
    "boolean": Message("true or false"),
    "integer": Message("a whole number"),
    "null": "null",
    "number": Message("a number"),
    "object": Message("a set of keys and values"),
    "string": Message("text"),
}
_BOUNDS = {
    "minimum": Message("{name} must be at least {limit}"),
    "maximum": Message("{name} must be at most {limit}"),
    "exclusiveMinimum": Message("{name} must be more than {limit}"),
    "exclusiveMaximum": Message("{name} must be less than {limit}"),
    "multipleOf": Message("{name} must be a multiple of {limit}"),
    "minItems": Message("{name} must have {limit} or more items"),
    "maxItems": Message("{name} must have {limit} or fewer items"),
    "minLength": Message("{name} must have {limit} or more characters"),
    "maxLength": Message("{name} must have {limit} or fewer characters"),
}


def explain(error: ValidationError, document: Value) -> Iterator[Diagnostic]:
    value = document
    name: str = Message("the document")
    for key in error.absolute_path:
        value = value[key]
        name = Message("item {number} of {name}", number=key + 1, name=name) if isinstance(key, int) else quote(key)
    schema = error.schema if isinstance(error.schema, Mapping) else {}
    rule, limit, hint = str(error.validator), error.validator_value, _description(schema)
    if rule == "required":
        for key in (key for key in schema["required"] if key not in value):
            message = Message("{name} lacks the key {key}", name=name, key=quote(key))
            yield value.error("missing-key", message, help=_description(schema.get("properties", {}).get(key)))
    elif rule == "type":
        wanted = any_of([_TYPES[each] for each in types_of(schema)])
        message = Message("{name} must be {wanted}, not {found}", name=name, wanted=wanted, found=describe(value.data))
        yield value.error("wrong-type", message, help=hint)
    elif rule in ("enum", "const"):
        message = Message("{name} cannot be {found}", name=name, found=describe(value.data))
        yield value.error(
            "bad-value", message, help=did_you_mean(str(value.data), map(str, schema.get("enum", [limit])))
        )
    else:
        template = _BOUNDS.get(rule) or Message("{name} is not of a form that is allowed here")
        yield value.error("bad-value", Message(template, name=name, limit=str(limit)), help=hint)


def describe(data: object) -> str:
    if isinstance(data, dict | list):
        return _TYPES["object" if isinstance(data, dict) else "array"]
    if data is None or isinstance(data, bool):
        return {None: "null", True: "true", False: "false"}[data]
    if isinstance(data, int | float):
        return str(data)
    if not isinstance(data, str):
        return Message("a {type}", type=type(data).__name__)
    return quote(data) if data != "" else Message("empty")


def any_of(choices: Sequence[str]) -> str:
    if len(choices) < 2:
        return Message.joined("", choices)
    return Message("{first} or {second}", first=choices[0], second=any_of(choices[1:]))


def _description(schema: object) -> str | None:
    """The catalogue has the descriptions in the built-in schemas."""
    text = schema.get("description") if isinstance(schema, Mapping) else None
    return text if text is None or isinstance(text, Message) else Message(text)
