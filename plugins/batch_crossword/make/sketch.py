"""Finds words for sketches. In a sketch, `_` is any letter, and each other sign is a letter of its own.

So `_a_` and `a__b` could become CAT and ARMY. Which words agree at which crossings is the same whatever the words
turn out to be, and so is all that a program has to do with them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from random import Random

from batch_crossword.grid import FREE
from batch_crossword.make.vocabulary import Vocabulary

_REAL_TRIES = 200
_INVENTED_TRIES = 2000


def words_for(
    sketches: Sequence[str],
    vocabulary: Vocabulary,
    random: Random,
    *,
    ordered: bool = False,
    given: Mapping[str, str] | None = None,
) -> list[str]:
    """A different word for each sketch: a real one where one fits, or else a string of letters.

    If `ordered`, the words of one length are in the alphabet's order. `given` has the letters for some signs.
    """
    letters = dict(given or {})
    initials = list(_shares(sketches, vocabulary.letters)) if ordered else [""] * len(sketches)
    for sketch, share in zip(sketches, initials, strict=True):
        if share and sketch[0] != FREE:  # settled now, before a word that crosses there settles it otherwise
            letters[sketch[0]] = random.choice([letter for letter in share if letter not in letters.values()])
    words: dict[str, None] = {}
    for sketch, share in zip(sketches, initials, strict=True):
        pattern = "".join(letters.get(sign, FREE) for sign in sketch)
        real = islice(vocabulary.draw(pattern, random, words), _REAL_TRIES)
        word = next(
            word
            for word in chain(real, _invented(sketch, letters, vocabulary.letters, random))
            if word not in words and (not share or word[0] in share) and _follows(word, sketch, letters)
        )
        letters.update((sign, letter) for sign, letter in zip(sketch, word, strict=True) if sign != FREE)
        words[word] = None
    return list(words)


def _shares(sketches: Sequence[str], alphabet: Sequence[str]) -> Iterator[str]:
    """For each sketch, the letters that it may begin with: those of one length share the alphabet out in turn."""
    lengths = list(map(len, sketches))
    for number, length in enumerate(lengths):
        part, parts = lengths[:number].count(length), lengths.count(length)
        yield "".join(alphabet[len(alphabet) * part // parts : len(alphabet) * (part + 1) // parts])


def _follows(word: str, sketch: str, letters: dict[str, str]) -> bool:
    """Whether, with this word added, each sign still has one letter and each letter one sign."""
    pairs = {*letters.items(), *((sign, letter) for sign, letter in zip(sketch, word, strict=True) if sign != FREE)}
    return len(pairs) == len({sign for sign, _ in pairs}) == len({letter for _, letter in pairs})


def _invented(sketch: str, letters: dict[str, str], alphabet: Sequence[str], random: Random) -> Iterator[str]:
    new = [sign for sign in dict.fromkeys(sketch) if sign != FREE and sign not in letters]
    unused = [letter for letter in alphabet if letter not in letters.values()]
    for _ in range(_INVENTED_TRIES):
        chosen = letters | dict(zip(new, random.sample(unused, len(new)), strict=True))
        yield "".join(chosen.get(sign) or random.choice(alphabet) for sign in sketch)
