"""Finds the inputs under the paths that were given."""

import hashlib
import os
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from batch._api.diagnostic import UsageError
from batch._pipeline.inputs import Input, common_start, is_hidden, lone_input, portable
from batch._pipeline.options import default_options
from batch._pipeline.settings import CONFIG_NAME, Settings, folder_settings
from batch._plugins.registry import Registry

JOURNAL_SUFFIX = ".batch-journal"


@dataclass(frozen=True)
class Finder:
    """`outputs_in(folder, given)` lists what runs wrote in a folder, or is None if all of it is output."""

    registry: Registry
    flags: Mapping[str, Any]
    outputs_in: Callable[[str, bool], Container[str] | None]
    use_config: bool = True
    out: str | None = None

    def find(self, paths: Sequence[str]) -> list[Input]:
        """Every input, sorted by path. One that two of the paths lead to counts once."""
        found: dict[str, Input] = {}
        for path, prefix in zip(paths, _prefixes(paths), strict=True):
            for input in self._inputs(path, prefix):
                _add(found, input)
        return [found[path] for path in sorted(found)]

    def _inputs(self, path: str, prefix: str) -> Iterator[Input]:
        if not os.path.lexists(path):
            raise UsageError(f"there is no file or folder {portable(path)}")
        if not os.path.isdir(path):
            input = lone_input(path, default_options(self.registry) | dict(self.flags))
            if input.path.lower() != CONFIG_NAME:
                yield input._replace(path=prefix + input.path)
            return
        settings = folder_settings(self.registry, path, self.flags, self.use_config)
        for inner, file in self._walk(path, settings):
            yield Input(prefix + inner, file, path, settings.options, settings.expected(inner))

    def _walk(self, root: str, settings: Settings) -> Iterator[tuple[str, str]]:
        """Each file's path inside the root, and its path on disk."""
        outputs: list[tuple[str, Container[str]]] = []
        folders = [("", root)]
        while folders:
            inner, folder = folders.pop()
            try:
                entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            except OSError:
                yield inner or "./", folder + os.sep  # it gets an error report, so that nothing is lost unseen
                continue
            if any(entry.name.endswith(JOURNAL_SUFFIX) for entry in entries):
                if (written := self.outputs_in(folder, folder == root)) is None:
                    continue
                outputs.append((inner, written))
            for entry in entries:
                path = inner + portable(entry.name)
                if self._passes_over(entry, path, settings) or _is_output(path, outputs):
                    continue
                if not _is_folder(entry):
                    yield path, entry.path
                elif not _is_link(entry) and os.path.abspath(entry.path) != self.out:
                    folders.append((path + "/", entry.path))

    def _passes_over(self, entry: os.DirEntry[str], path: str, settings: Settings) -> bool:
        return is_hidden(entry.name) or entry.name.lower() == CONFIG_NAME or settings.excludes(path)


def in_shard(path: str, index: int, count: int) -> bool:
    """Whether a path falls to shard `index`, from 1. The same on every machine and in every release."""
    return int.from_bytes(hashlib.sha256(path.encode()).digest()[:8]) % count == index - 1


def _is_output(path: str, outputs: Sequence[tuple[str, Container[str]]]) -> bool:
    return any(path.startswith(folder) and path[len(folder) :] in written for folder, written in outputs)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads to itself
        return False


def _is_link(entry: os.DirEntry[str]) -> bool:
    # A Windows junction is no symbolic link to Python, but it has a reparse tag like one.
    junction = os.name == "nt" and getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == 0xA0000003
    return entry.is_symlink() or junction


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
