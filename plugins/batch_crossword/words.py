"""How typed words become the words that are compared: one spelling for each."""

import re
import unicodedata
from collections.abc import Mapping

# Spaces, hyphens and apostrophes, with the look-alikes that word processors put in their place.
_DROPPED = re.compile(r"[^\S\n]|[-‐‑‒–—\xad'‘’ʼ`´]")
_FOREIGN = re.compile(r"[^\w\n]|_")
_LATIN = re.compile("[A-ZÀ-ɏ]")
_CYRILLIC = re.compile("[Ѐ-ӿ]")


def normalise(text: str, fold: Mapping[int, str]) -> str:
    """A word as the word list holds it. Line breaks stay, so a whole list can go through at once."""
    return capitals(_DROPPED.sub("", text), fold)


def capitals(text: str, fold: Mapping[int, str]) -> str:
    """The text in NFC and upper case, a character for a character: ß stays, since SS would need two cells."""
    text = unicodedata.normalize("NFC", text)
    upper = text.lower().upper()
    if len(upper) != len(text):
        upper = text.translate({ord(char): _capital(char) for char in set(text)})
    return upper.translate(fold) if fold else upper


def foreign_character(words: str) -> str | None:
    """The first character of normalised words that is no letter or digit."""
    found = _FOREIGN.search(words)
    return found[0] if found else None


def mixes_scripts(word: str) -> bool:
    return not word.isascii() and bool(_LATIN.search(word) and _CYRILLIC.search(word))


def _capital(char: str) -> str:
    return next(form for form in (char.lower().upper(), char.lower(), char) if len(form) == 1)
