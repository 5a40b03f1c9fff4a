"""Brings what people typed into the spelling that a schema asks for, before it is validated.

Declared keys and fixed values may be in any letter case, and in an untyped format it is the schema that
says whether `007` is a word or a number.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from batch._api.diagnostic import Diagnostic, did_you_mean, nearest, quote
from batch._api.document import MAX_DIGITS, Document, Keys, Value
from batch._api.message import Message
from batch._pipeline.read import TOO_LARGE, too_many_digits

Schema = Mapping[str, Any]

_COMBINING = {"allOf", "anyOf", "oneOf", "$ref"}
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"[-+]?[0-9]+")
_DECIMAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")


def conform(document: Document, schema: Schema, report: Callable[[Diagnostic], None]) -> Document:
    """The document in the schema's spelling. Unknown keys are reported, then mended or left out."""
    conformer = _Conformer(schema, document.untyped, report)
    data = conformer.conform(Value(document), schema, ())
    typed = conformer.as_typed
    return Document(
        data=data,
        locate=lambda keys, offset: document.locate(typed(keys), offset),
        check_lines=lambda keys, cells: document.check_lines(typed(keys), cells),
    )


def spelling(text: object) -> str:
    """What all the accepted spellings of a key or a fixed value have in common."""
    return str(text).strip().casefold().replace("-", "_")


def types_of(schema: Schema) -> list[str]:
    types = schema.get("type", [])
    return [types] if isinstance(types, str) else list(types)


def _referred(root: Schema, reference: str) -> Schema | bool:
    """What a `$ref` leads to. If it leads nowhere, the validator says so."""
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    resolver = Registry[Schema | bool]().resolver_with_root(DRAFT202012.create_resource(root))
    try:
        return resolver.lookup(reference).contents
    except Unresolvable:
        return True


class _Conformer:
    def __init__(self, root: Schema, untyped: bool, report: Callable[[Diagnostic], None]) -> None:
        self._root = root
        self._untyped = untyped
        self._report = report
        self._typed_keys: dict[Keys, str] = {}

    def as_typed(self, keys: Keys) -> Keys:
        if not self._typed_keys:
            return keys
        return tuple(self._typed_keys.get(keys[: depth + 1], key) for depth, key in enumerate(keys))

    def conform(self, value: Value, schema: Schema | bool, keys: Keys) -> Any:
        flat = self._flatten(schema)
        if isinstance(value.data, dict):
            return self._mapping(value, flat, keys)
        if isinstance(value.data, list):
            return self._list(value, flat, keys)
        return self._scalar(value, flat)

    def _flatten(self, schema: Schema | bool) -> Schema:
        """The schema with what its `$ref` and its alternatives allow merged into it."""
        if not isinstance(schema, Mapping):
            return {}
        if _COMBINING.isdisjoint(schema):
            return schema
        parts = [*schema.get("allOf", ()), *schema.get("anyOf", ()), *schema.get("oneOf", ())]
        if "$ref" in schema:
            parts.append(_referred(self._root, schema["$ref"]))
        for part in map(self._flatten, parts):
            schema = {
                **part,
                **schema,
                "type": types_of(schema) + types_of(part),
                "properties": {**part.get("properties", {}), **schema.get("properties", {})},
            }
        return schema

    def _mapping(self, value: Value, schema: Schema, keys: Keys) -> dict[str, Any]:
        properties = schema.get("properties", {})
        conformed: dict[str, Any] = {}
        for typed in value.data:
            key = typed if typed in properties else self._declared_key(value, typed, schema)
            if key in conformed:
                self._report(
                    value[typed].error("duplicate-key", Message("the key {key} is given twice", key=quote(key)))
                )
            elif key is not None:
                if key != typed:
                    self._typed_keys[(*keys, key)] = typed
                inner = properties.get(key, schema.get("additionalProperties", True))
                conformed[key] = self.conform(value[typed], inner, (*keys, key))
        return conformed

    def _declared_key(self, mapping: Value, typed: str, schema: Schema) -> str | None:
        declared: list[str] = list(schema.get("properties", ()))
        for key in declared:
            if spelling(key) == spelling(typed):
                return key
        if schema.get("additionalProperties") is not False or "patternProperties" in schema:
            return str(typed)
        hint = did_you_mean(str(typed), declared)
        self._report(mapping[typed].error("unknown-key", Message("unknown key {key}", key=quote(typed)), help=hint))
        # Going on with the key that was probably meant avoids a second error for its absence.
        meant = nearest(str(typed), declared)
        return None if spelling(meant) in map(spelling, mapping.data) else meant

    def _list(self, value: Value, schema: Schema, keys: Keys) -> list[Any]:
        first, rest = schema.get("prefixItems", ()), self._flatten(schema.get("items", True))
        free_text = not first and "string" in types_of(rest) and "enum" not in rest
        if free_text and set(map(type, value.data)) == {str}:
            words: list[str] = value.data  # millions, perhaps, which need no copy
            return words
        return [
            item
            if (free_text and isinstance(item, str)) or item is None or isinstance(item, int)
            else self.conform(value[index], first[index] if index < len(first) else rest, (*keys, index))
            for index, item in enumerate(value.data)
        ]

    def _scalar(self, value: Value, schema: Schema) -> Any:
        data, types = value.data, types_of(schema)
        if isinstance(data, float) and data.is_integer() and types == ["integer"]:
            return int(data)
        choices = [schema["const"]] if "const" in schema else schema.get("enum", ())
        if isinstance(data, float) and data in choices:  # to JSON Schema, 1.0 is 1
            return choices[choices.index(data)]
        if not isinstance(data, str):
            return data
        for fixed in choices:
            if (self._untyped or isinstance(fixed, str)) and spelling(fixed) == spelling(data):
                return fixed
        return _typed(value, types) if self._untyped and "string" not in types else data


def _typed(value: Value, types: list[str]) -> Any:
    text = value.data.strip()
    if "boolean" in types and text.lower() in _BOOLEANS:
        return _BOOLEANS[text.lower()]
    if "null" in types and text.lower() in ("", "~", "null"):
        return None
    decimal = text.replace(",", ".")
    if not {"integer", "number"} & set(types) or not _DECIMAL.fullmatch(decimal):
        return value.data
    if sum(char.isdigit() for char in text) > MAX_DIGITS:
        raise too_many_digits(value)
    if "number" not in types and "," in text:  # 1,000 is a thousand to some and one to others
        return value.data
    number = int(text) if _INTEGER.fullmatch(text) else float(decimal)
    if abs(number) >= TOO_LARGE:
        raise too_many_digits(value)
    return int(number) if "number" not in types and number == int(number) else number
