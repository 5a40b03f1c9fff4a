"""YAML and JSON, which can hold a puzzle of any kind. No name here is public."""

import re

from batch import Format, Source, hookimpl, lazy

_OBJECT = re.compile(r"\s*\{")
_KIND = re.compile(r'(?i)"kind"\s*:\s*"')


@hookimpl
def batch_formats() -> list[Format]:
    read_json, write_json = lazy("batch_documents.json_format:read"), lazy("batch_documents.json_format:write")
    return [
        Format(
            name="yaml",
            extensions=(".yaml", ".yml"),
            read=lazy("batch_documents.yaml_reader:read"),
            sniff=_is_yaml,
            write=lazy("batch_documents.yaml_writer:write"),
        ),
        Format(name="json", extensions=(".json",), read=read_json, sniff=_is_json, write=write_json),
    ]


def _is_yaml(source: Source) -> bool | None:
    block_or_flow = r"""(?im)^ *['"]?kind['"]? *: *['"]?\w|\A\s*\{(?s:.*)(?<![\w"])kind *:"""
    return (not _is_json(source) and re.search(block_or_flow, source.text) is not None) or None


def _is_json(source: Source) -> bool | None:
    return bool(_OBJECT.match(source.text) and _KIND.search(source.text)) or None
