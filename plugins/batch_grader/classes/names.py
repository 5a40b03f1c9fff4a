"""The ways in which one person's name may be written.

The functions turn a name into keys. Two spellings are taken for the same name if they have a key in common.
"""

import re
import unicodedata
from itertools import permutations

_MOST_NAME_WORDS = 4
_PATRONYMIC = re.compile(r"\w+(?:ич|вна|ична|ich|vna|ichna)")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# Unicode does not take these for a plain letter with an accent.
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def key(name: str) -> str:
    """The name without case, spaces and punctuation."""
    return "".join(filter(str.isalnum, _folded(name)))


def id_key(id: str) -> str:
    """An id's key. A spreadsheet drops a number's leading zeros, and a script may write it as `1001.0`."""
    return re.sub(r"^0+(?=\d+$)", "", key(id.removesuffix(".0")))


def without_accents(name: str) -> set[str]:
    """The name without its accents, and with `ö` as `oe` too."""
    name = _folded(name)
    split = (unicodedata.normalize("NFD", each.translate(_UNACCENTED)) for each in (name, name.translate(_SPELT_OUT)))
    return {unicodedata.normalize("NFC", re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", each)) for each in split}


def as_written(name: str) -> set[str]:
    return {key(name)}


def in_any_order(name: str) -> set[str]:
    """A key for each order of the words, since some write the surname first and some last."""
    words = [key(word) for word in name.replace("_", " ").split()]
    return {"".join(order) for order in (permutations(words) if len(words) <= _MOST_NAME_WORDS else [words])}


def without_patronymic(name: str) -> set[str]:
    """The keys of a name of three words or more, in any order, without a word that ends like a patronymic."""
    words = name.replace("_", " ").split()
    places = [n for n, word in enumerate(words) if len(words) > 2 and _PATRONYMIC.fullmatch(key(word))]
    return {order for n in places for order in in_any_order(" ".join(words[:n] + words[n + 1 :]))}


def abbreviations(name: str) -> set[str]:
    """Each key that `as_initials` would give for this full name, if it were cut to a surname and initials."""
    words = _words(name) if len(_words(name)) <= _MOST_NAME_WORDS else []
    rests = {word: "".join(other[0] for other in words[:n] + words[n + 1 :]) for n, word in enumerate(words)}
    return {f"{word} {rest[:count]}" for word, rest in rests.items() for count in range(1, len(rest) + 1)}


def as_initials(name: str) -> set[str]:
    """The key of a name that is only a surname and initials. Any other name has none."""
    words = _words(name)
    surnames, initials = [word for word in words if word[1:]], [word for word in words if not word[1:]]
    is_short = len(surnames) == 1 and initials and not any(map(str.isdigit, name))
    return {f"{surnames[0]} {''.join(initials)}"} if is_short else set()


def word_sequences(text: str) -> set[str]:
    """A key for each sequence of a few words or numbers in the text, any of which may be a name or an id."""
    words = re.findall(r"\d+|[^\W\d_]+", _folded(text))
    return {"".join(words[n : n + count + 1]) for n in range(len(words)) for count in range(2 * _MOST_NAME_WORDS)}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _folded(name))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("ё", "е")
