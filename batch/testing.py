"""Helpers for the tests of a plugin. They need no test framework, and fail with AssertionError."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from types import SimpleNamespace

from batch._api.declarations import Format
from batch._api.hookspecs import hookimpl
from batch._api.results import Result
from batch._pipeline.attempt import Attempt
from batch._pipeline.inputs import Input
from batch._pipeline.options import all_options, defaults, option_values
from batch._pipeline.task import Task
from batch._plugins.loading import Setup, load, select
from batch._plugins.registry import Plugin

__all__ = ["check_format", "run_file"]


def run_file(path: str | Path, *, plugins: Iterable[str | Path] = (), **options: object) -> Result:
    """What `batch run` makes of one file, but in this process and with nothing written.

    `plugins` are files, as for `--plugin`. `options` are flags by name: `must_win=True`.
    """
    if not Path(path).is_file():
        raise AssertionError(f"run_file needs a file, and {path} is none; for a folder, use batch.run")
    setup = select(plugins, debug=True)
    declared = {option.name: option for option in all_options(setup.registry)}
    if unknown := options.keys() - declared.keys():
        raise TypeError(f"unknown options: {', '.join(sorted(unknown))}")
    values = defaults(declared.values())
    for name in (name for name in options if options[name] is not None):
        values |= option_values(declared[name], options[name])
    reply = Task(Input.of(path, values), Attempt.process).run(setup)
    record = reply.value or reply.failure
    assert record
    return record.result(str(path))


def check_format(format: Format, samples: Iterable[str | Path], *, plugins: Iterable[str | Path] = ()) -> None:
    """Check what every format must do. The format need not be installed.

    Each sample is a valid puzzle. An empty file and junk are `malformed`, or declined by `sniff`. A sample
    that is cut short is never an `error`; it may be valid, as half a word list is.

    `plugins` are files, as for `--plugin`. Name the one that declares the samples' kind, unless it is installed.
    """
    paths = [Path(sample) for sample in samples]
    if not paths:
        raise AssertionError("check_format needs at least one sample")
    setup = _setup_with(format, plugins)
    for path in paths:
        _expect(setup, path, ("valid",), f"the sample {path.name}")
    with tempfile.TemporaryDirectory() as scratch:
        broken = Path(scratch, f"broken{next(iter(format.extensions), '')}")
        for what, data, statuses in _broken_files(paths):
            broken.write_bytes(data)
            _expect(setup, broken, statuses, what)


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


def _expect(setup: Setup, path: Path, statuses: tuple[str, ...], what: str) -> None:
    failure = Task(Input.of(path, defaults(all_options(setup.registry))), Attempt.check).run(setup).failure
    status, report = (failure.status, failure.report) if failure else ("valid", "")
    if status not in statuses:
        raise AssertionError(f"{what} is {status}, but should be {statuses[0]}\n\n{report}")


def _setup_with(format: Format, plugins: Iterable[str | Path]) -> Setup:
    """The kinds and options of the installed plugins and of these files, with this format in place of all others."""
    own = load(select(plugins).files)
    own.formats.items.clear()
    own.formats.owners.clear()
    own.add(Plugin(f"{format.name} (under test)", "", ""), SimpleNamespace(batch_formats=hookimpl(lambda: [format])))

    class OwnSetup(Setup):
        registry = own

    return OwnSetup(debug=True)
