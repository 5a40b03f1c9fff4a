"""What a student sent for one puzzle, as a kind reads it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from batch._api.document import Value

_IMPOSSIBLE = (
    r"(?i)(?<!not )\b(impossible|unsolvable|no[\s_]+solutions?"
    r"|не ?возможн\w*|нельзя|нет\s+решени\w*|решени\w*\s+(нет|не\s+существует))\b"
)


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What a student sent for one puzzle. `text` is empty for a binary file that a format could read.

    `value(key)` is that key of the answer if it is a document, valid against the same key of the kind's
    schema (else it raises `Malformed`). For any other answer it is the whole text. `impossible` holds the teacher's
    further lines that claim that there is no solution.
    """

    text: str
    value: Callable[[str], Value]
    impossible: Sequence[str] = ()

    @property
    def says_impossible(self) -> bool:
        """Whether the text has one of the phrases that claim there is no solution."""
        return re.search(_IMPOSSIBLE, self.text) is not None
