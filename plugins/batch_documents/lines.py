"""A text as a sequence of lines."""

from array import array
from collections.abc import Iterator
from itertools import accumulate

_STRETCH = 1 << 20


class Lines:
    """The lines of a text, without the spaces at their ends. A list of millions would take gigabytes."""

    def __init__(self, text: str) -> None:
        self._starts = array("I", [0])
        parts = []
        for part in _stretches(text):
            lines = list(map(str.rstrip, part.split("\n")))
            self._starts.extend(accumulate([len(line) + 1 for line in lines], initial=self._starts.pop()))
            parts.append("\n".join(lines))
        self.text = text if sum(map(len, parts)) + len(parts) - 1 == len(text) else "\n".join(parts)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> str:
        return self.text[self._starts[number] : self._starts[number + 1] - 1]


def _stretches(text: str) -> Iterator[str]:
    start = 0
    while (end := text.find("\n", start + _STRETCH)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]
