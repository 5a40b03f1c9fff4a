"""The parts of an answer that the teacher's `pattern` matches."""

import io
import re
from collections.abc import Iterator
from unicodedata import normalize

from batch import Message


def check_pattern(pattern: str) -> None:
    if not pattern:
        raise ValueError(Message("it must not be empty"))
    try:
        _compiled(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(Message("it is no regular expression: {reason}", reason=str(error))) from None


def matched_text(pattern: str, text: str) -> str:
    """Each part on a line of its own. All matches count, so that printing several answers earns nothing."""
    text, parts = normalize("NFC", text), io.StringIO()  # `join` would first make a list of them all
    for start, end in _spans(pattern, text):
        parts.write(text[start:end] + "\n")
    return parts.getvalue()


def original_index(pattern: str, text: str, index: int) -> int:
    """Where an index into the `matched_text` lies in the text itself."""
    for start, end in _spans(pattern, text):
        if index <= end - start:
            return start + index
        index -= end - start + 1
    return len(text)


def _spans(pattern: str, text: str) -> Iterator[tuple[int, int]]:
    compiled = _compiled(pattern)
    groups = range(1, compiled.groups + 1) or [0]
    for match in compiled.finditer(text):
        yield from (match.span(group) for group in groups if match[group])


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(normalize("NFC", pattern), re.MULTILINE)
