"""Tells quickly that a document is valid, so that jsonschema is imported and asked only when it may not be.

jsonschema takes longer to import than a small puzzle takes to solve. The quick validators on PyPI differ from it at
the edges, whereas this one never says yes where it would say no: a keyword or a type that is not known here is a no.
"""

from collections.abc import Callable, Mapping
from typing import Any

_TYPES: dict[type, set[str]] = {
    dict: {"object"},
    list: {"array"},
    str: {"string"},
    int: {"integer", "number"},
    float: {"number"},
    bool: {"boolean"},
}
_REMARKS = {"$schema", "$defs", "title", "description"}
_TELLS_STRINGS_APART = {"enum", "const", "minLength"}


def is_plainly_valid(data: object, schema: object) -> bool:
    """True only if the data is valid. False says nothing."""
    if not isinstance(schema, dict):
        return schema is True
    if (types := _TYPES.get(type(data))) is None:
        return False
    for keyword, rule in schema.items():
        if keyword == "type":
            if types.isdisjoint([rule] if isinstance(rule, str) else rule):
                return False
        elif keyword not in _REMARKS:
            subject, holds = _RULES.get(keyword, _UNKNOWN)
            if (subject is None or subject in types) and not holds(data, rule, schema):
                return False
    return True


def _is_one_of(data: object, choices: list[object]) -> bool:
    # To Python, True equals 1, also within a list.
    return not isinstance(data, dict | list) and any(type(each) is type(data) and each == data for each in choices)


def _items_hold(items: list[object], rule: object) -> bool:
    if isinstance(rule, dict) and _TELLS_STRINGS_APART.isdisjoint(rule) and set(map(type, items)) == {str}:
        items = items[:1]  # of a million words, one stands for all
    return all(is_plainly_valid(item, rule) for item in items)


def _other_keys_hold(data: dict[str, object], rule: object, schema: Mapping[str, Any]) -> bool:
    return all(is_plainly_valid(data[key], rule) for key in data if key not in schema.get("properties", ()))


# For each keyword: the type that it speaks of, or None for all, and its test of data, its rule and its schema.
_Rule = tuple[str | None, Callable[[Any, Any, Mapping[str, Any]], bool]]
_UNKNOWN: _Rule = None, lambda *_: False
_RULES: dict[str, _Rule] = {
    "const": (None, lambda data, rule, _: _is_one_of(data, [rule])),
    "enum": (None, lambda data, rule, _: _is_one_of(data, rule)),
    "minimum": ("number", lambda data, rule, _: data >= rule),
    "maximum": ("number", lambda data, rule, _: data <= rule),
    "minLength": ("string", lambda data, rule, _: len(data) >= rule),
    "minItems": ("array", lambda data, rule, _: len(data) >= rule),
    "maxItems": ("array", lambda data, rule, _: len(data) <= rule),
    "items": ("array", lambda data, rule, _: _items_hold(data, rule)),
    "required": ("object", lambda data, rule, _: data.keys() >= set(rule)),
    "properties": ("object", lambda data, rule, _: all(is_plainly_valid(data[k], rule[k]) for k in data if k in rule)),
    "additionalProperties": ("object", _other_keys_hold),
}
