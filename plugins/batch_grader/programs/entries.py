"""Finds the programs among all that a student sent."""

import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache

from batch import Diagnostic, Language, Message, quote
from batch_grader.notices import some_of
from batch_grader.programs.endings import cannot_run_here
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.sources import Sources, bare_code, search, search_all, stem, text_of, without_comments

# Pygments keeps its languages by families. These are not what a program is written in.
_NO_PROGRAMS = {
    *("configs", "css", "data", "diff", "html", "installers", "make", "markup", "shell", "special", "sql"),
    *("templates", "text", "textfmts"),
}
# Rare languages have these extensions, but in a student's folder they are tests and project files.
_LOOKALIKES = (".ans", ".gradle", ".mod", ".pro")
# Folders that tools fill with code that is not the student's.
_LITTER = re.compile(
    r"(?i)(^|/)(\.[^/]+|__(pycache|history|recovery|macosx)__|__history|__recovery|__macosx|node_modules|site-packages"
    r"|cmakefiles|obj/(debug|release|x64|x86)|target/(debug|release))/"
)
_ENVIRONMENT_MARK = "pyvenv.cfg"
_TEST = re.compile(r"(?i:(^|[/_ .-])(tests?|тесты?|spec|conftest)([/_ .-]|\d))|Tests?\.|(^|/)(Test[A-Z]|setup\.py$)")
# Seldom the program itself, but unlike a test it may be a part of it.
_TOOL = re.compile(r"(?i)(^|[/_ .-])(bench(marks?)?|plots?|замеры?)([/_ .-]|\d)")
_OLD = re.compile(r"(?i)(?<![^\W_])(old|backups?|bak|copy|draft|копия|стар(ый|ая|ое|ые)|черновик)(?![^\W\d_])")
_GREETING, _LONGEST_GREETING = re.compile(r"(?i)hello,?world|helloandwelcome|'PyCharm'"), 250
_REPEATED_DOWNLOAD = re.compile(r"(?:-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)")


def own_files(names: Collection[str]) -> list[str]:
    """The names that remain without what editors, compilers and package managers leave."""
    environments = tuple(name.removesuffix(_ENVIRONMENT_MARK) for name in names if name.endswith(_ENVIRONMENT_MARK))
    # An environment may have been made in the project's own folder, so only its known subfolders go.
    theirs = tuple(folder + each for folder in environments for each in ("bin/", "Scripts/", "lib/", "Lib/", "share/"))
    return [name for name in names if not _LITTER.search(name) and not name.startswith(theirs)]


def find_programs(files: Mapping[str, bytes], languages: Sequence[Language], entry: str | None = None) -> list[Sources]:
    """The likeliest first. `entry` is a glob for the file where a program starts. Raises `NotRunnable`."""
    files = _under_true_names(files, languages)
    notebooks = _notebooks(files, languages)
    files |= notebooks
    spoken = {name: language for name in sorted(files) if (language := _language_of(name, languages))}
    texts = {name: text for name in spoken if (text := text_of(files[name])).strip()}
    if not texts:
        raise NotRunnable("missing", no_program(files))
    starters = {name for name in texts if _starts(spoken[name], texts[name])}
    imports = {name: _imports(spoken[name], texts[name], list(texts)) - {name} for name in texts}
    imported = set().union(*(imports[name] for name in texts if not (_TEST.search(name) or _TOOL.search(name))))

    def is_helper(name: str) -> bool:
        only_greets = not imports[name] and _only_greets(spoken[name], texts[name])
        return only_greets or name in imported or bool(_TEST.search(name) or _TOOL.search(name))

    def unlikeliness(name: str) -> tuple[object, ...]:
        is_main = stem(_REPEATED_DOWNLOAD.sub("", name)) == "main"
        return bool(_OLD.search(name)), is_helper(name), name in notebooks, not is_main, name.count("/"), len(name)

    def program(first: str) -> Sources:
        language, taken_in = spoken[first], set().union(*imports.values())
        others = [name for name in texts if name.lower().endswith(language.extensions) and name != first]
        parts = [name for name in others if name not in starters and name not in taken_in]
        parts = [
            name for name in parts if not any(mark.search(name) and not mark.search(first) for mark in (_TEST, _OLD))
        ]
        # Other programs are no part of this one, unless it takes them in.
        needed = {first, *_reached(first, imports)}
        kept = {name: data for name, data in files.items() if name in needed or name not in starters}
        return Sources(language, first, tuple(parts), kept, is_helper(first))

    wanted = [name for name in texts if name == entry] or [name for name in texts if entry and _matches(name, entry)]
    wanted = [name for name in wanted or texts if name in starters] or wanted or list(texts)
    return [program(name) for name in _distinct(sorted(wanted, key=unlikeliness), texts, imports)]


def in_other_languages(names: Collection[str], known: Collection[str]) -> list[Diagnostic]:
    """Of the sources whose extensions are not `known`, the first."""
    extensions = {name: posixpath.splitext(name)[1].lower() for name in sorted(names)}
    others = [name for name, extension in extensions.items() if extension not in known and _is_for_code(extension)]
    return [cannot_run_here(Message("no language is known for {file}", file=quote(name))) for name in others[:1]]


@cache
def _is_for_code(extension: str) -> bool:
    from pygments.lexers import find_lexer_class_for_filename

    lexer = None if extension in _LOOKALIKES else find_lexer_class_for_filename(f"a{extension}")
    return lexer is not None and lexer.__module__.rpartition(".")[2] not in _NO_PROGRAMS


def no_program(names: Collection[str]) -> Diagnostic:
    message = Message("no program was found")
    if names:
        message = Message("no program was found among {files}", files=some_of(sorted(names)))
    return Diagnostic(code="no-answer", message=message, help=Message("send the source code, such as main.py"))


def _starts(language: Language, text: str) -> bool:
    return bool(search(language.main, bare_code(language, text)))


def _only_greets(language: Language, text: str) -> bool:
    """Whether it is the `main` that an editor puts into each new project."""
    code = "".join(without_comments(language, text).split())
    return len(code) < _LONGEST_GREETING and bool(_GREETING.search(code))


def _notebooks(files: Mapping[str, bytes], languages: Sequence[Language]) -> dict[str, bytes]:
    """Each notebook's code as a source, under a name that no other file has."""
    codes = {}
    for language in languages:
        for extension, code_of in language.notebooks.items():
            for name in (name for name in files if name.lower().endswith(extension)):
                beside = name[: -len(extension)] + language.extensions[0]
                codes[name + language.extensions[0] if beside in files else beside] = code_of(
                    text_of(files[name])
                ).encode()
    return codes


def _distinct(names: Sequence[str], texts: Mapping[str, str], imports: Mapping[str, set[str]]) -> list[str]:
    """Of programs with the same text, the first. One that takes in other files may get others in another folder."""
    by_text: dict[tuple[str, str], str] = {}
    for name in names:
        by_text.setdefault((texts[name].strip(), posixpath.dirname(name) if imports[name] else ""), name)
    return list(by_text.values())


def _matches(name: str, glob: str) -> bool:
    name, glob = name.casefold(), glob.casefold().replace("\\", "/").removeprefix("./")
    return fnmatchcase(name, glob) or fnmatchcase(name, f"*/{glob}")


def _imports(language: Language, text: str, names: Sequence[str]) -> set[str]:
    """The sources that this text takes in, going by their names alone."""
    found = search_all(language.imports, without_comments(language, text))
    named = " ".join(group for match in found for group in match.groups("")).casefold()
    words = set(re.findall(r"[\w-]+", named))
    return {name for name in names if stem(name) in words and name.lower().endswith(language.extensions)}


def _reached(name: str, imports: Mapping[str, set[str]]) -> set[str]:
    reached, edge = set(), {name}
    while edge:
        reached |= edge
        edge = set().union(*(imports[each] for each in edge)) - reached
    return reached


def _language_of(name: str, languages: Sequence[Language]) -> Language | None:
    """Where two languages take an extension, it belongs to the one that lists it earlier."""
    extension = posixpath.splitext(name)[1].lower()
    takers = [language for language in languages if extension in language.extensions]
    return min(takers, key=lambda language: language.extensions.index(extension), default=None)


def _under_true_names(files: Mapping[str, bytes], languages: Sequence[Language]) -> dict[str, bytes]:
    """Undoes what uploading does to names: `MAIN.C`, `main.py.txt`, `solver-1.py`, or `program.txt` for all of it."""
    headers = tuple(each for language in languages for each in language.headers)
    named = {}
    for name, data in files.items():
        base, extension = posixpath.splitext(re.sub(r"(?i)(\.\w+)\.txt$", r"\1", name))
        true_name = base + extension.lower()
        is_source = _language_of(true_name, languages) or true_name.endswith(headers)
        named[true_name if is_source and true_name not in files else name] = data
    has_sources = any(_language_of(name, languages) for name in named)
    for name, data in list(named.items()):
        is_code = (
            name.endswith(headers) or _language_of(name, languages) or _is_for_code(posixpath.splitext(name)[1].lower())
        )
        language = None if is_code else _by_content(name, data, languages)
        # Beside other sources, only a whole program is known by its text.
        if language and (_starts(language, text_of(data)) or not has_sources):
            usual = posixpath.splitext(name)[0] + language.extensions[0]
            named[name + language.extensions[0] if usual in named else usual] = data
    for name in [name for name in named if _language_of(name, languages) or name.endswith(headers)]:
        first = _REPEATED_DOWNLOAD.sub("", name)
        if first not in named and _is_mentioned(stem(first), named):
            named[first] = named.pop(name)
    return named


def _is_mentioned(word: str, files: Mapping[str, bytes]) -> bool:
    pattern = re.compile(rb"(?im)^\W*(import|from|include|uses|mod|.*require)\b.*\b%b\b" % re.escape(word.encode()))
    return any(map(pattern.search, files.values()))


def _by_content(name: str, data: bytes, languages: Sequence[Language]) -> Language | None:
    """The language of a source that was sent under an extension which is not its own."""
    if stem(name) == "readme" or any(name.lower().endswith(tuple(each.notebooks)) for each in languages):
        return None
    text = text_of(data)
    return next((language for language in languages if search(language.looks_like, text)), None)
