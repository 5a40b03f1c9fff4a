"""Builds plain data from YAML's events, and remembers where each value stood.

PyYAML's own loaders would turn `no` and `007` into other types, let a repeated key win, and expand
aliases without limit. Here every scalar stays its text.
"""

from array import array
from collections.abc import Iterator
from itertools import islice
from typing import Any

import yaml

from batch import MAX_DEPTH, Malformed, Message, quote
from batch_documents.faults import MAX_VALUES, TOO_DEEP, TOO_MANY, repeated_key
from batch_documents.yaml_runs import Run, without_runs

_CHARACTERS_PER_VALUE = 32
_MERGE = "<<"

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Table:
    """Every value, in the file's order. An object for each would take ten times the memory."""

    def __init__(self) -> None:
        self.data: list[Any] = []
        self.styles = bytearray()  # the sign of each, or a space
        self.marks = array("I")  # four for each value: the line and the column of its start, and of its end
        self.ends = array("I")  # the index of the first value that is not inside it
        self.aliases: dict[int, int] = {}

    def inside(self, index: int) -> Iterator[int]:
        """The items of a list, or the keys and values of a mapping in turn."""
        index = self.aliases.get(index, index)
        part, ends = index + 1, self.ends
        while part < ends[index]:
            yield part
            part = ends[part]


class Node:
    """A value. `start` and `end` are (line, column) from 0; `key` is the node of its key in a mapping.

    `style` is that of a scalar, or `[` for a collection in brackets, or `*` for an alias.
    """

    def __init__(self, table: _Table, index: int, key: "Node | None" = None) -> None:
        self._table, self._index, self.key = table, index, key
        self.data, self.style = table.data[index], chr(table.styles[index]).strip()
        line, column, end_line, end_column = table.marks[4 * index : 4 * index + 4]
        self.start, self.end = (line, column), (end_line, end_column)

    def items(self, *, spanning: bool = False) -> Iterator["Node"]:
        """The items of a list: all, or those that span several lines."""
        marks = self._table.marks
        indexes = self._table.inside(self._index)
        return (Node(self._table, at) for at in indexes if not spanning or marks[4 * at] != marks[4 * at + 2])

    def child(self, key: str | int) -> "Node | None":
        table, parts = self._table, self._table.inside(self._index)
        if isinstance(self.data, list):
            return next((Node(table, at) for at in islice(parts, key, None)), None) if isinstance(key, int) else None
        merged: list[Node] = []
        for name, value in zip(parts, parts, strict=True):
            if _is_merge(table, name):
                source = Node(table, value)
                merged = list(source.items()) if isinstance(source.data, list) else [source]
            elif table.data[name] == key:
                return Node(table, value, Node(table, name))
        return next((source.child(key) for source in merged if key in source.data), None)


def build(text: str) -> Node | None:
    """The tree of the text's one document. Raises `Malformed` or `yaml.YAMLError`."""
    builder = _Builder(*without_runs(text))
    root = _document(builder)
    # A run that no list has taken only looked like one: it was part of a text.
    return _document(_Builder(text, {})) if builder.runs else root


def _document(builder: "_Builder") -> Node | None:
    root = None
    while (event := builder.next_event()) is not None:
        if isinstance(event, yaml.DocumentStartEvent):
            node = Node(builder.table, builder.value(builder.next_event(), 1))
            if root is not None and node.data != "":
                raise _error(
                    event, "syntax", Message("a second document begins here"), Message("a file holds one puzzle")
                )
            root = root if node.data == "" else node
    return root


class _Builder:
    def __init__(self, text: str, runs: dict[tuple[int, int], Run]) -> None:
        self.table = _Table()
        self.runs = runs
        self.next_event: Any = _Loader(text).get_event
        self._anchors: dict[str, tuple[int, int]] = {}  # the index of each, and its size in values
        self._keys: dict[str, str] = {}
        self._values = 0

    def value(self, event: Any, depth: int) -> int:
        """Read the value that begins with this event, and return its index."""
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag is not None:
            hint = Message("remove the tag, or put text that begins with ! in quotes")
            raise _error(event, "yaml-tag", Message("YAML tags are not allowed"), hint)
        before = self._values
        if isinstance(event, yaml.ScalarEvent):
            index = self._add(event, event.value, event.style or "", 1)
            # A long text counts as several values, or aliases of it could fill the memory.
            self._values += len(event.value) // _CHARACTERS_PER_VALUE
        elif depth > MAX_DEPTH:
            raise _error(event, "too-large", TOO_DEEP)
        else:
            index = (self._list if isinstance(event, yaml.SequenceStartEvent) else self._mapping)(event, depth)
            self.table.ends[index] = len(self.table.data)
        if event.anchor:
            self._anchors[event.anchor] = index, self._values - before
        return index

    def _list(self, start: Any, depth: int) -> int:
        table, items = self.table, list[object]()
        index = last = self._add(start, items, "[" if start.flow_style else "", 1)
        while not isinstance(event := self.next_event(), yaml.SequenceEndEvent):
            last = self.value(event, depth + 1)
            items.append(table.data[last])
            if self.runs and (run := self.runs.pop((event.start_mark.line, event.start_mark.column), None)):
                items += self._add_run(event, run)
        end = _end(event) if start.flow_style else Node(table, last).end
        table.marks[4 * index + 2], table.marks[4 * index + 3] = end
        return index

    def _mapping(self, start: Any, depth: int) -> int:
        table, members = self.table, dict[str, object]()
        index = self._add(start, members, "[" if start.flow_style else "", 1)
        lines: dict[str, int] = {}
        merged: list[dict[str, object]] = []
        while not isinstance(event := self.next_event(), yaml.MappingEndEvent):
            name = self.value(event, depth + 1)
            if not isinstance(key := table.data[name], str):
                hint = Message("put text that begins with ? in quotes")
                raise _error(event, "syntax", Message("a key must be plain text"), hint)
            if key in lines:
                hint = Message("it is also on line {line}; keep one", line=lines[key])
                raise _error(event, "duplicate-key", repeated_key(key), hint)
            key = table.data[name] = self._keys.setdefault(key, key)
            lines[key] = event.start_mark.line + 1
            value = table.data[self.value(self.next_event(), depth + 1)]
            if _is_merge(table, name):
                merged = _to_merge(event, value)
            else:
                members[key] = value
        for source in merged:
            # Keys may be in any letter case, so `Row` overrides a merged `row`.
            taken = {key.casefold() for key in members}
            members.update({key: value for key, value in source.items() if key.casefold() not in taken})
        return index

    def _alias(self, event: Any) -> int:
        if event.anchor not in self._anchors:
            message = Message(
                "YAML reads {text} as an alias, and there is no such anchor", text=quote(f"*{event.anchor}")
            )
            raise _error(event, "syntax", message, Message("put text that begins with * in quotes"))
        original, size = self._anchors[event.anchor]
        index = self._add(event, self.table.data[original], "*", size)
        self.table.aliases[index] = original
        return index

    def _add_run(self, above: Any, run: Run) -> list[str]:
        table, items, first = self.table, run.items(), above.start_mark.line + 1
        self._count(above, len(items) + sum(len(item) // _CHARACTERS_PER_VALUE for item in items))
        marks = array("I", [run.column]) * (4 * len(items))
        marks[0::4] = marks[2::4] = array("I", range(first, first + len(items)))
        marks[3::4] = array("I", map(run.column.__add__, map(len, items)))
        table.marks += marks
        table.ends.extend(range(len(table.data) + 1, len(table.data) + 1 + len(items)))
        table.styles += b" " * len(items)
        table.data += items
        return items

    def _count(self, event: Any, values: int) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise _error(event, "too-large", TOO_MANY)

    def _add(self, event: Any, data: object, style: str, values: int) -> int:
        self._count(event, values)
        table, start, end = self.table, event.start_mark, event.end_mark
        index = len(table.data)
        table.data.append(data)
        table.styles.append(ord(style or " "))
        table.marks.extend((start.line, start.column, end.line, end.column))
        table.ends.append(index + 1)
        return index


def _end(event: Any) -> tuple[int, int]:
    return event.end_mark.line, event.end_mark.column


def _is_merge(table: _Table, key: int) -> bool:
    return bool(table.data[key] == _MERGE and table.styles[key] == ord(" "))


def _to_merge(key: Any, value: object) -> list[dict[str, object]]:
    sources: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(source, dict) for source in sources):
        message = Message("<< merges a set of keys and values, or a list of them")
        raise _error(key, "syntax", message, Message("write `<<: *name`, where `&name` marks a set of keys and values"))
    return sources


def _error(event: Any, code: str, message: str, hint: str | None = None) -> Malformed:
    mark = event.start_mark
    return Malformed(message, code=code, line=mark.line + 1, column=mark.column + 1, help=hint)
