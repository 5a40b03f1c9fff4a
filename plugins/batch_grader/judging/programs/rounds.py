"""Takes builds through the workers in rounds, and keeps each student's best one.

In the first round everybody's likeliest program is run. Whoever has failed something gets another build in the next.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from batch import Message
from batch.engine import Session, Task
from batch_grader.answers.judgement import Judgement
from batch_grader.answers.sources import digest
from batch_grader.assignment.assignment import Assignment
from batch_grader.finding.trials import Finding
from batch_grader.judging.claims import Solvable, settled, with_claims_checked
from batch_grader.judging.memory import Memory
from batch_grader.judging.programs.builds import limits_of
from batch_grader.judging.programs.command import TeachersCommand
from batch_grader.judging.programs.feeding import Outline, Sort
from batch_grader.judging.programs.preparing import Declared, Prepared, Request, Samples, prepare
from batch_grader.judging.programs.rules import Rules
from batch_grader.programs.building import BUILD_LIMITS
from batch_grader.programs.ways import Way

MOST_PROGRAMS = 5
TOO_SLOW = "program-timeout"
_TRIALS = 20  # how many full runs' time the trials of one program may take, on a busy machine


@dataclass(kw_only=True)
class StudentProgram:
    """`paths` are the student's puzzles. `key` stands for the files and all rules, for `--resume`."""

    paths: Sequence[str]
    files: Mapping[str, bytes]
    rules: Rules
    declared: Declared | None
    samples: Mapping[Sort, Sequence[str]]
    key: str
    best: Prepared = field(default_factory=Prepared)
    latest: Prepared = field(default_factory=Prepared)


class Rounds:
    def __init__(
        self,
        session: Session,
        assignment: Assignment,
        outlines: Mapping[str, Outline],
        command: TeachersCommand | None,
        memory: Memory,
        solvable: Solvable,
    ) -> None:
        self._session, self._assignment, self._outlines, self._command = session, assignment, outlines, command
        self._memory, self.solvable = memory, solvable

    def play(self, students: Sequence[StudentProgram]) -> None:
        plans = [(student, self._requests(student)) for student in students]
        while requests := [(student, request) for student, plan in plans if (request := next(plan, None))]:
            self._prepare(requests)
            self._run((student, self._to_mend(student, request)) for student, request in requests)
            rivals = [student for student, _ in requests if self._may_be_better(student)]
            for student in rivals:
                _restore_limits(student.latest)
            self._run((student, student.paths) for student in rivals)
            for student in rivals:
                student.best = max(student.best, student.latest, key=self._merit)
            plans = [(student, plan) for student, plan in plans if self.failures(student.best)]

    def failures(self, prepared: Prepared) -> dict[str, str]:
        """The code of each puzzle that a build has failed."""
        final = {path: settled(each, self.solvable.get(path)) for path, each in prepared.judgements.items()}
        return {path: each.diagnostics[0].code for path, each in final.items() if each.status != "correct"}

    def key(self, student: StudentProgram, prepared: Prepared, path: str) -> str:
        """It stands for all that goes into one run, apart from the puzzle."""
        finding, is_plain = prepared.findings.get(self._outlines[path].sort), prepared.build and prepared.build.is_plain
        return digest(b"", (student.key, prepared.entry, is_plain, finding and (finding.way, finding.overrun)))

    def _requests(self, student: StudentProgram) -> Iterator[Request]:
        """Each program in the declared way, and if it solves nothing so, in a way of its own."""
        samples, declared = self._inputs(student.samples), student.declared
        request = Request(files=student.files, rules=student.rules, samples=samples, declared=declared)
        if self._command:
            yield request
            return
        for number in range(MOST_PROGRAMS):
            yield replace(request, number=number)
            first = student.latest
            yield from self._second_tries(student, replace(request, number=number))
            if first.build and declared and not (declared.is_only or first.solves or student.latest.solves):
                yield replace(request, number=number, is_own_way=True, build=first.build)
                yield from self._second_tries(student, replace(request, number=number, is_own_way=True))
            if number + 1 >= len(first.entries):
                return

    def _second_tries(self, student: StudentProgram, request: Request) -> Iterator[Request]:
        """The latest build again, with a puzzle that it failed among the samples; and then without optimisation."""
        first = student.latest
        if further := self._further_samples(student, first):
            yield replace(request, samples=self._inputs(further), earlier=first.proven_ways, build=first.build)
        if self._may_need_plain_build(first):
            yield replace(request, earlier=first.proven_ways, is_plain=True)

    def _further_samples(self, student: StudentProgram, prepared: Prepared) -> Mapping[Sort, Sequence[str]] | None:
        """A way that trials found may have been right on all the samples by luck."""
        declared = student.declared and student.declared.way
        found = [sort for sort, way in prepared.ways.items() if way != declared and prepared.solves]
        failed = [path for path, code in self.failures(prepared).items() if code != TOO_SLOW]
        for path in sorted(failed, key=lambda path: self._outlines[path].size):
            sort = self._outlines[path].sort
            has_searched = sort in prepared.proven_ways and not set(failed).isdisjoint(student.samples[sort])
            if (
                sort in found
                and not has_searched
                and path not in student.samples[sort]
                and self.solvable.get(path) is not False
            ):
                return {**student.samples, sort: [*student.samples[sort], path]}
        return None

    def _may_need_plain_build(self, prepared: Prepared) -> bool:
        """An optimiser punishes slips that a beginner gets away with at home, such as a missing `return`."""
        if not (prepared.build and self._session.registry.languages.items[prepared.language].plain_build):
            return False
        is_only_slow = set(self.failures(prepared).values()) <= {TOO_SLOW}
        findings = prepared.findings.values()
        return not any(each.overrun in ("waiting", "output") or (each.is_proven and is_only_slow) for each in findings)

    def _inputs(self, samples: Mapping[Sort, Sequence[str]]) -> Samples:
        puzzles, solvable = self._assignment.puzzles, self.solvable
        return {
            sort: [(puzzles[p].input, solvable.get(p) is not False) for p in paths] for sort, paths in samples.items()
        }

    def _prepare(self, requests: Sequence[tuple[StudentProgram, Request]]) -> None:
        def task(number: int, request: Request) -> Task[Prepared]:
            (input, _), *_ = next(iter(request.samples.values()))
            seconds = BUILD_LIMITS.wall_seconds + _TRIALS * limits_of(request.rules).wall_seconds
            return Task(input, partial(prepare, request), number, self._assignment.token, seconds)

        if self._command:
            for student, request in requests:
                findings = dict.fromkeys(student.samples, Finding(way=Way()))
                student.latest = Prepared(build=self._command.build(request.files, request.rules), findings=findings)
            return
        tasks = (task(number, request) for number, (_, request) in enumerate(requests))
        for reply in self._session.do(tasks, len(requests), Message("Building")):
            requests[int(str(reply.key))][0].latest = reply.value or Prepared(
                verdict=Judgement.of_failure(reply.failure)
            )

    def _to_mend(self, student: StudentProgram, request: Request) -> Sequence[str]:
        """The puzzles that the best build has failed. A slower build of a working program mends no time-out."""
        if not student.best.judgements:
            return student.paths
        if (student.latest.entry, student.latest.ways) == (student.best.entry, student.best.ways) and request.build:
            return []  # the trials have found nothing new
        is_slower = request.is_plain and bool(request.earlier)
        return [path for path, code in self.failures(student.best).items() if not (is_slower and code == TOO_SLOW)]

    def _may_be_better(self, student: StudentProgram) -> bool:
        best, latest = student.best, student.latest
        if not best.judgements or (latest.verdict and latest.entry != best.entry):
            return True
        return not self._right(latest).isdisjoint(self.failures(best))

    def _run(self, wanted: Iterable[tuple[StudentProgram, Sequence[str]]]) -> None:
        """Have each student's latest build judged on these puzzles, and settle its claims."""
        asked = [(student, path) for student, paths in wanted for path in paths]
        runs = [(student, path) for student, path in asked if not self._is_known(student, path)]
        tasks = (self._task(student, path, number) for number, (student, path) in enumerate(runs))
        for reply in self._session.do(tasks, len(runs), Message("Running")):
            student, path = runs[int(str(reply.key))]
            student.latest.judgements[path] = judgement = reply.value or Judgement.of_failure(reply.failure)
            self._memory.keep(path, self.key(student, student.latest, path), judgement)
        answers = ({path: student.latest.judgements[path]} for student, path in asked)
        self.solvable = with_claims_checked(self._session, self._assignment, self.solvable, answers)

    def _is_known(self, student: StudentProgram, path: str) -> bool:
        """Take the judgement from the trials, or from an earlier grading, if either has it."""
        latest = student.latest
        known = latest.verdict or latest.stuck.get(self._outlines[path].sort) or latest.judgements.get(path)
        if known := known or self._memory.judgement(path, self.key(student, latest, path)):
            latest.judgements[path] = known
        return known is not None

    def _task(self, student: StudentProgram, path: str, number: int) -> Task[Judgement]:
        assert student.latest.build
        step = partial(student.latest.build.judgement, student.latest.findings[self._outlines[path].sort])
        return self._assignment.task(path, step, number, limits_of(student.rules).wall_seconds)

    def _right(self, prepared: Prepared) -> set[str]:
        return prepared.judgements.keys() - self.failures(prepared).keys()

    def _merit(self, prepared: Prepared) -> tuple[bool, float, bool, bool]:
        """Of programs that solve nothing, one that could not be run counts, since it may be the right one."""
        points = sum(self._assignment.puzzles[path].points for path in self._right(prepared))
        could_not_run = prepared.verdict is not None and not prepared.entries.get(prepared.entry)
        return prepared.solves, points * prepared.solves, could_not_run, bool(prepared.judgements)


def _restore_limits(prepared: Prepared) -> None:
    """A program that seemed hopeless, and yet solves a puzzle, is run again on the rest with the full limits."""
    if prepared.solves and any(each.overrun for each in prepared.findings.values()):
        prepared.findings = {sort: replace(each, overrun=None) for sort, each in prepared.findings.items()}
        prepared.judgements = {path: each for path, each in prepared.judgements.items() if each.status == "correct"}
