"""Tells a line that says "this puzzle has no solution" from the lines that only sound like it.

The phrases are in `batch/locales/claims/`, a table for each language. The nouns come from the kind.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import chain, pairwise

from batch._api.message import LOCALES

_LONGEST_LINE = 500
_FRAME = r"\s{1,8}(?:at|в) [\w/<]\S*[.:(]"
# Such as `Failed placements: 3`, where the denial is only the name of what is counted.
_TALLY = r"(?:^|(?<=[.,;!:]))[^.,;!:]+[:=] ?(?:\d+|false)\.?$"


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
        distinct = dict.fromkeys(line[-_LONGEST_LINE:] for line in _outside_tracebacks(lines))
        return any(self._is_bare(line, whole) or self._says_so(line) for line in map(_plain, distinct) if line)

    def _is_bare(self, line: str, whole: Collection[str]) -> bool:
        """A bare "no" can answer any question, so it counts only alone, or after a prompt or a word like "Result"."""
        *before, last = re.split("[:>]", line)
        if line in whole:
            return True
        if not (last.strip() in whole or last.strip(" .!") in whole or self._has("^ ?{bare}[ .!]*$", last)):
            return False
        if not before or not re.search(r"[^\W\d]", before[-1]):
            return True
        label = self._without("{either}", before[-1])
        return self._has("{prompt}|{label}", label) and not self._has(r"{trouble}|{in_part}|{spare}|\?$", label)

    def _says_so(self, line: str) -> bool:
        if line.startswith("unsolvable "):  # the first line of the product's own report, whatever the file is called
            return True
        if not self._has("{denial}", line) or self._has("{trouble}", line):
            return False
        if self._has("^{gives_up}[ .!:(]*$|{shows_none}[.!]?$|{counts_none}[.!]?$", line):
            return not self._has("{in_part}", re.split("[.!?] ", line)[-1])
        line = self._without(_TALLY + "|([,—-] {advice}| {after_all}).*", line)
        # To name the pieces that were left over is no failure.
        line = self._without(r"{cannot}[^:.!]*{place}[^:.!]*: (?!{denial})\w.*", line)
        sentences = (each.strip(" .!") for each in re.split(r"(?<=[.!?])|[;>:]", line))
        return any(self._denies(each) for each in sentences if not self._has(r"{in_part}|\?$", each))

    def _denies(self, sentence: str) -> bool:
        if self._has("{denies}", sentence):
            return True
        if not self._has("{cannot}", sentence):
            return False
        if self._has("{deed}", sentence):
            return True
        if self._has("{bare_deed}", sentence):
            subject = self._without("({make}|{cannot}).*", sentence.rpartition(", ")[2])
            return self._has("{puzzle}|^{prompt}", subject) or not self._without(r"{filler}|\W", subject)
        if self._has(r"^{prompt} .+ {impossible}$", sentence):
            return True
        rest = self._without(r"{impossible}|{filler}|\W", sentence)
        is_of_puzzle = self._has("{puzzle}", sentence) and not self._has("{other_deed}", sentence)
        return self._has("{impossible}", sentence) and (is_of_puzzle or not rest)

    def _has(self, pattern: str, text: str) -> bool:
        return self._compiled(pattern).search(text) is not None

    def _without(self, pattern: str, text: str) -> str:
        return self._compiled(pattern).sub("", text)

    def _expand(self, pattern: str) -> str:
        def any_of(name: re.Match[str]) -> str:
            phrases = re.sub(r"(?<=[^\W\d])(?<!\\.)\*", r"\\w*", "|".join(self._phrases[name[1]]))
            return rf"\b(?:{self._expand(phrases)})\b"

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
    line = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])(?!Error)", " ", line)  # where it was printed right after a prompt
    return " ".join(line.lower().replace("ё", "е").replace("’", "'").replace("_", " ").split())
