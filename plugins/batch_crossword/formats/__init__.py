"""The crossword formats: this project's own text format, and those that crosswords are published in."""

import re
from collections.abc import Callable
from typing import Any

from batch import Format, Source, hookimpl, lazy

_SNIFFED_BYTES = 1024
_PUZ = rb"ACROSS&DOWN\0"
_IPUZ = rb'"version"\s*:\s*"https?:\\?/\\?/(?:www\.)?ipuz\.org'
_JPZ = rb"<(?:\w+:)?(?:crossword-compiler|rectangular-puzzle)"


@hookimpl
def batch_formats() -> list[Format]:
    return [
        Format(
            name="text",
            extensions=(".txt", ".in"),
            read=_lazy("text:read"),
            sniff=_lazy("text_head:sniff"),
            write=_lazy("text_writer:write"),
            omits=_lazy("text_writer:omits"),
        ),
        Format(
            name="puz",
            extensions=(".puz",),
            read=_lazy("across_lite:read"),
            sniff=_sniffer(_PUZ),
            write=_lazy("across_lite:write"),
            omits=_lazy("across_lite:omits"),
            solution_key="solution",
        ),
        Format(
            name="ipuz",
            extensions=(".ipuz",),
            read=_lazy("ipuz:read"),
            sniff=_sniffer(_IPUZ),
            write=_lazy("ipuz_writer:write"),
            omits=_lazy("publishing:omits"),
            solution_key="solution",
        ),
        Format(name="xd", extensions=(".xd",), read=_lazy("xd:read")),
        Format(name="jpz", extensions=(".jpz", ".xml"), read=_lazy("jpz:read"), sniff=_sniff_jpz),
        Format(
            name="across-lite", extensions=(), read=_lazy("across_text:read"), sniff=_lazy("text_head:is_across_lite")
        ),
    ]


def _lazy(name: str) -> Callable[..., Any]:
    return lazy(f"{__name__}.{name}")


def _sniff_jpz(source: Source) -> bool | None:
    """Most XML is no crossword, so under that extension the content alone decides. NULs are those of UTF-16."""
    is_known = re.search(_JPZ, source.data[: 4 * _SNIFFED_BYTES].replace(b"\0", b"")) is not None
    return is_known if is_known or source.path.suffix.lower() == ".xml" else None


def _sniffer(signature: bytes) -> Callable[[Source], bool | None]:
    """It never says False: a broken file with the right extension deserves an error, not a skip."""
    return lambda source: True if re.search(signature, source.data[:_SNIFFED_BYTES]) else None
