"""`try`: one student's program on the teacher's own terminal, as isolated and limited as when it is graded."""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from batch import Malformed, Message, Option, UsageError
from batch.engine import Attempt, Session, check_encoding, portable
from batch_grader.assignment.flags import ENTRY, FEED, LIMITS, GradeFlags
from batch_grader.classes.matching import Matcher
from batch_grader.classes.students import one_student
from batch_grader.programs.building import Build, build
from batch_grader.programs.entries import find_programs
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.feeding import input_for
from batch_grader.programs.rules import Rules
from batch_grader.programs.running import Run, check_language, run
from batch_grader.programs.sources import Sources
from batch_grader.programs.watching import Onlooker
from batch_grader.programs.ways import INPUT_FILE, PUZZLE, RunInput, Way
from batch_grader.programs.work import read_work, source_extensions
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


def try_work(session: Session, path: str, puzzle: str | None, console: Callable[[bytes], bytes | None]) -> Run:
    """Raises `UsageError` if the program cannot be started."""
    if not os.path.exists(path):
        raise UsageError(Message("there is no file or folder {path}", path=portable(path)))
    secrets = [path, puzzle, *session.settings.option_files]
    rules = Rules.of_flags(session.flags_of(GradeFlags), session.options["timeout"], secrets)
    languages = list(session.registry.languages)
    work = read_work(one_student(path, (), Matcher([], ())), source_extensions(languages))
    flags = session.flags_of(TryFlags)
    way = Way(files={INPUT_FILE: PUZZLE}, encoding=flags.input_encoding)
    arguments = split_command(flags.arguments) if flags.arguments else ()
    for problem in work.problems:
        session.observer.warn(problem.message, problem.help)
    try:
        files = session.take(Path(puzzle), partial(_input_files, way, rules)) if puzzle else {}
        run_input = RunInput(arguments=arguments, files=files, line_by_line=True, terminal=True)
        built = _built(find_programs(work.files, languages, rules.entry)[0], rules)
        onlooker = Onlooker(console=console, wants_errors_apart=True)
        return run(built, run_input, replace(rules.limits, waiting=math.inf), onlooker)
    except NotRunnable as error:
        raise UsageError(Message("the program could not be started"), report=error.judgement.text) from error


def _input_files(way: Way, rules: Rules, puzzle: Attempt) -> Mapping[str, bytes]:
    try:
        return input_for(way, rules, puzzle).files
    except NotRunnable as error:
        raise Malformed.of(error.diagnostic) from error


def _built(sources: Sources, rules: Rules) -> Build:
    """If the language itself does not work on this machine, that is reported in place of the build's error."""
    try:
        return build(sources, rules.isolation)
    except NotRunnable:
        check_language(sources.language, rules.isolation, rules.limits.memory)
        raise
