"""What the loaded plugins declare, and which of them is running now."""

import inspect
from collections.abc import Callable, Collection, Generator, Iterator, Mapping
from dataclasses import dataclass, field
from functools import wraps
from types import ModuleType
from typing import Any, Generic, ParamSpec, Protocol, TypeVar

import pluggy

from batch._api import hookspecs
from batch._api.declarations import (
    Command,
    CourseSystem,
    Executor,
    Format,
    Kind,
    Maker,
    Option,
    ProductCommand,
    Reporter,
)
from batch._api.diagnostic import Malformed, UsageError, did_you_mean, quote
from batch._api.language import Language
from batch._api.message import Message

HOW_TO_CHOOSE = Message("keep one with --disable-plugin NAME, or set BATCH_DISABLE_PLUGINS=NAME")


class _Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=_Named)
P = ParamSpec("P")
R = TypeVar("R")


class PluginFault(Exception):
    """A plugin raised in the driver's own process."""


def culprit(plugin: str) -> str:
    return Message("the plugin {name}", name=plugin) if plugin else "puzzle-batch"


def blame(plugin: str, error: BaseException) -> str:
    return Message("{who} raised {error}: {text}", who=culprit(plugin), error=type(error).__name__, text=str(error))


@dataclass
class Plugin:
    """`origin` is a distribution and its version, or a file; `version` changes whenever the code may have."""

    name: str
    origin: str
    version: str
    failure: str | None = None
    disabled: bool = False
    provides: list[str] = field(default_factory=list)
    hooks: list[str] = field(default_factory=list)  # those through which it works on puzzles

    @property
    def is_built_in(self) -> bool:
        return self.origin.startswith("puzzle-batch ")


class Declarations(Generic[T]):
    """The declarations of one sort, by name. `noun` is that sort in a sentence."""

    def __init__(self, sort: type[T], noun: Message) -> None:
        self.sort, self.noun = sort, noun
        self.items: dict[str, T] = {}
        self.owners: dict[str, str] = {}

    def __iter__(self) -> Iterator[T]:
        return iter(self.items.values())

    def pick(self, name: str) -> T:
        """The one that a user asks for. Raises `UsageError`."""
        if name not in self.items:
            message = Message("unknown {sort} {name}", sort=self.noun, name=quote(name))
            raise UsageError(message, help=did_you_mean(name, self.items))
        return self.items[name]


class Registry:
    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("batch")
        self._manager.add_hookspecs(hookspecs)
        self.hook = self._manager.hook
        self.plugins: list[Plugin] = []
        self.clashes: list[str] = []
        self.formats = Declarations(Format, Message("format"))
        self.kinds = Declarations(Kind, Message("kind"))
        self.options = Declarations(Option, Message("option"))
        self.commands = Declarations(Command, Message("command"))
        self.reporters = Declarations(Reporter, Message("reporter"))
        self.courses = Declarations(CourseSystem, Message("course"))
        self.executors = Declarations(Executor, Message("executor"))
        self.makers = Declarations(Maker, Message("maker"))
        self.languages = Declarations(Language, Message("language"))
        # These two are asked about every file, so they are worked out as plugins are added.
        self._claimants: dict[str, list[Format]] = {}
        self._optional_formats: list[Format] = []
        # The plugin being called. It stays set after an exception, and so names the one that raised.
        self.running = ""
        self.answered = ""  # the last plugin that a hook called
        self.on_switch: Callable[[str], None] = lambda name: None
        self.on_task: Callable[[float], None] = lambda seconds: None

    def add(self, plugin: Plugin, module: object) -> None:
        """Register a plugin with all that it declares, or raise and leave no trace of it."""
        signed = ModuleType(plugin.name)
        for name in dir(module):
            if self._manager.parse_hookimpl_opts(module, name) is not None:
                setattr(signed, name, self._signing_in(plugin.name, getattr(module, name)))
        self._manager.register(signed, plugin.name)
        try:
            self._manager.check_pending()
            declared = list(self._declared(signed))
        except BaseException:
            self._manager.unregister(signed)
            raise
        for declarations, item in declared:
            self._declare(plugin, declarations, item)
        if any(isinstance(item, Format) for _, item in declared):
            self._index_formats()
        hooks = self._manager.get_hookcallers(signed) or ()
        plugin.hooks = [hook.name for hook in hooks if hook.spec and hook.spec.opts["firstresult"]]

    def call(self, plugin: str, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Call a plugin within a task, whose envelope names it if it raises, hangs or crashes."""
        caller = self.running
        self.switch(plugin)
        result = function(*args, **kwargs)
        self.switch(caller)
        return result

    def guarded(self, plugin: str, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Call a plugin outside any task. A fault of its own is raised as `PluginFault`, under its name."""
        try:
            return function(*args, **kwargs)
        except (UsageError, Malformed, OSError):
            raise
        except Exception as error:
            raise PluginFault(blame(plugin, error)) from error

    def switch(self, plugin: str) -> None:
        self.running = plugin
        self.on_switch(plugin)

    def versions(self) -> dict[str, str]:
        """The plugins at work, each with a text that changes when its code does."""
        return {each.name: each.version for each in self.plugins if not (each.failure or each.disabled)}

    def extensions(self) -> Collection[str]:
        """Every extension that some format claims, in lower case and in order."""
        return self._claimants.keys()

    def claimants(self, extension: str) -> list[Format]:
        """The formats that claim an extension with no option, which is in lower case with its dot."""
        return self._claimants.get(extension, [])

    def chosen_formats(self, options: Mapping[str, Any]) -> list[Format]:
        """Those whose option is on. If there are any, no other format reads a puzzle."""
        return [format for format in self._optional_formats if options.get(str(format.option))]

    def _index_formats(self) -> None:
        extensions = sorted({each.lower() for format in self.formats for each in format.extensions})
        usual = [format for format in self.formats if not format.option]
        self._claimants = {each: [format for format in usual if format.has_extension(each)] for each in extensions}
        self._optional_formats = [format for format in self.formats if format.option]

    def _declared(self, module: object) -> Iterator[tuple[Declarations[Any], _Named]]:
        for declarations in (each for each in vars(self).values() if isinstance(each, Declarations)):
            hook, sort = f"batch_{declarations.noun}s", declarations.sort
            for implementation in getattr(self.hook, hook).get_hookimpls():
                items = implementation.function() if implementation.plugin is module else ()
                if not isinstance(items, list | tuple) or not all(isinstance(item, sort) for item in items):
                    raise TypeError(f"{hook} must return a list of {sort.__name__}")
                yield from ((declarations, item) for item in items)
                if sort is CourseSystem:
                    yield from ((self.reporters, item.reporter) for item in items if item.reporter)

    def _declare(self, plugin: Plugin, declarations: Declarations[T], item: T) -> None:
        extensions = f" ({' '.join(item.extensions)})" if isinstance(item, Format) else ""
        plugin.provides.append(Message.joined(" ", [declarations.noun, item.name + extensions]))
        rival = next((each for each in self.plugins if each.name == declarations.owners.get(item.name)), None)
        lead = _precedence(plugin, item) - _precedence(rival, declarations.items[item.name]) if rival else 1
        if rival and not lead:
            names = {"first": rival.name, "second": plugin.name, "sort": declarations.noun, "name": item.name}
            self.clashes.append(Message("the plugins {first} and {second} both have the {sort} {name}", **names))
        elif lead > 0:
            declarations.items[item.name], declarations.owners[item.name] = item, plugin.name

    def _signing_in(self, plugin: str, function: Callable[..., Any]) -> Callable[..., object]:
        """pluggy does not say which implementation raised or hangs, so each one signs in."""

        def plain(*args: object) -> object:
            self.answered = plugin
            return self.call(plugin, function, *args)

        def wrapper(*args: object) -> Generator[None, object, object]:
            caller = self.running
            self.switch(plugin)
            result = yield from function(*args)
            self.switch(caller)
            return result

        return wraps(function)(wrapper if inspect.isgeneratorfunction(function) else plain)


def _precedence(plugin: Plugin, item: object) -> int:
    """A built-in gives way, since a new release may bring a name that somebody's plugin already has."""
    if isinstance(item, ProductCommand):
        return 2
    return 0 if plugin.is_built_in else 1
