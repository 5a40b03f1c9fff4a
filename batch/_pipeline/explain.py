"""Has jsonschema find a document's errors, and says them in plain words: its own messages quote whole values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import islice
from operator import getitem
from typing import TYPE_CHECKING, Any

from batch._api.declarations import builtin_schema
from batch._api.diagnostic import MAX_ERRORS, Diagnostic, Malformed, did_you_mean, quote
from batch._api.document import Value
from batch._api.message import Message
from batch._pipeline.conform import Schema, types_of

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

_TYPES = {
    "array": Message("a list"),
    "boolean": Message("true or false"),
    "integer": Message("a whole number"),
    "null": "null",
    "number": Message("a number"),
    "object": Message("a set of keys and values"),
    "string": Message("text"),
}
_PLAIN_KEYWORDS = {"$schema", "title", "description", "type", "items", "required", "properties", "additionalProperties"}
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


def validator_of(schema: Schema) -> "Validator":
    # With `$schema` left in, jsonschema would fall back to its own class for the whole document.
    return _validator_class()({key: part for key, part in schema.items() if key != "$schema"})


def report_errors(document: Value, validator: "Validator", report: Callable[[Diagnostic], None]) -> None:
    """Raises `Malformed` unless the document can do without the values at fault, which are taken out of it."""
    errors = list(islice(validator.iter_errors(document.data), MAX_ERRORS))
    for error in errors:
        for diagnostic in _explain(error, document):
            report(diagnostic)
    for error in filter(_is_dispensable, errors):
        *path, key = error.absolute_path
        reduce(getitem, path, document.data).pop(key, None)
    if errors and not validator.is_valid(document.data):  # a kind relies on its schema
        raise Malformed.of()


@cache
def _validator_class() -> Callable[[Schema], "Validator"]:
    from jsonschema import Draft202012Validator, validators

    def items(validator: Any, rule: Any, instance: object, schema: Schema) -> Iterator["ValidationError"]:
        """A list may have millions of texts. Where the rule allows any text, only the other items are checked."""
        if not (isinstance(instance, list) and _asks_only_for("string", rule)) or "prefixItems" in schema:
            yield from Draft202012Validator.VALIDATORS["items"](validator, rule, instance, schema)
            return
        for index, item in enumerate(instance):
            if not isinstance(item, str):
                yield from validator.descend(item, rule, path=index)

    return validators.extend(Draft202012Validator, {"items": items})  # type: ignore[no-untyped-call, no-any-return]


def plainly_fits(data: object, rule: Any) -> bool:
    """Whether it is only texts, in lists or under keys, that the rule is sure to take. Most puzzles are."""
    if isinstance(data, str):
        return _asks_only_for("string", rule) or rule == {"const": data}
    if isinstance(data, list) and _asks_only_for("array", rule):
        return _asks_only_for("string", rule.get("items")) and set(map(type, data)) == {str}
    if isinstance(data, dict) and _asks_only_for("object", rule) and data.keys() >= set(rule.get("required", ())):
        return all(plainly_fits(value, rule.get("properties", {}).get(key)) for key, value in data.items())
    return False


def _asks_only_for(sort: str, rule: Any) -> bool:
    return isinstance(rule, dict) and rule.keys() <= _PLAIN_KEYWORDS and sort in types_of(rule)


def _is_dispensable(error: "ValidationError") -> bool:
    """Whether parsing can go on without this value to find more, and no false error will come of it."""
    path = error.absolute_path
    if not path or not isinstance(path[-1], str):
        return False
    is_switch = isinstance(error.schema, dict) and error.schema.get("type") == "boolean"
    return len(path) > 1 or is_switch or path[-1] in builtin_schema("document")["properties"]


def _explain(error: "ValidationError", document: Value) -> Iterator[Diagnostic]:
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
