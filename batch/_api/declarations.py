"""What plugins declare: formats, kinds, options, commands, reporters and executors."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from batch._api.course import Roster, Sender
from batch._api.diagnostic import Diagnostic
from batch._api.document import Value
from batch._api.job import Context, Job, Outcome
from batch._api.results import Gradebook, Output, Run, Status
from batch._api.source import Source

if TYPE_CHECKING:
    from argparse import ArgumentParser

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


@dataclass(frozen=True, kw_only=True)
class Format:
    """A way to write puzzles down. It holds no rules of any puzzle.

    `read` returns plain data or a `Document`, or raises `Malformed`.
    `sniff` says True to recognise a file by its content, False to decline it, None to leave it to the
    extension. `write` returns a document's text or bytes, or raises `Malformed` if the format cannot hold it.
    `omits` names the keys of a document that `write` leaves out, for a warning. Where a document lacks the key
    `solution_key`, `convert` solves it first, and puts the text of the solution there.

    A format with an `option` reads nothing until that option is on. Then it is the only format, and is given empty
    files too. `picks(path, options)` may then stand in for its extensions: it says which of the files that were found
    are read, and may look at the disk. The others are passed over.
    """

    name: str
    extensions: tuple[str, ...]
    read: Callable[[Source], Any]
    sniff: Callable[[Source], bool | None] | None = None
    write: Callable[[Mapping[str, Any]], str | bytes] | None = None
    omits: Callable[[Mapping[str, Any]], Sequence[str]] | None = None
    solution_key: str | None = None
    option: str | None = None
    picks: Callable[[Path, Mapping[str, Any]], bool] | None = None

    def __post_init__(self) -> None:
        if isinstance(self.extensions, str) or not all(re.fullmatch(r"\.[^.]+", each) for each in self.extensions):
            raise TypeError(f'the extensions of the format {self.name} must be a tuple such as (".toml",)')
        if self.picks and not self.option:
            raise TypeError(f"the format {self.name} picks its files, so it needs an option")

    def has_extension(self, extension: str) -> bool:
        return extension.lower() in map(str.lower, self.extensions)


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A sort of puzzle, named by a document's `kind`.

    `parse` turns a document that is valid against `schema` into the kind's own puzzle object, and
    reports what no schema can see. `file_keys` are the keys whose values name other files, which are
    therefore not puzzles. `review` speaks to the teacher before grading; an error from it stops the grading.
    `export` gives the keys that a solved puzzle gains when `convert` writes it with its solution, and may warn.

    `nouns` are what students call such a puzzle, beside `name`, when they say that it cannot be solved, and
    `solution_nouns` what they call its solution. They may be in any language, and a `*` is any ending.
    With `judges_any_text`, an answer that is empty, or a copy of the puzzle, may be right and is judged like any other.
    """

    name: str
    schema: Mapping[str, Any]
    parse: Callable[[Value, Context], Any]
    file_keys: tuple[str, ...] = ()
    review: Callable[[Job], Iterable[Diagnostic]] | None = None
    nouns: tuple[str, ...] = ()
    solution_nouns: tuple[str, ...] = ()
    export: Callable[[Job, Outcome], Mapping[str, object]] | None = None
    judges_any_text: bool = False


@dataclass(frozen=True, kw_only=True)
class Option:
    """A flag (`must_win` is `--must-win`), whose value is in `options` under its name.

    `type` is bool, int, float, str, dict (given as `KEY=VALUE`) or Path (a name for `Context.file`). `check`
    raises ValueError for a bad value. An option `for_files` bears on how files are read or judged:
    `batch.yaml` may set it, and `--resume` watches it. One with a `plural` may be repeated: all its values are
    then under that name, as a tuple. `listed_for` names the commands in which it matters: only their `--help` lists
    it, though the others accept it too. Without that, every command that takes it lists it.
    """

    name: str
    type: type
    help: str
    default: Any = None
    metavar: str | None = None
    check: Callable[[Any], object] | None = None
    for_files: bool = True
    plural: str | None = None
    listed_for: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """Where its value is in `options`."""
        return self.plural or self.name

    def __post_init__(self) -> None:
        if self.type not in (bool, int, float, str, dict, Path):
            raise TypeError(f"the option {self.name} cannot have the type {self.type.__name__}")
        if self.type is Path and self.default is not None:
            raise TypeError(f"the option {self.name} names a user's file, so it can have no default")


@dataclass(frozen=True, kw_only=True)
class Maker:
    """A value of `batch make`. Its `options` are flags of that command alone, and are in the context's options.

    `make` returns a document, which is written in the format of `extension`, or as YAML if that would omit a key.
    `suite` yields tests for programs: a name such as `group/test`, a document, and the status that a run must give it.
    Both draw only on `Random`, and raise `Malformed` for a request that cannot be met. Every group but `examples` is
    hidden. A group is worth a point for each test, unless `points` names it.

    `titles` is a TOML file. Its table `[ru.GROUP]` has the Russian title of the `group` and of each of its tests, with
    `N` for a number.
    """

    name: str
    help: str
    extension: str
    make: Callable[[Random, Context], Mapping[str, object]]
    suite: Callable[[Random, Context], Iterable[tuple[str, Mapping[str, object], Status]]] | None = None
    options: Sequence[Option] = ()
    points: Mapping[str, float] = field(default_factory=dict, hash=False)
    titles: Path | None = None


class Host(Protocol):
    """What a plugin's command may ask of the core. Each method raises `UsageError` if it cannot be done."""

    def parser(self) -> "ArgumentParser":
        """A parser for `add_argument` and `parse_args`, whose help and errors are like those of the other commands."""

    def load(self, path: Path, **options: object) -> Job:
        """Read and validate a puzzle in any format. Its warnings are printed, as is all that the job reports later.

        `options` are flags, as `batch.run` takes them. One that no plugin declares reaches the context as it is.
        """

    def check_new(self, path: Path, sample: Mapping[str, Any]) -> None:
        """Check that `save` could create this file with such a document. Ask before the user works."""

    def save(
        self, document: Mapping[str, Any], path: Path, *, overwrite: bool = False, origin: Path | None = None
    ) -> None:
        """Write a document in the format of the extension, whole or not at all, and warn of what that leaves out.

        The files that it names are those beside the file `origin`, if that is given.
        """

    def say(self, text: str) -> None:
        """Print a `Message`, or any text, so that no terminal acts on what a user wrote."""

    def show(self, path: Path) -> int:
        """Process a file, print its solution or its error report, and return the exit code."""


@dataclass(frozen=True, kw_only=True)
class Command:
    """A subcommand. `main` gets the arguments after its name, and returns the exit code.

    `example` is a use of it for its help, without the name of the program.
    """

    name: str
    help: str
    main: Callable[[Sequence[str], Host], int]
    example: str = ""


@dataclass(frozen=True, kw_only=True)
class ProductCommand(Command):
    """One of the product's own commands, which no plugin displaces. `main` gets a `Parser` in place of a `Host`.

    Where it fails with an error, `failure_code(arguments, usual)` gives the exit code.
    """

    main: Callable[[Sequence[str], Any], int]
    failure_code: Callable[[Sequence[str], int], int] = lambda arguments, usual: usual


@dataclass(frozen=True, kw_only=True)
class Reporter:
    """A value of `--report`. With `pictures`, results come with what `batch_draw` made of them.

    `check(book)` sees the gradebook before anyone is graded, with no students, and may raise `UsageError`.
    A report that is `for_teacher` gets the whole gradebook of a class, with all that is hidden from students.
    With `listed_for`, only the `--help` of those commands offers it.
    """

    name: str
    run: Callable[[Run, Output], None] | None = None
    grade: Callable[[Gradebook, Output], None] | None = None
    pictures: bool = False
    single_only: bool = False
    for_teacher: bool = False
    listed_for: tuple[str, ...] = ()
    check: Callable[[Gradebook], None] | None = None


@dataclass(frozen=True, kw_only=True)
class CourseSystem:
    """A place that collects students' work and keeps their grades.

    `read_name(name, is_file)` gives each reading of an entry's name in its download, the likeliest first.
    `read_roster(rows, options)` gives None for a table that is not its own. `typed_page` and `link_page` are
    patterns for the names of the pages that hold typed work or only a link, and `read_page` gives a page's text.
    The `reporter` writes each student's `course_grade` into the file that the system imports.
    """

    name: str
    read_name: Callable[[str, bool], Sequence[Sender]] = lambda name, is_file: ()
    read_roster: Callable[[Sequence[Sequence[str]], Mapping[str, Any]], Roster | None] = lambda rows, options: None
    typed_page: str = ""
    link_page: str = ""
    read_page: Callable[[str], str] = str
    reporter: Reporter | None = None


@dataclass(frozen=True, kw_only=True)
class Executor:
    """A value of `--executor`: another place to do the work.

    `open(options)` is entered before the first task, and gives a function like the built-in `map` whose
    results may come in any order. Its arguments can be pickled, and need no shared files. OSError says that
    the place cannot be reached. `options` holds `jobs` too; `own_options` are an error without this executor.
    """

    name: str
    open: Callable[[Mapping[str, Any]], AbstractContextManager[Map]]
    own_options: tuple[str, ...] = ()


def builtin_schema(name: str) -> dict[str, Any]:
    """A fresh copy of `schemas/NAME.json`."""
    folder = Path(import_module("batch_schemas").__path__[0])
    schema: dict[str, Any] = json.loads((folder / f"{name}.json").read_bytes())
    return schema
