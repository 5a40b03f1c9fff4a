"""A programming language, as a row of data."""

import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Language:
    """How to find, build and run a student's program. docs/reference/plugins.md has an example.

    Commands are split at spaces, and run in the folder of the entry: the file where the program starts.
    Patterns are regular expressions in which `^` and `$` match at each line. An empty one matches nothing.
    """

    name: str
    extensions: tuple[str, ...]
    run: str
    sample: str
    """A program that prints `ok`. Where even this fails, the machine is at fault and no student is."""
    build: Sequence[str] = ()
    """Commands that are tried in turn, until one succeeds. A `[word]` is left out if the tool complains of it."""
    plain_build: Sequence[str] = ()
    """The same without optimisation, for a program that fails: it may lean on what only such a build forgives."""
    warm_up: str = ""
    """A program whose build fills `{cache}`. It is built once, and every other build gets a copy of that folder."""
    version: str = "--version"
    """The argument with which the first tool prints its version."""
    paths: Mapping[str, str] = field(default_factory=dict)
    """Further placeholders, for paths that may hold spaces."""

    main: str = ""
    """Marks a file that can be the entry, in its code without comments and strings."""
    imports: str = ""
    """Its groups name the files that a source takes in by itself."""
    headers: tuple[str, ...] = ()
    """The extensions of sources that are never given to the compiler."""
    looks_like: str = ""
    """Recognises a source that was sent as `.txt`."""
    notebooks: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    """For the extension of a document with code in it, what takes the code out. It serves where no source starts."""
    comments: str = ""
    strings: str = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""

    keeps_encoding: bool = False
    """A character is a byte, so the compiler gets a source in the encoding that it came in, and not in UTF-8."""
    adapt: Callable[[str, str, Sequence[str]], str] | None = None
    """Given a source's name, its text and the names of all sources, the text to build. Lines keep their numbers."""
    start: Callable[[str], str] | None = None
    """Given the entry's code without comments and strings, the value of `{start}`."""
    support: Path | None = None
    """A folder of files that stand in for what students' own systems have."""
    environment: Mapping[str, str] = field(default_factory=dict)
    find: Callable[[str], str | None] = shutil.which
    """The path of the tool that a command begins with."""
    reads: Sequence[str] = ()
    """Globs for what the tools must read, beyond the system and the folder that they are installed in."""

    error: str = r"^(?P<file>[^:\n]+):(?P<line>\d+):(?:\d+:)? (?:fatal )?error: (?P<text>.*)"
    """An error of the compiler, with the groups `text` and perhaps `file` and `line`."""
    exception: str = ""
    """What a failing program says, in the group `text`."""
    place: str = r"(?P<file>[^\s:()]+):(?P<line>\d+)"
    """A place in its trace."""
    out_of_memory: str = ""
    misread: str = ""
    """What a program says when its input is not what it expects, or ends too soon."""
    hints: Mapping[str, str] = field(default_factory=dict)
    """For patterns of exceptions, what they mean in a beginner's words."""
    doubts: Mapping[str, str] = field(default_factory=dict)
    """For patterns of errors, and of code that fails to build, why the program may be right on another machine."""

    def __post_init__(self) -> None:
        if isinstance(self.extensions, str) or not all(re.fullmatch(r"\.[^.]+", each) for each in self.extensions):
            raise TypeError(f'the extensions of the language {self.name} must be a tuple such as (".rb",)')
        if isinstance(self.build, str):
            raise TypeError(f"the build of the language {self.name} must be a list of commands")

    @property
    def tools(self) -> list[str]:
        """The names of the programs that its commands start."""
        return _tools_of([*self.build, self.run])

    def missing_tools(self) -> list[str]:
        """What this machine lacks in order to build and run the language. Only the first build command counts."""
        return [name for name in _tools_of([*self.build[:1], self.run]) if not self.find(name)]


def _tools_of(commands: Sequence[str]) -> list[str]:
    return [name for name in dict.fromkeys(command.split()[0] for command in commands) if "{" not in name]
