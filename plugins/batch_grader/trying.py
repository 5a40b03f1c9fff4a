"""`try`: one student's program on the teacher's own terminal, as isolated and limited as when it is graded."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from batch import Message, Option, UsageError
from batch.engine import Session, check_encoding, portable
from batch_grader.assignment.flags import ENTRY, FEED, LIMITS, GradeFlags
from batch_grader.classes.matching import Matcher
from batch_grader.classes.students import one_student
from batch_grader.judging.programs.builds import isolation_of, limits_of, refusal
from batch_grader.judging.programs.feeding import given_by
from batch_grader.judging.programs.preparing import built
from batch_grader.judging.programs.rules import Rules
from batch_grader.judging.programs.work import read_work, source_extensions
from batch_grader.programs.entries import find_programs
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.running import ProgramRun, Runner
from batch_grader.programs.ways import INPUT_FILE, PUZZLE, Given, Way
from batch_grader.sandbox.names import split_command

ARGUMENTS = Option(
    name="arguments", type=str, metavar="TEXT", check=split_command, help=Message("the program's arguments")
)
ENCODING = Option(
    name="input_encoding", type=str, metavar="NAME", default="utf-8", check=check_encoding,
    help=Message("the encoding of input.txt and of what you type (default: utf-8)"),
)  # fmt: skip
FLAGS = (ENTRY, ARGUMENTS, ENCODING, FEED, *LIMITS)


@dataclass(frozen=True)
class TryFlags:
    """`try` also takes some of the `GradeFlags`, which mean the same there."""

    arguments: str = ""
    input_encoding: str = "utf-8"


def try_work(session: Session, path: str, puzzle: str | None, console: Callable[[bytes], bytes | None]) -> ProgramRun:
    """Raises `UsageError` if the program cannot be started."""
    if not os.path.exists(path):
        raise UsageError(Message("there is no file or folder {path}", path=portable(path)))
    secrets = [path, puzzle, *session.settings.option_files]
    own = Rules.of_flags(session.flags_of(GradeFlags), session.options["timeout"], secrets)
    languages = list(session.registry.languages)
    work = read_work(one_student(path, (), Matcher([], ())), source_extensions(languages))
    flags = session.flags_of(TryFlags)
    way = Way(files={INPUT_FILE: PUZZLE}, encoding=flags.input_encoding)
    given = session.take(Path(puzzle), partial(given_by, way, rules=own)) if puzzle else Given()
    arguments = split_command(flags.arguments) if flags.arguments else ()
    given = replace(given, arguments=arguments, stdin=b"", line_by_line=True, conversation=None)
    for problem in work.problems:
        session.observer.warn(problem.message, problem.help)
    try:
        sources = find_programs(work.files, languages, own.entry)[0]
        runner = Runner(built(sources, own).program, sources.language, isolation_of(own))
        return runner.run(given, replace(limits_of(own), waiting=math.inf), console=console)
    except NotRunnable as error:
        raise UsageError(Message("the program could not be started"), report=refusal(error, work.files).text) from error
