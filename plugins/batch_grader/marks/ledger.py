"""What the gradings into one output folder must know of each other, in a hidden file there."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Self

from batch.engine import OutputFolder

_NAME = ".batch-ledger"


@dataclass(frozen=True)
class Ledger:
    """`overrides` has, by a digest of each row, one of the work that it was made for.

    `imported` has, by the course system's id for a student, each grade that was ever written for its import.
    """

    overrides: Mapping[str, str] = field(default_factory=dict)
    imported: Mapping[str, list[float]] = field(default_factory=dict)

    @classmethod
    def read(cls, out: str | None) -> Self:
        if out:
            with suppress(OSError, ValueError, KeyError, TypeError), open(os.path.join(out, _NAME), "rb") as file:
                stored = json.load(file)
                return cls(dict(stored["overrides"]), dict(stored["imported"]))
        return cls()

    def save(self, folder: OutputFolder) -> None:
        if folder.path and self != Ledger.read(folder.path):
            folder.write_lasting(_NAME, json.dumps(asdict(self)).encode())
