"""Reads the files of a student's work that a program may consist of."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from batch import MAX_ERRORS, Diagnostic, Language, Malformed
from batch.engine import extension
from batch_grader.classes.senders import Work
from batch_grader.classes.uploads import MAX_STUDENT_BYTES, SizeBudget, problems_in
from batch_grader.programs.entries import in_other_languages, own_files
from batch_grader.programs.sources import text_of
from batch_grader.programs.ways import INPUT_FILE, OUTPUT_FILE

_MAX_FILE_BYTES = 4 << 20
# Each run gets its own copy of the data, so there is a limit to it.
_MAX_DATA_BYTES, _MAX_DATA_FILES = 8 << 20, 100
_NO_DATA = {".sln", ".vcxproj", ".filters", ".user", ".iml", ".log", ".tlog", ".md", ".html", ".rtf"}


class WorkFiles(NamedTuple):
    """The `files` that were read, the `names` of all files, and the `problems` with files that may hold a program."""

    files: dict[str, bytes]
    names: Sequence[str]
    problems: Sequence[Diagnostic]


def source_extensions(languages: Iterable[Language]) -> set[str]:
    return {end for each in languages for end in (*each.extensions, *each.headers, *each.notebooks)}


def read_work(work: Work, extensions: Collection[str] | None) -> WorkFiles:
    """Reads the sources, and the small text files that a program may use. With no `extensions`, reads every file."""
    budget = SizeBudget()
    uploads = {upload.name: upload for upload in budget.unpacked(work.uploads)}
    if extensions is None:
        names, wanted, limit = list(uploads), list(uploads), MAX_STUDENT_BYTES
    else:
        names, limit = own_files(uploads), _MAX_FILE_BYTES
        budget.problems += in_other_languages(names, extensions)
        wanted = [name for name in names if extension(name) in extensions]
    files, problems = {}, budget.problems
    for name in wanted:
        try:
            files[name] = budget.read(uploads[name], limit)
        except Malformed as error:
            problems += problems_in(name, error)
    room, others = _MAX_DATA_BYTES, [name for name in set(names).difference(wanted) if _may_be_data(name)]
    for name in sorted(others, key=lambda name: (name.count("/"), name))[:_MAX_DATA_FILES]:
        try:
            data = budget.read(uploads[name], min(room, _MAX_FILE_BYTES))
        except Malformed:
            continue
        if b"\0" not in data[:1024] or extension(name) == ".txt":
            files[name], room = data, room - len(data)
    return WorkFiles(files, names, problems[:MAX_ERRORS])


def _may_be_data(name: str) -> bool:
    """Files left from the student's own runs must not pass for the puzzle or for the answer."""
    return name.rpartition("/")[2].lower() not in (INPUT_FILE, OUTPUT_FILE) and extension(name) not in _NO_DATA


def source_texts(files: Mapping[str, bytes], extensions: Collection[str]) -> dict[str, str]:
    return {name: text_of(files[name]) for name in own_files(files) if extension(name) in extensions}
