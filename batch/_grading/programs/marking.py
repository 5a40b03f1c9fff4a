"""Takes a class's programs through the workers: prepare each, run it on each puzzle, and explain its failures."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from batch._api.diagnostic import Diagnostic, UsageError
from batch._api.message import Message
from batch._api.results import Example
from batch._grading.grader import Grader, fault
from batch._grading.judging import Judgement
from batch._grading.programs import steps
from batch._grading.programs.explaining import RUNS, explain
from batch._grading.programs.rules import Rules
from batch._grading.programs.samples import choose_samples
from batch._grading.programs.steps import CLAIM, Contestant, Outline, Prepared
from batch._grading.programs.work import digest, read_work
from batch._grading.sources import NoAnswer
from batch._grading.students import Submission
from batch._pipeline.task import Task
from batch._programs.building import BUILD_LIMITS
from batch._programs.running import INPUT_FILE, Way

_TRIALS = 20  # how many full runs' time the trials of one program may take, on a busy machine


@dataclass
class Entrant:
    """One student's program on its way to the marks. `found`, `fingerprint` and `example` are for the gradebook."""

    number: int
    paths: list[str]
    key: str = ""  # stands for the student's files and the rules, in the memory
    found: Mapping[str, str] | None = None
    fingerprint: str | None = None
    example: Example | None = None
    is_recalled: bool = False
    contestants: list[Contestant] = field(default_factory=list)  # the program, for each way that it may read in

    def answer_key(self, way: Way) -> str:
        return _short(self.key, way)


class Marking:
    def __init__(self, grader: Grader, rules: Rules, hides: Callable[[str], bool]) -> None:
        """`hides` says whether a puzzle is hidden. Raises `UsageError` if one cannot be given to a program."""
        self._grader, self._session, self._rules, self._hides = grader, grader.session, rules, hides
        self._wall_seconds = steps.limits_of(rules).wall_seconds
        self._outlines = self._outline()

    def mark(self, works: Sequence[Submission]) -> list[Entrant]:
        """Enter a judgement of every answer with the grader."""
        grader = self._grader
        entrants = [Entrant(number, list(assigned.values())) for number, assigned in enumerate(grader.assigned)]
        self._prepare([each for each in entrants if each.paths], works)
        self._run([each for each in entrants if each.contestants])
        grader.settle()
        self._discount_idle_claims(entrants)
        if self._session.flags["explain"]:
            self._explain(entrants)
        for entrant in entrants:
            self._remember(entrant)
        return entrants

    def _outline(self) -> dict[str, Outline]:
        grader, step = self._grader, partial(steps.outline, self._rules)
        tasks = [Task(grader.inputs[path], step, path, grader.token) for path in grader.puzzles]
        replies = sorted(
            self._session.do(tasks, len(tasks), Message("Reading puzzles")), key=lambda each: str(each.key)
        )
        if reports := [each.failure.report.partition("\n\n")[2] for each in replies if each.failure]:
            message = Message("not every puzzle can be given to a program, so nobody was graded")
            is_secret = self._session.flags["single"] and any(map(self._hides, grader.puzzles))
            raise UsageError(message, report="" if is_secret else "\n".join(reports))
        return {str(each.key): each.value for each in replies if each.value}

    def _prepare(self, entrants: Sequence[Entrant], works: Sequence[Submission]) -> None:
        grader = self._grader
        samples = choose_samples(grader, self._outlines, [each.paths for each in entrants])
        tasks = (self._preparation(each, works[each.number], own) for each, own in zip(entrants, samples, strict=True))
        by_number: Mapping[Any, Entrant] = {each.number: each for each in entrants}
        for reply in self._session.do(filter(None, tasks), len(entrants), Message("Building")):
            entrant = by_number[reply.key]
            prepared = reply.value or Prepared(verdict=fault(reply.failure))
            entrant.found, entrant.fingerprint = prepared.found, prepared.fingerprint
            if prepared.program and prepared.habits:
                program, habits = prepared.program, prepared.habits
                entrant.contestants = [Contestant(program, habits, way, self._rules) for way in habits.ways]
            elif prepared.verdict:
                for path in entrant.paths:
                    grader.enter(entrant.number, path, prepared.verdict, entrant.key)

    def _preparation(self, entrant: Entrant, work: Submission, samples: Sequence[str]) -> Task[Prepared] | None:
        grader, languages = self._grader, self._session.registry.languages
        files = read_work(work, {each for language in languages for each in (*language.extensions, *language.headers)})
        if isinstance(files, NoAnswer):
            for path in entrant.paths:
                grader.enter(entrant.number, path, Judgement.of(*files))
            return None
        entrant.key = _short(digest(files), self._rules.fingerprint)
        if self._recall(entrant):
            return None
        inputs = [(grader.inputs[path], grader.solvable[path] is not False) for path in samples]
        seconds = BUILD_LIMITS.wall_seconds + _TRIALS * self._wall_seconds
        return Task(
            inputs[0][0], partial(steps.prepare, files, inputs, self._rules), entrant.number, grader.token, seconds
        )

    def _run(self, entrants: Sequence[Entrant]) -> None:
        """A program whose way is in doubt is run in each, and keeps the one in which it does best on all puzzles."""
        grader = self._grader
        runs = [
            (entrant, index, path)
            for entrant in entrants
            for index, contestant in enumerate(entrant.contestants)
            for path in entrant.paths
            if entrant.contestants[1:] or not grader.recall(entrant.number, path, entrant.answer_key(contestant.way))
        ]
        doubtful: dict[tuple[int, int], dict[str, Judgement]] = defaultdict(dict)
        for reply in self._session.do(self._run_tasks(runs), len(runs), Message("Running")):
            entrant, index, path = runs[int(str(reply.key))]
            judgement = reply.value or fault(reply.failure)
            if entrant.contestants[1:]:
                doubtful[entrant.number, index][path] = judgement
            else:
                grader.enter(entrant.number, path, judgement, entrant.answer_key(entrant.contestants[0].way))
        for entrant in entrants:
            results = [doubtful[entrant.number, index] for index in range(len(entrant.contestants))]
            best = max(results, key=lambda each: sum(judgement.status == "correct" for judgement in each.values()))
            entrant.contestants = [entrant.contestants[results.index(best)]]
            way = entrant.contestants[0].way
            entrant.found = {**(entrant.found or {}), **_described(way)}
            for path, judgement in best.items():
                grader.enter(entrant.number, path, judgement, entrant.answer_key(way))

    def _run_tasks(self, runs: Iterable[tuple[Entrant, int, str]]) -> Iterator[Task[Judgement]]:
        for key, (entrant, index, path) in enumerate(runs):
            step = partial(steps.run_on, entrant.contestants[index])
            yield Task(self._grader.inputs[path], step, key, self._grader.token, self._wall_seconds)

    def _discount_idle_claims(self, entrants: Sequence[Entrant]) -> None:
        """A program that says "impossible" to everything is right now and then, and has earned nothing by it."""
        grader = self._grader
        message = Message(
            "the program solved no puzzle that has a solution, so saying that there is none earns nothing"
        )
        idle = Judgement.of("wrong", [Diagnostic(code="never-solves", message=message)])
        for entrant in entrants:
            own = {path: grader.judgements[entrant.number, path] for path in entrant.paths}
            could_solve = any(grader.solvable.get(path) is True for path in own)
            if could_solve and not any(each.status in ("correct", "fault") for each in own.values()):
                for path in (path for path in own if own[path].status == CLAIM and grader.solvable[path] is not True):
                    discounted = own[path]._replace(status="wrong", diagnostics=idle.diagnostics, text=idle.text)
                    grader.enter(entrant.number, path, discounted)

    def _explain(self, entrants: Sequence[Entrant]) -> None:
        tasks = []
        for entrant in entrants:
            if entrant.contestants and (path := self._first_failure(entrant)):
                step = partial(explain, entrant.contestants[0], self._hides(path))
                seconds = RUNS * self._wall_seconds
                tasks.append(Task(self._grader.inputs[path], step, entrant.number, self._grader.token, seconds))
        for reply in self._session.do(tasks, len(tasks), Message("Finding small examples")):
            entrants[int(str(reply.key))].example = reply.value

    def _first_failure(self, entrant: Entrant) -> str | None:
        """The failed puzzle that is cheapest to cut down: a small one, that the program did not take long over."""
        grades = {path: self._grader.grade(entrant.number, path) for path in entrant.paths}
        codes = {
            path: grade.diagnostics[0].code
            for path, grade in grades.items()
            if grade.verdict in ("wrong", "unreadable")
        }
        failed = [path for path, code in codes.items() if code != "never-solves"]
        return min(failed, key=lambda path: (codes[path] == "program-timeout", self._outlines[path].size), default=None)

    def _recall(self, entrant: Entrant) -> bool:
        """With `--resume`: take over all that was found of a program, unless any of its work is to be done again."""
        grader = self._grader
        kept = grader.memory.get(self._memory_key(entrant))
        if kept and all(grader.recall(entrant.number, path, kept["answers"]) for path in entrant.paths):
            entrant.found, entrant.fingerprint, entrant.is_recalled = kept["found"], kept["fingerprint"], True
            entrant.example = kept["example"] and Example(**kept["example"])
        return entrant.is_recalled

    def _remember(self, entrant: Entrant) -> None:
        if entrant.key and not entrant.is_recalled:
            kept = {
                "answers": entrant.answer_key(entrant.contestants[0].way) if entrant.contestants else entrant.key,
                "found": entrant.found,
                "fingerprint": entrant.fingerprint,
                "example": entrant.example and asdict(entrant.example),
            }
            self._grader.memory.put(self._memory_key(entrant), kept)

    def _memory_key(self, entrant: Entrant) -> str:
        puzzles = [(self._grader.puzzles[path].fingerprint, self._hides(path)) for path in entrant.paths]
        return _short(self._grader.stamp, entrant.key, puzzles, self._session.flags["explain"])


def _described(way: Way) -> dict[str, str]:
    rare = {"typed": way.typed, "file": way.file if way.file != INPUT_FILE else None}
    return {"io": way.io, "encoding": way.encoding} | {name: value for name, value in rare.items() if value is not None}


def _short(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
