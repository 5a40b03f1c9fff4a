"""The loaded plugins, and the flags that they add to a command."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from batch._api.declarations import Option
from batch._api.diagnostic import Malformed, UsageError
from batch._cli.arguments import Parser, add_plugin_flags
from batch._output.terminal import complain
from batch._pipeline.options import all_options, default_options, option_value
from batch._plugins.loading import Selection
from batch._plugins.registry import Registry

P = ParamSpec("P")
R = TypeVar("R")

_OPTION = "option:"  # keeps the values of options apart from those of a command's own flags


class PluginFault(Exception):
    """A plugin raised in the driver's own process."""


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
                complain("warning", f"the plugin {owner} cannot have its flag: {error}")

    def flags(self, values: argparse.Namespace) -> dict[str, Any]:
        """The options that the command line gave."""
        return {key.removeprefix(_OPTION): value for key, value in vars(values).items() if key.startswith(_OPTION)}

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
        how = {
            "action": _Merge if option.type is dict else "store",
            "type": value,
            "metavar": option.metavar or "VALUE",
        }
    flag = "--" + option.name.replace("_", "-")
    # No default, so that what the command line did not say can be left to batch.yaml.
    group.add_argument(
        flag, dest=_OPTION + option.name, default=argparse.SUPPRESS, help=option.help.replace("%", "%%"), **how
    )
