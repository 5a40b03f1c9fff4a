"""Decides which of an earlier run's results still hold."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from batch._api.diagnostic import Malformed
from batch._output.folder import OutputFolder
from batch._pipeline.files import FileRef, fetch
from batch._pipeline.inputs import Input
from batch._pipeline.options import all_options
from batch._pipeline.record import Record
from batch._pipeline.task import Bench
from batch._version import VERSION


class Stamps:
    """A short text for all that bears on a result, apart from the content of its files."""

    def __init__(self, bench: Bench) -> None:
        self._watched = [option.name for option in all_options(bench.registry) if option.for_files]
        self._product = [VERSION, bench.registry.versions(), bench.pictures, bench.debug]
        self._by_settings: dict[int, str] = {}

    def of(self, input: Input) -> str:
        key = id(input.options)  # the inputs of a folder share one mapping
        if key not in self._by_settings:
            self._by_settings[key] = self._digest(input.options)
        return f"{self._by_settings[key]} {input.expected}"

    def _digest(self, options: Mapping[str, Any]) -> str:
        watched = {name: options[name] for name in self._watched}
        text = json.dumps([self._product, watched], sort_keys=True, default=str)
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def take_over(folder: OutputFolder, input: Input, stamp: str) -> Record | None:
    """Keep the input's earlier result, if it has one and nothing that went into it has changed."""
    offset = folder.journal.earlier.get(input.path)
    if offset is None:
        return None
    try:
        record = folder.journal.record(offset)
        kept = json.loads(record.private)
        holds = kept["stamp"] == stamp and all(_digest(input.ref(name)) == was for name, was in kept["reads"])
    except (ValueError, KeyError, TypeError):  # a damaged line costs only the work on its file
        return None
    if not holds:
        return None
    folder.keep(record, offset)
    return record


def _digest(ref: FileRef) -> str | None:
    try:
        return fetch(ref).digest
    except Malformed:
        return None
