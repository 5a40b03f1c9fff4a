"""What a student sent for one puzzle, as a kind reads it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from batch._api.claim import claims_about
from batch._api.document import Document, Keys, Span, Value

# Only the ends of a long output are read. The answer comes last, or first if the program then prompts without end.
_LINES_AT_EACH_END = 20_000


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What a student sent for one puzzle. `text` is empty for a binary file that a format could read.

    `value(key)` is that key of the answer if it is a document, valid against the same key of the kind's
    schema (else it raises `Malformed`). For any other answer it is the whole text. `impossible` holds the teacher's
    further lines that claim that there is no solution, and the nouns are those of the `Kind`. `style` is that of the
    way in which a program was given the puzzle.
    """

    text: str
    value: Callable[[str], Value]
    impossible: Sequence[str] = ()
    nouns: tuple[str, ...] = ()
    solution_nouns: tuple[str, ...] = ()
    style: Mapping[str, str] = field(default_factory=dict)

    @property
    def says_impossible(self) -> bool:
        """Whether a line of the text claims that the puzzle has no solution."""
        claims = claims_about(self.nouns, self.solution_nouns)
        return claims.is_among((line for _, line in _lines(self.text)), self.impossible)

    def lines(self, key: str | None = None, *, cells: str | None = None) -> list[Value]:
        """Like `value(key).lines()`, with headings, blank lines and spaces, but only the ends of a very long text.

        With no key they are the lines of the text, even if it is a document.
        """
        value = text_value(self.text) if key is None else self.value(key)
        value.lines(cells=cells)  # for its check that the format has lost none
        if not isinstance(value.data, str):
            return [item.part(0, len(item.data)) for item in value]
        if len(value.data) < len(self.text) and self.text.endswith(value.data):  # a heading may be a claim
            value = text_value(self.text)
        return [value.part(start, len(line)) for start, line in _lines(value.data)]


def text_value(text: str, start: int = 0) -> Value:
    """A plain text from some point on, which knows its lines and columns."""

    def locate(keys: Keys, offset: int | None) -> Span | None:
        return None if offset is None else Span.at(text, start + offset)

    return Value(Document(data=text[start:], locate=locate))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line at either end of the text, and where it starts."""
    lines = text.removesuffix("\n").split("\n", _LINES_AT_EACH_END)
    if len(lines) > _LINES_AT_EACH_END:
        lines += lines.pop().rsplit("\n", _LINES_AT_EACH_END)
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    numbered = list(zip(starts, lines, strict=False))
    if len(numbered) > 2 * _LINES_AT_EACH_END:
        del numbered[_LINES_AT_EACH_END]  # all of the middle, in one piece
    return iter(numbered)
