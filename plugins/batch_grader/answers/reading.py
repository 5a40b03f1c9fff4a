"""Turns an answer's bytes into what a kind judges: a document if it is one, and otherwise plain text."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from batch import Answer, Malformed, Message, Source, Value
from batch.engine import GENERIC_EXTENSIONS, Registry, choose_format, extension, read_key, text_value
from batch_grader.classes.matching import ANSWER_EXTENSIONS

# Lines such as `Answer:` above the answer itself.
_HEADING = re.compile(r"(?:\s*[^\W\d_][^\n]{1,80}:[^\S\n]*\n){0,3}")
# A terminal's escapes. Those that clear the screen or move to another line part the text as a line end does,
# but add no empty line before or after it.
_NEW_PLACE = re.compile(rb"(?:\x1b\[[0-9;]{0,20}[HfJEF]|\x1bc|\x0c)+(?:\r?\n)?")
_BREAK = b"\x0c"
# An answer may be drawn with a move to each cell. Those along one line part the text as spaces do.
_ALONG_A_LINE = re.compile(
    rb"\x1b\[([0-9]{1,3});[0-9]{1,3}[Hf](?:[^\x1b\n]|\x1b\[[0-9;]{0,20}m|\x1b\[\1;[0-9]{1,3}[Hf]){1,9999}"
)
_MOVE = re.compile(rb"\x1b\[[0-9;]+[Hf]")
_ESCAPE = re.compile(
    rb"\x1b(?:\[[0-?]{0,40}[ -/]?[@-~]|\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|[()][0-B]|[=>78])|[\0\x07]"
)
# Bytes that no program prints on purpose. A text may have a few, from memory that was never set. Random bytes have 9%.
_STRAY = re.compile(rb"[\x01-\x06\x0e-\x19\x1c-\x1f]|\x1b[^\0 -~]")
_MOST_STRAY = 0.05


def read_answer(registry: Registry, kind: str, source: Source, impossible: Sequence[str]) -> tuple[Answer, Source]:
    """The answer, and the source that its line numbers refer to. Raises `Malformed` if it is empty, or binary junk."""
    suffix, declared = extension(source.path.name), registry.kinds.items[kind]
    has_format = suffix not in (*ANSWER_EXTENSIONS, *GENERIC_EXTENSIONS) and bool(registry.claimants(suffix))
    source = source if has_format else _without_escapes(source)
    try:
        text = source.text
    except Malformed:
        if not has_format:
            raise
        text = ""
    else:
        if not (text.strip() or declared.judges_any_text):
            raise Malformed(Message("the answer is empty"), code="empty-file")
    find = partial(_by_extension, suffix) if has_format else _by_content

    def value(key: str) -> Value:
        found = find(registry, kind, source, key, text)
        return _text_value(text) if found is None else found

    nouns, solution_nouns = (kind, *declared.nouns), tuple(declared.solution_nouns)
    return Answer(text=text, value=value, impossible=impossible, nouns=nouns, solution_nouns=solution_nouns), source


def _without_escapes(source: Source) -> Source:
    """The text as a terminal would show it. A C program may print a NUL, and a Pascal one may clear the screen."""
    data = source.data
    if not any(sign in data for sign in b"\x1b\0\x07\x0c") or _is_binary(data[:4096]):
        return source
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or "16" in (source.encoding or ""):
        try:
            data = data.decode("utf-16" if data[0] >= 0xFE else str(source.encoding)).encode()
        except UnicodeError:
            return source
    data = _ALONG_A_LINE.sub(lambda line: _BREAK + _MOVE.sub(b" ", line[0])[1:], data)
    shown = _ESCAPE.sub(b"", _NEW_PLACE.sub(_BREAK, data)).strip(_BREAK).replace(_BREAK, b"\n")
    return Source(source.path, shown, encoding=source.encoding, report=source.report)


def _is_binary(data: bytes) -> bool:
    """A binary format has its signature at the very start."""
    return bool(_STRAY.search(data, 0, 8)) or len(_STRAY.findall(data)) > _MOST_STRAY * len(data)


def _by_extension(suffix: str, registry: Registry, kind: str, source: Source, key: str, text: str) -> Value | None:
    try:
        format = choose_format(registry, source, suffix)
        return read_key(registry, kind, format, source, key) if format else None
    except Malformed:
        # Plain rows in a file named like the puzzle, `a.json`, are still an answer.
        if text and not _mentions(text, key):
            return None
        raise


def _by_content(registry: Registry, kind: str, source: Source, key: str, text: str) -> Value | None:
    """A program's output has no extension, so each format that holds documents is tried on it."""
    quiet = Source(source.path, source.data, encoding=source.encoding)
    for format in registry.formats if _mentions(text, key) else ():
        if format.write and not set(format.extensions) & set(GENERIC_EXTENSIONS):
            with suppress(Malformed):
                found = read_key(registry, kind, format, quiet, key)
                if found is not None and _is_real_value(found.data):
                    return found
    return None


def _mentions(text: str, key: str) -> bool:
    return (":" in text or "=" in text) and re.search(rf"(?i)\b{re.escape(key)}\W?\s*[:=]", text) is not None


def _is_real_value(data: object) -> bool:
    """False for what may be lines under a heading such as `solution:`, which YAML joins into one string."""
    return not isinstance(data, str) or "\n" in data or (bool(data) and " " not in data)


def _text_value(text: str) -> Value:
    heading = _HEADING.match(text)
    return text_value(text, heading.end() if heading else 0)
