"""A run's results, read back from the journal one at a time so that memory does not grow with them."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import overload

from batch._api.results import STATUSES, Result
from batch._output.folder import OutputFolder
from batch._pipeline.inputs import Input, portable
from batch._pipeline.record import unpack

RESULTS_VERSION = 1


class StoredResults(Sequence[Result]):
    def __init__(self, folder: OutputFolder, inputs: Sequence[Input]) -> None:
        self._folder = folder
        self._inputs = [input for input in inputs if input.path in folder.entries]

    def __len__(self) -> int:
        return len(self._inputs)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | Sequence[Result]:
        if isinstance(index, slice):
            return StoredResults(self._folder, self._inputs[index])
        input = self._inputs[index]
        record = self._folder.journal.record(self._folder.entries[input.path].offset)
        return unpack(record, portable(input.file))


def summarise(folder: OutputFolder) -> Mapping[str, int]:
    counts = Counter(entry.status for entry in folder.entries.values())
    return {status: counts[status] for status in STATUSES if counts[status]}


def write_results(folder: OutputFolder, *, interrupted: bool = False) -> None:
    """`results.json`, with a result on each line, so that it suits grep and diff too."""

    def chunks() -> Iterator[bytes]:
        head = {"version": RESULTS_VERSION, "interrupted": interrupted, "summary": summarise(folder)}
        yield json.dumps(head).removesuffix("}").encode() + b', "results": ['
        for index, path in enumerate(sorted(folder.entries)):
            public = folder.journal.line(folder.entries[path].offset).partition(b"\t")[0]
            yield (b",\n" if index else b"\n") + public
        yield b"\n]}\n"

    folder.write_bytes("results.json", chunks())
