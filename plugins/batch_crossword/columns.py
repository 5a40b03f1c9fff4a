"""How the lines of a word list are laid out: where the word stands in each, and where its score and its clue."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from batch_crossword.header import Header, cells_of

NO_SCORE = -math.inf

# Not a hyphen inside a word, a bullet before it, or the minus of a score.
DASH = re.compile(r"(?<=[^\s–—-])(?:[^\S\n]++[-–—]++(?![0-9])|[-–—]++[^\S\n]|[–—](?=[^\s–—]++ ))")
BEFORE_CLUE = re.compile(rf"[;\t]|{DASH.pattern}")

_NUMBER = r"[-+]?[0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]+)?"
_NUMBER_FIRST = re.compile(r"\s*+([0-9]{1,18}(?:\.[0-9]+)?)(?:[.)] *+|[\t,; ]++)(?=\"?[^\W\d_])")
_AFTER_SPACES = re.compile(rf"([^\t,;]+) ({_NUMBER})\s*")
_SEVERAL_AFTER_SPACES = re.compile(rf"\s*+([^\s,;]++) ++({_NUMBER})(?: ++{_NUMBER}){{1,999}}\s*")
_SPACED_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[ \u202f][0-9]{3})+(?:[.,][0-9]+)?")
_SEPARATOR = re.compile(rf"([\t;|:]|,(?=\"|[^\W\d_]))|{DASH.pattern}")
_FIRST_WORD = re.compile(r"([^\s;,|:]++) ++(?![-–—])(.+)")
# Fewer lines than this may all begin with a number by chance: 7 Up, 2 Unlimited.
_FEWEST_NUMBERED = 3
_MOST_DIGITS = 19


class Columns:
    """The layout that most of a list's first lines have. A line that is laid out otherwise is one word: Route 66.

    `have_sentences` says that only a space stands between each word and its clue.
    Columns that the `header` names are taken from there, and not guessed.
    """

    def __init__(self, sample: Sequence[str], header: Header | None = None) -> None:
        self._header = header
        numbers = [float(found[1]) for found in map(_NUMBER_FIRST.match, sample) if found]
        self._numbered = len(numbers) >= max(_FEWEST_NUMBERED, 0.75 * len(sample))
        # Numbers that count the lines say nothing of the words.
        self._score_first = self._numbered and any(later <= earlier for earlier, later in pairwise(numbers))
        lines = [self._unnumbered(line)[0].strip() for line in sample]
        self._separator, self._spaced_score, self.have_sentences = _separator(lines), _spaced_score(lines), False
        rows = list(map(self._fields, lines))
        if not (self._separator or header) and sum(map(_is_word_and_sentence, rows)) * 2 > len(lines):
            self.have_sentences = True
            rows = list(map(self._fields, lines))
        self._clue_first = sum(map(_is_clue_and_word, rows)) * 2 > len(lines)
        rows = [row[::-1] if self._clue_first else row for row in rows if any(row[1:])]
        self._text_follows = sum(math.isnan(_score(row[1])) for row in rows) * 2 > len(lines)
        self._score_at = _score_column(rows) if self._text_follows else 1
        remarks = [texts for row in rows if (texts := _texts(row))]
        self.have_clues = len(remarks) * 2 > len(lines) and _are_clues(remarks)
        self._is_simple = self._separator in (";", "\t") and not (self._numbered or self._text_follows)
        self.have_several = len(rows) * 2 > len(lines)
        if header and "clue" in header.columns:
            self.have_clues = True

    @property
    def are_plain(self) -> bool:
        """Whether a line with no punctuation is all one word."""
        return not (self._numbered or self._spaced_score or self._text_follows or self._header)

    @property
    def score_separator(self) -> str:
        """The sign between a word and its score, if lines with only these two can be read in bulk. Else empty."""
        named = self._header.columns if self._header else {}
        is_in_order = not named or (named["word"], named.get("score")) == (0, 1)
        return self._separator if self._is_simple and is_in_order else ""

    @property
    def leave_text_out(self) -> bool:
        """Whether the words are followed by text that is not a clue. It is left out, but may be further words."""
        return self._text_follows and self._score_at is None and not (self.have_clues or self._header)

    def split(self, line: str) -> tuple[str, float, str]:
        """The word, its score, which is NaN if something else stands in its place, and its clue."""
        word, score, clue = self._guess(line)
        if not (self._header and self._header.separator in line):
            return word, score, clue
        cells = self._header.named_cells(line)
        if word.strip() != cells["word"]:  # the guess is of no use for the columns that have no known name
            score, clue = NO_SCORE, ""
        return cells["word"], _score(cells["score"]) if "score" in cells else score, cells.get("clue", clue)

    def _guess(self, line: str) -> tuple[str, float, str]:
        word, _, digits = line.partition(self._separator or ";")
        if self._is_simple and digits.isdecimal() and len(digits) < _MOST_DIGITS:  # setters' lists have millions
            return word.strip('"'), float(digits), ""
        line, score = self._unnumbered(line)
        fields = self._fields(line.strip())[:: -1 if self._clue_first else 1]
        texts = _texts(fields) if self._text_follows or self.have_clues or BEFORE_CLUE.search(line) else []
        clue = next((text for text in texts if " " in text), texts[0] if texts and self.have_clues else "")
        at = self._score_at or len(fields)
        if at < len(fields) and not (clue and clue == fields[at].strip()):
            score = _score(fields[at])
        return fields[0].strip().strip('"'), score, clue

    def _unnumbered(self, line: str) -> tuple[str, float]:
        if self._numbered and (found := _NUMBER_FIRST.match(line)):
            return line[found.end() :], float(found[1]) if self._score_first else NO_SCORE
        return line, NO_SCORE

    def _fields(self, line: str) -> Sequence[str]:
        if self.have_sentences and (found := _FIRST_WORD.match(line)):
            return found.groups()
        if self._separator not in ("", "-") and self._separator in line:
            return _cut(line, self._separator)
        if found := BEFORE_CLUE.search(line):
            return _cut(line, found[0]) if found[0] in ";\t" else (line[: found.start()], line[found.end() :])
        if self._spaced_score and (found := self._spaced_score.fullmatch(line)):
            return found.groups()
        return _cut(line, ",")


def _cut(line: str, separator: str) -> list[str]:
    """Several tabs in a row only line the columns up. Inside a clue, a sign with a space after it is punctuation."""
    pieces = cells_of(re.sub("\t+", "\t", line) if separator == "\t" and '"' not in line else line, separator)
    fields = pieces[:2]
    for piece in pieces[2:]:
        if piece.startswith(" ") and math.isnan(_score(piece)) and math.isnan(_score(fields[-1])):
            fields[-1] += separator + piece
        else:
            fields.append(piece)
    return fields


def _separator(lines: Sequence[str]) -> str:
    """The sign that follows the word in most lines, if any; `-` for any dash. A clue may hold the others."""
    counts = Counter(found[1] or "-" for found in map(_SEPARATOR.search, lines) if found)
    return next((sign for sign, count in counts.items() if count * 2 > len(lines)), "")


def _is_word_and_sentence(row: Sequence[str]) -> bool:
    """True for `sun Our own star` and `sun Star`; not for `ice cream`, `New York City` or a phrase with a score."""
    found = _FIRST_WORD.match(row[0])
    if not found or row[0].istitle() or any(math.isfinite(_score(field)) for field in row[1:]):
        return False
    word, rest = found.groups()
    return " " in rest.strip() or (rest.istitle() and word.islower()) or (word.isupper() and not rest.isupper())


def _is_clue_and_word(row: Sequence[str]) -> bool:
    return len(row) == 2 and row[1].strip().isalpha() and _is_word_and_sentence(row)


def _texts(row: Sequence[str]) -> list[str]:
    return [field.strip() for field in row[1:] if math.isnan(_score(field))]


def _are_clues(rows: Sequence[Sequence[str]]) -> bool:
    """Whether these texts are clues. Single words are not, if they recur (`noun`) or a line has several."""
    sentences = sum(" " in "".join(row) for row in rows)
    return max(sentences, len({row[0] for row in rows if len(row) == 1})) * 2 > len(rows)


def _spaced_score(lines: Sequence[str]) -> re.Pattern[str] | None:
    for pattern, share in ((_SEVERAL_AFTER_SPACES, 0.5), (_AFTER_SPACES, 0.1)):
        if sum(pattern.fullmatch(line) is not None for line in lines) > share * len(lines):
            return pattern
    return None


def _score_column(rows: Sequence[Sequence[str]]) -> int | None:
    """The first column that holds a number in most rows."""
    counts = Counter(at for row in rows for at, text in enumerate(row) if at and math.isfinite(_score(text)))
    return min((at for at, count in counts.items() if count * 2 > len(rows)), default=None)


def _score(text: str) -> float:
    text = text.strip().strip('"')
    try:
        score = float(text.replace(",", ".")) if text else NO_SCORE
    except ValueError:
        return _score("".join(text.split())) if _SPACED_THOUSANDS.fullmatch(text) else math.nan
    return math.nan if score == math.inf else score
