"""Java, with or without packages."""

import posixpath
import re
from collections.abc import Sequence

from batch import Language, Message
from batch_languages import common

_MAIN = r"\bvoid\s+main\s*\("
_NO_CLASS = "TopLevel"  # is put around a `main` that stands in no class, as Java 25 allows
_STRINGS = r""""{3}(?s:\\.|.)*?"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
# One compiler thread and one collector, since all their time counts as the program's.
_QUIET = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData"
_UTF_8 = " ".join(f"-D{name}.encoding=UTF-8" for name in ("file", "stdin", "stdout", "stderr", "sun.stdout"))


def _adapt(name: str, text: str, names: Sequence[str]) -> str:
    """A public class, or a file with no class, is named by its file, whose name an upload does not always keep."""
    code = re.sub(f"{_STRINGS}|{common.SLASH_COMMENTS}", lambda found: " " * len(found[0]), text)
    if re.search(_MAIN, code) and _start(code) == _NO_CLASS and code.count("{") == code.count("}"):
        end = max((found.end() for found in re.finditer(r"\bimport\s[^;]*;", code)), default=0)
        return f"{text[:end]} import module java.base; class {_NO_CLASS} {{ {text[end:]}\n}}"
    own = re.escape(posixpath.splitext(posixpath.basename(name))[0])
    return re.sub(rf"(?m)^public\s(?=\s*(?:final\s+|abstract\s+)?class\s+(?!{own}\b)\w)", " ", text)


def _start(code: str) -> str:
    """The full name of the class that holds `main`."""
    blocks: list[str] = []
    for token in re.finditer(rf"\b(?:class|enum|interface|record)\s+([\w$]+)[^{{;]*\{{|[{{}}]|{_MAIN}", code):
        if token[0] == "}":
            del blocks[-1:]
        elif token[0].endswith("{"):
            blocks.append(token[1] or "")
        else:
            break
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    return (f"{package[1]}." if package else "") + ("$".join(filter(None, blocks)) or _NO_CLASS)


JAVA = Language(
    name="java",
    extensions=(".java",),
    build=[
        f"javac -J{_QUIET.replace(' ', ' -J')} -J-Xmx1g -encoding UTF-8 -nowarn -proc:none -d {{built}} {{sources}}"
    ],
    run=f"java -XX:+UseSerialGC -XX:-UsePerfData -XX:MaxRAM={{memory}}m -XX:MaxRAMPercentage=80 -Xss64m {_UTF_8}"
    " -cp {built}{pathsep}{folders} {start}",
    sample='class Main { public static void main(String[] given) { System.out.println("ok"); } }\n',
    main=_MAIN,
    looks_like=r"\bstatic\s+void\s+main\s*\(\s*String",
    comments=common.SLASH_COMMENTS,
    strings=_STRINGS,
    adapt=_adapt,
    start=_start,
    reads=["/etc/java*", "/etc/.java"],
    exception=r'^Exception in thread "[^"]*" (?:[a-z]+\.)*(?P<text>.*)|^(?P<text_>Error: .*[Mm]ain.*)',
    out_of_memory=r"java\.lang\.OutOfMemoryError",
    misread=r"(?:NoSuchElement|InputMismatch|NumberFormat|FileNotFound|NoSuchFile)Exception",
    hints={
        "IndexOutOfBounds": common.BAD_INDEX,
        "NullPointer": common.NO_VALUE,
        "NumberFormat|InputMismatch": common.NOT_A_NUMBER,
        "NoSuchElement": common.END_OF_INPUT,
        "StackOverflow": common.DEEP_RECURSION,
        "FileNotFound|NoSuchFile": common.NO_FILE,
        "by zero": common.DIVISION,
    },
    doubts={
        r"HeadlessException|package javafx|libawt": common.NEEDS_SCREEN,
        r'invoke "java\.io\.Console\.': Message("it reads the keyboard itself, and not standard input"),
        r'Cannot run program "(?:cmd|cls|chcp)': common.NEEDS_WINDOWS,
        r"error: package (?:org|com|lombok)\b.* does not exist": common.NO_LIBRARY,
        r"preview feature|not supported in -source|import module |\bIO\.(?:print|read)"
        r"|Main method (?:not found|is not static)"
        r"|symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed|clamp)\(": common.TOO_NEW,
    },
)
