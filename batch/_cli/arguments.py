"""The parser of command lines, and the readers of their values."""

import argparse
import glob
import os
from collections.abc import Sequence
from typing import Any, NoReturn

from batch._api.diagnostic import UsageError, did_you_mean, quote
from batch._plugins.registry import Shelf, T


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
    matches = {path: [] if os.path.lexists(path) else sorted(glob.glob(path)) for path in paths}
    return [each for path in paths for each in matches[path] or [path]]
