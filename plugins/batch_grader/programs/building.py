"""Builds a program once, as leniently as the student's own compiler did."""

import hashlib
import math
import os
import posixpath
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from batch import Diagnostic, Language, Message
from batch_grader.programs.endings import cannot_run_here, doubt_about, no_room, students_file
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.mentions import Mentions
from batch_grader.programs.sources import Sources, bare_code, encoding_of, search, text_of
from batch_grader.programs.tools import BUILT, CACHE, SUPPORT, WORK, Isolation, Scratch, scratch_folder, tool
from batch_grader.programs.watching import Ending, Limits, Onlooker, watch
from batch_grader.programs.ways import RunInput
from batch_grader.text import readable

BUILD_LIMITS = Limits(seconds=120, waiting=20, memory=2 << 30, output=256 << 20)

_INTERMEDIATE = (".o", ".ppu", ".res", ".rsj")
_OPTIONAL = re.compile(r"(?<= )\[(\S+)\](?!\S)")
_MOST_RETRIES = 4
_MAX_BUILT_BYTES = 64 << 20


@dataclass(frozen=True, kw_only=True)
class Build:
    """A program that is ready to run. `files` are those of its scratch folder."""

    language: Language
    entry: str
    start: str
    files: Mapping[str, bytes]
    mentions: Mentions
    isolation: Isolation

    def source(self, name: str) -> bytes:
        return self.files.get(f"{WORK}/{name}", b"")

    @property
    def names(self) -> list[str]:
        """The student's own files."""
        return [name.removeprefix(f"{WORK}/") for name in self.files if name.startswith(f"{WORK}/")]


class _Error(NamedTuple):
    text: str
    file: str = ""
    line: int = 0
    log: str = ""
    is_known: bool = True  # False if the log has no error of the program, as when the compiler itself crashed


def build(sources: Sources, isolation: Isolation) -> Build:
    """Raises `NotRunnable`."""
    language = sources.language
    for name in language.missing_tools():
        tool(language, name)  # it raises, and says what to install
    start = language.start(bare_code(language, text_of(sources.files[sources.entry]))) if language.start else ""
    own = {f"{WORK}/{name}": data for name, data in _adapted(sources).items()}
    support = _files_in(language.support, SUPPORT) if language.support else {}
    with scratch_folder() as root:
        scratch = Scratch(
            root=root, language=language, entry=sources.entry, start=start, memory=1 << 30, isolation=isolation
        )
        scratch.put(own | support)
        (root / BUILT).mkdir()
        if language.warm_up:
            _copy_cache(scratch)
        _compile(sources, scratch)
        built = _files_in(root / BUILT, BUILT)
    if not any("{support}" in each for each in (language.run, *language.environment.values())):
        support = {}
    files = own | support | {name: data for name, data in built.items() if not name.endswith(_INTERMEDIATE)}
    return Build(
        language=language,
        entry=sources.entry,
        start=start,
        files=files,
        mentions=sources.mentions(),
        isolation=isolation,
    )


def _copy_cache(scratch: Scratch) -> None:
    """Gives a build a copy of the compiler's cache. The original is where no isolated program can reach it."""
    from filelock import FileLock
    from platformdirs import user_cache_path

    language = scratch.language
    compiler = tool(language, language.build[0].split()[0])
    version = hashlib.sha256(repr((compiler, os.path.getmtime(compiler), language.warm_up)).encode()).hexdigest()
    original = user_cache_path("puzzle-batch") / f"{language.name}-{version[:16]}"
    with suppress(OSError, NotRunnable):  # without it, a build only takes longer
        original.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{original}.lock"):
            if not original.exists():
                _warm_up(scratch, original)
        shutil.copytree(original, scratch.root / CACHE)


def _warm_up(like: Scratch, original: Path) -> None:
    """Fills the original cache by building the language's own `warm_up` program."""
    with scratch_folder() as root:
        scratch = replace(like, root=root, entry=f"main{like.language.extensions[0]}")
        scratch.put({f"{WORK}/{scratch.entry}": like.language.warm_up.encode()})
        if _run_compiler(scratch.command(like.language.build[0]), scratch).is_clean:
            os.rename(shutil.copytree(root / CACHE, f"{original}.draft", dirs_exist_ok=True), original)


def _adapted(sources: Sources) -> dict[str, bytes]:
    language, texts, files = sources.language, sources.texts, dict(sources.files)
    for name, text in texts.items():
        adapted = language.adapt(name, text, list(texts)) if language.adapt else text
        files[name] = adapted.encode(encoding_of(files[name]) if language.keeps_encoding else "utf-8", "replace")
    return files


def _compile(sources: Sources, scratch: Scratch) -> None:
    """Builds with all the parts, and then without those that may not belong. If all fails, the first error is shown."""
    parts, errors = sources.parts, []
    while error := _compile_in_any_dialect(sources, parts, scratch):
        errors.append(error)
        fewer = _fewer_parts(sources, parts, error)
        if fewer == parts or len(errors) > _MOST_RETRIES:
            raise _failure(sources, errors[0])
        parts = fewer


def _compile_in_any_dialect(sources: Sources, parts: Sequence[str], scratch: Scratch) -> _Error | None:
    errors = []
    for template in _installed_builds(sources.language):
        if not (error := _compile_with(sources, template, parts, scratch)):
            return None
        errors.append(error)
    # Of several dialects, the one that read furthest is the student's. An error of the linker has no line.
    return max(errors, key=lambda error: (error.is_known, error.line or math.inf), default=None)


def _compile_with(sources: Sources, template: str, parts: Sequence[str], scratch: Scratch) -> _Error | None:
    """If the compiler refuses an option that the template has in square brackets, it is run again without that."""
    ending = _run_compiler(scratch.command(_OPTIONAL.sub(r"\1", template), parts), scratch)
    if ending.is_clean:
        return None
    error = _first_error(sources, ending)
    named = [option for option in _OPTIONAL.findall(template) if option in error.log]
    if error.is_known or not named:
        return error
    refused = min(named, key=error.log.index)  # one that is named later may be the compiler's suggestion
    return _compile_with(sources, template.replace(f"[{refused}]", ""), parts, scratch)


def _fewer_parts(sources: Sources, parts: tuple[str, ...], error: _Error) -> tuple[str, ...]:
    """Leaves out the file with the error. After an error of the linker, leaves out other folders, or else all."""
    if not any("{sources}" in template for template in sources.language.build):
        return parts
    if error.line:
        return tuple(name for name in parts if name != error.file)
    beside = tuple(name for name in parts if posixpath.dirname(name) == posixpath.dirname(sources.entry))
    return beside if beside != parts else ()


def _installed_builds(language: Language) -> list[str]:
    return [template for template in language.build if not replace(language, build=[template]).missing_tools()]


def _run_compiler(command: Sequence[str], scratch: Scratch) -> Ending:
    try:
        ending = watch(command, scratch, BUILD_LIMITS, RunInput(), Onlooker())
    except OSError as error:
        raise NotRunnable("fault", cannot_run_here(str(error))) from error
    if ending.stop_reason == "disk":
        raise NotRunnable("fault", no_room())
    if ending.stop_reason:
        raise NotRunnable("fault", cannot_run_here(Message("the build needs too much time or memory")))
    return ending


def _first_error(sources: Sources, ending: Ending) -> _Error:
    log = readable(ending.errors + b"\n" + ending.output[: 1 << 16]).strip()
    if not (found := search(sources.language.error, log)):
        return _Error(" ".join(log[:300].split()), log=log, is_known=False)
    said = {name.rstrip("_"): value for name, value in found.groupdict().items() if value}
    file = students_file(said.get("file", ""), list(sources.files), sources.entry)
    return _Error(said.get("text", found[0]).strip(), file, int(said.get("line", 0)) if file else 0, log)


def _failure(sources: Sources, error: _Error) -> NotRunnable:
    language = sources.language
    where = Message("{file}, line {line}: {error}", file=error.file, line=error.line, error=error.text)
    said = where if error.line else error.text
    code = (bare_code(language, text) for text in sources.texts.values())
    if doubt := doubt_about(language, "\n".join([error.log, *code])):
        diagnostic = cannot_run_here(Message("{reason} ({error})", reason=doubt, error=said))
        return NotRunnable("fault", diagnostic)
    if not error.is_known:
        return NotRunnable("fault", cannot_run_here(Message("the build failed with: {error}", error=said)))
    message = Message("the program could not be built: {error}", error=said)
    diagnostic = Diagnostic(code="build-failed", message=message, line=error.line or None)
    return NotRunnable("wrong", diagnostic, error.file, sources.files.get(error.file, b""))


def _files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = [path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    if sum(path.stat().st_size for path in paths) > _MAX_BUILT_BYTES:
        raise NotRunnable("fault", cannot_run_here(Message("the built program is too large")))
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}
