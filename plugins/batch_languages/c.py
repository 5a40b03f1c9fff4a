"""C and C++, as Visual Studio, Dev-C++ and Code::Blocks take them, built by GCC or Clang of any age."""

import posixpath
import re
import sys
from collections.abc import Sequence
from dataclasses import replace

from batch import Language, Message
from batch_languages import common

# What a beginner's program gets away with in a debug build must not be optimised into a crash.
_GENTLE = (
    "-fwrapv -fno-strict-aliasing -fno-delete-null-pointer-checks -fno-stack-protector -U_FORTIFY_SOURCE"
    " -fsigned-char -idirafter {support}"
)
_FAST = "-O2 [-fno-aggressive-loop-optimizations] [-ftrivial-auto-var-init=zero]"
_PLAIN = "-O0 [-fno-unreachable-traps] [-fno-strict-return]"  # a function may then forget to return its value
# What older compilers only warned of. The first is for GCC, and the second for Clang, which macOS calls gcc.
_LENIENT = "-fpermissive -Wno-everything"
_NEWEST_CPP = "[-std=gnu++2a] [-std=gnu++2b]"
_HABITS = "-include {support}/habits.h"
_CONSOLE = " -I {support}/windows {support}/windows/unbuffered.c" if sys.platform == "win32" else ""
_FILES = "-pipe -o {program} {sources} -lm -pthread" + _CONSOLE

_WINDOWS_NAMES = (
    r"\w+_s|_[a-z]+|[A-Z_]+(?:INFO|INFOEX|RECT)|LP[A-Z]+|HWND|MessageBox\w*|[GS]et(?:Async|Open|Current|Module)\w+"
    r"|\w*(?:Console|WideChar|MultiByte|ToOem|OemTo|PerformanceCounter)\w*"
)
_MAIN = "\nint main(int count, char **given) { ((void (*)(int, char **))habits_main)(count, given); return 0; }\n"
_LOCALE = re.compile(r'((?:setlocale\s*\(\s*\w+\s*,|\blocale(?:\s+\w+)?\s*\()\s*)"(?!C")[^"\n]+"')
_DROP_LINE = re.compile(r"\b(?:fflush|rewind)\s*\(\s*stdin\s*\)|\b(?:std::)?cin\.sync\s*\(\s*\)")
_CONSOLE_COMMAND = re.compile(r'\bsystem\s*\(\s*"(?i:pause|cls|chcp)\b[^"\n]*"\s*\)')
_SIZED_FORMAT = re.compile(r"(%[-+#0-9.*]*)I(64|32)(?=[diouxX])")  # GNU's printf takes the 64 of %I64d for a width
_INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*)[<"]([^>"\n]+)[>"]', re.MULTILINE)


def _adapt(name: str, text: str, names: Sequence[str]) -> str:
    text = _INCLUDE.sub(lambda found: _include(found, name, names), text)
    if re.search(r"\bvoid\s+main\s*\([^;{}]*\)[^;{]*\{", text):  # it would have no exit code of its own
        text = re.sub(r"\bmain(?=\s*\()", "habits_main", text) + _MAIN
    text = re.sub(r"\b(?:int|void)(\s+)(?:_tmain|wmain)\s*\([^)\n]*\)", r"int\1main(int argc, char **argv)", text)
    text = re.sub(r"""\bL(?:"(?:\\.|[^"\\\n])*"|'[^'\n]')""", lambda found: _escaped(found[0]), text)
    text = _SIZED_FORMAT.sub(lambda found: found[1] + ("ll" if found[2] == "64" else ""), text)
    # On Windows `pause` would take a letter of the puzzle, and elsewhere the shell would complain of all three.
    text = _CONSOLE_COMMAND.sub("system(0)", text)
    return _DROP_LINE.sub("habits_drop_line()", _LOCALE.sub(_locale, text))


def _locale(found: re.Match[str]) -> str:
    """On Windows, C knows the locale that the student named, but GCC's C++ throws at any name."""
    if sys.platform != "win32":
        return f'{found[1]}"C.UTF-8"'
    return found[0] if found[0].startswith("setlocale") else f'{found[1]}"C"'


def _include(found: re.Match[str], name: str, names: Sequence[str]) -> str:
    """Windows minds neither the case of a name nor the slant of a slash, and a project knows all its folders."""
    wanted = found[2].replace("\\", "/")
    folder = posixpath.dirname(name) or "."
    own = [each for each in names if f"/{each}".lower().endswith("/" + wanted.lower().lstrip("./"))]
    if own and found[0].endswith('"'):
        return f'{found[1]}"{min((posixpath.relpath(each, folder) for each in own), key=len)}"'
    return found[0] if own or not wanted.lower().endswith(".h") else f"{found[1]}<{wanted.lower()}>"


def _escaped(literal: str) -> str:
    """A wide string cannot be in Windows-1251, as the rest of its file may be."""
    return "".join(char if char.isascii() else f"\\U{ord(char):08x}" for char in literal)


def _c_commands(optimisation: str) -> list[str]:
    # A strict standard leaves names such as getline and index to the student.
    dialects = ["gnu11", f"gnu11 {_HABITS}", f"c11 {_HABITS}", f"c11 {_HABITS} -DHABITS_MIN_MAX", "gnu2x"]
    start = f"gcc {optimisation} {_GENTLE} {_LENIENT} -w -fcommon -fgnu89-inline"
    return [*(f"{start} -std={dialect} {_FILES}" for dialect in dialects), _PLAIN_CPP[0]]


_CPP_DIALECTS = [
    "-std=gnu++17",
    _NEWEST_CPP,
    # Visual C++ leaves index and y1 to the student, and in its usual C++14 also size, data and byte.
    *(f"-std=c++{year} -DHABITS_OWN_NAMES {macros}" for year in (14, 17) for macros in ("", "-DHABITS_MIN_MAX")),
]
_PLAIN_CPP = [f"g++ {_PLAIN} {_GENTLE} {_LENIENT} -w {dialect} {_HABITS} {_FILES}" for dialect in _CPP_DIALECTS]

C = Language(
    name="c",
    extensions=(".c",),
    build=_c_commands(_FAST),
    plain_build=_c_commands(_PLAIN),
    run="{program}",
    sample='#include <stdio.h>\nint main(void) { return puts("ok") < 0; }\n',
    main=r"\b(?:main|_tmain|wmain|WinMain)\s*\([^;{}]*\)\s*(?:try\s*)?\{",
    imports=r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)\.c(?:pp|c|xx)?"',
    headers=(".h",),
    looks_like=r"^[ \t]*#[ \t]*include[ \t]*<stdio\.h>(?![\s\S]*(?:<iostream>|using namespace))",
    comments=common.SLASH_COMMENTS,
    keeps_encoding=True,
    adapt=_adapt,
    support=common.SUPPORT / "c",
    error=r"^(?P<file>[^:\n]+):(?P<line>\d+):(?:\d+:)? (?:fatal )?error: (?P<text>.*)"
    r"|(?P<text_>(?:undefined reference to|multiple definition of|duplicate symbol) [^;\n]*"
    r'|"\w.*", referenced from)',
    doubts={
        r"\bWinMain\b|<vcl\.h>|using namespace System\b|<(?:graphics\.h|SFML/|SDL|GL/|Q[A-Z])": common.NEEDS_SCREEN,
        rf"(?:error:|name|identifier|function|reference to) [‘'`](?:{_WINDOWS_NAMES})[’']": common.NEEDS_WINDOWS,
        r"fatal error: '?(?:format|print|expected|flat_\w+)\b|[‘'](?:format|println)[’'] i[sn] ": common.TOO_NEW,
        r"fatal error: '?(?:\w+/|n?curses|win|atl|afx|mms|shell)[\w/]*\.h": common.NO_LIBRARY,
        r"relocation truncated to fit": Message("its arrays are too large for the linker"),
    },
)

CPP = replace(
    C,
    name="c++",
    extensions=(".cpp", ".cc", ".cxx", ".c++", ".c"),
    build=[
        # Optimised, a function that forgets to return its value runs on into whatever follows it.
        f"g++ {_FAST} {_GENTLE} -Werror=return-type -std=gnu++17 {_FILES}",
        f"g++ {_FAST} {_GENTLE} {_LENIENT} -Werror=return-type {_NEWEST_CPP} {_HABITS} {_FILES}",
        *_PLAIN_CPP,
    ],
    plain_build=_PLAIN_CPP,
    sample='#include <cstdio>\n#include <new>\nint main() { delete new int; std::puts("ok"); }\n',
    headers=(".h", ".hpp", ".hh", ".hxx"),
    looks_like=r"^[ \t]*#[ \t]*include[ \t]*<(?:iostream|fstream|bits/stdc\+\+\.h|vector|string)>",
    exception=r"^terminate called after throwing an instance of (?P<text>'.*'(?:\n +what\(\):.*)?)",
    out_of_memory=r"std::bad_alloc",
    misread=r"what\(\): +stoi",
    hints={"out_of_range": common.BAD_INDEX, "invalid_argument": common.NOT_A_NUMBER},
)
