"""Turns what a program wrote into text, whatever its encoding."""

import re
from collections.abc import Iterator
from functools import cache, partial

from batch.engine import guess_encoding

_ENCODINGS = ("windows-1251", "cp866", "koi8-r", "windows-1252")
_WORDS_FOR_A_GUESS = 1000
_HIGH_BYTES = bytes(range(0x80, 0x100))
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")


def readable(data: bytes) -> str:
    """The likeliest text. A program's prompts may be in UTF-8 and its data not, so each word is decoded by itself."""
    data = data.replace(b"\r\n", b"\n")
    if is_utf8(data):
        return data.decode()
    words = [word for word in dict.fromkeys(_BEYOND_ASCII.findall(data)) if not is_utf8(word)]
    guess = guess_encoding(b" ".join(words[:_WORDS_FOR_A_GUESS]))
    in_utf8 = {word: word.decode(guess, "replace").encode() for word in words}
    return _BEYOND_ASCII.sub(lambda word: in_utf8.get(word[0], word[0]), data).decode()


def readings(data: bytes) -> Iterator[str]:
    """Every text that the bytes may be, the likeliest first. An answer is too short for a guess to decide a mark."""
    yield (likeliest := readable(data))
    # Valid UTF-8 with no Russian word may be an accident: чай in CP866 is one Chinese character in it.
    if data.isascii() or (is_utf8(data) and re.search("[А-я]{2}", likeliest)):
        return
    seen = {hash(likeliest)}
    for name in _ENCODINGS:
        text = "\n".join(map(cache(partial(_decode_line, name)), data.replace(b"\r\n", b"\n").split(b"\n")))
        if hash(text) not in seen:
            seen.add(hash(text))
            yield text


def _decode_line(encoding: str, line: bytes) -> str:
    """A line that has a capitalised Russian word in some encoding is read in that one, whatever `encoding` is.

    No wrong encoding gives such a word. The line may falsely say that there is no solution, which must not get lost.
    """
    texts = (line.decode(name, "replace") for name in ("windows-1251", "cp866") if not line.isascii())
    return next((text for text in texts if re.search(r"\b[А-Я][а-я]{3,}\b", text)), line.decode(encoding, "replace"))


def is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode(errors="ignore").encode() == data


def excerpt(data: bytes, most: int = 64_000) -> str:
    """`readable`, with the middle of a long text left out."""
    if len(data) <= 2 * most:
        return readable(data)
    start, end = data[:most], data[-most:]
    # Cut at ASCII, so as not to split a letter.
    return readable(start.rstrip(_HIGH_BYTES)) + "\n…\n" + readable(end.lstrip(_HIGH_BYTES))
