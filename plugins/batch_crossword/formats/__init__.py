"""The crossword formats: this project's own text format, and those that crosswords are published in."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

from batch import Format, Source, hookimpl
from batch_crossword.formats import text

_SNIFFED_BYTES = 1024
_PUZ = rb"ACROSS&DOWN\0"
_IPUZ = rb'"version"\s*:\s*"https?:\\?/\\?/(?:www\.)?ipuz\.org'


@hookimpl
def batch_formats() -> list[Format]:
    return [
        Format(name="text", extensions=(".txt", ".in"), read=text.read, sniff=text.sniff, write=text.write),
        Format(name="puz", extensions=(".puz",), read=_reader("across_lite"), sniff=_sniffer(_PUZ)),
        Format(name="ipuz", extensions=(".ipuz",), read=_reader("ipuz"), sniff=_sniffer(_IPUZ)),
        Format(name="xd", extensions=(".xd",), read=_reader("xd")),
    ]


def _reader(module: str) -> Callable[[Source], Any]:
    """Every command imports this plugin, so a reader is imported only with its first file."""
    return lambda source: import_module(f"{__name__}.{module}").read(source)


def _sniffer(signature: bytes) -> Callable[[Source], bool | None]:
    """It never declines: a broken file with the right extension deserves an error, not a skip."""
    return lambda source: True if re.search(signature, source.data[:_SNIFFED_BYTES]) else None
