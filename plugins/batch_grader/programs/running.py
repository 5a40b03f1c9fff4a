"""Runs a built program once, with all that it is given."""

import os
import stat
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from batch import Diagnostic, Language, Message, quote
from batch_grader.programs.building import Build, build
from batch_grader.programs.endings import Complaint, cannot_run_here, complaint_about
from batch_grader.programs.endless import abridged
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.mentions import base_name
from batch_grader.programs.sources import Sources
from batch_grader.programs.tools import WORK, Isolation, Scratch, scratch_folder
from batch_grader.programs.watching import Ending, Limits, Onlooker, watch
from batch_grader.programs.ways import OUTPUT_FILE, START_FOLDER, RunInput
from batch_grader.sandbox.names import WINDOWS
from batch_grader.text import readable

_MOST_FILES_WRITTEN = 4
_LONG_AGO = (1, 2)  # when a file was read and written: a file system notes the next reading of such a file
_NOBODY = Onlooker()


@dataclass(frozen=True, kw_only=True)
class Run:
    answer: bytes
    """The file that the way names, or else all that the program printed. In a game it is the moves."""
    ending: Ending
    complaint: Complaint | None
    files_read: Collection[str]
    """Among those that it was given."""
    files_written: Mapping[str, bytes]
    """The first few, by name."""


def run(build: Build, run_input: RunInput, limits: Limits, onlooker: Onlooker = _NOBODY) -> Run:
    """Raises `NotRunnable`."""
    with scratch_folder() as root:
        scratch = Scratch(
            root=root,
            language=build.language,
            entry=build.entry,
            start=build.start,
            memory=limits.memory,
            isolation=build.isolation,
        )
        scratch.put(build.files)
        for name, data in run_input.files.items():
            _lay_out(scratch, build, name, data)
        folder = _StartFolder(scratch.folder, build.mentions.files, run_input, limits.output)
        arguments = [each.replace(START_FOLDER, str(scratch.folder)) for each in run_input.arguments]
        watching = onlooker._replace(has_answered=lambda printed: onlooker.has_answered(folder.answer(printed) or b""))
        try:
            ending = watch(scratch.command(build.language.run) + arguments, scratch, limits, run_input, watching)
        except OSError as error:
            raise NotRunnable("fault", cannot_run_here(str(error))) from error
        files_read = folder.files_read()  # first, since we read files too
        answer = folder.answer(abridged(ending.output) if ending.stop_reason in ("time", "output") else ending.output)
        return Run(
            answer=answer or b"",
            ending=ending,
            complaint=_complaint(build, run_input, ending, limits) or (_no_file(run_input) if answer is None else None),
            files_read=files_read,
            files_written=folder.files_written(),
        )


def _complaint(build: Build, run_input: RunInput, ending: Ending, limits: Limits) -> Complaint | None:
    """Windows gives a program no terminal, so there nothing can bring out what it holds back from a pipe."""
    if WINDOWS and run_input.conversation and ending.stop_reason in ("waiting", "time"):
        return Complaint(cannot_run_here(Message("with no terminal, its moves may not be getting through")))
    if WINDOWS and ending.stop_reason == "waiting":
        return Complaint(cannot_run_here(Message("it may be waiting for a key, with its answer held back")))
    return complaint_about(ending, build.language, limits, build.names, build.entry)


def _no_file(run_input: RunInput) -> Complaint:
    message = Message("the program wrote no answer to the file {name}", name=quote(run_input.answer))
    return Complaint(Diagnostic(code="program-failed", message=message), crashed=False)


_proven: set[tuple[str, Isolation, int]] = set()


def check_language(language: Language, isolation: Isolation, memory: int) -> None:
    """Before a failure costs a student everything: raises `NotRunnable` if even the language's sample fails here."""
    if (language.name, isolation, memory) in _proven:
        return
    entry = f"main{language.extensions[0]}"
    try:
        sample = build(Sources(language, entry, (), {entry: language.sample.encode()}), isolation)
        done = run(sample, RunInput(), Limits(seconds=30, waiting=10, memory=memory))
        failure = done.complaint.diagnostic.message if done.complaint else readable(done.answer).strip()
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

    def __init__(self, folder: Path, names: Collection[str], run_input: RunInput, limit: int) -> None:
        self._folder, self._input, self._limit = folder, run_input, limit
        self._names = [*names, *run_input.files, *filter(None, [run_input.answer])]
        for name in self._listed():
            with suppress(OSError, ValueError):
                os.utime(os.path.join(folder, name), _LONG_AGO)

    def answer(self, printed: bytes) -> bytes | None:
        """None if it is to be a file, and the program has not written that."""
        if self._input.conversation:
            return self._input.conversation.answer().encode()
        return self._written(self._input.answer) if self._input.answer else printed

    def files_read(self) -> list[str]:
        return [name for name in self._input.files if _was_read(self._folder / name) or not _notes_reading()]

    def files_written(self) -> dict[str, bytes]:
        written: dict[str, bytes] = {}
        for name in sorted(self._listed(), key=lambda name: (name.lower() != OUTPUT_FILE, name)):
            if len(written) < _MOST_FILES_WRITTEN and (data := self._written(name)) and not data.isspace():
                written[name] = data
        return written

    def _listed(self) -> Iterator[str]:
        with suppress(OSError):
            yield from sorted(os.listdir(self._folder))[:1000]
        yield from (name for name in self._names if "/" in name and not (".." in name or os.path.isabs(name)))

    def _written(self, name: str) -> bytes | None:
        path = os.path.join(self._folder, name)
        with suppress(OSError, ValueError):
            status = os.lstat(path)
            if stat.S_ISREG(status.st_mode) and status.st_mtime > _LONG_AGO[1]:
                with open(path, "rb") as file:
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


def _lay_out(scratch: Scratch, build: Build, name: str, data: bytes) -> None:
    """Put a file where the program starts, and at each other place where its source seems to look for that name."""
    path = scratch.folder / name
    scratch.write(path, data)
    # A program may put a folder before the name, or .txt after one that it is given.
    names = [folder + name + end for folder in ("", *build.mentions.folders) for end in ("", ".txt")]
    names += [each for each in build.mentions.files if base_name(each) == name]
    places = [scratch.folder / spelling for each in names for spelling in _spellings(each)]
    for own in (scratch.root / WORK / each for each in build.names if base_name(each) == name):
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
