"""The flags that several commands share."""

import argparse
import glob
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn, ParamSpec, TypeVar

from batch._api.declarations import Option
from batch._api.diagnostic import Malformed, did_you_mean, quote
from batch._exits import UsageError
from batch._pipeline.settings import all_options, default_options, option_value
from batch._plugins.loading import Selection
from batch._plugins.registry import Registry, Shelf, T

P = ParamSpec("P")
R = TypeVar("R")


class PluginFault(Exception):
    """A plugin raised in the driver's own process."""


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # With abbreviations, any new flag could break somebody's script.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(message, help=f"see `{self.prog} --help`")

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        values, unknown = self.parse_known_intermixed_args(arguments)
        if unknown and unknown[0].startswith("-"):
            flags = [flag for action in self._actions for flag in action.option_strings]
            raise UsageError(f"unknown flag {quote(unknown[0])}", help=did_you_mean(unknown[0], flags))
        if unknown:
            self.error(f"one argument too many: {quote(unknown[0])}")
        return values


@dataclass(frozen=True)
class App:
    """The loaded plugins, as every command gets them."""

    registry: Registry
    selection: Selection
    debug: bool

    def parser(self, command: str, about: str) -> Parser:
        parser = Parser(prog=f"batch {command}", description=f"{about[0].upper()}{about[1:]}.")
        add_plugin_flags(parser)
        return parser

    def add_options(self, parser: Parser, *, for_files_only: bool = False) -> None:
        """Add a flag for each `Option`. Call it last, so that a plugin's flag can displace no other."""
        groups = {
            True: parser.add_argument_group("reading and judging files (also keys of batch.yaml)"),
            False: parser.add_argument_group("other options of plugins"),
        }
        for option in all_options(self.registry):
            try:
                if option.for_files or not for_files_only:
                    _add_option(groups[option.for_files], option)
            except argparse.ArgumentError as error:
                owner = self.registry.options.owners.get(option.name)
                raise UsageError(f"the plugin {owner} takes a flag that is in use: {error}") from error

    def flags(self, values: argparse.Namespace) -> dict[str, Any]:
        """The options that the command line gave."""
        given = vars(values)
        return {each.name: given[each.name] for each in all_options(self.registry) if each.name in given}

    def options(self, values: argparse.Namespace) -> dict[str, Any]:
        return default_options(self.registry) | self.flags(values)

    def guarded(self, plugin: str, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Call a plugin in this process, so that a fault of its own is reported under its name."""
        try:
            return function(*args, **kwargs)
        except (UsageError, Malformed, OSError):
            raise
        except Exception as error:
            raise PluginFault(f"the plugin {plugin} raised {type(error).__name__}: {error}") from error


def add_plugin_flags(parser: Parser) -> None:
    group = parser.add_argument_group("plugins")
    group.add_argument("--plugin", action="append", default=[], metavar="FILE.py", help="load a plugin file")
    group.add_argument(
        "--disable-plugin", action="append", default=[], metavar="NAME", help="leave an installed plugin out"
    )
    group.add_argument("--debug", action="store_true", help="add the traceback to the report of a fault")


def pick(shelf: Shelf[T], name: str) -> T:
    if name not in shelf.items:
        raise UsageError(f"unknown {shelf.noun} {quote(name)}", help=did_you_mean(name, shelf.items))
    return shelf.items[name]


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a whole number above 0")
    return int(text)


def expand(paths: Sequence[str]) -> list[str]:
    """Windows shells leave `*.txt` to the program."""
    if os.name != "nt":
        return list(paths)
    return [each for path in paths for each in (not os.path.lexists(path) and sorted(glob.glob(path))) or [path]]


class _Merge(argparse.Action):
    def __call__(self, parser: object, namespace: object, values: Any, option_string: object = None) -> None:
        setattr(namespace, self.dest, getattr(namespace, self.dest, {}) | values)


def _add_option(group: argparse._ArgumentGroup, option: Option) -> None:
    def value(text: str) -> Any:
        try:
            return option_value(option, text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    how: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
    if option.type is not bool:
        how = {"action": _Merge if option.type is dict else "store", "type": value, "metavar": option.metavar}
    flag = "--" + option.name.replace("_", "-")
    # No default, so that what the command line did not say can be left to batch.yaml.
    group.add_argument(flag, default=argparse.SUPPRESS, help=option.help.replace("%", "%%"), **how)
