"""The commands as functions. Their keyword arguments are the flags, and without `out` they leave nothing on disk.

They print nothing, and raise `UsageError` where the command would exit with 2. The driver is imported at the
first call, since every plugin imports this module.
"""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from batch._api.declarations import Option
from batch._api.diagnostic import UsageError, os_reason
from batch._api.message import Message, speaking
from batch._api.results import Gradebook, Result, Run, Student

if TYPE_CHECKING:
    from batch._core.session import Session
    from batch._pipeline.inputs import Input

_Path = str | os.PathLike[str]


def solve(puzzle: _Path | Mapping[str, object], **flags: object) -> Result:
    """Solve or verify one puzzle: a document, or the path of a file."""
    from batch._core.run import FLAGS
    from batch._pipeline.inputs import STANDARD_INPUT, Input

    with open_session(FLAGS, {"jobs": 1} | flags) as session:
        if isinstance(puzzle, Mapping):
            input = Input.of(STANDARD_INPUT, session.options)._replace(suffix=".json", data=_as_json(puzzle))
        elif os.path.isfile(puzzle):
            input = Input.of(puzzle, session.options)
        else:
            raise UsageError(Message("there is no file {file}", file=os.fspath(puzzle)))
        return _run(session, [input], [input.file]).results[0]


def run(*paths: _Path, **flags: object) -> Run:
    """Solve or verify each puzzle in these files and folders, as `batch run` does."""
    from batch._core.run import FLAGS

    with open_session(FLAGS, flags) as session:
        names = [os.fspath(path) for path in paths]
        return _run(session, session.find(names), names)


def grade(puzzles: _Path, submissions: _Path, **flags: object) -> Gradebook:
    """Grade a class, or with `single=True` one student, as `batch grade` does."""
    book: Gradebook = _provided("grade")(os.fspath(puzzles), os.fspath(submissions), flags)
    return book


def feedback(student: Student, room: int = 4000) -> str:
    """The text of the student's file in `feedback/`. `room` is the characters for each text or list that it quotes."""
    text: str = _provided("feedback")(student, room)
    return text


@contextmanager
def open_session(
    own: Sequence[Option], flags: Mapping[str, Any], defaults: Mapping[str, object] | None = None
) -> Iterator["Session"]:
    """The session of a command whose `own` flags, and any options, are given as keyword arguments."""
    from batch._core.session import Session
    from batch._pipeline.options import language_in
    from batch._plugins.loading import select

    given = dict(flags)
    plugins, disabled = (_as_list(given.pop(name, None)) for name in ("plugin", "disable_plugin"))
    with speaking(language_in(given, language_in({"lang": os.environ.get("BATCH_LANG")}))):
        setup = select(plugins, disabled, debug=bool(given.pop("debug", False)))
        with Session(setup, own, given, own_defaults=defaults) as session:
            try:
                yield session
            except OSError as error:
                raise UsageError(Message.joined(": ", [str(error.filename), os_reason(error)])) from error


@cache
def _provided(name: str) -> Any:
    """A public function whose code is in a built-in plugin, which names it in an entry point."""
    from importlib.metadata import entry_points

    return entry_points(group="batch.functions")[name].load()


def _run(session: "Session", inputs: Sequence["Input"], paths: Sequence[str]) -> Run:
    from batch._core import run as command

    with command.run(session, inputs, paths) as results:
        if results.interrupted:
            raise KeyboardInterrupt
        return Run(results=list(results), summary=results.summary, options=session.options)


def _as_list(given: Any) -> list[str]:
    return [os.fspath(each) for each in ([given] if isinstance(given, str | os.PathLike) else given or ())]


def _as_json(document: Mapping[str, object]) -> bytes:
    try:
        return json.dumps(dict(document), ensure_ascii=False, indent=1, default=os.fspath).encode()
    except (TypeError, ValueError) as error:
        message = Message("a document holds only text, numbers, lists and mappings: {reason}", reason=str(error))
        raise UsageError(message) from error
