"""`--command`: the teacher's own command is one more program, which needs no compiler and no trials."""

import glob
import os
import posixpath
import re
import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from batch import Language, Malformed, Message, UsageError, quote
from batch.engine import Attempt, decode, is_readme, portable, relative_path
from batch_grader.answers.submitted import digest
from batch_grader.classes.matching import as_first_sent
from batch_grader.programs.building import Build
from batch_grader.programs.mentions import Mentions
from batch_grader.programs.tools import WORK, Isolation, installation
from batch_grader.programs.ways import START_FOLDER, RunInput, Way
from batch_grader.sandbox.names import find_program, program_files, split_command

_PUZZLES, _ANSWER = ".puzzles", ".answer"
_LOOKS_LIKE_A_FILE = re.compile(r"[^-{= ][^{= ]*\.[A-Za-z]\w{0,5}|\./.*")


@dataclass(frozen=True)
class TeachersCommand:
    """`tool` is the installed program that it starts, or None if it starts one of the student's files."""

    words: Sequence[str]
    tool: str | None
    named_paths: Sequence[str]
    """The files and folders outside the work that it names, and so may read."""
    search_path: str

    @classmethod
    def of(cls, text: str, sent: Collection[str]) -> "TeachersCommand":
        """`sent` are the names of the class's files. Raises `UsageError` if the command names no program."""
        words = split_command(text)
        is_the_students = os.path.dirname(words[0]) and not os.path.isabs(words[0])
        tool = None if is_the_students else find_program(words[0], os.devnull)
        if not (tool or is_the_students or any(name in sent for name in program_files(words[0]))):
            message = Message("--command: there is no program {name}", name=quote(words[0]))
            raise UsageError(message, help=Message("install it, or give its full path"))
        paths = (part for word in words for part in (word, word.partition("=")[2]))
        named_paths = [path for path in paths if os.path.isabs(path) and os.path.exists(path)]
        return cls(words, tool, named_paths, os.environ.get("PATH", ""))

    @property
    def fingerprint(self) -> str:
        files = [digest(Path(path).read_bytes()) for path in self.named_paths if os.path.isfile(path)]
        return digest(b"", (self.words, self.tool, files))

    @property
    def students_files(self) -> list[str]:
        """The words that seem to name the student's files."""
        words = self.words[bool(self.tool) :]
        return [word for word in words if _LOOKS_LIKE_A_FILE.fullmatch(word) and not os.path.isabs(word)]

    @property
    def way(self) -> Way:
        """It says only where the answer is. `input_for` does the rest, which differs from puzzle to puzzle."""
        return Way(answer=_ANSWER if any("{output}" in word for word in self.words[1:]) else None)

    def build(self, files: Mapping[str, bytes], isolation: Isolation) -> Build:
        """Nothing is compiled. A file that a course system has renamed to `main-1.py` is there as `main.py` too."""
        files = {as_first_sent(name): data for name, data in files.items() if "/" not in name} | dict(files)
        entry = posixpath.join(self.start_folder(files) or _common_folder(files), "_")
        names = [posixpath.join(posixpath.dirname(entry), portable(name)) for name in program_files(self.words[0])]
        return Build(
            language=self._language(),
            entry=entry,
            start=next((name for name in names if posixpath.normpath(name) in files), names[-1]),
            files={f"{WORK}/{name}": data for name, data in files.items()},
            mentions=Mentions(),
            isolation=isolation,
        )

    def input_for(self, way: Way, puzzle: Attempt) -> RunInput:
        """With `{input}`, the files that the puzzle names come too."""
        input, words = puzzle.input, self.words[1:]
        has_input = any("{input}" in word for word in words)
        copies = {
            f"{_PUZZLES}/{portable(relative_path(input.ref(name).path, input.root))}": _in_utf8(puzzle, name)
            for name in (None, *(puzzle.names if has_input else ()))
        }
        paths = {"{input}": next(iter(copies)), "{output}": _ANSWER}
        arguments = [
            re.sub("{input}|{output}", lambda part: f"{START_FOLDER}/{paths[part[0]]}", word) for word in words
        ]
        run_input = RunInput(arguments=arguments, answer=way.answer, terminal=bool(way.terminal))
        return replace(run_input, files=copies) if has_input else replace(run_input, stdin=copies[paths["{input}"]])

    def start_folder(self, names: Collection[str]) -> str | None:
        """The shallowest folder of the work in which the command would find a file that it names."""
        tails = [
            PurePath(word).parts for word in (*program_files(self.words[0]), *self.words[1:]) if PurePath(word).parts
        ]
        paths = [tuple(name.split("/")) for name in names]
        places = [path[: -len(tail)] for path in paths for tail in tails if path[-len(tail) :] == tail]
        return "/".join((".", *min(places, key=len))) if places else None

    def _language(self) -> Language:
        own = _needed_by(self.tool, is_on_path=not os.path.dirname(self.words[0])) if self.tool else []
        return Language(
            name=str(self.tool),
            extensions=(),
            run="{tool}" if self.tool else f"{{scratch}}/{WORK}/{{start}}",
            sample="",
            paths={"tool": str(self.tool)},
            reads=[glob.escape(path) for path in (*self.named_paths, *own)],
            # The puzzle is in UTF-8, which Python on Windows would read in the system's code page.
            environment={"PATH": self.search_path, "PYTHONUTF8": "1"},
        )


def _needed_by(tool: str, *, is_on_path: bool) -> list[str]:
    """An interpreter needs its installation. What lies beside a script, such as a model solution, is no part of it."""
    if Path(tool).parent.name == "shims":  # a version manager's stand-in for an interpreter
        return list(installation(tool))
    if interpreter := _interpreter_of(tool):
        return [tool, *installation(interpreter)]
    is_installed = is_on_path or _has_library(Path(tool)) or _has_library(Path(tool).resolve())
    return list(installation(tool)) if is_installed else [tool]


def _has_library(tool: Path) -> bool:
    return tool.parent.name == "bin" and (tool.parent.parent / "lib").is_dir()


def _interpreter_of(script: str) -> str | None:
    with suppress(OSError), open(script, "rb") as file:
        if found := re.match(r"#!\s*(?:\S*/env\s+(?:-S\s+)?)?(\S+)", file.readline(256).decode(errors="replace")):
            return shutil.which(found[1]) or "/bin/sh"
    return None


def _in_utf8(puzzle: Attempt, name: str | None) -> bytes:
    """A puzzle's file in UTF-8 with plain line ends, so that no program fails by how the teacher saved it."""
    data = puzzle.fetch(puzzle.input.ref(name)).data
    with suppress(Malformed):  # a binary format
        return decode(data, puzzle.input.options["encoding"])[0].encode()
    return data


def _common_folder(names: Collection[str]) -> str:
    """The deepest folder that holds all the files but a readme."""
    return posixpath.commonpath([posixpath.dirname(name) for name in names if not is_readme(name)] or [""])
