"""From the flags of `make` to a folder that `run` and `grade` take as it is."""

import os
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from glob import escape
from typing import NamedTuple

from batch import Maker, Message, Option, Run, UsageError
from batch.engine import CONFIG_NAME, Session, Writer, check_positive, portable
from batch_grader.classes.enrolment import ClassList, enrol
from batch_grader.classes.roster import NAME_COLUMNS, open_roster
from batch_grader.classes.students import with_unique_names
from batch_grader.file_names import file_names
from batch_grader.making.files import NewFiles
from batch_grader.making.steps import SOLVED, Puzzle
from batch_grader.making.workshop import Workshop

MOST_PUZZLES = 100_000
_SEEDS = 10**9
_OPEN_GROUP = "examples"

SET_FLAGS = (
    Option(
        name="number",
        type=int,
        metavar="K",
        check=check_positive,
        help=Message("how many puzzles, for each student with --roster (default: 1)"),
    ),
    Option(name="seed", type=int, metavar="S", help=Message("the same seed gives the same files (default: a new one)")),
    Option(name="roster", type=str, metavar="FILE", help=Message("make a folder for each student of this list")),
    NAME_COLUMNS,
    Option(name="suite", type=bool, help=Message("make tests for students' programs")),
)
OUT = Option(name="out", type=str, metavar="DIR", help=Message("where to write; nothing is overwritten"))


@dataclass(frozen=True)
class MakeFlags:
    out: str | None = None
    number: int | None = None
    seed: int | None = None
    roster: str = ""
    name_columns: str | None = None
    suite: bool = False


class MadeSet(NamedTuple):
    puzzles: int
    students: int
    seed: int
    reports: Sequence[str]


def make(session: Session, maker: Maker) -> MadeSet:
    flags = session.flags_of(MakeFlags)
    _check_flags(flags, maker)
    session.choose_reporters("run")
    students = _students(session, flags) if flags.roster else {}
    folders = [f"{folder}/" for folder in students] or [""]
    seed = secrets.randbelow(_SEEDS) if flags.seed is None else flags.seed
    workshop, files = Workshop(session, maker, seed), NewFiles(str(flags.out))
    if flags.suite:
        puzzles = workshop.suites(folders)
        config = _config(maker, puzzles, folders[0])
        files.add(CONFIG_NAME, Writer(session.registry, CONFIG_NAME).write(config))
    else:
        puzzles = workshop.puzzles(_paths(maker, folders, flags.number or 1))
    for puzzle in puzzles:
        files.add(puzzle.record.path, puzzle.data)
    if session.reporters:
        session.report(_run(session, puzzles, students), files)
    files.save()
    return MadeSet(len(puzzles), len(students), seed, files.reports)


def _check_flags(flags: MakeFlags, maker: Maker) -> None:
    if not flags.out:
        raise UsageError(Message("name a folder for the puzzles with --out"))
    if flags.suite and maker.suite is None:
        raise UsageError(Message("the maker {name} has no --suite", name=maker.name))
    if flags.suite and flags.number:
        raise UsageError(Message("a suite has its own number of tests, so it takes no --number"))


def _students(session: Session, flags: MakeFlags) -> dict[str, str]:
    """Each student's folder, and the name that `grade` will know them by."""
    roster, notices = open_roster(session, flags.roster, flags.name_columns)
    for each in notices:
        session.observer.warn(each.message, each.help)
    names = [each.name for each in with_unique_names(enrol([], ClassList(roster)))]
    return dict(zip(file_names(names), names, strict=True))


def _paths(maker: Maker, folders: Sequence[str], number: int) -> list[str]:
    if len(folders) * number > MOST_PUZZLES:
        raise UsageError(Message("at most {most:,} puzzles can be made at once", most=MOST_PUZZLES))
    # No hyphen stands before the number, since that is how a course system marks a file that was sent again.
    names = [f"{maker.name}{each:0{len(str(number))}}{maker.extension}" for each in range(1, number + 1)]
    return [folder + name for folder in folders for name in names]


def _config(maker: Maker, puzzles: Iterable[Puzzle], folder: str) -> dict[str, object]:
    """The content of `batch.yaml`. Every student's suite has the same tests, so those in one `folder` are enough."""
    records = [puzzle.record for puzzle in puzzles if puzzle.record.path.startswith(folder)]
    statuses = {record.path.removeprefix(folder): record.status for record in records}
    tests = Counter(path.partition("/")[0] for path in statuses if "/" in path)
    points = {group: maker.points.get(group, count) for group, count in tests.items()}
    start = "*/" if folder else ""  # a group is matched inside a student's folder, but `expect` from the top
    return {
        "groups": [
            {"name": group, "match": f"{escape(group)}/*", "points": worth, "hidden": group != _OPEN_GROUP}
            for group, worth in points.items()
        ],
        "expect": {start + escape(path): status for path, status in statuses.items() if status not in SOLVED},
    }


def _run(session: Session, puzzles: Iterable[Puzzle], students: Mapping[str, str]) -> Run:
    """The set as the results of a run, for the reporters. No solution file is written, so no result names one."""
    records = sorted((puzzle.record for puzzle in puzzles), key=lambda record: record.path)
    files = (portable(os.path.join(str(session.flags.out), record.path)) for record in records)
    results = [replace(record.result(file), output=None) for record, file in zip(records, files, strict=True)]
    summary = Counter(record.status for record in records)
    options = session.options | ({"students": students} if students else {})
    return Run(results=results, summary=summary, options=options, warn=session.observer.warn)
