"""A program's source code, and what can be read off it without building it."""

import codecs
import hashlib
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from batch._api.diagnostic import Malformed
from batch._api.language import Language
from batch._api.text import decode

_DATA_FILE = re.compile(r"(?i)[^\n*?<>|%{}]{0,150}\w\.(?:txt|in|inp|dat|out|ans)")
_FOLDER = re.compile(r"([\w .:/\\-]{0,150}\w[/\\])(?:\{\w*\}|%s)?(?:\.txt)?")
_JOINED_FOLDER = re.compile(r"""["'](\w+|\.\.)["'] ?[,/] ?["'][\w -]+\.txt["']""")  # join("data", "input.txt")
_END_WORD = re.compile(r"(?i)(end|stop|done|exit|quit|q|0|-1|конец|стоп|выход|вс[её]|готово)(?:\\n)?")
_CHOICE = re.compile(r"(?i)[^\W_12]|yes|no|да|нет|file|файл|keyboard|console|manual|клавиатура|консоль|вручную")
_INPUT_FLAG = re.compile(r"--?(?:f|i|in|input|file|path|puzzle|crossword)(?:[-_]?(?:file|name|path))?")
_OUTPUT_FLAG = re.compile(r"--?(?:o|out|output|result)(?:[-_]?(?:file|path))?")
_MAX_CLUES = 3
_BYTE_ORDER_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Clues(NamedTuple):
    """The strings of a source that hint at how it reads: `grid.txt`, `../tests/`, `end`, `f` for a menu, `--file`."""

    files: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    end_words: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    input_flag: str | None = None
    output_flag: str | None = None


@dataclass(frozen=True)
class Sources:
    """The program among a student's files. Names are paths within the work, with `/`.

    `parts` are the other sources to give to a compiler. `files` has all sources of the language, and data files.
    """

    language: Language
    entry: str
    parts: tuple[str, ...]
    files: Mapping[str, bytes]

    @property
    def texts(self) -> dict[str, str]:
        """The text of each source and header."""
        endings = (*self.language.extensions, *self.language.headers)
        return {name: text_of(data) for name, data in self.files.items() if name.lower().endswith(endings)}

    def fingerprint(self) -> str:
        """The same for two programs that differ only in spacing, comments and the names of their files."""
        codes = ("".join(without_comments(self.language, text).split()) for text in self.texts.values())
        return hashlib.sha256("\0".join(sorted(filter(None, codes))).encode()).hexdigest()

    def clues(self) -> Clues:
        texts = self.texts
        found = (each for name in (self.entry, *texts) for each in _strings(self.language, texts[name]))
        # A backslash is doubled in most languages, and no file's name has two.
        strings = list(dict.fromkeys(each.replace("\\\\", "\\") for each in found))
        folders = [each[1] for each in map(_FOLDER.fullmatch, strings) if each]
        folders += [f"{each[1]}/" for text in texts.values() for each in _JOINED_FOLDER.finditer(text)]
        end_words = [each[1] for each in map(_END_WORD.fullmatch, strings) if each]
        return Clues(
            files=tuple(filter(_DATA_FILE.fullmatch, strings)),
            folders=tuple(folders[:_MAX_CLUES]),
            end_words=tuple(end_words[:_MAX_CLUES]),
            choices=_choices(strings),
            input_flag=next(filter(_INPUT_FLAG.fullmatch, strings), None),
            output_flag=next(filter(_OUTPUT_FLAG.fullmatch, strings), None),
        )


def _choices(strings: Sequence[str]) -> tuple[str, ...]:
    """What a source compares an answer with, and also offers in a longer string, such as `(y/n)`."""
    prompts = " ".join(each for each in strings if " " in each).replace("\\n", " ").casefold()
    offered = set(re.findall(r"(?<![\w%{\\])\w+", prompts))
    return tuple(each for each in filter(_CHOICE.fullmatch, strings) if each.casefold() in offered)[:_MAX_CLUES]


def text_of(data: bytes) -> str:
    """A source's text, or nothing if it is binary."""
    try:
        return decode(data, encoding_of(data))[0]
    except Malformed:
        return ""


def encoding_of(data: bytes) -> str:
    """The encoding of a source's strings in memory, if a character is a byte in its language."""
    if data.startswith(_BYTE_ORDER_MARKS):
        return "utf-8"
    try:
        return decode(data, None)[1] or "utf-8"
    except Malformed:
        return "utf-8"


def without_comments(language: Language, text: str) -> str:
    return _lexemes(language).sub(lambda found: found["string"] or _blank(found[0]), text)


def bare_code(language: Language, text: str) -> str:
    """The text without comments, and with every string empty."""
    return _lexemes(language).sub(lambda found: '""' if found["string"] else _blank(found[0]), text)


def search(pattern: str, text: str) -> re.Match[str] | None:
    """`re.search` for a pattern of a `Language`."""
    return re.search(pattern, text, re.MULTILINE) if pattern else None


def search_all(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(pattern, text, re.MULTILINE) if pattern else iter(())


def stem(name: str) -> str:
    return posixpath.splitext(posixpath.basename(name))[0].casefold()


def _strings(language: Language, text: str) -> Iterator[str]:
    for found in _lexemes(language).finditer(text):
        if quoted := re.search(r"""["'`]+(.*?)["'`]+$""", found["string"] or ""):
            yield quoted[1]


def _lexemes(language: Language) -> re.Pattern[str]:
    """Strings and comments are found in one pass, since each may hold the other's signs."""
    return re.compile(f"(?P<string>{language.strings or '(?!)'})|{language.comments or '(?!)'}", re.MULTILINE)


def _blank(comment: str) -> str:
    return "\n" * comment.count("\n") or " "
