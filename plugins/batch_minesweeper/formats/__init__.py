"""Games that Minesweeper programs recorded, read as move logs."""

import re
from collections.abc import Callable

from batch import Format, Source, hookimpl, lazy

_SNIFFED_BYTES = 4096

# How a file of each format starts. AVF and EVF have no mark of their own, so their first fields stand in.
_SIGNATURES = {
    "avf": rb"(?s).{5}[\x03-\x06].*\[[0-3]\|[^]]{,200}B[\d/]+T",
    "evf": rb"(?s)[\x00-\x03].*\0\d{16}\0\d{16}\0|\x04.{17}(\0[\x04-\x0f].{6}){2}",
    "mvf": rb"\x11Minesweeper Clone\t",
    "rawvf": rb"(?is)\W*(rawvf_version:|\w+:.*[\r\n]board:\s+[0*]+\s|\w+:.*[\r\n][0*]+\s+events:)",
    "rmv": rb"\*rmv\0",
}


@hookimpl
def batch_formats() -> list[Format]:
    return [
        Format(name=name, extensions=(f".{name}",), read=lazy(f"{__name__}.{name}:read"), sniff=_sniffer(signature))
        for name, signature in _SIGNATURES.items()
    ]


def _sniffer(signature: bytes) -> Callable[[Source], bool | None]:
    """It never says False: a broken file with the right extension deserves an error, not a skip."""
    return lambda source: True if re.match(signature, _start(source.data)) else None


def _start(data: bytes) -> bytes:
    start = data[:_SNIFFED_BYTES]
    is_utf16 = start.startswith((b"\xff\xfe", b"\xfe\xff"))
    return start.replace(b"\0", b"") if is_utf16 else start
