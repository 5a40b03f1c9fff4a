"""Finds the program among all that a student sent."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from fnmatch import fnmatchcase

from batch._api.diagnostic import Diagnostic, quote
from batch._api.language import Language
from batch._api.message import Message
from batch._programs.endings import cannot_run_here
from batch._programs.errors import NotRunnable
from batch._programs.sources import Sources, bare_code, search, search_all, stem, text_of, without_comments

OTHER_SOURCES = (".ipynb", ".kt", ".rb", ".php", ".swift", ".hs", ".ts", ".vb", ".fs", ".scala", ".lua", ".dart", ".jl")
"""Programs all the same, where no plugin brings their language."""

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


def find_program(files: Mapping[str, bytes], languages: Sequence[Language], entry: str | None = None) -> Sources:
    """`entry` is a glob for the file where the program starts. Raises `NotRunnable`."""
    files = _with_notebooks(_under_true_names(files, languages), languages)
    spoken = {name: language for name in sorted(files) if (language := _language_of(name, languages))}
    texts = {name: text_of(files[name]) for name in spoken}
    names = [name for name in spoken if texts[name].strip()]
    if not names:
        if foreign := next((name for name in sorted(files) if name.lower().endswith(OTHER_SOURCES)), None):
            reason = Message("no language is known for {file}", file=quote(foreign))
            raise NotRunnable("fault", cannot_run_here(reason))
        raise NotRunnable("missing", no_program(files))
    starters = {name for name in names if _starts(spoken[name], texts[name])}
    imports = {name: _imports(spoken[name], texts[name], names) - {name} for name in names}
    wanted = [name for name in names if entry and _matches(name, entry)] or names
    greetings = {name for name in starters if not imports[name] and _only_greets(spoken[name], texts[name])}
    if starters.intersection(wanted) - greetings:
        wanted = [name for name in wanted if name not in greetings]
    chosen = _narrow(wanted, starters, imports)
    first, *rivals = _distinct(chosen, texts)
    if rivals:
        raise NotRunnable("unreadable", _ambiguity([first, *rivals]))
    language = spoken[first]
    others = [name for name in names if name.lower().endswith(language.extensions) and name != first]
    taken_in = set().union(*imports.values())
    parts = [name for name in others if name not in starters and name not in taken_in]
    parts = [name for name in parts if not any(mark.search(name) and not mark.search(first) for mark in (_TEST, _OLD))]
    # Other programs are no part of this one, unless it takes them in.
    needed = {first, *_reached(first, imports)}
    kept = {name: data for name, data in files.items() if name in needed or name not in starters}
    return Sources(language, first, tuple(parts), kept)


def no_program(names: Collection[str]) -> Diagnostic:
    message = Message("no program was found")
    if names:
        message = Message("no program was found among {files}", files=_listed(sorted(names)))
    return Diagnostic(code="no-answer", message=message, help=Message("send the source code, such as main.py"))


def _starts(language: Language, text: str) -> bool:
    return bool(search(language.main, bare_code(language, text)))


def _only_greets(language: Language, text: str) -> bool:
    """Whether it is the `main` that an editor puts into each new project."""
    code = "".join(without_comments(language, text).split())
    return len(code) < _LONGEST_GREETING and bool(_GREETING.search(code))


def _with_notebooks(files: dict[str, bytes], languages: Sequence[Language]) -> dict[str, bytes]:
    """Each notebook's code as a source, unless the work has a program without them."""
    codes = {
        posixpath.splitext(name)[0] + language.extensions[0]: code_of(text_of(data)).encode()
        for language in languages
        for extension, code_of in language.notebooks.items()
        for name, data in files.items()
        if name.lower().endswith(extension)
    }
    spoken = ((language, data) for name, data in files.items() if (language := _language_of(name, languages)))
    return files if not codes or any(_starts(language, text_of(data)) for language, data in spoken) else codes | files


def _narrow(names: Sequence[str], starters: Collection[str], imports: Mapping[str, set[str]]) -> Sequence[str]:
    """Each sign of the real program counts only where some file has it."""
    names = _preferring(names, lambda name: name in starters)
    names = _preferring(names, lambda name: not _OLD.search(name))
    names = _preferring(names, lambda name: stem(_REPEATED_DOWNLOAD.sub("", name)) == "main")
    # A file called test.py may be all that starts a solver, but then the solver's file starts nothing.
    names = _preferring(names, lambda name: not (_TEST.search(name) or _TOOL.search(name)))
    return _preferring(names, lambda name: not any(name in imports[other] for other in names))


def _preferring(names: Sequence[str], is_better: Callable[[str], bool]) -> Sequence[str]:
    return [name for name in names if is_better(name)] or names


def _distinct(names: Sequence[str], texts: Mapping[str, str]) -> list[str]:
    """Of files with the same text, the one nearest to the top."""
    by_text: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (name.count("/"), len(name))):
        by_text.setdefault(texts[name].strip(), name)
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
    if not any(_language_of(name, languages) for name in named):
        return {_by_content(name, data, languages): data for name, data in named.items()}
    for name in [name for name in named if _language_of(name, languages) or name.endswith(headers)]:
        first = _REPEATED_DOWNLOAD.sub("", name)
        if first not in named and _is_mentioned(stem(first), named):
            named[first] = named.pop(name)
    return named


def _is_mentioned(word: str, files: Mapping[str, bytes]) -> bool:
    pattern = re.compile(rb"(?im)^\W*(import|from|include|uses|mod|.*require)\b.*\b%b\b" % re.escape(word.encode()))
    return any(map(pattern.search, files.values()))


def _by_content(name: str, data: bytes, languages: Sequence[Language]) -> str:
    base, extension = posixpath.splitext(name)
    if extension.lower() not in ("", ".txt") or stem(name) == "readme":
        return name
    text = text_of(data)
    return next((base + each.extensions[0] for each in languages if search(each.looks_like, text)), name)


def _ambiguity(names: Sequence[str]) -> Diagnostic:
    return Diagnostic(
        code="ambiguous-program",
        message=Message("the work holds several programs: {files}", files=_listed(sorted(names))),
        help=Message("send one, or call it main; the teacher can choose one with --entry"),
    )


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(quote, names[:5])) + (", …" if names[5:] else "")
