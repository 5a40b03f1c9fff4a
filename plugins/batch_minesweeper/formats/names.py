"""Players' names, which older programs wrote in the computer's code page without saying which that was.

A name is too short for counting letters. So each code page is tried in turn, and asked whether it gives something
that is spelt like a name.
"""

import re
import unicodedata
from collections.abc import Callable

_CHINESE, _RUSSIAN, _WESTERN = "gb18030", "windows-1251", "windows-1252"

_WORD = re.compile(r"[^\W\d_]+")
_SIGNS = re.compile(r"(?<!\w)[«‘“„№]|[»”…©®™](?!\w)|[–—’\xa0]")
_RUSSIAN_CASE = re.compile(r"[а-яёіїєґ]+|[А-ЯЁ]+|[А-ЯЁ][а-яё]|(?:[А-ЯЁІЇЄҐ][а-яёіїєґ]{2,})+(?:[А-ЯЁ]{2})?")
_NOT_RUSSIAN = re.compile(r"^[ъыь]|[аеёиоуыэюя][ъыь]|[^аеёиіїоуыэюя]й|^[^аеёиіїєоуыэюя]{3,}$")
# Common Chinese characters can look like Russian capitals, but mostly like ones that no name has.
_ODD_CAPITALS = re.compile(
    r"[^ -~А-ЯЁ]|[ЪЩЭ]|\bЙ|[ЖЗХЦЧШБГФ]{2}|[АЕЁИОУЫЮЯ]{3}|[^АЕЁИОУЫЮЯЬЙ -~]{3}\b|\b[^АЕЁИОУЫЮЯ -~]{3}"
)
# GB2312 has its 3,755 commonest characters in these rows.
_COMMON_CHINESE = re.compile(rb"(?:[\x00-\x7f]|[\xb0-\xd7][\xa1-\xfe])*")


def decode_name(name: bytes, told: str | None = None) -> str:
    name = name.partition(b"\0")[0]
    return name.decode(encoding_of(name, told), "replace").lstrip("\ufeff").strip()


def encoding_of(name: bytes, told: str | None = None) -> str:
    """The encoding of a name. `told` is that of `--encoding`, and holds for any name that is valid in it."""
    if name.isascii() or _reads(name, "utf-8", _is_meant_as_utf8):
        return "utf-8"
    if told and _reads(name, told):
        return told
    common = _COMMON_CHINESE.fullmatch(name)
    trials: list[tuple[str, Callable[[str], object]]] = [
        (_RUSSIAN, _is_plainly_russian if common else _is_russian),
        (_WESTERN, _is_western),
        (_CHINESE, lambda text: common),
        ("koi8-r", lambda text: text.istitle() and _is_russian(text)),
        ("cp866", lambda text: text.istitle() and _is_russian(text)),
        ("gb2312", bool),
        ("utf-8", bool),
        (_CHINESE, str.isprintable),
        (_RUSSIAN, lambda text: re.search("[А-я]{3}", text)),
    ]
    found = next((encoding for encoding, fits in trials if _reads(name, encoding, fits)), _WESTERN)
    return _CHINESE if found == "gb2312" else found


def _reads(name: bytes, encoding: str, fits: Callable[[str], object] = bool) -> bool:
    try:
        return bool(fits(name.decode(encoding)))
    except UnicodeError:
        return False


def _is_meant_as_utf8(text: str) -> bool:
    """A short Chinese name can happen to be valid UTF-8, and is then a few rare letters of unrelated alphabets."""
    if max(text) > "\u07ff":
        return True
    alphabets = [unicodedata.name(char, "").partition(" ")[0] for char in text if char.isalpha() and not char.isascii()]
    return len(set(alphabets)) <= 1 and (len(alphabets) > 3 or re.search("[a-zA-ZА-я]", text) is not None)


def _foreign_words(text: str) -> list[str]:
    """The words that are not ASCII, or none if the text has signs that no name has."""
    if not _WORD.sub("", _SIGNS.sub("", text)).isascii():
        return []
    return [word for word in _WORD.findall(text) if not word.isascii()]


def _is_russian(text: str) -> bool:
    words = _foreign_words(text)
    return bool(words) and all(
        _RUSSIAN_CASE.fullmatch(word) and not _NOT_RUSSIAN.search(word.lower()) for word in words
    )


def _is_plainly_russian(text: str) -> bool:
    """Whether a text that could also be common Chinese characters is rather Russian capitals."""
    words = _foreign_words(text)
    return len("".join(words)) >= 4 and _is_russian(text) and not _ODD_CAPITALS.search(text)


def _is_western(text: str) -> bool:
    words = _foreign_words(text)
    return bool(words) and all(
        re.search("[a-zA-Z]", word) and not re.search(r"[^a-zA-Z]{3}|[a-zß-ÿ][À-Þ]|^[À-Þ][^a-zA-Zñ][a-z]", word)
        for word in words
    )
