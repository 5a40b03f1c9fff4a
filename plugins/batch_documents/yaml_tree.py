"""Builds plain data from YAML's events, and remembers where each value stood.

PyYAML's own loaders would turn `no` and `007` into other types, let a repeated key win, and expand
aliases without limit. Here every scalar stays its text.
"""

from collections.abc import Iterator
from typing import Any

import yaml

from batch import MAX_DEPTH, Malformed, quote

MAX_VALUES = 5_000_000
_CHARACTERS_PER_VALUE = 32

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Node:
    """A value. `start` and `end` are (line, column) from 0; `key` is the node of its key in a mapping."""

    __slots__ = ("children", "data", "end", "key", "size", "start", "style")

    def __init__(self, event: Any, data: Any) -> None:
        self.data = data
        self.start: tuple[int, int] = (event.start_mark.line, event.start_mark.column)
        self.end: tuple[int, int] = (event.end_mark.line, event.end_mark.column)
        self.style: str = getattr(event, "style", None) or ("[" if getattr(event, "flow_style", 0) else "")
        self.children: Any = None  # a list or a dict of nodes, like `data`
        self.key: Node | None = None
        self.size = 1  # in values, with aliases expanded


def build(text: str) -> Node | None:
    """The tree of the text's one document. Raises `Malformed` or `yaml.YAMLError`."""
    events = yaml.parse(text, _Loader)
    builder = _Builder(events)
    root = None
    for event in events:
        if isinstance(event, yaml.DocumentStartEvent):
            node = builder.node(next(events), 1)
            if root is not None and node.data != "":
                raise _error(event, "syntax", "a second document begins here", "a file holds one puzzle")
            root = root if node.data == "" else node
    return root


class _Builder:
    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, Node] = {}
        self._values = 0

    def node(self, event: Any, depth: int) -> Node:
        before = self._values
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        self._count(event, 1)
        if event.tag is not None:
            hint = "remove the tag, or put text that begins with ! in quotes"
            raise _error(event, "yaml-tag", "YAML tags are not allowed", hint)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event, event.value)
            # A long text counts as several values, or aliases of it could fill the memory.
            self._values += len(event.value) // _CHARACTERS_PER_VALUE
        elif depth > MAX_DEPTH:
            raise _error(event, "too-large", f"values are nested more than {MAX_DEPTH} deep")
        else:
            node = (self._list if isinstance(event, yaml.SequenceStartEvent) else self._mapping)(event, depth)
        node.size = self._values - before
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _list(self, start: Any, depth: int) -> Node:
        node = Node(start, [])
        node.children = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            node.children.append(self.node(event, depth + 1))
        node.data = [child.data for child in node.children]
        node.end = Node(event, None).end if node.style else node.children[-1].end
        return node

    def _mapping(self, start: Any, depth: int) -> Node:
        node = Node(start, {})
        node.children = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key = self.node(event, depth + 1)
            if not isinstance(key.data, str):
                raise _error(event, "syntax", "a key must be plain text", "put text that begins with ? in quotes")
            if key.data in node.data:
                first = node.children[key.data].key.start[0] + 1
                message = f"the key {quote(key.data)} is given twice"
                raise _error(event, "duplicate-key", message, f"it is also on line {first}; keep one")
            child = self.node(next(self._events), depth + 1)
            child.key = key
            node.data[key.data], node.children[key.data] = child.data, child
        return node

    def _alias(self, event: Any) -> Node:
        if event.anchor not in self._anchors:
            message = f"YAML reads {quote('*' + event.anchor)} as an alias, and there is no such anchor"
            raise _error(event, "syntax", message, "put text that begins with * in quotes")
        original = self._anchors[event.anchor]
        self._count(event, original.size)
        node = Node(event, original.data)
        node.children, node.style = original.children, "*"
        return node

    def _count(self, event: Any, values: int) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise _error(event, "too-large", f"the document expands to more than {MAX_VALUES:,} values")


def _error(event: Any, code: str, message: str, hint: str | None = None) -> Malformed:
    mark = event.start_mark
    return Malformed(message, code=code, line=mark.line + 1, column=mark.column + 1, help=hint)
