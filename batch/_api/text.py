"""Turns bytes into text, however the editor saved them."""

import codecs
import math
import re
from collections.abc import Sequence
from functools import lru_cache

from batch._api.diagnostic import Malformed
from batch._api.message import Message

LEGACY_ENCODINGS = ("windows-1251", "cp866", "koi8-r", "windows-1252")

# UTF-32 stands first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LARGE = 8 << 20


def decode(data: bytes, encoding: str | None) -> tuple[str, str | None]:
    """The text, and the name of its encoding if that had to be guessed."""
    return (_decode_large if len(data) > _LARGE else _decode_small)(data, encoding)


def _decode(data: bytes, encoding: str | None) -> tuple[str, str | None]:
    text, guess = _characters(data, encoding)
    if "\0" in text:
        raise Malformed(
            Message("the file is not text: it holds NUL bytes"),
            code="not-text",
            help=Message(
                "save it as plain text in UTF-8; for UTF-16 with no byte order mark, use --encoding utf-16-le"
            ),
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    body = text.rstrip()
    return body.rstrip("\x1a") if body.endswith("\x1a") else text, guess


# Every puzzle of a run asks for the same few shared files, which may be large and must not pile up.
_decode_small = lru_cache(maxsize=8)(_decode)
_decode_large = lru_cache(maxsize=2)(_decode)


def guess_encoding(data: bytes, among: Sequence[str] = LEGACY_ENCODINGS) -> str:
    """The likeliest of the legacy encodings. Long stretches of ASCII, such as code, would only blur it."""
    from charset_normalizer import from_bytes

    sample = re.sub(rb"([\0-\x7f]{8})[\0-\x7f]+([\0-\x7f]{8})", rb"\1\2", data)
    names = {codecs.lookup(name).name.replace("-", "_"): name for name in among}
    found = from_bytes(sample, cp_isolation=[*names], threshold=math.inf).best()
    return names.get(found.encoding if found else "", among[0])


def _characters(data: bytes, encoding: str | None) -> tuple[str, str | None]:
    for mark, marked in _MARKS:
        if data.startswith(mark):
            # DOS appends its Ctrl-Z as one byte, whatever the encoding.
            return _strictly(data.removesuffix(b"\x1a") if len(data) % 2 else data, marked), None
    if encoding and b"\0" in data:
        return _strictly(data, encoding), None
    try:
        return data.decode("utf-8"), None
    except UnicodeDecodeError:
        if encoding:
            return _strictly(data, encoding), None
    guess = guess_encoding(data)
    return data.decode(guess, "replace"), guess


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Malformed(
            Message("byte {number} is not valid in {encoding}", number=error.start + 1, encoding=encoding),
            code="bad-encoding",
            line=data[: error.start].decode(encoding, "replace").count("\n") + 1,
            help=Message("save the file again as UTF-8"),
        ) from error
