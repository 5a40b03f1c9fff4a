"""`run` and `check`: a task for each input, and its result into the output folder."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import overload

from batch._api.declarations import Option
from batch._api.message import Message
from batch._api.results import STATUSES, Result, Run
from batch._core.discover import in_shard, named_inputs
from batch._core.flags import EXECUTOR, JOBS, NO_CONFIG, OUT, REPORT, RESUME
from batch._core.session import Session
from batch._output.folder import OutputFolder
from batch._pipeline.attempt import Attempt
from batch._pipeline.inputs import Input, portable
from batch._pipeline.read import may_be_claimed
from batch._pipeline.record import Record
from batch._pipeline.task import Task

RESULTS_VERSION = 1


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ValueError(Message("write it as I/N with I from 1 to N, such as 1/4"))
    return int(match[1]), int(match[2])


SHARD = Option(name="shard", type=str, metavar="I/N", check=_shard, help=Message("take part I of N of the inputs"))
FLAGS = (OUT, REPORT, JOBS, EXECUTOR, NO_CONFIG, RESUME, SHARD)


class Results(Sequence[Result]):
    """A run's results, read back from the journal one at a time so that memory does not grow with them."""

    def __init__(self, folder: OutputFolder, inputs: Sequence[Input], *, interrupted: bool = False) -> None:
        self.folder, self.interrupted = folder, interrupted
        self._inputs = [input for input in inputs if input.path in folder.entries]

    def __len__(self) -> int:
        return len(self._inputs)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | Sequence[Result]:
        if isinstance(index, slice):
            return Results(self.folder, self._inputs[index])
        return self.folder.record(self._inputs[index].path).result(portable(self._inputs[index].file))

    @property
    def summary(self) -> Mapping[str, int]:
        counts = Counter(entry.status for entry in self.folder.entries.values())
        return {status: counts[status] for status in ("valid", *STATUSES) if counts[status]}

    def json(self) -> Iterator[str]:
        """`results.json`, with a result on each line, so that it suits grep and diff too."""
        head = {"version": RESULTS_VERSION, "interrupted": self.interrupted, "summary": self.summary}
        yield json.dumps(head).removesuffix("}") + ', "results": ['
        for index, input in enumerate(self._inputs):
            line = self.folder.journal.line(self.folder.entries[input.path].offset)
            yield (",\n" if index else "\n") + line.partition(b"\t")[0].decode()
        yield "\n]}\n"


@contextmanager
def run(
    session: Session,
    everything: Sequence[Input],
    paths: Sequence[str],
    step: Callable[[Attempt], Record] = Attempt.process,
) -> Iterator[Results]:
    """Take the step with each input that was found under `paths`. The results can be read within the block."""
    shard = session.flag_values.get(SHARD.name)
    inputs = [input for input in everything if not shard or in_shard(input.path, *_shard(shard))]
    session.choose_reporters("run")
    session.warm_up()
    with session.open_output("run", everything) as folder:
        folder.remove_reports()
        try:
            _process(session, folder, everything, inputs, step)
        except KeyboardInterrupt:
            session.stop_workers()
            results = Results(folder, inputs, interrupted=True)
            folder.write("results.json", results.json())
            yield results
            return
        results = Results(folder, inputs)
        folder.write("results.json", results.json())
        try:
            warn = cache(session.observer.warn)  # two reports may have the same to say
            session.report(Run(results=results, summary=results.summary, options=session.options, warn=warn), folder)
            if not shard and results.summary.keys() == {"skipped"}:
                raise session.no_puzzles(paths)
            yield results
        finally:
            folder.tidy()


def _process(
    session: Session,
    folder: OutputFolder,
    everything: Sequence[Input],
    inputs: Sequence[Input],
    step: Callable[[Attempt], Record],
) -> None:
    names: dict[str, Sequence[str]] = {}  # by input, the files that it points to
    left = []
    for input in _stamped(session, inputs):
        if not may_be_claimed(session.registry, input):
            folder.add(_skipped(session, input))
        elif not (session.flags.resume and (record := folder.take_over(input))):
            left.append(input)
        elif record.names:
            names[input.path] = record.names
    for reply in session.do((Task(input, step) for input in left), len(left), Message("Working")):
        record = reply.value or reply.failure
        assert record
        folder.add(record)
        if record.names:
            names[record.path] = record.names
    names |= _names_in_other_shards(session, folder, everything)
    for input in named_inputs(everything, names):
        if input.path in folder.entries:
            folder.add(_skipped(session, input))


def _stamped(session: Session, inputs: Sequence[Input]) -> Iterator[Input]:
    stamps: dict[tuple[int, str | None], str] = {}  # the inputs of a folder share one mapping of options
    for input in inputs:
        if (key := (id(input.options), input.expected)) not in stamps:
            stamps[key] = session.stamp(input.options, input.expected)
        yield input._replace(stamp=stamps[key])


def _names_in_other_shards(
    session: Session, folder: OutputFolder, everything: Sequence[Input]
) -> dict[str, Sequence[str]]:
    """A file that is no puzzle of any kind may be named by a puzzle in another shard."""
    others = [each for each in everything if each.path not in folder.entries]
    malformed = (path for path, entry in folder.entries.items() if entry.status == "malformed")
    if not others or all(folder.record(path).result().kind for path in malformed):
        return {}
    replies = session.do(
        (Task(each, _survey, each.path) for each in others),
        len(others),
        Message("Looking for the files that puzzles name"),
    )
    return {str(reply.key): reply.names for reply in replies}


def _survey(attempt: Attempt) -> None:
    attempt.validate()


def _skipped(session: Session, input: Input) -> Record:
    return Attempt(session.setup, input._replace(stamp="")).record("skipped")
