"""Builds plain data from YAML's events.

PyYAML's own loaders would turn `no` and `007` into other types, let a repeated key win, and expand
aliases without limit. Here every scalar stays its text.
"""

from typing import Any

import yaml

from batch import MAX_DEPTH, Malformed, Message, quote
from batch_documents.faults import MAX_VALUES, TOO_DEEP, TOO_MANY, repeated_key

Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_CHARACTERS_PER_VALUE = 32


class Builder:
    """Afterwards `values` is the size of the document, and `has_folds` says whether YAML may have joined lines.

    `bare_ends` has the line and the column at which each key's value ends, if it has no quotes or brackets.
    """

    def __init__(self, text: str) -> None:
        self.values, self.has_folds = 0, False
        self.bare_ends: list[tuple[int, int]] = []
        self._next: Any = Loader(text).get_event
        self._anchors: dict[str, tuple[object, int]] = {}  # the data of each, and its size in values

    def document(self) -> object:
        """The text's one document, or "" if it has none. Raises `Malformed` or `yaml.YAMLError`."""
        root: object = ""
        while (event := self._next()) is not None:
            if isinstance(event, yaml.DocumentStartEvent) and (data := self._value(self._next(), 1)) != "":
                if root != "":
                    hint = Message("a file holds one puzzle")
                    raise _error(event, "syntax", Message("a second document begins here"), hint)
                root = data
        return root

    def _value(self, event: Any, depth: int) -> object:
        """Read the value that begins with this event."""
        before = self.values
        if isinstance(event, yaml.AliasEvent):
            data, size = self._alias(event)
        elif event.tag is not None:
            hint = Message("remove the tag, or put text that begins with ! in quotes")
            raise _error(event, "yaml-tag", Message("YAML tags are not allowed"), hint)
        elif isinstance(event, yaml.ScalarEvent):
            # A long text counts as several values, or aliases of it could fill the memory.
            data, size = event.value, 1 + len(event.value) // _CHARACTERS_PER_VALUE
            self.has_folds |= _spans_lines(event)
        elif depth > MAX_DEPTH:
            raise _error(event, "too-large", TOO_DEEP)
        else:
            data, size = self._list(depth) if isinstance(event, yaml.SequenceStartEvent) else self._mapping(depth), 1
        self.values += size
        if self.values > MAX_VALUES:
            raise _error(event, "too-large", TOO_MANY)
        if event.anchor:
            self._anchors[event.anchor] = data, self.values - before
        return data

    def _list(self, depth: int) -> list[object]:
        items = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.append(self._value(event, depth + 1))
        return items

    def _mapping(self, depth: int) -> dict[str, object]:
        members: dict[str, object] = {}
        lines: dict[str, int] = {}
        merged: list[dict[str, object]] = []
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            if not isinstance(key := self._value(event, depth + 1), str):
                hint = Message("put text that begins with ? in quotes")
                raise _error(event, "syntax", Message("a key must be plain text"), hint)
            if key in lines:
                hint = Message("it is also on line {line}; keep one", line=lines[key])
                raise _error(event, "duplicate-key", repeated_key(key), hint)
            lines[key] = event.start_mark.line + 1
            value = self._value(start := self._next(), depth + 1)
            if isinstance(start, yaml.ScalarEvent) and not start.style and start.end_mark:
                self.bare_ends.append((start.end_mark.line, start.end_mark.column))
            if is_merge(event):
                merged = _to_merge(event, value)
            else:
                members[key] = value
        for source in merged:
            # Keys may be in any letter case, so `Row` overrides a merged `row`.
            taken = {key.casefold() for key in members}
            members.update({key: value for key, value in source.items() if key.casefold() not in taken})
        return members

    def _alias(self, event: Any) -> tuple[object, int]:
        if event.anchor not in self._anchors:
            text = quote(f"*{event.anchor}")
            message = Message("YAML reads {text} as an alias, and there is no such anchor", text=text)
            raise _error(event, "syntax", message, Message("put text that begins with * in quotes"))
        return self._anchors[event.anchor]


def is_merge(key: Any) -> bool:
    """Whether an event or a node is the key `<<`, with no quotes."""
    return getattr(key, "value", None) == "<<" and not key.style


def _spans_lines(scalar: Any) -> bool:
    return bool(scalar.start_mark.line != scalar.end_mark.line and scalar.style != "|")


def _to_merge(key: Any, value: object) -> list[dict[str, object]]:
    sources: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(source, dict) for source in sources):
        message = Message("<< merges a set of keys and values, or a list of them")
        raise _error(key, "syntax", message, Message("write `<<: *name`, where `&name` marks a set of keys and values"))
    return sources


def _error(event: Any, code: str, message: str, hint: str | None = None) -> Malformed:
    mark = event.start_mark
    return Malformed(message, code=code, line=mark.line + 1, column=mark.column + 1, help=hint)
