"""Finds the programs among all that a student sent."""

import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import product

from batch import Diagnostic, Language, Message, quote
from batch.engine import extension
from batch_grader.notices import some_of
from batch_grader.programs.endings import cannot_run_here
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.sources import Sources, bare_code, search, search_all, stem, text_of, without_comments

# Pygments groups its languages into modules. Nobody writes a program in the languages of these.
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
# A benchmark or a plot is seldom the program itself. Unlike a test, it may be a part of the program.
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
    """The likeliest comes first. `entry` is a glob for the file where a program starts. Raises `NotRunnable`."""
    files = _with_intended_names(files, languages)
    notebooks = _code_of_notebooks(files, languages)
    files |= notebooks
    written_in = {name: language for name in sorted(files) if (language := _language_of(name, languages))}
    texts = {name: text for name in written_in if (text := text_of(files[name])).strip()}
    if not texts:
        raise NotRunnable("missing", no_program(files))
    with_main = {name for name in texts if _has_main(written_in[name], texts[name])}
    imports = {name: _imports(written_in[name], texts[name], list(texts)) - {name} for name in texts}
    imported = set().union(*imports.values())
    modules = set().union(*(imports[name] for name in texts if not _is_test_or_tool(name)))

    def is_helper(name: str) -> bool:
        only_greets = not imports[name] and _only_greets(written_in[name], texts[name])
        return only_greets or name in modules or _is_test_or_tool(name)

    def unlikeliness(name: str) -> tuple[object, ...]:
        is_main = stem(_REPEATED_DOWNLOAD.sub("", name)) == "main"
        return bool(_OLD.search(name)), is_helper(name), name in notebooks, not is_main, name.count("/"), len(name)

    def program(first: str) -> Sources:
        language = written_in[first]
        others = [name for name in texts if name.lower().endswith(language.extensions) and name != first]
        parts = [name for name in others if name not in with_main and name not in imported and _fits(name, first)]
        # Other programs are no part of this one, unless it imports them.
        needed = _with_all_imports(first, imports)
        kept = {name: data for name, data in files.items() if name in needed or name not in with_main}
        return Sources(language, first, tuple(parts), kept, is_helper(first))

    named = [name for name in texts if name == entry] or [name for name in texts if entry and _matches(name, entry)]
    entries = [name for name in named or texts if name in with_main] or named or list(texts)
    return [program(name) for name in _without_copies(sorted(entries, key=unlikeliness), texts, imports)]


def in_other_languages(names: Collection[str], known: Collection[str]) -> list[Diagnostic]:
    """A diagnostic about the first file of source code whose extension is not `known`, if there is one."""
    others = [name for name in sorted(names) if extension(name) not in known and _is_for_code(extension(name))]
    return [cannot_run_here(Message("no language is known for {file}", file=quote(name))) for name in others[:1]]


@cache
def _is_for_code(ending: str) -> bool:
    from pygments.lexers import find_lexer_class_for_filename

    lexer = None if ending in _LOOKALIKES else find_lexer_class_for_filename(f"a{ending}")
    return lexer is not None and lexer.__module__.rpartition(".")[2] not in _NO_PROGRAMS


def no_program(names: Collection[str]) -> Diagnostic:
    message = Message("no program was found")
    if names:
        message = Message("no program was found among {files}", files=some_of(sorted(names)))
    return Diagnostic(code="no-answer", message=message, help=Message("send the source code, such as main.py"))


def _has_main(language: Language, text: str) -> bool:
    return bool(search(language.main, bare_code(language, text)))


def _only_greets(language: Language, text: str) -> bool:
    """Whether it is the `main` that an editor puts into each new project."""
    code = "".join(without_comments(language, text).split())
    return len(code) < _LONGEST_GREETING and bool(_GREETING.search(code))


def _is_test_or_tool(name: str) -> bool:
    return bool(_TEST.search(name) or _TOOL.search(name))


def _fits(name: str, entry: str) -> bool:
    """A test or an old copy is compiled only with an entry that is one too."""
    return all(pattern.search(entry) for pattern in (_TEST, _OLD) if pattern.search(name))


def _code_of_notebooks(files: Mapping[str, bytes], languages: Sequence[Language]) -> dict[str, bytes]:
    """Each notebook's code as a source, under a name that no other file has."""
    sources = {}
    for language, name in product(languages, files):
        if code_of := language.notebooks.get(extension(name)):
            sources[_source_name(name, language, files)] = code_of(text_of(files[name])).encode()
    return sources


def _source_name(name: str, language: Language, taken: Collection[str]) -> str:
    """The name with the language's extension in place of its own, or after its own if that name is taken."""
    usual = posixpath.splitext(name)[0] + language.extensions[0]
    return name + language.extensions[0] if usual in taken else usual


def _without_copies(names: Sequence[str], texts: Mapping[str, str], imports: Mapping[str, set[str]]) -> list[str]:
    """Keeps the first of each text. A text with imports is another program in another folder, so that is kept too."""
    by_text: dict[tuple[str, str], str] = {}
    for name in names:
        by_text.setdefault((texts[name].strip(), posixpath.dirname(name) if imports[name] else ""), name)
    return list(by_text.values())


def _matches(name: str, glob: str) -> bool:
    name, glob = name.casefold(), glob.casefold().replace("\\", "/").removeprefix("./")
    return fnmatchcase(name, glob) or fnmatchcase(name, f"*/{glob}")


def _imports(language: Language, text: str, names: Sequence[str]) -> set[str]:
    """The sources that this text imports or includes, going by their names alone."""
    found = search_all(language.imports, without_comments(language, text))
    named = " ".join(group for match in found for group in match.groups("")).casefold()
    words = set(re.findall(r"[\w-]+", named))
    return {name for name in names if stem(name) in words and name.lower().endswith(language.extensions)}


def _with_all_imports(name: str, imports: Mapping[str, set[str]]) -> set[str]:
    reached, newest = set(), {name}
    while newest:
        reached |= newest
        newest = set().union(*(imports[each] for each in newest)) - reached
    return reached


def _language_of(name: str, languages: Sequence[Language]) -> Language | None:
    """Where two languages have an extension, it belongs to the one that lists it earlier."""
    possible = [language for language in languages if extension(name) in language.extensions]
    return min(possible, key=lambda language: language.extensions.index(extension(name)), default=None)


def _with_intended_names(files: Mapping[str, bytes], languages: Sequence[Language]) -> dict[str, bytes]:
    """Undoes what saving and uploading do to the names of sources."""
    headers = tuple(each for language in languages for each in language.headers)

    def is_source(name: str) -> bool:
        return bool(_language_of(name, languages)) or name.endswith(headers)

    named = {}
    for name, data in files.items():  # such as `MAIN.C` and `main.py.txt`
        base, ending = posixpath.splitext(re.sub(r"(?i)(\.\w+)\.txt$", r"\1", name))
        intended = base + ending.lower()
        named[intended if is_source(intended) and intended not in files else name] = data
    has_sources = any(_language_of(name, languages) for name in named)
    for name, data in list(named.items()):  # such as `program.txt`
        language = (
            None if is_source(name) or _is_for_code(extension(name)) else _language_by_text(name, data, languages)
        )
        # Beside other sources, only a whole program is known by its text.
        if language and (_has_main(language, text_of(data)) or not has_sources):
            named[_source_name(name, language, named)] = data
    for name in list(filter(is_source, named)):  # such as `solver-1.py`, where another file imports `solver`
        first = _REPEATED_DOWNLOAD.sub("", name)
        if first not in named and _is_imported(stem(first), named):
            named[first] = named.pop(name)
    return named


def _is_imported(word: str, files: Mapping[str, bytes]) -> bool:
    pattern = re.compile(rb"(?im)^\W*(import|from|include|uses|mod|.*require)\b.*\b%b\b" % re.escape(word.encode()))
    return any(map(pattern.search, files.values()))


def _language_by_text(name: str, data: bytes, languages: Sequence[Language]) -> Language | None:
    """The language of a source that was sent under an extension which is not its own."""
    if stem(name) == "readme" or any(name.lower().endswith(tuple(each.notebooks)) for each in languages):
        return None
    text = text_of(data)
    return next((language for language in languages if search(language.looks_like, text)), None)
