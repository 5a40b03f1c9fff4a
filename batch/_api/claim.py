"""Tells a line that says "this puzzle has no solution" from the lines that only sound like it.

A sentence is a claim if, without its filler words, it is a known phrase and nothing more. So any word that is not known
makes it no claim. The phrases are in `batch/locales/claims/`, a table for each language. The kind gives nouns.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import chain, pairwise

from batch._api.message import LOCALES

_LONGEST_LINE = 500
_FRAME = r"\s{1,8}(?:at|в) [\w/<]\S*[.:(]"
# The product's own report, by its first line.
_REPORT = re.compile(r"^unsolvable (?:[^=:\n]+\.[a-z]+$|.+\n+error\[)", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?;]) |\.\.\.")
_PROMPT_END = re.compile(r"[:>\]](?=.*\w)")
# Other signs are decoration. These show a question, or a name with its value.
_WORD_OR_SIGN = re.compile(r"\w+(?:'\w+)?|\?|:(?!-?\(+$)|(?<!=)=(?!=)|\[]|{}")


@cache
def claims_about(puzzle: tuple[str, ...], solution: tuple[str, ...]) -> "Claims":
    """The claims about a kind that has these nouns for its puzzle and for a solution."""
    import tomllib

    phrases: dict[str, list[str]] = defaultdict(list)
    for name, nouns in (("puzzle", puzzle), ("solution", solution)):
        phrases[name] += (re.escape(noun.lower().replace("ё", "е")).replace(r"\*", "*") for noun in nouns)
    for table in sorted((LOCALES / "claims").glob("*.toml")):
        for name, listed in tomllib.loads(table.read_text(encoding="utf-8")).items():
            phrases[name] += listed
    return Claims(phrases)


class Claims:
    """In the patterns here, as in the tables, `{name}` is any phrase of that list."""

    def __init__(self, phrases: dict[str, list[str]]) -> None:
        self._phrases = phrases
        self._compiled = cache(lambda pattern: re.compile(self._expand(pattern)))

    def is_among(self, lines: Iterable[str], further: Collection[str] = ()) -> bool:
        """Whether one of the lines is a claim. `further` are whole lines that count too."""
        whole = set(map(_plain, further))
        lines = [line[-_LONGEST_LINE:] for line in _outside_tracebacks(lines)]
        if _REPORT.search("\n".join(lines)):
            return True
        distinct = map(_plain, dict.fromkeys(lines))
        return any(self._is_bare(line, whole) or self._says_so(line) for line in distinct if line)

    def _is_bare(self, line: str, whole: Collection[str]) -> bool:
        """A bare "no" can answer any question, so it counts only alone, or after a prompt or a word like "Result"."""
        label, last = ["", *_PROMPT_END.split(line)][-2:]
        if line in whole:
            return True
        if not (last.strip() in whole or last.strip(" .!") in whole or self._has("^ ?{bare}[ .!:(]*$", last)):
            return False
        if self._has("{prompt}", label) or not any(map(str.isalpha, label)):
            return True
        return self._has("{label}", label) and not self._without(r"{label}|{filler}|[\W\d]", label)

    def _says_so(self, line: str) -> bool:
        if not self._has("{denial}", line) or self._has("{trouble}", line):
            return False
        # A prompt may sound like an afterword, so what follows the last prompt is tried alone too.
        for sentence in (*_SENTENCE_END.split(line), _PROMPT_END.split(line)[-1]):
            parts = _PROMPT_END.split(self._without("{afterword}.*", sentence))
            # The last colon may end a prompt, or belong to the phrase: `Solutions: 0`.
            if any(map(self._is_phrase, {parts[-1], ":".join(parts[-2:])})):
                return True
        return False

    def _is_phrase(self, text: str) -> bool:
        words = " ".join(_WORD_OR_SIGN.findall(self._without("{filler}", text)))
        return self._has("^({claim} ?){1,2}$", self._without("^{prompt}( {label})* ", words))

    def _has(self, pattern: str, text: str) -> bool:
        return self._compiled(pattern).search(text) is not None

    def _without(self, pattern: str, text: str) -> str:
        return self._compiled(pattern).sub("", text)

    def _expand(self, pattern: str) -> str:
        def any_of(name: re.Match[str]) -> str:
            phrases = re.sub(r"(?<=[^\W\d])(?<!\\.)\*", r"\\w*", "|".join(self._phrases[name[1]]))
            return rf"\b(?:{self._expand(phrases)})(?!\w)"

        return re.sub(r"\{([a-z_]+)\}", any_of, pattern)


def _outside_tracebacks(lines: Iterable[str]) -> Iterator[str]:
    """Python's quotes the source, indented, and ends with the first line that is not.

    Other languages put the message right above the first frame, or right below the place of a panic.
    """
    is_inside = False
    for line, following in pairwise(chain(lines, [""])):
        if "Traceback (most" in line or line.startswith('  File "') or _is_panic(line):
            is_inside = True
        elif is_inside:
            is_inside = line.startswith(" ")
        elif not (following[:1].isspace() and re.match(_FRAME, following)):
            yield line


def _is_panic(line: str) -> bool:
    return " panicked at " in line and line.endswith(":")


def _plain(line: str) -> str:
    line = re.sub(r"(?<=[a-zа-я.!?])(?=[A-ZА-Я])(?!Error)", " ", line)  # where a line end was left out
    return " ".join(line.lower().replace("ё", "е").replace("’", "'").replace("_", " ").split())
