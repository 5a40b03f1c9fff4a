"""The hooks. A plugin implements any of them with `@hookimpl`."""
# mypy: disable-error-code="empty-body"

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

import pluggy

from batch._api.answer import Answer
from batch._api.declarations import Command, CourseSystem, Executor, Format, Kind, Maker, Option, Reporter
from batch._api.exercise import Exercise
from batch._api.feed import Feed
from batch._api.job import Job, Outcome, Verdict
from batch._api.language import Language
from batch._api.picture import Picture

hookspec = pluggy.HookspecMarker("batch")
hookimpl = pluggy.HookimplMarker("batch")


@cache  # a hook may ask for it with every job
def lazy(name: str) -> Callable[..., Any]:
    """The function `package.module:function`, imported at its first call: every command waits for a plugin."""
    module, _, function = name.partition(":")
    imported = cache(import_module)
    return lambda *arguments: getattr(imported(module), function)(*arguments)


# Declaring hooks are called once in each process. Every command waits for them, so heavy imports
# belong in the functions that they declare.


@hookspec
def batch_formats() -> list[Format]:
    """Declare input formats."""


@hookspec
def batch_kinds() -> list[Kind]:
    """Declare kinds of puzzle."""


@hookspec
def batch_options() -> list[Option]:
    """Declare flags and their keys in `batch.yaml`."""


@hookspec
def batch_commands() -> list[Command]:
    """Declare subcommands."""


@hookspec
def batch_reporters() -> list[Reporter]:
    """Declare values of `--report`."""


@hookspec
def batch_courses() -> list[CourseSystem]:
    """Declare course systems: the names in their downloads, their rosters and their imports."""


@hookspec
def batch_executors() -> list[Executor]:
    """Declare values of `--executor`."""


@hookspec
def batch_makers() -> list[Maker]:
    """Declare what `batch make` can make."""


@hookspec
def batch_languages() -> list[Language]:
    """Declare the languages of students' programs."""


# Dispatching hooks are called in the workers. The first result wins, and None means "not my kind".


@hookspec(firstresult=True)
def batch_process(job: Job) -> Outcome | None:
    """Solve or verify a puzzle."""


@hookspec(firstresult=True)
def batch_judge(job: Job, answer: Answer) -> Verdict | None:
    """Judge a student's answer. `Malformed` makes it `unreadable`. The job is reused: do not change it."""


@hookspec(firstresult=True)
def batch_draw(job: Job, result: Outcome | Verdict) -> Picture | None:
    """Draw what `batch_process` or `batch_judge` returned. Called only if a reporter asks for pictures."""


@hookspec(firstresult=True)
def batch_feed(job: Job, format: str, text: str, style: Mapping[str, str]) -> Feed | None:
    """Write a puzzle for a student's program. `text` is its file, in `format`, and is given as it is by default.

    `style` is that of the program's way. Its keys and their meanings are the kind's own.
    """


@hookspec(firstresult=True)
def batch_describe(job: Job, format: str, feed: Feed, style: Mapping[str, str]) -> Exercise | None:
    """Tell students what their program must do with such a puzzle, for `publish`. `feed` is written in that `style`."""


@hookspec(firstresult=True)
def batch_shrink(job: Job) -> Iterable[Mapping[str, object]] | None:
    """Smaller documents that are made from a puzzle, the smallest first, for `--explain`."""


@hookspec(firstresult=True)
def batch_disguise(job: Job) -> Iterable[Mapping[str, object]] | None:
    """Documents that ask the same of a program as the puzzle does, and give nothing of it away, for `--explain`."""
