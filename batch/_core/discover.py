"""Finds the inputs under the paths that were given, and tells which of them are no puzzles."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from batch._api.diagnostic import UsageError
from batch._api.message import Message
from batch._output.journal import JOURNAL_SUFFIX, outputs_in
from batch._pipeline.files import MAX_FILE_BYTES, walk
from batch._pipeline.inputs import STANDARD_INPUT, Input, common_start, is_hidden, option_files, portable
from batch._pipeline.settings import CONFIG_NAME, Settings


def find(paths: Sequence[str], settings_of: Callable[[str | None], Settings], out: str | None) -> list[Input]:
    """Every input, sorted by path. One that two of the paths lead to counts once."""
    found: dict[str, Input] = {}
    if STANDARD_INPUT in paths:
        input = Input.of(STANDARD_INPUT, settings_of(None).options)
        found[input.path] = input._replace(suffix=".in", data=sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    paths = [path for path in paths if path != STANDARD_INPUT]
    for path, prefix in zip(paths, _prefixes(paths), strict=True):
        if not os.path.lexists(path):
            raise UsageError(Message("there is no file or folder {path}", path=portable(path)))
        if os.path.isdir(path):
            settings = settings_of(path)
            for inner, file in _files(path, settings, out and os.path.abspath(out)):
                _add(found, Input(prefix + inner, file, path, settings.options, settings.expected(inner)))
        elif (input := Input.of(path, settings_of(None).options)).path.lower() != CONFIG_NAME:
            _add(found, input._replace(path=prefix + input.path))
    return [found[path] for path in sorted(found)]


def in_shard(path: str, index: int, count: int) -> bool:
    """Whether a path falls to shard `index`, from 1. The same on every machine and in every release."""
    return int.from_bytes(hashlib.sha256(path.encode()).digest()[:8]) % count == index - 1


def named_inputs(inputs: Sequence[Input], names: Mapping[str, Iterable[str]]) -> list[Input]:
    """The inputs that an option names, or a puzzle (`names`, by its path): such a file is no puzzle itself."""
    files = {file for options in {id(i.options): i.options for i in inputs}.values() for file in option_files(options)}
    for input in (each for each in inputs if each.path in names):
        own = {os.path.normpath(input.ref(name).path) for name in names[input.path]}
        files |= own - {os.path.normpath(input.file)}  # a puzzle that names itself must still be reported
    identities = {file: identity for file in files if (identity := _identity(file))}
    if not identities:
        return []
    # Only namesakes are looked up on disk, which matters with 100,000 inputs.
    base_names = {os.path.basename(each).casefold() for file in identities for each in (file, os.path.realpath(file))}
    named = set(identities.values())
    return [i for i in inputs if os.path.basename(i.file).casefold() in base_names and _identity(i.file) in named]


def _files(root: str, settings: Settings, out: str | None) -> Iterator[tuple[str, str]]:
    """Each file's path inside the root, and its path on disk."""
    outputs: set[str] = set()
    for parts, folder, files, folders in walk(root):
        inner = "".join(f"{portable(part)}/" for part in parts)
        if files is None:
            yield inner or "./", folder + os.sep  # it gets an error report, so that nothing is lost unseen
            continue
        if any(name.endswith(JOURNAL_SUFFIX) for name in files):
            if (written := outputs_in(folder, given=not parts)) is None:
                folders.clear()
                continue
            outputs.update(inner + name for name in written)
        wanted = [name for name in folders if _is_wanted(name, inner + portable(name), settings)]
        folders[:] = [name for name in wanted if os.path.abspath(os.path.join(folder, name)) != out]
        for name in files:
            if _is_wanted(name, path := inner + portable(name), settings) and path not in outputs:
                yield path, os.path.join(folder, name)


def _is_wanted(name: str, path: str, settings: Settings) -> bool:
    return not (is_hidden(name) or name.lower() == CONFIG_NAME or settings.excludes(path))


def _prefixes(paths: Sequence[str]) -> list[str]:
    """For each path, the folders that lead to it from the deepest folder that holds them all."""
    absolute = [Path(os.path.abspath(path)) for path in paths]
    folders = [(path if os.path.isdir(path) else path.parent).parts for path in absolute]
    shared = common_start(*folders)
    # Paths on different drives share nothing, and then begin with the drive: C:\ becomes C.
    names = [[part if n else "".join(filter(str.isalnum, part)) for n, part in enumerate(f)] for f in folders]
    return ["".join(f"{portable(name)}/" for name in folder[shared:]) for folder in names]


def _add(found: dict[str, Input], input: Input) -> None:
    while (rival := found.get(input.path)) is not None:
        if os.path.abspath(rival.file) == os.path.abspath(input.file):
            return
        input = input._replace(path=input.path + "~")  # `%EA.txt` beside a name that has the byte itself
    found[input.path] = input


def _identity(file: str) -> tuple[int, int] | None:
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
