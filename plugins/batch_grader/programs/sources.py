"""A program's source code, and what can be read off it without building it."""

import codecs
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from batch import Language, Malformed
from batch.engine import decode, guess_encoding
from batch_grader.programs.mentions import Mentions, mentions_in
from batch_grader.text import is_utf8

_BYTE_ORDER_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF8)
# A source has too few words for a wider guess. A text in any other one-byte encoding is misread, but still builds.
_EDITORS_ENCODINGS = ("windows-1251", "cp866")


@dataclass(frozen=True)
class Sources:
    """One program among a student's files. Names are paths within the work, with `/`.

    It starts in the file `entry`. `parts` are the other sources to give to a compiler. `files` has these and the data.
    With `is_helper`, it seems to be a test, a module or an editor's "Hello, world", and not what the student hands in.
    """

    language: Language
    entry: str
    parts: tuple[str, ...]
    files: Mapping[str, bytes]
    is_helper: bool = False

    @property
    def texts(self) -> dict[str, str]:
        """The text of each source and header."""
        endings = (*self.language.extensions, *self.language.headers)
        return {name: text_of(data) for name, data in self.files.items() if name.lower().endswith(endings)}

    @property
    def has_guessed_encoding(self) -> bool:
        return any(encoding_of(self.files[name]) != "utf-8" for name in self.texts)

    def mentions(self) -> Mentions:
        texts = self.texts
        names = dict.fromkeys([self.entry, *texts])
        return mentions_in(each for name in names for each in _strings(self.language, texts[name]))


def text_of(data: bytes) -> str:
    """A source's text, or nothing if it is binary."""
    encoding = encoding_of(data)
    try:
        return decode(data if encoding == "utf-8" else data.decode(encoding, "replace").encode(), None)[0]
    except Malformed:
        return ""


def encoding_of(data: bytes) -> str:
    """The encoding that a source is built in, where its language keeps the bytes of strings as they are."""
    if data.startswith(_BYTE_ORDER_MARKS) or is_utf8(data):
        return "utf-8"
    return guess_encoding(b" ".join(re.findall(rb"[\x80-\xff]+", data)), _EDITORS_ENCODINGS)


def without_comments(language: Language, text: str) -> str:
    return _strings_and_comments(language).sub(lambda found: found["string"] or _blank(found[0]), text)


def bare_code(language: Language, text: str) -> str:
    """The text without comments, and with every string empty."""
    return _strings_and_comments(language).sub(lambda found: '""' if found["string"] else _blank(found[0]), text)


def search(pattern: str, text: str) -> re.Match[str] | None:
    """`re.search` for a pattern of a `Language`."""
    return re.search(pattern, text, re.MULTILINE) if pattern else None


def search_all(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(pattern, text, re.MULTILINE) if pattern else iter(())


def stem(name: str) -> str:
    return posixpath.splitext(posixpath.basename(name))[0].casefold()


def _strings(language: Language, text: str) -> Iterator[tuple[str, str]]:
    """Yields a pair for each string: the code before it on its line, and its text."""
    for found in _strings_and_comments(language).finditer(text):
        if quoted := re.search(r"""["'`]+(.*?)["'`]+$""", found["string"] or ""):
            yield text[max(0, found.start() - 80) : found.start()].rpartition("\n")[2], quoted[1]


def _strings_and_comments(language: Language) -> re.Pattern[str]:
    """Strings and comments are found in one pass, since each may hold the other's signs."""
    return re.compile(f"(?P<string>{language.strings or '(?!)'})|{language.comments or '(?!)'}", re.MULTILINE)


def _blank(comment: str) -> str:
    return "\n" * comment.count("\n") or " "
