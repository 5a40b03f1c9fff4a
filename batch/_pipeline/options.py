"""The options that there are, and their values from what a user typed."""

import codecs
import math
import os
from pathlib import Path
from typing import Any

from batch._api.declarations import Option
from batch._api.diagnostic import quote
from batch._pipeline.inputs import FileOption
from batch._plugins.registry import Registry


def _check_timeout(seconds: float) -> None:
    if not 0 < seconds < math.inf:
        raise ValueError("it must be a number of seconds above 0")


def _check_encoding(name: str) -> None:
    try:
        "a".encode(codecs.lookup(name).name)  # refuses codecs that are no text encodings, such as hex
    except LookupError:
        raise ValueError(f"unknown encoding {quote(name)}; try windows-1251, cp866 or koi8-r") from None


_OWN_OPTIONS = (
    Option(
        name="timeout",
        type=float,
        default=60.0,
        metavar="SECONDS",
        check=_check_timeout,
        help="the time allowed for each file (default: 60)",
    ),
    Option(
        name="encoding",
        type=str,
        metavar="NAME",
        check=_check_encoding,
        help="the encoding of text that is not UTF-8 (default: guess)",
    ),
)


def all_options(registry: Registry) -> list[Option]:
    taken = [option.name for option in _OWN_OPTIONS]
    return [*_OWN_OPTIONS, *(option for option in registry.options if option.name not in taken)]


def default_options(registry: Registry) -> dict[str, Any]:
    return {
        option.name: bool(option.default) if option.type is bool else option.default for option in all_options(registry)
    }


def option_value(option: Option, given: Any) -> Any:
    """An option's value from what a flag or `batch.yaml` gave. Raises ValueError."""
    if option.type is Path:
        if not os.path.isfile(given):
            raise ValueError(f"there is no file {quote(os.path.basename(given))}")
        value: Any = FileOption(os.path.abspath(given))
    elif option.type is dict and isinstance(given, str):
        pairs = [pair.split("=") for pair in given.replace(",", " ").split()]
        if any(len(pair) != 2 for pair in pairs):
            raise ValueError(f"{quote(given)} is not of the form KEY=VALUE")
        value = dict(pairs)
    else:
        try:
            value = option.type(given)
        except ValueError:
            raise ValueError(f"{quote(given)} is not a {'whole ' * (option.type is int)}number") from None
    if option.check:
        option.check(value)
    return value
