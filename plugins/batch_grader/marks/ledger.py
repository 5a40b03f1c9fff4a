"""What a grading remembers for later ones: above all, which work each of the teacher's decisions was made for.

A row of the overrides may name that work. If it does not, the row is bound to a work when it is first read. These
bindings are kept in a hidden file beside the overrides. The ledger, a hidden file in the output folder, has the rest.
"""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Self

from batch import Message, UsageError
from batch.engine import OutputFolder, os_reason, portable

_LEDGER_NAME = ".batch-ledger"


def _mapping_to(values: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": values}


_TEXTS = _mapping_to({"type": "string"})
_GRADES = _mapping_to({"type": "array", "items": {"type": "number"}})
_BINDINGS = _mapping_to({"type": "array", "items": {"type": "string"}, "minItems": 2, "maxItems": 2})
_BINDINGS_SCHEMA = {"type": "object", "required": ["bindings"], "properties": {"bindings": _BINDINGS}}
_ASSIGNMENT = {
    "type": "object",
    "required": ["shown", "bindings", "imported"],
    "properties": {"shown": _TEXTS, "bindings": _BINDINGS, "imported": _GRADES},
}
_LEDGER_SCHEMA = {
    "type": "object",
    "required": ["overrides", "imported"],
    "properties": {"overrides": _TEXTS, "imported": _GRADES, "assignments": _mapping_to(_ASSIGNMENT)},
}


class Binding(NamedTuple):
    work: str  # the fingerprint of the work that the row is for
    part: str = ""  # if the row is for one part, a digest of that part: the row then holds while the rest changes


@dataclass(frozen=True)
class Ledger:
    """What the output folder remembers of one assignment."""

    shown: Mapping[str, str]
    """The fingerprint of each student's work, as it was last graded."""
    bindings: Mapping[str, Binding]
    """A copy of the bindings beside the overrides, in case that file is renamed. They go by each row's key."""
    imported: Mapping[str, list[float]]
    """Each grade that was ever written for the course system to import, by the student's id there."""
    old_bindings: Mapping[str, str]
    """The bindings of release 0.3, which name no assignment: a `part_digest` for each row's `old_key`."""

    @classmethod
    def read(cls, out: str | None, title: str) -> Self:
        """Raises `UsageError`."""
        stored = _read_ledger(out)
        own = stored.get("assignments", {}).get(title, {})
        return cls(
            shown=own.get("shown", {}),
            bindings=_bindings_in(own),
            imported=own.get("imported", stored.get("imported", {})),  # the latter are those of release 0.3
            old_bindings=stored.get("overrides", {}),
        )

    def save(self, folder: OutputFolder, title: str) -> None:
        own = asdict(self)
        old_bindings = own.pop("old_bindings")
        assignments = _read_ledger(folder.path).get("assignments", {}) | {title: own}
        stored = {"overrides": old_bindings, "imported": {}, "assignments": assignments}
        folder.write_lasting(_LEDGER_NAME, json.dumps(stored).encode())


def read_bindings(overrides: str) -> dict[str, Binding]:
    """The bindings beside this overrides file. Raises `UsageError`."""
    return _bindings_in(_read_json(_bindings_path(overrides), _BINDINGS_SCHEMA))


def save_bindings(overrides: str, bindings: Mapping[str, Binding]) -> None:
    """Raises `UsageError` if it cannot, since a row whose binding is lost could be applied to any later work."""
    if bindings == read_bindings(overrides):
        return
    path = _bindings_path(overrides)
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


def _bindings_path(overrides: str) -> str:
    folder, name = os.path.split(overrides)
    return os.path.join(folder, f".{name}.bindings")


def _bindings_in(stored: Mapping[str, Any]) -> dict[str, Binding]:
    return {key: Binding(*binding) for key, binding in stored.get("bindings", {}).items()}


def _read_ledger(out: str | None) -> dict[str, Any]:
    return _read_json(os.path.join(out, _LEDGER_NAME), _LEDGER_SCHEMA) if out else {}


def _read_json(path: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    """A missing file is empty. A damaged one raises `UsageError`: to ignore it would put old decisions on new work."""
    if not os.path.lexists(path):
        return {}
    from jsonschema import Draft202012Validator, ValidationError  # a first grading need not wait for it

    try:
        with open(path, "rb") as file:
            stored: dict[str, Any] = json.load(file)
        Draft202012Validator(schema).validate(stored)
    except (OSError, ValueError, RecursionError, ValidationError) as error:
        message = Message("{file} is damaged, so it is not known which work each decision is for", file=portable(path))
        hint = Message("restore it, or check that each override is meant for today's work and then delete it")
        raise UsageError(message, help=hint) from error
    return stored
