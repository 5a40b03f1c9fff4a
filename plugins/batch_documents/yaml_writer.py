"""Writes YAML that this product, and any other, reads back as it was meant."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

# PyYAML quotes what it would itself read as another type. These are the numbers of YAML 1.2, and the y and n of 1.1.
_OTHER_TYPE = re.compile(
    r"[-+]?(?:(?:[0-9][0-9_]*+(?:\.[0-9_]*+)?|\.[0-9_]++)(?:[eE][-+]?[0-9]+)?|0[oObBxX][0-9a-fA-F_]+)|[yYnN]"
)
# Line breaks in YAML 1.1 only.
_ODD_BREAKS = re.compile("[\x85\u2028\u2029]")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=_style(text))


def _style(text: str) -> str | None:
    if _ODD_BREAKS.search(text):
        return '"'
    if "\n" in text:
        return "|"
    return "'" if _OTHER_TYPE.fullmatch(text) else None


def _list(dumper: yaml.SafeDumper, items: list[object]) -> yaml.SequenceNode:
    is_place = list(map(type, items)) == [int, int]
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_place)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(list, _list)


def write(document: Mapping[str, Any]) -> str:
    # No line is ever wrapped, since a reader must refuse a row that is folded.
    return yaml.dump(dict(document), Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1 << 30)
