"""Java, with or without packages."""

import posixpath
import re
from collections.abc import Sequence

from batch import Language
from batch_languages import common

_MAIN = r"\bvoid\s+main\s*\("
# One compiler thread and one collector, since all their time counts as the program's.
_QUIET = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData"
_UTF_8 = " ".join(f"-D{name}.encoding=UTF-8" for name in ("file", "stdin", "stdout", "stderr", "sun.stdout"))


def _adapt(name: str, text: str, names: Sequence[str]) -> str:
    """A public class must be in a file of its name, which an upload does not always keep."""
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
    return (f"{package[1]}." if package else "") + ("$".join(filter(None, blocks)) or "Main")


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
        r'Cannot run program "(?:cmd|cls|chcp)': common.NEEDS_WINDOWS,
        r"error: package (?:org|com|lombok)\b.* does not exist": common.NO_LIBRARY,
        r"preview feature|not supported in -source|^(?:static )?void main\(|\bIO\.(?:print|read)"
        r"|Main method (?:not found|is not static)"
        r"|symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed|clamp)\(": common.TOO_NEW,
    },
)
