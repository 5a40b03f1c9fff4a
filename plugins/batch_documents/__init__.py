"""YAML and JSON, which can hold a puzzle of any kind. No name here is public."""

import re
from collections.abc import Mapping
from typing import Any

from batch import Document, Format, Source, hookimpl
from batch_documents import json_format


@hookimpl
def batch_formats() -> list[Format]:
    return [
        Format(name="yaml", extensions=(".yaml", ".yml"), read=_read_yaml, sniff=_is_yaml, write=_write_yaml),
        Format(name="json", extensions=(".json",), read=json_format.read, sniff=_is_json, write=json_format.write),
    ]


def _is_yaml(source: Source) -> bool | None:
    block_or_flow = r"""(?im)^ *['"]?kind['"]? *: *['"]?\w|\A\s*\{(?s:.*)(?<![\w"])kind *:"""
    return (not _is_json(source) and re.search(block_or_flow, source.text) is not None) or None


def _is_json(source: Source) -> bool | None:
    return bool(re.match(r"\s*\{", source.text) and re.search(r'(?i)"kind"\s*:\s*"', source.text)) or None


def _read_yaml(source: Source) -> Document:
    from batch_documents.yaml_reader import read  # PyYAML is slow to import

    return read(source)


def _write_yaml(document: Mapping[str, Any]) -> str:
    from batch_documents.yaml_writer import write

    return write(document)
