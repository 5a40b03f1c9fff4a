"""Gets a judgement of every answer of a class's programs: from `--resume`, or by having them run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from batch import Message
from batch.engine import Session, Task
from batch_grader.answers.judgement import Judgement
from batch_grader.answers.sources import digest
from batch_grader.assignment.assignment import Assignment
from batch_grader.classes.students import Submission
from batch_grader.judging.memory import Memory
from batch_grader.judging.programs.builds import limits_of
from batch_grader.judging.programs.command import TeachersCommand
from batch_grader.judging.programs.declaring import declared_ways
from batch_grader.judging.programs.explaining import RUNS, explain
from batch_grader.judging.programs.feeding import outlines_of
from batch_grader.judging.programs.preparing import Prepared
from batch_grader.judging.programs.rounds import TOO_SLOW, Rounds, StudentProgram
from batch_grader.judging.programs.rules import Rules
from batch_grader.judging.programs.samples import choose_samples
from batch_grader.judging.programs.work import Work, read_work, source_extensions
from batch_grader.programs.entries import no_program

_AT_ONCE = 100  # students whose builds are held in memory


@dataclass
class Summary:
    """What is known of a student's best program, as plain data that `--resume` keeps.

    `entries` names all the programs, each with whether it is aside. `keys` leads to the judgement of each puzzle.
    """

    program: dict[str, Any] | None = None
    entries: Mapping[str, bool] = field(default_factory=dict)
    sources: Mapping[str, str] = field(default_factory=dict)
    fingerprint: str | None = None
    has_other_way: bool = False
    example: Mapping[str, str] | None = None
    keys: Mapping[str, str] = field(default_factory=dict)


class Marked(NamedTuple):
    """One student. `declared` are those of their `paths` for which the teacher has said how the program is run."""

    number: int
    paths: Sequence[str]
    declared: Sequence[str]
    work: Work
    summary: Summary


class Marking:
    def __init__(
        self,
        session: Session,
        assignment: Assignment,
        works: Sequence[Submission],
        rules: Rules,
        command: TeachersCommand | None,
        memory: Memory,
    ) -> None:
        """Raises `UsageError` if a puzzle cannot be given to a program, or a declared way cannot be used."""
        self._session, self._assignment, self._memory = session, assignment, memory
        self._works, self._rules, self._hides, self._command = works, rules, assignment.hides, command
        self._explains = assignment.flags.explain
        self._outlines = outlines_of(session, assignment, rules)
        names = [work.name for work in works]
        self._ways = {} if command else declared_ways(session, assignment, names, self._outlines.values())
        sets = (work.puzzles.values() for work in works)
        self._samples, solvable = choose_samples(session, assignment, self._outlines, sets)
        self._extensions = None if command else source_extensions(session.registry.languages)
        self.rounds = Rounds(session, assignment, self._outlines, command, memory, solvable)
        self.answers: list[dict[str, Judgement]] = [{} for _ in works]

    def mark(self) -> Iterator[Marked]:
        """It fills `answers` in."""
        numbers = [number for number, work in enumerate(self._works) if work.puzzles]
        for start in range(0, len(numbers), _AT_ONCE):
            works = {n: read_work(self._works[n], self._extensions) for n in numbers[start : start + _AT_ONCE]}
            students = {number: self._student(number, work) for number, work in works.items()}
            summaries = {
                number: self._without_running(number, each, works[number]) for number, each in students.items()
            }
            summaries |= self._by_running({number: students[number] for number in works if not summaries[number]})
            for number, student in students.items():
                yield Marked(
                    number, student.paths, self._declared(student), works[number], summaries[number] or Summary()
                )

    def _student(self, number: int, work: Work) -> StudentProgram:
        declared, entry = self._ways.get(self._works[number].name, (None, None))
        rules = replace(self._rules, entry=entry or self._rules.entry)
        files = sorted((name, digest(data)) for name, data in work.files.items())
        return StudentProgram(
            paths=list(self._works[number].puzzles.values()),
            files=work.files,
            rules=rules,
            declared=declared,
            samples=self._samples[number],
            key=digest(b"", (files, rules.fingerprint, declared, self._command and self._command.fingerprint)),
        )

    def _declared(self, student: StudentProgram) -> Sequence[str]:
        """A command says nothing of a work that lacks the file that it names."""
        if self._command:
            return student.paths if self._command.holder(student.files) or not self._command.own_files else []
        declared = student.declared
        return [path for path in student.paths if declared and declared.way.covers(self._outlines[path].sort.parts)]

    def _without_running(self, number: int, student: StudentProgram, work: Work) -> Summary | None:
        """For work that holds nothing to run, or that `--resume` knows."""
        if not work.files:
            for path in student.paths:
                self.answers[number][path] = Judgement.of("missing", work.problems or [no_program(work.names)])
            return Summary()
        kept = self._memory.get(self._memory_key(student))
        keys = kept["keys"] if kept else {}
        self.answers[number] = {path: each for path in keys if (each := self._memory.judgement(path, keys[path]))}
        return Summary(**kept) if kept and self.answers[number].keys() == keys.keys() else None

    def _by_running(self, students: Mapping[int, StudentProgram]) -> dict[int, Summary]:
        self.rounds.play(list(students.values()))
        summaries = {number: self._summary(student) for number, student in students.items()}
        tasks = [task for each in students.items() if self._explains and (task := self._explanation(*each))]
        for reply in self._session.do(tasks, len(tasks), Message("Finding small examples")):
            summaries[int(str(reply.key))].example = asdict(reply.value) if reply.value else None
        for number, student in students.items():
            for path, key in summaries[number].keys.items():
                self.answers[number][path] = student.best.judgements[path]
                self._memory.keep(path, key, student.best.judgements[path])
            self._memory.put(self._memory_key(student), asdict(summaries[number]))
        return summaries

    def _summary(self, student: StudentProgram) -> Summary:
        best, declared = student.best, student.declared
        return Summary(
            program=_program(best) if best.entry else None,
            entries=best.entries,
            sources=best.sources,
            fingerprint=best.fingerprint,
            has_other_way=any(
                declared and declared.way.covers(sort.parts) and way != declared.way for sort, way in best.ways.items()
            ),
            keys={path: self.rounds.key(student, best, path) for path in student.paths},
        )

    def _explanation(self, number: int, student: StudentProgram) -> Task[Any] | None:
        """On the failed puzzle that is cheapest to cut down: a small one, that the program did not take long over."""
        best, codes = student.best, self.rounds.failures(student.best)
        if not (best.build and codes):
            return None
        path = min(codes, key=lambda path: (codes[path] == TOO_SLOW, self._outlines[path].size))
        step = partial(explain, best.build, best.findings[self._outlines[path].sort], self._hides(path))
        seconds = RUNS * limits_of(self._rules).wall_seconds
        return self._assignment.task(path, step, number, seconds)

    def _memory_key(self, student: StudentProgram) -> str:
        puzzles = [(self._assignment.puzzles[path].fingerprint, self._hides(path)) for path in student.paths]
        return digest(b"", (self._assignment.stamp, student.key, puzzles, self._explains))


def _program(prepared: Prepared) -> dict[str, Any]:
    """`program` in the gradebook."""
    program: dict[str, Any] = {"language": prepared.language, "entry": prepared.entry}
    if prepared.build:
        way = next(iter(prepared.proven_ways.values()), None) or next(iter(prepared.findings.values())).way
        program |= {"io": way.io, "encoding": way.encoding, "way": replace(way, entry=prepared.entry).data()}
        program |= {"build": "plain"} if prepared.build.is_plain else {}
    return program
