"""The scratch folder of a build or a run, and the commands, environment and tools that are used in it."""

import os
import posixpath
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from batch import Diagnostic, Language, Message
from batch_grader.programs.errors import NotRunnable
from batch_grader.sandbox.names import WINDOWS, can_name_file
from batch_grader.sandbox.processes import Access, this_system

WORK, BUILT, SUPPORT, CACHE = "work", "built", "support", "cache"  # the folders of a scratch folder

_EXECUTABLE = "program.exe" if sys.platform == "win32" else "program"
# The path is too long, or another file or folder is in its way. Each system has its own errors for that.
_BAD_PLACE = (FileNotFoundError, PermissionError) if WINDOWS else (NotADirectoryError, IsADirectoryError)
_HARMLESS_VARIABLES = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "LD_LIBRARY_PATH", "DEVELOPER_DIR")


@dataclass(frozen=True)
class Isolation:
    """`mode` is that of `--isolate`. No program may read the `hidden` paths, even among the system's files."""

    mode: str = "auto"
    hidden: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Scratch:
    """A folder for one build or one run. `memory` is in bytes."""

    root: Path
    language: Language
    entry: str
    start: str
    memory: int
    isolation: Isolation

    @cached_property
    def folder(self) -> Path:
        """Where commands run."""
        return self.root / WORK / posixpath.dirname(self.entry)

    def put(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            self.write(self.root / name, data)

    def write(self, path: Path, data: bytes) -> None:
        """A name that leads outside, or that no file can have here, is passed over."""
        with suppress(ValueError, FileExistsError, *_BAD_PLACE):
            if self._is_inside(path) and can_name_file(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o755)) as file:
                    file.write(data)

    def link(self, path: Path, file: Path) -> None:
        """Give a file one more name, if the name is free and can be had here."""
        with suppress(OSError, ValueError):
            if self._is_inside(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                os.link(file, path)

    def command(self, template: str, parts: Sequence[str] = ()) -> list[str]:
        """Raises `NotRunnable` if its tool is not installed."""
        first, *rest = template.split()
        words = [self._filled(first) if "{" in first else tool(self.language, first)]
        for word in rest:
            words += map(self._relative, [self.entry, *parts]) if word == "{sources}" else [self._filled(word)]
        return words

    def environment(self) -> dict[str, str]:
        own = {name: self._filled(value) for name, value in self.language.environment.items()}
        harmless = {name: os.environ[name] for name in _HARMLESS_VARIABLES if name in os.environ}
        folders = dict.fromkeys(("HOME", "TMPDIR", "TMP", "TEMP", "USERPROFILE", "LOCALAPPDATA"), str(self.root))
        system = [os.path.expandvars(r"%SYSTEMROOT%\System32")] if sys.platform == "win32" else ["/usr/bin", "/bin"]
        path = os.pathsep.join([*map(os.path.dirname, _installed_tools(self.language)), *system])
        locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        return harmless | folders | {"PATH": path, "LANG": locale, "TERM": "dumb"} | own

    def access(self) -> Access | None:
        """What a command may read and write, or None with no isolation. Raises `NotRunnable` if that is required."""
        if self.isolation.mode == "off":
            return None
        if gap := this_system().isolation_gap():  # the machines of a cluster may differ, so each is asked
            if self.isolation.mode == "require":
                raise NotRunnable("fault", not_isolated(gap))
            return None
        homes = (home for path in _installed_tools(self.language) for home in installation(path))
        return Access(str(self.root), (*homes, *self.language.reads), self.isolation.hidden)

    def _is_inside(self, path: Path) -> bool:
        return os.path.normpath(path).startswith(os.path.normpath(self.root) + os.sep)

    def _filled(self, word: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: self._placeholders.get(found[1], found[0]), word)

    @cached_property
    def _placeholders(self) -> dict[str, str]:
        # An editor puts the project's top on the path of imports, and the project may start at any level.
        folders = (self.folder, *self.folder.parents[: self.entry.count("/")])
        return {
            **{name: os.path.join(self.root, name) for name in (BUILT, SUPPORT, CACHE)},
            "entry": self._relative(self.entry),
            "program": os.path.join(self.root, BUILT, _EXECUTABLE),
            "scratch": str(self.root),
            "folders": os.pathsep.join(map(str, folders)),
            "start": self.start,
            "memory": str(self.memory >> 20),
            "pathsep": os.pathsep,
            **self.language.paths,
        }

    def _relative(self, name: str) -> str:
        """With a dot in front, so that no file's name is taken for an option."""
        return os.path.join(os.curdir, os.path.relpath(f"/{name}", posixpath.dirname(f"/{self.entry}")))


def not_isolated(gap: str) -> Diagnostic:
    message = Message("programs cannot be isolated here: {reason}", reason=gap)
    hint = Message(
        "grade on Linux, or on Windows under WSL; or add --isolate off, and then a program can do whatever you can"
    )
    return Diagnostic(code="not-isolated", message=message, help=hint)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = tempfile.TemporaryDirectory(dir=this_system().scratch(), ignore_cleanup_errors=True)
    try:
        yield Path(folder.name)
    finally:
        with suppress(RecursionError):
            folder.cleanup()
        if not WINDOWS and os.path.exists(folder.name):  # a program may nest folders deeper than Python can follow
            subprocess.run(["rm", "-rf", folder.name], env={"PATH": os.defpath}, check=False)


def version_of(language: Language) -> str | None:
    """Such as `gcc 12.2.0`, or None if the language cannot be built here."""
    names = [] if language.missing_tools() else language.tools
    return _version(tool(language, names[0]), language.version) if names else None


@cache
def _version(path: str, argument: str) -> str:
    printed = b""
    with suppress(OSError, subprocess.TimeoutExpired):
        printed = subprocess.run([path, argument], input=b"", capture_output=True, timeout=60, check=False).stdout
    return " ".join([Path(path).stem, *re.findall(r"\d+(?:\.\d+)+", printed.decode(errors="replace"))[:1]])


def tool(language: Language, name: str) -> str:
    """The path of a compiler or an interpreter. Raises `NotRunnable` if it is not installed."""
    if path := _found(language, name):
        return path
    message = Message(
        "{tool} is not installed, so a program in {language} cannot be run", tool=name, language=language.name
    )
    hint = Message("install it, and grade again with --resume")
    raise NotRunnable("fault", Diagnostic(code="no-compiler", message=message, help=hint))


def _installed_tools(language: Language) -> list[str]:
    return [path for name in language.tools if (path := _found(language, name))]


_paths: dict[tuple[str, str, str], str | None] = {}


def _found(language: Language, name: str) -> str | None:
    key = (language.name, name, os.environ.get("PATH", ""))
    if key not in _paths:
        path = language.find(name)
        _paths[key] = path and os.path.abspath(path)
    return _paths[key]


@cache
def installation(tool: str) -> tuple[str, ...]:
    """The folders that a tool must read: the one above its `bin`, or only parts of that if it holds other things."""
    paths = {tool}
    for folder in {Path(tool).parent, Path(tool).resolve().parent}:
        above = folder.parent if folder.name in ("bin", "shims") else folder
        is_shared = Path(os.path.expanduser("~/.local")).is_relative_to(above) or len(above.parts) < 3
        paths |= {str(above / each) for each in ("bin", "lib", "libexec", "include")} if is_shared else {str(above)}
    return tuple(sorted(paths))
