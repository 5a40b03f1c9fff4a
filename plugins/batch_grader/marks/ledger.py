"""What the gradings into one output folder must know of each other, in a hidden file there."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from batch.engine import OutputFolder
from batch_grader.marks.bindings import BINDINGS_SCHEMA, Bindings, bindings_of, read_record

_NAME = ".batch-ledger"

_TEXTS = {"type": "object", "additionalProperties": {"type": "string"}}
_GRADES = {"type": "object", "additionalProperties": {"type": "array", "items": {"type": "number"}}}
_ASSIGNMENT = {
    "type": "object",
    "required": ["shown", "bindings", "imported"],
    "properties": {"shown": _TEXTS, "bindings": BINDINGS_SCHEMA, "imported": _GRADES},
}
_SCHEMA = {
    "type": "object",
    "required": ["overrides", "imported"],
    "properties": {
        "overrides": _TEXTS,
        "imported": _GRADES,
        "assignments": {"type": "object", "additionalProperties": _ASSIGNMENT},
    },
}


@dataclass(frozen=True)
class Ledger:
    """What the folder knows of one assignment."""

    shown: Mapping[str, str]
    """The fingerprint of each student's work, as it was last graded."""
    bindings: Bindings
    """A copy of those beside the overrides file, so that they outlast a new name for that file."""
    imported: Mapping[str, list[float]]
    """By the course system's id for a student, each grade that was ever written for its import."""
    released: Mapping[str, str]
    """The bindings that release 0.3 made: a `part_digest` by a digest of each row. They name no assignment."""

    @classmethod
    def read(cls, out: str | None, title: str) -> Self:
        """Raises `UsageError`."""
        stored = _stored(out)
        own = stored.get("assignments", {}).get(title, {})
        return cls(
            shown=own.get("shown", {}),
            bindings=bindings_of(own.get("bindings", {})),
            imported=own.get("imported", stored.get("imported", {})),  # the latter are those of release 0.3
            released=stored.get("overrides", {}),
        )

    def save(self, folder: OutputFolder, title: str) -> None:
        own = asdict(self)
        released = own.pop("released")
        assignments = _stored(folder.path).get("assignments", {}) | {title: own}
        stored = {"overrides": released, "imported": {}, "assignments": assignments}
        folder.write_lasting(_NAME, json.dumps(stored).encode())


def _stored(out: str | None) -> dict[str, Any]:
    return read_record(os.path.join(out, _NAME), _SCHEMA) if out else {}
