"""Players' names, which older programs wrote in the computer's code page without saying which that was."""

import re
from functools import lru_cache

_RUSSIAN = "windows-1251"
_CODE_PAGES = ("gb18030", _RUSSIAN, "windows-1252", "koi8-r", "cp866")
_COMMON_HANZI = re.compile(rb"[\xb0-\xd7][\xa1-\xfe]")  # the first level of GB 2312, which has the usual surnames
_RUSSIAN_WORD = re.compile(r"[А-ЯЁ]([а-яё]*|[А-ЯЁ]*)")
_UNSPEAKABLE = re.compile(r"(?i)^[^аеёиоуыэюя]{2,}$|^[ъыь]|[^аеёиоуыэюяь]{4}|[^аеёиоуыэюяь]{3}$|[аеёиоуыэюя][ъыь]")


def decode_name(name: bytes, told: str | None = None) -> str:
    name = name.partition(b"\0")[0]
    return name.decode(encoding_of(name, told), "replace").lstrip("\ufeff").strip()


@lru_cache(maxsize=1024)  # a player sends many games
def encoding_of(name: bytes, told: str | None = None) -> str:
    """The encoding of a name. `told` is that of `--encoding`, and holds for any name that is valid in it."""
    for encoding in ("utf-8", told):
        if encoding and name.decode(encoding, "ignore").encode(encoding) == name:
            return encoding
    return _guess(name)


def _guess(name: bytes) -> str:
    """Two Russian letters are also one Chinese character, and the library knows little of short or capital words."""
    import chardet

    guess, words = chardet.detect(name, include_encodings=_CODE_PAGES), _russian_words(name)
    if words.istitle() or len(words) == 2:
        return _RUSSIAN
    if words:
        titled = chardet.detect(words.title().encode(_RUSSIAN), include_encodings=[_RUSSIAN])
        if titled["confidence"] > guess["confidence"]:
            return _RUSSIAN
    return (guess["encoding"] or "utf-8").lower()  # none, for junk


def _russian_words(name: bytes) -> str:
    """The words that are not ASCII, if each of them could be a Russian name."""
    parts = [part for part in re.split(rb"[^A-Za-z\x80-\xff]+", name) if not part.isascii()]
    words = [part.decode(_RUSSIAN, "replace") for part in parts]
    is_russian = all(_RUSSIAN_WORD.fullmatch(word) and not _UNSPEAKABLE.search(word) for word in words)
    return " ".join(words) if is_russian and not _COMMON_HANZI.fullmatch(b"".join(parts)) else ""
