"""A worker's step: builds and judges each of one student's programs, and reports on the best."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from batch import Diagnostic, Message, quote
from batch.engine import Attempt, about
from batch_grader.answers.judgement import Judgement
from batch_grader.judging.best_way import ChosenWay, choose_ways, fixes_any
from batch_grader.judging.explaining import explain
from batch_grader.judging.verdicts import ProgramReport
from batch_grader.notices import notice, some_of
from batch_grader.programs.building import BUILD_LIMITS, Build, build
from batch_grader.programs.entries import find_programs
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.judge import Judge, RunResult, StudentPuzzle
from batch_grader.programs.rules import Rules
from batch_grader.programs.running import check_language
from batch_grader.programs.sources import Sources

MOST_PROGRAMS = 5


class _JudgedBuild(NamedTuple):
    """How one build of one program did. If it could not be run, every puzzle gets the judgement `not_run`."""

    sources: Sources | None
    ways: Sequence[ChosenWay] = ()
    not_run: Judgement | None = None
    is_unoptimised: bool = False

    @property
    def by_puzzle(self) -> dict[StudentPuzzle, RunResult]:
        return {puzzle: result for chosen in self.ways for puzzle, result in chosen.results.by_puzzle.items()}

    @property
    def has_solved(self) -> bool:
        return any(chosen.results.solved for chosen in self.ways)

    @property
    def is_perfect(self) -> bool:
        return not (self.not_run or any(chosen.results.failed for chosen in self.ways))

    def merit(self) -> tuple[bool, float, bool]:
        """Of programs that solve nothing, one that could not be run is preferred, since it may be the right one."""
        points = sum(puzzle.points for chosen in self.ways for puzzle in chosen.results.right)
        may_be_right = self.not_run is not None and not (self.sources and self.sources.is_helper)
        return self.has_solved or self.is_perfect, points, may_be_right


def judge_student(
    files: Mapping[str, bytes], puzzles: Sequence[StudentPuzzle], rules: Rules, task: Attempt
) -> ProgramReport:
    puzzles = [replace(puzzle, within=task) for puzzle in puzzles]
    try:
        programs = [] if rules.command else find_programs(files, list(task.registry.languages), rules.entry)
    except NotRunnable as error:
        programs, judged = [], [_JudgedBuild(None, not_run=error.judgement)]
    else:
        judged = list(_judge_programs(files, programs, puzzles, rules))
    best = max(judged, key=_JudgedBuild.merit)
    results, graded = best.by_puzzle, [best.sources] if best.sources else []
    return ProgramReport(
        answers={puzzle.input.path: best.not_run or results[puzzle].judgement for puzzle in puzzles},
        program=_description(best),
        sources={name: text for each in (*graded, *programs) for name, text in each.texts.items()},
        example=explain([chosen.results for chosen in best.ways], rules) if rules.explains else None,
        declared=_with_declared_way(files, puzzles, rules),
        doubts=list(_doubts(best, judged, programs)),
        warnings=list(_warnings(best, programs)),
        has_other_programs=len(programs) > 1,
        gave_up=any(chosen.results.gave_up for chosen in best.ways),
        has_guessed_encoding=any(each.has_guessed_encoding for each in graded),
        solvable={each.input.path: known for each in puzzles if (known := each.solvable_so_far) is not None},
    )


def _judge_programs(
    files: Mapping[str, bytes], programs: Sequence[Sources], puzzles: Sequence[StudentPuzzle], rules: Rules
) -> Iterator[_JudgedBuild]:
    """Judges the teacher's command, or else one program after another until one is right on every puzzle."""
    if rules.command:
        yield _JudgedBuild(None, choose_ways(Judge(rules.command.build(files, rules.isolation), rules), puzzles))
    for sources in programs[:MOST_PROGRAMS]:
        yield (judged := _best_build(sources, puzzles, rules))
        if judged.is_perfect:
            return


def _best_build(sources: Sources, puzzles: Sequence[StudentPuzzle], rules: Rules) -> _JudgedBuild:
    language, seconds = sources.language, BUILD_LIMITS.wall_seconds
    built = puzzles[0].take(lambda _: build(sources, rules.isolation), seconds)
    if isinstance(built, Build):
        judged = _JudgedBuild(sources, choose_ways(Judge(built, rules), puzzles))
    else:
        judged = _JudgedBuild(sources, not_run=built)
    if not judged.has_solved:
        machines_fault = puzzles[0].take(
            lambda _: check_language(language, rules.isolation, rules.limits.memory), seconds
        )
        judged = _JudgedBuild(sources, not_run=machines_fault) if machines_fault else judged
    if judged.not_run or judged.is_perfect or not language.plain_build:
        return judged
    # An optimiser punishes slips that a beginner gets away with at home, such as a missing `return`.
    unoptimised = replace(sources, language=replace(language, build=language.plain_build))
    built = puzzles[0].take(lambda _: build(unoptimised, rules.isolation), seconds)
    if isinstance(built, Build) and _may_do_better(judge := Judge(built, rules), judged):
        return max(
            judged, _JudgedBuild(sources, choose_ways(judge, puzzles), is_unoptimised=True), key=_JudgedBuild.merit
        )
    return judged


def _may_do_better(judge: Judge, earlier: _JudgedBuild) -> bool:
    """Whether the judge's build is worth judging on all puzzles, after an earlier build of the same program."""
    for results in (chosen.results for chosen in earlier.ways):
        # A build that crashes on every puzzle may have kept the trials from finding the program's way, too.
        always_crashed = not any(each.ended_well or each.timed_out for each in results.by_puzzle.values())
        if always_crashed or fixes_any(judge, results.way, results, results.failed):
            return True
    return False


def _with_declared_way(files: Mapping[str, bytes], puzzles: Sequence[StudentPuzzle], rules: Rules) -> list[str]:
    """The paths of those puzzles. A command declares nothing for a work that lacks the file which it names."""
    way, command = rules.declared_way, rules.command
    if not way or (command and command.students_files and not command.start_folder(files)):
        return []
    return [puzzle.input.path for puzzle in puzzles if way.covers(puzzle.outline.parts)]


def _warnings(best: _JudgedBuild, programs: Sequence[Sources]) -> Iterator[Diagnostic]:
    graded = best.sources and best.sources.entry
    if others := [each.entry for each in programs if each.entry != graded and not each.is_helper]:
        message = Message("{name} was graded, and not {others}", name=quote(graded), others=some_of(others))
        yield notice("other-program", message)
    if any(chosen.replaces_declared_way for chosen in best.ways):
        message = Message("the program fails on the input that the assignment describes, so it was given another")
        hint = Message("run it on an example's input to see the failure; `way` in grades.json shows what it was given")
        yield notice("other-way", message, hint)


def _doubts(best: _JudgedBuild, judged: Sequence[_JudgedBuild], programs: Sequence[Sources]) -> Iterator[Diagnostic]:
    """The reasons to think that another way, or another program of the work, would have earned more."""
    if not all(each.is_helper for each in programs[MOST_PROGRAMS:]):
        files = some_of([each.entry for each in programs])
        message = Message("the work holds more programs than are tried: {files}", files=files)
        hint = Message("send one, or call it main; the teacher can choose one with --entry")
        yield Diagnostic(code="ambiguous-program", message=message, help=hint)
    for way in (chosen.unproven for chosen in best.ways if chosen.unproven and not best.has_solved):
        # The name of the answer file is left out. The program chose it, and could spell out a hidden puzzle in it.
        shown = json.dumps(replace(way, answer=None).data(), ensure_ascii=False)
        message = Message("the program solved a puzzle in another way, but too few to prove it: {way}", way=shown)
        yield Diagnostic(code="unproven-way", message=message, help=Message("if that is its way, give it with --ways"))
    for other in judged:
        if other is not best and other.sources and not other.sources.is_helper and not other.has_solved:
            # The student reads the doubts, so they quote nothing from a hidden puzzle.
            on_open = [result.judgement for puzzle, result in other.by_puzzle.items() if not puzzle.is_hidden]
            if faults := [each for each in (other.not_run, *on_open) if each and each.status == "fault"]:
                yield replace(about(other.sources.entry, faults[0].diagnostics[0]), line=None)


def _description(judged: _JudgedBuild) -> dict[str, Any] | None:
    """`program` in the gradebook. If the program has several ways, it names one in which a puzzle was solved."""
    if not judged.sources:
        return None
    program: dict[str, Any] = {"language": judged.sources.language.name, "entry": judged.sources.entry}
    if judged.ways:
        results = max((chosen.results for chosen in judged.ways), key=lambda results: bool(results.solved))
        way = replace(results.way, entry=judged.sources.entry)
        if way.terminal is None and any(puzzle.outline.is_live for puzzle in results.by_puzzle):
            way = replace(way, terminal=True)
        program |= {"io": way.io, "encoding": way.encoding, "way": way.data()}
    if judged.is_unoptimised:
        program["build"] = "plain"
    return program
