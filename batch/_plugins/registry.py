"""What the loaded plugins declare, and which of them is running now."""

import inspect
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, ParamSpec, TypeVar

import pluggy

from batch._api import hookspecs
from batch._api.declarations import Command, Executor, Format, Kind, Maker, Option, Reporter

T = TypeVar("T", Format, Kind, Option, Command, Reporter, Executor, Maker)
P = ParamSpec("P")
R = TypeVar("R")

HOW_TO_CHOOSE = "keep one with --disable-plugin NAME, or set BATCH_DISABLE_PLUGINS=NAME"
_DISPATCHING_HOOKS = ("batch_process", "batch_judge", "batch_draw", "batch_feed", "batch_shrink", "batch_disguise")


@dataclass
class Plugin:
    """`origin` is a distribution and its version, or a file; `version` changes whenever the code may have."""

    name: str
    origin: str
    version: str
    failure: str | None = None
    disabled: bool = False
    provides: list[str] = field(default_factory=list)


class Shelf(Generic[T]):
    """The declarations of one sort, by name."""

    def __init__(self, sort: type[T]) -> None:
        self.sort: type[T] = sort
        self.noun = sort.__name__.lower()
        self.items: dict[str, T] = {}
        self.owners: dict[str, str] = {}

    def __iter__(self) -> Iterator[T]:
        return iter(self.items.values())


class Registry:
    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("batch")
        self._manager.add_hookspecs(hookspecs)
        self.hook = self._manager.hook
        self.plugins: list[Plugin] = []
        self.clashes: list[str] = []
        self.formats = Shelf(Format)
        self.kinds = Shelf(Kind)
        self.options = Shelf(Option)
        self.commands = Shelf(Command)
        self.reporters = Shelf(Reporter)
        self.executors = Shelf(Executor)
        self.makers = Shelf(Maker)
        # The plugin being called. It stays set after an exception, and so names the one that raised.
        self.running = ""
        self.answered = ""  # the last plugin that a dispatching hook called
        self.on_switch: Callable[[str], None] = lambda name: None

    def add(self, plugin: Plugin, module: object) -> None:
        """Register a plugin with all that it declares, or raise and leave no trace of it."""
        self._manager.register(module, plugin.name)
        try:
            self._manager.check_pending()
            declared = list(self._declarations(module))
        except BaseException:
            self._manager.unregister(module)
            raise
        for shelf, item in declared:
            self._shelve(plugin, shelf, item)
        for name in _DISPATCHING_HOOKS:
            for implementation in self._implementations(name, module):
                plugin.provides.append(f"hook {name}")
                self._track(implementation, plugin.name)

    def call(self, plugin: str, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        caller = self.running
        self.switch(plugin)
        result = function(*args, **kwargs)
        self.switch(caller)
        return result

    def switch(self, plugin: str) -> None:
        self.running = plugin
        self.on_switch(plugin)

    def versions(self) -> dict[str, str]:
        """The plugins at work, each with a text that changes when its code does."""
        return {each.name: each.version for each in self.plugins if not (each.failure or each.disabled)}

    def extensions(self) -> list[str]:
        """Every extension that some format claims, in lower case and in order."""
        return sorted({each.lower() for format in self.formats for each in format.extensions})

    def claimants(self, extension: str) -> list[Format]:
        """The formats that claim an extension, which is in lower case with its dot."""
        return [format for format in self.formats if extension in map(str.lower, format.extensions)]

    def _declarations(self, module: object) -> Iterator[tuple[Shelf[Any], Any]]:
        shelves: list[Shelf[Any]] = [
            self.formats, self.kinds, self.options, self.commands, self.reporters, self.executors, self.makers,
        ]  # fmt: skip
        for shelf in shelves:
            hook = f"batch_{shelf.noun}s"
            for implementation in self._implementations(hook, module):
                items = implementation.function()
                if not isinstance(items, list | tuple) or not all(isinstance(i, shelf.sort) for i in items):
                    raise TypeError(f"{hook} must return a list of {shelf.sort.__name__}")
                yield from ((shelf, item) for item in items)

    def _implementations(self, hook: str, module: object) -> list[pluggy.HookImpl]:
        return [each for each in getattr(self.hook, hook).get_hookimpls() if each.plugin is module]

    def _shelve(self, plugin: Plugin, shelf: Shelf[Any], item: Any) -> None:
        extensions = f" ({' '.join(item.extensions)})" if isinstance(item, Format) else ""
        plugin.provides.append(f"{shelf.noun} {item.name}{extensions}")
        if rival := shelf.owners.get(item.name):
            self.clashes.append(f"the plugins {rival} and {plugin.name} both have the {shelf.noun} {item.name}")
        else:
            shelf.items[item.name], shelf.owners[item.name] = item, plugin.name

    def _track(self, implementation: pluggy.HookImpl, plugin: str) -> None:
        """pluggy does not say which implementation raised or hangs, so each one signs in."""
        function: Callable[..., Any] = implementation.function

        def plain(*args: object) -> object:
            self.answered = plugin
            return self.call(plugin, function, *args)

        def wrapper(*args: object) -> Generator[None, object, object]:
            caller = self.running
            self.switch(plugin)
            result = yield from function(*args)
            self.switch(caller)
            return result

        implementation.function = wrapper if inspect.isgeneratorfunction(function) else plain  # type: ignore[misc]
