"""A worker's step: all that is done with one student's programs. Each is built and judged, and the best counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from batch import Diagnostic
from batch.engine import Attempt, about
from batch_grader.answers.judgement import Judgement
from batch_grader.judging.best_way import Choice, best_way, mends
from batch_grader.judging.explaining import explain
from batch_grader.judging.program_notices import (
    OTHER_WAY,
    other_programs,
    too_many_programs,
    unproven_way,
)
from batch_grader.programs.building import BUILD_LIMITS, Build, build
from batch_grader.programs.declaring import Declared
from batch_grader.programs.entries import find_programs
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.judge import Judge, StudentPuzzle
from batch_grader.programs.rules import Rules
from batch_grader.programs.running import check_language
from batch_grader.programs.sources import Sources

MOST_PROGRAMS = 5


class Order(NamedTuple):
    files: Mapping[str, bytes]
    puzzles: Sequence[StudentPuzzle]
    declared: Declared
    rules: Rules
    explains: bool


@dataclass(frozen=True, kw_only=True)
class Report:
    """What came of a student's best program."""

    answers: Mapping[str, Judgement]
    """By the puzzle's path. Claims are not settled yet, and nothing is held."""
    program: Mapping[str, Any] | None = None
    sources: Mapping[str, str] = field(default_factory=dict)
    example: Mapping[str, str] | None = None
    declared: Sequence[str] = ()
    """The puzzles whose way the teacher has declared."""
    doubts: Sequence[Diagnostic] = ()
    """The reasons to think that the work may deserve more."""
    warnings: Sequence[Diagnostic] = ()
    has_rivals: bool = False
    gave_up: bool = False
    has_guessed_encoding: bool = False
    solvable: Mapping[str, bool] = field(default_factory=dict)
    """What the worker has found out about the puzzles."""


class _Entry(NamedTuple):
    """How one build of one program did. If it could not be run, it has a `refusal` in place of `choices`."""

    sources: Sources | None
    choices: Sequence[Choice] = ()
    refusal: Judgement | None = None
    is_plain: bool = False

    @property
    def solves(self) -> bool:
        return any(choice.sheet.solved for choice in self.choices)

    @property
    def is_perfect(self) -> bool:
        return not (self.refusal or any(choice.sheet.failed for choice in self.choices))


def judge_student(order: Order, task: Attempt) -> Report:
    student = _Student(order, task)
    if order.rules.command:
        build = order.rules.command.build(order.files, order.rules.isolation)
        return student.report(student.judged(None, Judge(build, order.rules)), [], [])
    try:
        programs = find_programs(order.files, list(task.registry.languages), order.rules.entry)
    except NotRunnable as error:
        return student.report(_Entry(None, refusal=error.judgement), [], [])
    entries = []
    for sources in programs[:MOST_PROGRAMS]:
        entries.append(student.best_build(sources))
        if entries[-1].is_perfect:
            break
    return student.report(max(entries, key=student.merit), entries, programs)


class _Student:
    def __init__(self, order: Order, task: Attempt) -> None:
        self._order, self._rules = order, order.rules
        self._puzzles = [replace(puzzle, within=task) for puzzle in order.puzzles]
        by_sort: dict[object, list[StudentPuzzle]] = {}
        for puzzle in self._puzzles:
            by_sort.setdefault(puzzle.outline.sort, []).append(puzzle)
        self._sorts = list(by_sort.values())

    def best_build(self, sources: Sources) -> _Entry:
        """An optimiser punishes slips that a beginner gets away with at home, such as a missing `return`."""
        built = self._build(sources)
        entry = self.judged(sources, Judge(built, self._rules)) if isinstance(built, Build) else None
        if not (entry and entry.solves) and (fault := self._machines_fault(sources)):
            return _Entry(sources, refusal=fault)
        if entry is None:
            assert isinstance(built, Judgement)
            return _Entry(sources, refusal=built)
        if entry.is_perfect or not sources.language.plain_build:
            return entry
        plain = self._build(replace(sources, language=replace(sources.language, build=sources.language.plain_build)))
        if isinstance(plain, Build) and _may_do_better(judge := Judge(plain, self._rules), entry):
            return max(entry, self.judged(sources, judge)._replace(is_plain=True), key=self.merit)
        return entry

    def judged(self, sources: Sources | None, judge: Judge) -> _Entry:
        return _Entry(sources, [best_way(judge, puzzles, self._order.declared) for puzzles in self._sorts])

    def merit(self, entry: _Entry) -> tuple[bool, float, bool]:
        """Of programs that solve nothing, one that could not be run counts, since it may be the right one."""
        points = sum(puzzle.points for choice in entry.choices for puzzle in choice.sheet.right)
        return entry.solves or entry.is_perfect, points, _may_be_the_right_one(entry)

    def report(self, best: _Entry, tried: Sequence[_Entry], programs: Sequence[Sources]) -> Report:
        results = {puzzle: each for choice in best.choices for puzzle, each in choice.sheet.by_puzzle.items()}
        own = [best.sources] if best.sources else []
        warnings = [*other_programs(best.sources, programs)]
        warnings += [OTHER_WAY] if any(each.is_declared and each.has_other_input for each in best.choices) else []
        return Report(
            answers={puzzle.input.path: best.refusal or results[puzzle].judgement for puzzle in self._puzzles},
            program=_program(best),
            sources={name: text for each in (*own, *programs) for name, text in each.texts.items()},
            example=explain(best.choices, self._rules) if self._order.explains else None,
            declared=self._declared(),
            doubts=[*too_many_programs(programs, MOST_PROGRAMS), *_doubts(best, tried)],
            warnings=warnings,
            has_rivals=len(programs) > 1,
            gave_up=any(choice.sheet.gave_up for choice in best.choices),
            has_guessed_encoding=any(each.has_guessed_encoding for each in own),
            solvable={
                puzzle.input.path: known for puzzle in self._puzzles if (known := puzzle.solvable_so_far) is not None
            },
        )

    def _build(self, sources: Sources) -> Build | Judgement:
        return self._puzzles[0].take(lambda attempt: build(sources, self._rules.isolation), BUILD_LIMITS.wall_seconds)

    def _machines_fault(self, sources: Sources) -> Judgement | None:
        check = partial(check_language, sources.language, self._rules.isolation, self._rules.limits.memory)
        return self._puzzles[0].take(lambda attempt: check(), BUILD_LIMITS.wall_seconds)

    def _declared(self) -> list[str]:
        """A command says nothing of a work that lacks the file that it names."""
        way, command = self._order.declared.way, self._rules.command
        if not way or (command and command.own_files and not command.holder(self._order.files)):
            return []
        return [puzzle.input.path for puzzle in self._puzzles if way.covers(puzzle.outline.parts)]


def _may_do_better(judge: Judge, entry: _Entry) -> bool:
    """A build that fails on every puzzle may have kept the trials from finding the program's way, too."""
    for sheet in (choice.sheet for choice in entry.choices):
        if not any(result.ended_well or result.timed_out for result in sheet.by_puzzle.values()):
            return True
        if mends(judge, sheet.way, sheet, sheet.failed):
            return True
    return False


def _may_be_the_right_one(entry: _Entry) -> bool:
    return entry.refusal is not None and not (entry.sources and entry.sources.is_aside)


def _doubts(best: _Entry, tried: Sequence[_Entry]) -> list[Diagnostic]:
    """Another program of the work may be right, but cannot be run here. Or this one may be, in another way."""
    doubts = [unproven_way(choice.unproven) for choice in best.choices if choice.unproven and not best.solves]
    for entry in tried:
        if entry is not best and entry.sources and not entry.sources.is_aside and not entry.solves:
            results = (each for choice in entry.choices for each in choice.sheet.by_puzzle.items())
            shown = [
                result.judgement for puzzle, result in results if not puzzle.is_hidden
            ]  # the student reads a doubt
            faults = [each for each in (entry.refusal, *shown) if each and each.status == "fault"]
            doubts += [about(entry.sources.entry, each.diagnostics[0]) for each in faults[:1]]
    return [replace(each, line=None) for each in doubts]


def _program(entry: _Entry) -> dict[str, Any] | None:
    """`program` in the gradebook. Where the puzzles are of several sorts, it has a way in which one was solved."""
    if not entry.sources:
        return None
    program: dict[str, Any] = {"language": entry.sources.language.name, "entry": entry.sources.entry}
    if entry.choices:
        sheet = max((choice.sheet for choice in entry.choices), key=lambda sheet: bool(sheet.solved))
        way = replace(sheet.way, entry=entry.sources.entry)
        if way.terminal is None and any(puzzle.outline.is_live for puzzle in sheet.by_puzzle):
            way = replace(way, terminal=True)
        program |= {"io": way.io, "encoding": way.encoding, "way": way.data()}
        program |= {"build": "plain"} if entry.is_plain else {}
    return program
