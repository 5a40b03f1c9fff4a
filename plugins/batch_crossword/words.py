"""How typed words become the words that are compared: one spelling for each, one character for each cell."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from batch import Message, quote

# A letter with combining marks takes one cell, so a character of this private plane stands in for it.
_STAND_INS = range(0xF0000, 0xFFFFE)
_PRIVATE = f"{chr(_STAND_INS[0])}-{chr(_STAND_INS[-1])}"
_NO_LETTER = "\ufffd"

# Spaces, hyphens and apostrophes, with the look-alikes that word processors put in their place, and the joiners.
_DROPPED = re.compile(r"[^\S\n]|[-‐‑‒–—\xad'‘’ʼ`´\u200c\u200d]")
_FOREIGN = re.compile(rf"[^\w\n{_PRIVATE}]|_")
_MARK_OR_SYMBOL = re.compile(r"[^\w\s\0-\x7f]")
_LATIN = re.compile("[A-ZÀ-ɏ]")
_CYRILLIC = re.compile("[Ѐ-ӿ]")
# A number after the sign would be a score, and two signs together are a spreadsheet's empty cells.
_ON_ONE_LINE = re.compile(r"\s*+(?!.*[;,][\d;,])[^\n;,]++[;,].++\s*")

_STRETCH = 1 << 20

ONE_WORD_A_LINE = Message("give each word a line or an item of its own")


class Problem(NamedTuple):
    message: str
    help: str


class Alphabet:
    """Turns a puzzle's text into cells, and back. It applies the folds, and remembers each letter with marks."""

    def __init__(self, folds: Iterable[tuple[str, str]] = (), marked: Iterable[str] = ()) -> None:
        """Raises ValueError for a bad fold."""
        self._stand_ins: dict[str, str] = {}
        self._spellings: dict[int, str] = {}
        self._table: dict[int, str] = {}
        self.learn(marked)
        self.folds = tuple(sorted({capitals(old): capitals(new) for old, new in folds}.items()))
        self._table = self._fold_table()

    @property
    def marked(self) -> tuple[str, ...]:
        """The letters with marks, in the order in which they got their stand-ins."""
        return tuple(self._stand_ins)

    def learn(self, marked: Iterable[str]) -> None:
        for letter in marked:
            self._stand_in(letter)

    def word(self, typed: str) -> str:
        """A word as the word list holds it. Line breaks stay, so a whole list can go through at once."""
        if _is_plain(typed):
            return self._pack(typed)
        start = 0
        while found := _DROPPED.search(typed, start):  # far quicker than one substitution for each space
            typed, start = typed.replace(found[0], ""), found.start()
        return self._pack(typed)

    def cells(self, typed: str) -> str:
        """A row as the grid holds it."""
        return self._pack("".join(typed.split()))

    def spell(self, cells: str) -> str:
        """Cells as a person reads them."""
        return cells.translate(self._spellings) if self._spellings else cells

    def _pack(self, text: str) -> str:
        text = capitals(text)
        if not text.isascii() and _MARK_OR_SYMBOL.search(text):
            text = re.sub(f"[{_PRIVATE}]", _NO_LETTER, unicodedata.normalize("NFC", text))
            if marks := _marks(text):
                text = re.sub(rf"[^\W_][{marks}]+", lambda letter: self._stand_in(letter[0]), text)
        return text.translate(self._table) if self._table else text

    def _stand_in(self, letter: str) -> str:
        if letter not in self._stand_ins and len(self._stand_ins) < len(_STAND_INS):
            code = _STAND_INS[len(self._stand_ins)]
            self._stand_ins[letter], self._spellings[code] = chr(code), letter
        return self._stand_ins.get(letter, _NO_LETTER)

    def _fold_table(self) -> dict[int, str]:
        table = {self._pack(old): self._pack(new) for old, new in self.folds}
        for old, new in table.items():
            names = {"old": quote(self.spell(old)), "new": quote(self.spell(new))}
            if len(old) != 1 or not is_word(old) or not is_word(new):
                raise ValueError(Message("a fold is from one letter to letters, not from {old} to {new}", **names))
            if any(table.get(letter, letter) != letter for letter in new):
                old, new = self.spell(old), self.spell(new)
                raise ValueError(
                    Message("{old} folds to {new}, which folds on: name the last letter", old=old, new=new)
                )
        return {ord(old): new for old, new in table.items()}


def capitals(text: str) -> str:
    """The text in NFC and upper case, a character for a character: ß stays, since SS would need two cells."""
    text = unicodedata.normalize("NFC", text)
    upper = text.lower().upper()
    if len(upper) != len(text):
        upper = text.translate({ord(char): _capital(char) for char in set(text)})
    return upper


def letters(text: str) -> list[str]:
    """What each cell holds, for text as a person reads it."""
    marks = "" if text.isascii() else _marks(text)
    return re.findall(rf"(?s)[^\W_][{marks}]*|.", text) if marks else list(text)


def is_word(cells: str) -> bool:
    return cells.isalnum() or not (cells == "" or "\n" in cells or foreign_character(cells))


def foreign_character(words: str) -> str | None:
    """The first character of an alphabet's words that is no letter or digit."""
    found = None if _is_plain(words) else _FOREIGN.search(words)
    return found[0] if found else None


def word_problem(typed: str) -> Problem | None:
    """Why a typed word cannot be one, and what to do about it."""
    word = Alphabet().word(typed.strip())
    bad = "\n" if "\n" in word else foreign_character(word)
    if bad in (",", ";", "\n"):
        return Problem(Message("{word} is more than one word", word=quote(typed)), ONE_WORD_A_LINE)
    if bad:
        message = Message("the word {word} holds {character}", word=quote(typed), character=quote(bad))
        return Problem(message, Message("a word is letters and digits"))
    return None if word else Problem(Message("this word has no letters"), Message("remove it"))


def mixes_scripts(word: str) -> bool:
    return not word.isascii() and bool(_LATIN.search(word) and _CYRILLIC.search(word))


def on_lines(words: str) -> str:
    """Words that share one line, parted by commas or semicolons, get a line each. All keep their offsets."""
    return re.sub("[;,]", "\n", words) if _ON_ONE_LINE.fullmatch(words) else words


def stretches(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """A long text in pieces of whole lines, with their offsets: all its lines at once could take gigabytes."""
    while start < len(text):
        end = text.find("\n", start + _STRETCH)
        end = len(text) if end < 0 else end
        yield start, text[start:end]
        start = end + 1


def _is_plain(text: str) -> bool:
    """Whether its lines hold only the letters and digits of ASCII. This is far quicker to tell than by a search."""
    return text.isascii() and text.encode().replace(b"\n", b"").isalnum()


def _marks(text: str) -> str:
    others = {char for _, part in stretches(text) for char in _MARK_OR_SYMBOL.findall(part)}
    return "".join(sorted(char for char in others if unicodedata.category(char).startswith("M")))


def _capital(char: str) -> str:
    return next(form for form in (char.lower().upper(), char.lower(), char) if len(form) == 1)
