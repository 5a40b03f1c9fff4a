"""A worker's step for `--programs`: find one of a student's programs, build it, and find its way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from batch.engine import Attempt, Input
from batch_grader.answers.judgement import CLAIM, Judgement
from batch_grader.finding.candidates import ENCODINGS, Candidate, candidates
from batch_grader.finding.trials import Finding, Sample, Showing, find_way, suits
from batch_grader.judging.programs.builds import Build, is_about_an_answer, isolation_of, limits_of, refusal
from batch_grader.judging.programs.feeding import Sort, feed_of, sibling
from batch_grader.judging.programs.rules import Rules
from batch_grader.programs.building import build
from batch_grader.programs.entries import find_programs
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.running import ProgramRun, check_language
from batch_grader.programs.sources import Sources
from batch_grader.programs.watching import Limits
from batch_grader.programs.ways import Given, Way, parts_of

Samples = Mapping[Sort, Sequence[tuple[Input, bool]]]


class Declared(NamedTuple):
    """A way that the teacher has declared. One from `--ways` is the only one that is tried."""

    way: Way
    is_only: bool = False


@dataclass(frozen=True, kw_only=True)
class Request:
    """Which build to make of a student's `files`. `samples` come with whether they may have a solution.

    `earlier` has the ways that were proven for this program before, and `build` that program if it need not be built.
    """

    files: Mapping[str, bytes]
    rules: Rules
    samples: Samples
    declared: Declared | None = None
    number: int = 0  # among the programs of the work, the likeliest first
    is_plain: bool = False
    is_own_way: bool = False  # it has solved nothing in the declared way, so trials look for another
    earlier: Mapping[Sort, Way] = field(default_factory=dict)
    build: Build | None = None

    def declared_for(self, sort: Sort) -> Way | None:
        return self.declared.way if self.declared and self.declared.way.covers(sort.parts) else None


@dataclass(kw_only=True)
class Prepared:
    """There is a `build` with a finding for each sort of puzzle, or else the `verdict` on all answers.

    `entries` names the work's programs, each with whether it is aside. `judgements` are those that trials have settled.
    """

    language: str = ""
    entry: str = ""
    entries: Mapping[str, bool] = field(default_factory=dict)
    sources: Mapping[str, str] = field(default_factory=dict)
    fingerprint: str | None = None
    build: Build | None = None
    findings: dict[Sort, Finding] = field(default_factory=dict)
    verdict: Judgement | None = None
    judgements: dict[str, Judgement] = field(default_factory=dict)
    stuck: dict[Sort, Judgement] = field(default_factory=dict)
    """For a program that never gets as far as reading, the judgement on every puzzle."""

    @property
    def solves(self) -> bool:
        return any(each.status == "correct" for each in self.judgements.values())

    @property
    def ways(self) -> dict[Sort, Way]:
        return {sort: each.way for sort, each in self.findings.items()}

    @property
    def proven_ways(self) -> dict[Sort, Way]:
        return {sort: each.way for sort, each in self.findings.items() if each.is_proven}


def prepare(request: Request, first: Attempt) -> Prepared:
    puzzles = {
        sort: [(sibling(first, input), is_solvable) for input, is_solvable in each]
        for sort, each in request.samples.items()
    }
    for puzzle, _ in (sample for samples in puzzles.values() for sample in samples):
        puzzle.load()  # before the build: on a cluster, this may send the task back for a file
    try:
        programs = find_programs(request.files, list(first.registry.languages), request.rules.entry)
    except NotRunnable as error:
        return Prepared(verdict=refusal(error, request.files))
    sources = programs[request.number]
    prepared = Prepared(
        language=sources.language.name,
        entry=sources.entry,
        entries={each.entry: each.is_aside for each in programs},
        sources={name: text for each in (sources, *programs) for name, text in each.texts.items()},
        fingerprint=sources.fingerprint(),
    )
    try:
        prepared.build = request.build or built(sources, request.rules, is_plain=request.is_plain)
        _find_ways(prepared, prepared.build, request, puzzles)
        if not prepared.proven_ways:
            check_language(sources.language, isolation_of(request.rules), request.rules.memory)
    except NotRunnable as error:
        return replace(prepared, build=None, findings={}, judgements={}, verdict=refusal(error, sources.files))
    return prepared


def built(sources: Sources, rules: Rules, *, is_plain: bool = False) -> Build:
    """Raises `NotRunnable`."""
    language = replace(sources.language, build=sources.language.plain_build) if is_plain else sources.language
    try:
        return Build(build(replace(sources, language=language), isolation_of(rules)), rules, is_plain)
    except NotRunnable:
        check_language(sources.language, isolation_of(rules), rules.memory)
        raise


def _find_ways(
    prepared: Prepared, build: Build, request: Request, puzzles: Mapping[Sort, Sequence[tuple[Attempt, bool]]]
) -> None:
    """A way that is proven on one sort of puzzle holds for every sort that it covers."""
    findings, runs = prepared.findings, list[tuple[Sort, Way, str, Judgement]]()

    def proven(sort: Sort) -> Finding | None:
        return next((each for each in findings.values() if each.is_proven and each.way.covers(sort.parts)), None)

    for sort, own in puzzles.items():
        if not proven(sort) or request.declared_for(sort):
            samples = [_sample(build, sort, puzzle, is_solvable, runs) for puzzle, is_solvable in own]
            findings[sort] = _find_way(build, request, sort, samples, own[0][0])
    for sort in puzzles:
        if not (request.declared_for(sort) or (sort in findings and findings[sort].is_proven)):
            findings[sort] = proven(sort) or findings[sort]
    for sort, way, path, judgement in runs:
        if way == findings[sort].way and judgement.status == "correct" and not judgement.diagnostics:
            prepared.judgements[path] = judgement
        if findings[sort].never_reads:  # the last run had the full limits
            stuck = Judgement.of(judgement.status, judgement.diagnostics[:1])
            prepared.stuck[sort] = stuck._replace(
                seconds=judgement.seconds, output=judgement.output, written=judgement.written
            )


def _find_way(build: Build, request: Request, sort: Sort, samples: Sequence[Sample], puzzle: Attempt) -> Finding:
    rules, first = request.rules, [request.earlier[sort]] if sort in request.earlier else []
    if first and request.is_plain:  # another build reads as this one did
        return suits(samples, first[0], limits_of(rules))
    if declared := request.declared_for(sort):
        if not request.is_own_way:
            return suits(samples, declared, limits_of(rules))
        # A program may follow it in all but its encoding, or its need to be typed to.
        first += [declared, *(replace(declared, line_by_line=True, encoding=each) for each in ENCODINGS)]
    table = candidates(feed_of(puzzle, rules), build.program.clues, rules.io, rules.typed)
    return find_way(samples, chain((Candidate(0, way) for way in first), table), limits_of(rules))


def _sample(
    build: Build, sort: Sort, puzzle: Attempt, is_solvable: bool, runs: list[tuple[Sort, Way, str, Judgement]]
) -> Sample:
    @cache
    def parts(style: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
        return parts_of(feed_of(puzzle, build.rules, dict(style)), puzzle.source.data if puzzle.source else b"")

    def given(way: Way) -> Given | None:
        return way.given(parts(tuple(way.style.items())), game) if way.covers(sort.parts) else None

    def attempt(way: Way, limits: Limits) -> tuple[Showing, ProgramRun]:
        judgement, run = _OnTrial(build.program, build.rules).judged(Finding(way=way), puzzle, limits)
        runs.append((sort, way, puzzle.input.path, judgement))
        return _showing(judgement, run, is_solvable), run

    game = feed_of(puzzle, build.rules).conversation
    return Sample(given, attempt)


def _showing(judgement: Judgement, run: ProgramRun, is_solvable: bool) -> Showing:
    if judgement.status in ("correct", CLAIM):
        return Showing.CLAIM if judgement.status == CLAIM and is_solvable else Showing.RIGHT
    if judgement.status == "wrong" and (
        run.ending.was_dismissed or (run.ending.is_clean and is_about_an_answer(judgement))
    ):
        return Showing.WRONG_ANSWER
    return Showing.NO_ANSWER if run.ending.is_clean else Showing.FAILURE


class _OnTrial(Build):
    def _read(self, puzzle: Attempt, style: Mapping[str, str], text: str) -> Judgement:
        """A plugin that fails on a sample costs that puzzle alone, when its own turn comes."""
        try:
            return super()._read(puzzle, style, text)
        except Exception:
            return Judgement("fault")
