"""Presents an answer's bytes to a kind: as a document where it is one, and otherwise as plain text."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from batch._api.answer import Answer
from batch._api.diagnostic import Findings, Malformed
from batch._api.document import Document, Keys, Span, Value
from batch._api.source import Source
from batch._grading.matching import ANSWER_EXTENSIONS
from batch._pipeline.conform import spelling
from batch._pipeline.inputs import extension
from batch._pipeline.limits import check_limits
from batch._pipeline.read import GENERIC_EXTENSIONS, choose_format, read_document
from batch._plugins.registry import Registry

if TYPE_CHECKING:
    from batch._pipeline.validate import Validator

# Lines such as `Answer:` above the answer itself.
_HEADING = re.compile(r"(?:\s*[^\W\d_][^\n]{1,80}:[^\S\n]*\n){0,3}")


def present(registry: Registry, kind: str, source: Source) -> Answer:
    """Raises `Malformed` for an answer that is empty, or binary and of no format."""
    suffix = extension(source.path.name)
    has_format = suffix not in (*ANSWER_EXTENSIONS, *GENERIC_EXTENSIONS) and bool(registry.claimants(suffix))
    try:
        text = source.text
    except Malformed:
        if not has_format:
            raise
        text = ""
    else:
        if not text.strip():
            raise Malformed("the answer is empty", code="empty-file")

    def value(key: str) -> Value:
        read = partial(_document_value, registry, kind, source)
        found = _by_extension(read, suffix, key, text) if has_format else _by_content(read, key, text)
        return _text_value(text) if found is None else found

    return Answer(text=text, value=value)


def answer_source(name: str, data: bytes, encoding: str | None, findings: Findings) -> Source:
    return Source(PurePosixPath(name), data, encoding=encoding, report=findings.report)


_Read = Callable[[str, str], Value | None]


def _by_extension(read: _Read, suffix: str, key: str, text: str) -> Value | None:
    try:
        return read(suffix, key)
    except Malformed:
        # Plain rows in a file named like the puzzle, `a.json`, are still an answer.
        if text and not re.search(rf"(?i)\b{re.escape(key)}\W?\s*[:=]", text):
            return None
        raise


def _by_content(read: _Read, key: str, text: str) -> Value | None:
    """A program's output has no extension to go by."""
    if re.match(r'\s*\{\s*"', text):
        return read(".json", key)
    is_yaml = re.search(rf"(?im)^(kind *:|{re.escape(key)} *:\s*(-\s|[|>\[]))", text)
    return read(".yaml", key) if is_yaml else None


def _document_value(registry: Registry, kind: str, source: Source, suffix: str, key: str) -> Value | None:
    format = choose_format(registry, source, suffix)
    document = read_document(registry, format, source) if format else Document(data=None)
    if not isinstance(document.data, dict):
        return None
    check_limits(Value(document))
    # Whatever else the answer says, its own board or rules, is no part of it.
    data = {typed: value for typed, value in document.data.items() if spelling(typed) == key}
    if not data:
        return None
    findings, validator = Findings(), _validator(registry, kind, key)
    try:
        value = validator.conform(replace(document, data=data), findings.report)
        validator.check(value, findings.report)
    except Malformed as error:
        findings.extend(error.diagnostics)
    if findings.errors:
        raise Malformed.of(*findings.diagnostics)
    return value[key]


@cache
def _validator(registry: Registry, kind: str, key: str) -> "Validator":
    from batch._pipeline.validate import Validator  # jsonschema is slow to import

    schema = registry.kinds.items[kind].schema
    return Validator({"$defs": schema.get("$defs", {}), "properties": {key: schema.get("properties", {}).get(key, {})}})


def _text_value(text: str) -> Value:
    heading = _HEADING.match(text)
    start = heading.end() if heading else 0

    def locate(keys: Keys, offset: int | None) -> Span | None:
        return None if offset is None else Span.at(text, start + offset)

    return Value(Document(data=text[start:], locate=locate))
