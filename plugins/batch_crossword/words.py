"""How typed words become the words that are compared: one spelling for each."""

import re
import unicodedata
from collections.abc import Mapping

from batch import quote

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


def fold_table(pairs: Mapping[str, str]) -> dict[int, str]:
    """The table that reads each letter as its pair. Raises ValueError."""
    letters = {capitals(old, {}): capitals(new, {}) for old, new in pairs.items()}
    for old, new in letters.items():
        if not all(len(letter) == 1 and letter.isalnum() for letter in (old, new)):
            raise ValueError(f"{quote(old)} and {quote(new)} must be one letter each")
        if letters.get(new, new) != new:
            raise ValueError(f"{old} folds to {new}, which folds on: name the last letter")
    return {ord(old): new for old, new in letters.items()}


def foreign_character(words: str) -> str | None:
    """The first character of normalised words that is no letter or digit."""
    found = _FOREIGN.search(words)
    return found[0] if found else None


def word_problem(typed: str) -> tuple[str, str] | None:
    """Why a typed word cannot be one, and what to do about it."""
    word = normalise(typed.strip(), {})
    bad = "\n" if "\n" in word else foreign_character(word)
    if bad in (",", ";", "\n"):
        return f"{quote(typed)} is more than one word", "give each word a line or an item of its own"
    if bad and unicodedata.category(bad).startswith("M"):
        return f"the word {quote(typed)} holds a combining mark", "a cell holds one character: leave out stress marks"
    if bad:
        return f"the word {quote(typed)} holds {quote(bad)}", "a word is letters and digits"
    return None if word else ("this word has no letters", "remove it")


def mixes_scripts(word: str) -> bool:
    return not word.isascii() and bool(_LATIN.search(word) and _CYRILLIC.search(word))


def _capital(char: str) -> str:
    return next(form for form in (char.lower().upper(), char.lower(), char) if len(form) == 1)
