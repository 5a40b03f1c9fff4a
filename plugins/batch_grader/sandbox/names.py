"""How each system names programs and files."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from batch import Message

WINDOWS = sys.platform == "win32"

_NOT_A_FILE = re.compile(r'(?i)[<>:"|?*\x00-\x1f]|^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)')


def program_files(name: str) -> list[str]:
    """The files that a command's first word may mean. On Windows, `main` is `main.exe`."""
    return [name + ending for ending in (".exe", ".com", ".bat", ".cmd") if WINDOWS] + [name]


def find_program(name: str, folder: str) -> str | None:
    """What a shell in `folder` would run, or else the program of that name there.

    Windows would look in our own folder first, and so might run the teacher's program for a student's.
    """
    places = [*([] if os.path.dirname(name) else os.get_exec_path()), folder]
    paths = (os.path.abspath(os.path.join(place, file)) for place in places for file in program_files(name))
    return next(filter(None, map(shutil.which, paths)), None)


def join_command(words: Sequence[str]) -> str:
    """As it is typed into this system's shell, which on Windows is PowerShell."""
    if WINDOWS:
        return " ".join(
            w if re.fullmatch(r"[\w./:-]+", w) else "'" + re.sub("(['‘’‚‛])", r"\1\1", w) + "'" for w in words
        )
    return " ".join(word if re.fullmatch(r"[\w./:-]+", word) else shlex.quote(word) for word in words)


def can_name_file(path: Path) -> bool:
    """Work that was packed on another system may have `why?.txt`, or `con.txt`, which on Windows is the screen."""
    return not (WINDOWS and any(map(_NOT_A_FILE.search, path.parts[bool(path.anchor) :])))


def split_command(text: str, *, windows: bool = WINDOWS) -> tuple[str, ...]:
    """Split as the platform's shell would. On Windows a backslash is part of a path, and only " quotes."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    try:
        command = tuple(lexer)
    except ValueError as error:
        raise ValueError(Message("it cannot be split into words: {why}", why=str(error).lower())) from error
    if not command:
        raise ValueError(Message("it is empty"))
    return command
