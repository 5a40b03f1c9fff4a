"""Loads each plugin on its own, so that a broken one takes no other with it."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.metadata import Distribution, entry_points
from pathlib import Path
from types import ModuleType

from batch._api.diagnostic import UsageError, did_you_mean, os_reason
from batch._api.message import Message
from batch._plugins.registry import Plugin, Registry


@dataclass(frozen=True)
class Setup:
    """All that a process needs before its first task.

    `files` are the path and the code of each `--plugin`, so that every worker anywhere runs the same.
    `pictures` says that a reporter wants them, and `writes` that there is an output folder.
    """

    files: tuple[tuple[str, bytes], ...] = ()
    disabled: frozenset[str] = frozenset()
    debug: bool = False
    pictures: bool = False
    writes: bool = True

    @property
    def registry(self) -> Registry:
        return _loaded(self.files, self.disabled)


def installed(disabled: Iterable[str] = ()) -> Setup:
    """The installed plugins, but for these and those in BATCH_DISABLE_PLUGINS."""
    standing = os.environ.get("BATCH_DISABLE_PLUGINS", "").replace(",", " ").split()
    return Setup(disabled=frozenset([*disabled, *standing]))


def select(plugins: Iterable[str | Path] = (), disabled: Iterable[str] = (), *, debug: bool = False) -> Setup:
    """Load the installed plugins and these files. Raises `UsageError`."""
    try:
        paths = dict.fromkeys(Path(file).resolve() for file in plugins)
        files = tuple((str(path), path.read_bytes()) for path in paths)
    except OSError as error:
        message = Message("cannot read the plugin {file}: {reason}", file=error.filename, reason=os_reason(error))
        raise UsageError(message) from error
    setup = replace(installed(disabled), files=files, debug=debug)
    known = [plugin.name for plugin in setup.registry.plugins]
    if unknown := [name for name in disabled if name not in known]:
        message = Message("there is no plugin {name} to disable", name=unknown[0])
        raise UsageError(message, help=did_you_mean(unknown[0], known))
    return setup


def load(files: Iterable[tuple[str, bytes]] = (), disabled: frozenset[str] = frozenset()) -> Registry:
    registry = Registry()
    # Early releases of Python 3.11 list an editable install twice, from inside its checkout.
    entries = {(entry.name, entry.value): entry for entry in reversed(list(entry_points(group="batch")))}
    for entry in map(entries.__getitem__, sorted(entries)):
        origin = _origin(entry.dist)
        plugin = Plugin(_free_name(registry, entry.name), origin, version=origin)
        plugin.disabled = plugin.name in disabled
        _add(registry, plugin, entry.load)
    for path, code in files:
        plugin = Plugin(_free_name(registry, Path(path).name), path, hashlib.sha256(code).hexdigest())
        _add(registry, plugin, partial(_execute, plugin, code))
        if plugin.failure:
            raise UsageError(Message("cannot load the plugin {file}: {reason}", file=path, reason=plugin.failure))
    return registry


_loaded = cache(load)  # a forked worker then finds the driver's registry ready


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


def _execute(plugin: Plugin, code: bytes) -> ModuleType:
    # Under a name of its own, so that a plugin called yaml.py hides no library.
    module = ModuleType(f"batch_plugin_{plugin.version[:12]}")
    module.__file__ = plugin.origin
    sys.modules[module.__name__] = module
    exec(compile(code, plugin.origin, "exec"), module.__dict__)
    return module
