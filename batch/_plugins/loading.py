"""Loads each plugin on its own, so that a broken one takes no other with it."""

import hashlib
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import Distribution, entry_points
from pathlib import Path
from types import ModuleType

from batch._api.diagnostic import UsageError, did_you_mean
from batch._plugins.registry import Plugin, Registry


@dataclass(frozen=True)
class PluginFile:
    """A file named with `--plugin`. Its code travels with it, so every worker anywhere runs the same."""

    path: str
    code: bytes


@dataclass(frozen=True)
class Selection:
    """All that a process needs to load the same plugins as the driver."""

    files: tuple[PluginFile, ...] = ()
    disabled: frozenset[str] = frozenset()


def select(files: Iterable[str | Path], disabled: Iterable[str] = ()) -> Selection:
    try:
        paths = dict.fromkeys(Path(file).resolve() for file in files)
        return Selection(tuple(PluginFile(str(path), path.read_bytes()) for path in paths), frozenset(disabled))
    except OSError as error:
        raise UsageError(f"cannot read the plugin {error.filename}: {error.strerror}") from error


@cache  # a forked worker then finds the driver's registry ready
def load(selection: Selection) -> Registry:
    registry = Registry()
    for entry in sorted(entry_points(group="batch"), key=lambda entry: (entry.name, entry.value)):
        origin = _origin(entry.dist)
        plugin = Plugin(_free_name(registry, entry.name), origin, version=origin)
        plugin.disabled = plugin.name in selection.disabled
        _add(registry, plugin, entry.load)
    for file in selection.files:
        version = hashlib.sha256(file.code).hexdigest()
        plugin = Plugin(_free_name(registry, Path(file.path).name), file.path, version)
        _add(registry, plugin, partial(_execute, file, version))
        if plugin.failure:
            raise UsageError(f"cannot load the plugin {file.path}: {plugin.failure}")
    return registry


def check_known(registry: Registry, names: Iterable[str]) -> None:
    known = [plugin.name for plugin in registry.plugins]
    for name in names:
        if name not in known:
            raise UsageError(f"there is no plugin {name} to disable", help=did_you_mean(name, known))


def _add(registry: Registry, plugin: Plugin, import_it: Callable[[], object]) -> None:
    registry.plugins.append(plugin)
    if plugin.disabled:
        return
    try:
        registry.add(plugin, import_it())
    except (Exception, SystemExit) as error:
        plugin.failure = " ".join(f"{type(error).__name__}: {error}".split())


@cache  # reading a distribution's metadata is slow, and one may hold many plugins
def _origin(distribution: Distribution | None) -> str:
    metadata = distribution.metadata if distribution else None
    return f"{metadata['Name']} {metadata['Version']}" if metadata else "unknown"


def _free_name(registry: Registry, name: str) -> str:
    """Two distributions may use one entry-point name; the user must be able to disable either."""
    taken = {plugin.name for plugin in registry.plugins}
    names = [name, *(f"{name}-{number}" for number in range(2, len(taken) + 2))]
    return next(free for free in names if free not in taken)


def _execute(file: PluginFile, digest: str) -> ModuleType:
    # Under a name of its own, so that a plugin called yaml.py hides no library.
    module = ModuleType(f"batch_plugin_{digest[:12]}")
    module.__file__ = file.path
    sys.modules[module.__name__] = module
    exec(compile(file.code, file.path, "exec"), module.__dict__)
    return module
