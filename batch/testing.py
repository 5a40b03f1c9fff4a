"""Helpers for the tests of a plugin. They need no test framework, and fail with AssertionError."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from batch._api.declarations import Format
from batch._api.hookspecs import hookimpl
from batch._api.results import Result
from batch._pipeline.inputs import lone_input
from batch._pipeline.options import all_options, default_options, option_value
from batch._pipeline.process import CheckTask, ProcessTask
from batch._pipeline.record import unpack
from batch._pipeline.task import Bench
from batch._plugins.loading import Selection, load, select
from batch._plugins.registry import Plugin, Registry

__all__ = ["check_format", "run_file"]


def run_file(path: str | Path, *, plugins: Iterable[str | Path] = (), **options: Any) -> Result:
    """What `batch run` makes of one file, but in this process and with nothing written.

    `plugins` are files, as for `--plugin`. `options` are flags by name: `must_win=True`.
    """
    registry = load(select(plugins))
    declared = {option.name: option for option in all_options(registry)}
    if unknown := options.keys() - declared.keys():
        raise TypeError(f"unknown options: {', '.join(sorted(unknown))}")
    given = {name: option_value(declared[name], value) for name, value in options.items() if value is not None}
    registry.switch("")
    task = ProcessTask(lone_input(path, default_options(registry) | given))
    return unpack(task.run(Bench(registry, debug=True)), str(path))


def check_format(format: Format, samples: Iterable[str | Path]) -> None:
    """Check what every format must do. It need not be installed.

    Each sample is a valid puzzle. An empty file and junk are `malformed`, or declined by `sniff`. A sample
    that is cut short is never an `error`; it may be valid, as half a word list is.
    """
    paths = [Path(sample) for sample in samples]
    if not paths:
        raise AssertionError("check_format needs at least one sample")
    registry = _registry_with(format)
    for path in paths:
        _expect(registry, path, ("valid",), f"the sample {path.name}")
    with tempfile.TemporaryDirectory() as scratch:
        broken = Path(scratch, f"broken{next(iter(format.extensions), '')}")
        for what, data, statuses in _broken_files(paths):
            broken.write_bytes(data)
            _expect(registry, broken, statuses, what)


def _broken_files(samples: list[Path]) -> Iterator[tuple[str, bytes, tuple[str, ...]]]:
    refused = ("malformed", "skipped")
    yield "an empty file", b"", refused
    yield "a blank file", b" \r\n\r\n", refused
    yield "a file of prose", b"Not a puzzle, only a note.\n" * 3, refused
    for size in (1, 16, 4096):
        yield f"{size} random bytes", Random(size).randbytes(size), refused
    for sample in samples:
        data = sample.read_bytes()
        for size in sorted({len(data) * step // 16 for step in range(1, 16)} | {1, 2, len(data) - 1}):
            yield f"the first {size} bytes of {sample.name}", data[:size], ("valid", *refused)


def _expect(registry: Registry, path: Path, statuses: tuple[str, ...], what: str) -> None:
    reply = CheckTask(lone_input(path, default_options(registry))).run(Bench(registry, debug=True))
    if reply.status not in statuses:
        raise AssertionError(f"{what} is {reply.status}, but should be {statuses[0]}\n\n{reply.report}")


def _registry_with(format: Format) -> Registry:
    """The installed kinds and options, with this format in place of all others."""

    class OnlyFormat:
        @hookimpl
        def batch_formats(self) -> list[Format]:
            return [format]

    registry = load.__wrapped__(Selection())  # a copy of its own, since it is changed
    registry.formats.items.clear()
    registry.formats.owners.clear()
    registry.add(Plugin(f"{format.name} (under test)", "", ""), OnlyFormat())
    return registry
