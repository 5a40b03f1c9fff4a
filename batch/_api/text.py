"""Turns bytes into text, however the editor saved them."""

import codecs
import math
import re
from collections import Counter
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

# Rough shares, in percent, of each letter among the characters outside ASCII.
_RUSSIAN = {
    "о": 10.5, "а": 9, "е": 8, "и": 7.3, "н": 6.5, "т": 6.2, "р": 5.5, "с": 5.3, "л": 4.4, "в": 4.2, "к": 4.2,
    "м": 3.2, "д": 3, "п": 2.8, "у": 2.7, "я": 1.8, "ы": 1.7, "ь": 1.7, "г": 1.7, "з": 1.6, "б": 1.6,
    "ч": 1.3, "й": 1.1, "х": 0.9, "ж": 0.9, "ш": 0.8, "ю": 0.5, "ц": 0.5, "щ": 0.35, "э": 0.3, "ф": 0.35,
    "ё": 0.3, "ъ": 0.04, "і": 0.2, "ї": 0.05, "є": 0.05,
}  # fmt: skip
_WESTERN = {"é": 15} | dict.fromkeys("àáäèíóöüçñåß", 3.0) | dict.fromkeys("âãæêëìîïòôõøùúûœ", 1.0)
_PUNCTUATION = dict.fromkeys("«»–—‘’“”„…№°\xa0", 0.3)
_SHARES: dict[str, float] = _RUSSIAN | _WESTERN | _PUNCTUATION
_RARE = 0.002

# What real words seldom do and wrongly decoded ones do all the time.
_ODDITIES = (
    r"[a-zA-Z](?=[А-яЁё])|[А-яЁё](?=[a-zA-Z])",  # change script
    r"[а-яёß-ÿ](?=[А-ЯЁÀ-Þ])|[А-ЯЁ]{2}(?=[а-яё])",  # change case
    r"(?i)(?<![а-яё])[ьъы]|[аеиоуыэюя](?=[ьъы])|[бвгджзклмнпрстфхцчшщ](?=й)",  # break Russian spelling
    r"[À-ÿ](?=[À-ÿ]{2})|(?<!\w)[À-ÿ]{2,}(?!\w)",  # consist of accented letters
)
_ODDITY_COST = 4
_SAMPLE_WORDS = 2000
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


# Every puzzle of a run asks for the same few dictionaries. Puzzles must not push those out, nor large files pile up.
_decode_small = lru_cache(maxsize=8)(_decode)
_decode_large = lru_cache(maxsize=2)(_decode)


def guess_encoding(data: bytes) -> str:
    """The legacy encoding in which the bytes look most like Russian or West European words."""
    start = re.search(rb"[\x80-\xff]", data)
    window = data[max(0, start.start() - 50) if start else 0 :][:200_000]
    sample = b" ".join([word for word in window.split() if not word.isascii()][:_SAMPLE_WORDS])
    return max(LEGACY_ENCODINGS, key=lambda encoding: _likelihood(sample.decode(encoding, "replace")))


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


def _likelihood(text: str) -> float:
    letters = Counter(char.lower() for char in text if not char.isascii())
    frequency = sum(count * math.log(_SHARES.get(char, _RARE)) for char, count in letters.items())
    return frequency - _ODDITY_COST * sum(len(re.findall(oddity, text)) for oddity in _ODDITIES)
