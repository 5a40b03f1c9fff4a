"""Picks out the strings in a program's source that hint at its way, so that trials can try those."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_DATA_FILE = re.compile(r"(?i)[^\n*?<>|%{}]{0,150}\w\.(?:txt|in|inp|dat|out|ans)")
_ANY_FILE = re.compile(r"[\w./\\-]{2,60}\w")
_OPENS = re.compile(r"(?i)(?:open|file|path|stream|reader|assign|read_?all)\w*[^\"'\n]{0,30}$")
_FOLDER = re.compile(r"([\w .:/\\-]{0,150}[\w.][/\\])(?:\{\w*\}|%s)?(?:\.txt)?")
_JOINS = re.compile(r"""["'](\w+|\.\.)["'] ?[,/] ?$""")  # join("data", "input.txt")
_END_WORD = re.compile(r"(?i)(end|stop|done|exit|quit|q|0|-1|конец|стоп|выход|вс[её]|готово)(?:\\n)?")
_CHOICE = re.compile(r"(?i)[^\W_12]|yes|no|да|нет|file|файл|keyboard|console|manual|клавиатура|консоль|вручную")
_INPUT_FLAG = re.compile(r"--?(?:f|i|in|input|file|path|puzzle|\w+(?=[-_]?(?:file|path)))(?:[-_]?(?:file|name|path))?")
_OUTPUT_FLAG = re.compile(r"--?(?:o|out|output|result)(?:[-_]?(?:file|path))?")
_OUTPUT_VARIABLE = re.compile(r"OUT(?:PUT)?_?(?:PATH|FILE)")
_MOST_OF_EACH = 3


class Mentions(NamedTuple):
    files: Sequence[str] = ()  # data.txt
    folders: Sequence[str] = ()  # ../tests/
    end_words: Sequence[str] = ()  # stop
    choices: Sequence[str] = ()  # y, for a menu or a question
    input_flags: Sequence[str] = ()  # --file
    output_flags: Sequence[str] = ()  # -o
    output_variables: Sequence[str] = ()  # OUTPUT_PATH


def mentions_in(found: Iterable[tuple[str, str]]) -> Mentions:
    """`found` has a pair for each string of a source: the code before it on its line, and its text."""
    # A backslash is doubled in most languages, and no file's name has two.
    pairs = [(before, text.replace("\\\\", "\\")) for before, text in found]
    strings = list(dict.fromkeys(text for _, text in pairs))
    files = [text for text in strings if _DATA_FILE.fullmatch(text)]
    opened = [text for before, text in pairs if _OPENS.search(before) and _ANY_FILE.fullmatch(text)]
    folders = [each[1] for each in map(_FOLDER.fullmatch, strings) if each]
    folders += [f"{each[1]}/" for before, text in pairs if text in files and (each := _JOINS.search(before))]
    return Mentions(
        files=list(dict.fromkeys([*files, *opened[:_MOST_OF_EACH]])),
        folders=folders[:_MOST_OF_EACH],
        end_words=[each[1] for each in map(_END_WORD.fullmatch, strings) if each][:_MOST_OF_EACH],
        choices=_choices(strings),
        input_flags=[each for each in strings if _INPUT_FLAG.fullmatch(each) and not _OUTPUT_FLAG.fullmatch(each)][:1],
        output_flags=list(filter(_OUTPUT_FLAG.fullmatch, strings))[:1],
        output_variables=list(filter(_OUTPUT_VARIABLE.fullmatch, strings)),
    )


def base_name(path: str) -> str:
    """The last part of a path that was written on any system."""
    return re.split(r"[/\\:]", path)[-1]


def _choices(strings: Sequence[str]) -> list[str]:
    """Short strings such as `y`, which a prompt such as `Again? (y/n)` offers too."""
    prompts = " ".join(each for each in strings if " " in each).replace("\\n", " ").casefold()
    offered = set(re.findall(r"(?<![\w%{\\])\w+", prompts))
    return [each for each in filter(_CHOICE.fullmatch, strings) if each.casefold() in offered][:_MOST_OF_EACH]
