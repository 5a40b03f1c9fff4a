"""Runs a built program once, with all that it is given."""

import os
import stat
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from batch import Diagnostic, Language, Message, quote
from batch_grader.programs.building import Program, build
from batch_grader.programs.clues import base_name
from batch_grader.programs.endings import Complaint, cannot_run_here, complaint_about
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.loops import without_loop
from batch_grader.programs.sources import Sources, search
from batch_grader.programs.tools import WORK, Isolation, Scratch, scratch_folder
from batch_grader.programs.watching import Ending, Limits, ProgramInput, watch
from batch_grader.programs.ways import OUTPUT_FILE, START_FOLDER, Given
from batch_grader.text import readable, readings

_OTHER_OUTPUTS = 3
_ABRIDGED_BYTES = 16 << 10
_SPARE_LINES = 100
_LONG_AGO = (1, 2)  # when a file was read and written: a file system notes the next reading of such a file


@dataclass(frozen=True, kw_only=True)
class ProgramRun:
    """`answers` holds the texts where the answer may be: first the one that counts if none is right.

    A program that has `misread` stopped with the error of one whose input is not what it expects.
    """

    answers: tuple[str, ...]
    ending: Ending
    complaint: Complaint | None
    files_read: Collection[str] = ()
    misread: bool = False


@dataclass(frozen=True)
class Runner:
    program: Program
    language: Language
    isolation: Isolation

    def run(
        self,
        given: Given,
        limits: Limits,
        is_answer: Callable[[str], bool] | None = None,
        console: Callable[[bytes], bytes | None] | None = None,
    ) -> ProgramRun:
        """A program that prints what `is_answer`, and then does not end, is ended. Raises `NotRunnable`."""
        program, game = self.program, given.conversation
        with scratch_folder() as root:
            scratch = Scratch(
                root=root, language=self.language, entry=program.entry, start=program.start, memory=limits.memory,
                isolation=self.isolation,
            )  # fmt: skip
            scratch.put(program.files)
            for name, data in given.files.items():
                _lay_out(scratch, program, name, data)
            folder = _StartFolder(scratch.folder, program.clues.files, given, limits.output)

            def has_answered(output: bytes) -> bool:
                return bool(is_answer and any(map(is_answer, folder.answers(_gist(output, given)))))

            arguments = [each.replace(START_FOLDER, str(scratch.folder)) for each in given.arguments]
            input = ProgramInput(
                data=given.stdin, line_by_line=given.line_by_line, conversation=game, has_answered=has_answered,
                environment=given.environment, console=console,
            )  # fmt: skip
            try:
                ending = watch(scratch.command(self.language.run) + arguments, scratch, limits, input)
            except OSError as error:
                raise NotRunnable("fault", cannot_run_here(str(error))) from error
            files_read = folder.files_read()
            answers = (
                [game.answer()]
                if game
                else folder.answers(_gist(ending.output, given) if ending.cut else ending.output)
            )
        said = readable(ending.errors)
        if said.strip() and not (game or given.answer or search(self.language.exception, said)):
            answers.append(said)  # on a screen, it cannot be told from standard output
        misread = bool(ending.code and search(self.language.misread, said or readable(ending.output[-4096:])))
        complaint = self._complaint(given, ending, limits) or (None if answers else _no_file(str(given.answer)))
        return ProgramRun(
            answers=tuple(answers or [""]), ending=ending, complaint=complaint, files_read=files_read, misread=misread
        )

    def _complaint(self, given: Given, ending: Ending, limits: Limits) -> Complaint | None:
        if given.conversation and ending.cut in ("waiting", "time") and not ending.was_on_terminal:
            return Complaint(cannot_run_here(Message("with no terminal, its moves may not be getting through")))
        if ending.cut == "waiting" and not ending.was_on_terminal:
            return Complaint(cannot_run_here(Message("it may be waiting for a key, with its answer held back")))
        return complaint_about(ending, self.language, limits, self.program.names, self.program.entry)


def _no_file(name: str) -> Complaint:
    message = Message("the program wrote no answer to the file {name}", name=quote(name))
    return Complaint(Diagnostic(code="program-failed", message=message))


_proven: set[tuple[str, Isolation, int]] = set()


def check_language(language: Language, isolation: Isolation, memory: int) -> None:
    """Before a failure costs a student everything: raises `NotRunnable` if even the language's sample fails here."""
    if (language.name, isolation, memory) in _proven:
        return
    entry = f"main{language.extensions[0]}"
    try:
        program = build(Sources(language, entry, (), {entry: language.sample.encode()}), isolation)
        run = Runner(program, language, isolation).run(Given(), Limits(seconds=30, waiting=10, memory=memory))
        failure = run.complaint.diagnostic.message if run.complaint else run.answers[0].strip()
    except NotRunnable as error:
        failure = error.diagnostic.message
    if failure != "ok":
        message = Message(
            "even the simplest program in {language} fails here: {error}", language=language.name, error=failure
        )
        hint = Message("check how its tools are installed, and try a larger --memory, or --isolate off")
        raise NotRunnable("fault", Diagnostic(code="no-compiler", message=message, help=hint))
    _proven.add((language.name, isolation, memory))


class _StartFolder:
    """What a program has read and written in the folder where it starts. `names` are those that its source has."""

    def __init__(self, folder: Path, names: Collection[str], given: Given, limit: int) -> None:
        self._folder, self._given, self._limit = folder, given, limit
        self._names = [*names, *given.files, *filter(None, [given.answer])]
        for path in self._paths():
            with suppress(OSError):
                os.utime(path, _LONG_AGO)

    def answers(self, printed: bytes) -> list[str]:
        if self._given.answer:
            outputs = [data for data in [self._written(self._folder / self._given.answer)] if data is not None]
        else:
            written = {path: data for path in self._paths() if (data := self._written(path) or b"").strip()}
            official = [written.pop(path) for path in list(written) if path.name.lower() == OUTPUT_FILE]
            outputs = official[:1] or [*without_loop(printed), *list(written.values())[:_OTHER_OUTPUTS]]
        own = [output.decode(self._given.encoding, "replace") for output in outputs if not output.isascii()]
        return list(dict.fromkeys([*(text for output in outputs for text in readings(output)), *own]))

    def files_read(self) -> list[str]:
        return [name for name in self._given.files if _was_read(self._folder / name) or not _notes_reading()]

    def _paths(self) -> Iterator[Path]:
        named = (Path(os.path.normpath(self._folder / name)) for name in self._names if ".." not in name)
        with suppress(OSError):
            yield from sorted(self._folder.iterdir())[:1000]
        yield from (path for path in named if path.is_relative_to(self._folder) and path.parent != self._folder)

    def _written(self, path: Path) -> bytes | None:
        with suppress(OSError, ValueError):
            status = path.lstat()
            if stat.S_ISREG(status.st_mode) and status.st_mtime > _LONG_AGO[1]:
                with path.open("rb") as file:
                    return file.read(self._limit)
        return None


def _was_read(path: Path) -> bool:
    try:
        return path.stat().st_atime > _LONG_AGO[1]
    except OSError:  # the program has removed it
        return True


@cache
def _notes_reading() -> bool:
    """Some disks are mounted so that they do not."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        path.write_bytes(b"?")
        os.utime(path, _LONG_AGO)
        return bool(path.read_bytes()) and _was_read(path)


def _gist(output: bytes, given: Given) -> bytes:
    """What is worth judging of a program that does not end: the last that it printed before it only repeated itself."""
    puzzle = b"".join([given.stdin, *given.files.values()])
    room = _ABRIDGED_BYTES + 8 * len(puzzle)
    if len(output) <= room:
        return output
    shapes = output.translate(None, b"0123456789").split(b"\n")  # a prompt may count: "Word 731:"
    whole = dict.fromkeys(shapes[:-1])  # the last line was cut off
    last_new = shapes.index(next(reversed(whole))) if whole else 0
    kept = last_new + _SPARE_LINES + 2 * puzzle.count(b"\n")  # an answer's rows may all have been seen before
    lines = output.split(b"\n", kept)[:kept]
    return b"\n".join(line[: room // 4] for line in lines)[-room:] + b"\n"


def _lay_out(scratch: Scratch, program: Program, name: str, data: bytes) -> None:
    """Put a file where the program starts, and at each other place where its source seems to look for that name."""
    path = scratch.folder / name
    scratch.write(path, data)
    # A program may put a folder before the name, or .txt after one that it is given.
    spelt = [folder + name + end for folder in ("", *program.clues.folders) for end in ("", ".txt")]
    spelt += [each for each in program.clues.files if base_name(each) == name]
    places = [scratch.folder / spelling for each in spelt for spelling in _spellings(each)]
    for own in (scratch.root / WORK / each for each in program.names if base_name(each) == name):
        if own != path:  # the student's own puzzle, wherever the program finds it
            own.unlink(missing_ok=True)
            places.append(own)
    for place in places:
        scratch.link(place, path)


def _spellings(name: str) -> list[str]:
    """A name in a source of Windows-1251 reaches the disk in those bytes, except on Windows."""
    with suppress(UnicodeError):
        return list(dict.fromkeys([name, os.fsdecode(name.encode("windows-1251"))]))
    return [name]
