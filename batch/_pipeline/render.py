"""Error reports, in the manner of rustc."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from batch._api.diagnostic import Diagnostic, Malformed, printable
from batch._api.message import Message, localise
from batch._api.source import Source

_EXCERPT_WIDTH = 100


def render(diagnostics: Iterable[Diagnostic], path: str, source: Source | None = None) -> str:
    """Each diagnostic with the line that it points at, and an empty line between them."""
    diagnostics = [diagnostic.localised() for diagnostic in diagnostics]
    lines = _lines(source, max((diagnostic.line or 0 for diagnostic in diagnostics), default=0))
    return "\n".join("\n".join(_block(diagnostic, path, lines)) + "\n" for diagnostic in diagnostics)


def help_line(hint: str) -> str:
    return localise(Message("help: {hint}", hint=hint))


def _lines(source: Source | None, count: int) -> Sequence[str]:
    try:
        return source.text.split("\n", count)[:count] if source and count else ()
    except Malformed:  # a binary file has no lines to show
        return ()


def _block(diagnostic: Diagnostic, path: str, lines: Sequence[str]) -> Iterator[str]:
    line, column = diagnostic.line, diagnostic.column
    gutter = " " * len(str(line or 0))
    yield f"{diagnostic.severity}[{printable(diagnostic.code)}]: {diagnostic.message}"
    if path:
        yield f"{gutter}--> " + ":".join(str(part) for part in (printable(path), line, line and column) if part)
    if line and 0 < line <= len(lines):
        text, carets = _excerpt(lines[line - 1].rstrip(), column, diagnostic.length)
        yield from (f"{gutter} |", f"{line} | {text}".rstrip(), f"{gutter} | {carets}")
    if diagnostic.help:
        yield f"{gutter} = {help_line(diagnostic.help)}"


def _excerpt(line: str, column: int | None, length: int) -> tuple[str, str]:
    """The part of a line around the column, and the carets that go under it."""
    start = max(0, column - 1) if column else len(line) - len(line.lstrip())
    left = max(0, start - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    right = left + _EXCERPT_WIDTH
    end = min(start + length if column else len(line), right)
    before, marked, after = (
        printable(part.replace("\t", " ")) for part in (line[left:start], line[start:end], line[end:right])
    )
    before = "…" + before if left else before
    text = before + marked + after + ("…" if right < len(line) else "")
    return text, " " * _width(before) + "^" * max(1, _width(marked))


def _width(text: str) -> int:
    """The columns that a terminal gives the text."""
    shown = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)
