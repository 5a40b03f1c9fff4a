"""Which work each row of an overrides file was made for, where the row does not say. A hidden file beside it knows."""

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from batch import Message, UsageError
from batch.engine import os_reason, portable


class Binding(NamedTuple):
    """`work` is a fingerprint. With a digest of its own `part`, a row outlasts a new answer to another puzzle."""

    work: str
    part: str = ""


Bindings = Mapping[str, Binding]
"""By a digest of each row."""

BINDINGS_SCHEMA = {
    "type": "object",
    "additionalProperties": {"type": "array", "items": {"type": "string"}, "minItems": 2, "maxItems": 2},
}
_FILE_SCHEMA = {"type": "object", "required": ["bindings"], "properties": {"bindings": BINDINGS_SCHEMA}}


def read_bindings(overrides: str) -> Bindings:
    """Raises `UsageError`."""
    return bindings_of(read_record(_beside(overrides), _FILE_SCHEMA).get("bindings", {}))


def save_bindings(overrides: str, bindings: Bindings) -> None:
    """Whole or not at all. Raises `UsageError`, since a row that is not remembered could land on any later work."""
    if bindings == read_bindings(overrides):
        return
    path = _beside(overrides)
    draft = f"{path}.draft"
    try:
        with open(draft, "w", encoding="utf-8") as file:
            json.dump({"bindings": bindings}, file)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        message = Message("cannot write to {path}: {reason}", path=portable(path), reason=os_reason(error))
        hint = Message("it records which work each decision is for: keep the overrides where you can write")
        raise UsageError(message, help=hint) from error


def bindings_of(stored: Mapping[str, list[str]]) -> Bindings:
    return {row: Binding(*binding) for row, binding in stored.items()}


def read_record(path: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    """What an earlier grading left in a file of JSON, or nothing if there is no such file.

    A damaged one raises `UsageError`: to start afresh would put old decisions on new work.
    """
    if not os.path.lexists(path):
        return {}
    from jsonschema import Draft202012Validator, ValidationError  # a first grading need not wait for it

    try:
        with open(path, "rb") as file:
            record: dict[str, Any] = json.load(file)
        Draft202012Validator(schema).validate(record)
    except (OSError, ValueError, RecursionError, ValidationError) as error:
        message = Message("{file} is damaged, so it is not known which work each decision is for", file=portable(path))
        hint = Message("restore it, or check that each override is meant for today's work and then delete it")
        raise UsageError(message, help=hint) from error
    return record


def _beside(overrides: str) -> str:
    folder, name = os.path.split(overrides)
    return os.path.join(folder, f".{name}.bindings")
