"""One build of a student's program: runs it on a puzzle, and judges what comes of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from batch import Diagnostic, Language, Message, Source
from batch.engine import Attempt, render
from batch_grader.answers.judgement import CLAIM, Judgement, judge, shortened
from batch_grader.answers.sources import SubmittedFile
from batch_grader.finding.trials import Finding
from batch_grader.judging.programs.feeding import given_by
from batch_grader.judging.programs.rules import Rules
from batch_grader.programs.building import Program
from batch_grader.programs.endings import FAULT_CODE, Complaint
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.running import ProgramRun, Runner
from batch_grader.programs.tools import Isolation
from batch_grader.programs.watching import Limits
from batch_grader.programs.ways import Given, Way
from batch_grader.sandbox.processes import this_system
from batch_grader.text import readable

_KEPT_CHARACTERS = 32_000  # of what a program printed
_SHORT_OUTPUT = 4096
_PREFERENCE = {"correct": 0, CLAIM: 1, "wrong": 2}  # among the places where a program may have left its answer


@dataclass(frozen=True)
class Build:
    program: Program
    rules: Rules
    is_plain: bool = False  # built without optimisation

    def language(self, puzzle: Attempt) -> Language:
        return puzzle.registry.languages.items[self.program.language]

    def given(self, way: Way, puzzle: Attempt) -> Given:
        return given_by(way, puzzle, self.rules)

    def judgement(self, finding: Finding, puzzle: Attempt) -> Judgement:
        """A worker's step."""
        try:
            return self.judged(finding, puzzle)[0]
        except NotRunnable as error:
            return refusal(error, {})

    def judged(self, finding: Finding, puzzle: Attempt, limits: Limits | None = None) -> tuple[Judgement, ProgramRun]:
        """Raises `NotRunnable`."""
        given, read = self.given(finding.way, puzzle), partial(self._read, puzzle, finding.way.style)
        answers = ("correct", CLAIM) if finding.lingers else ("correct",)
        runner = Runner(self.program, self.language(puzzle), isolation_of(self.rules))
        limits = limits or finding.limits(limits_of(self.rules))
        # Printing nothing may be the right answer, but only from a program that ends well.
        run = runner.run(given, limits, lambda text: bool(text.strip()) and read(text).status in answers)
        judgement, text = min(((read(t), t) for t in run.answers), key=lambda each: _PREFERENCE.get(each[0].status, 3))
        if complaint := finding.complaint if finding.overrun and run.ending.cut == finding.overrun else run.complaint:
            judgement = judgement._replace(status="wrong") if not text.strip() else judgement
            judgement = self._with_complaint(judgement, run, complaint, finding.lingers)
        output, seconds = _transcript(run, text), round(run.ending.seconds, 3)
        return judgement._replace(
            seconds=seconds, output=output, written=shortened(output), given=shortened(given.shown())
        ), run

    def _read(self, puzzle: Attempt, style: Mapping[str, str], text: str) -> Judgement:
        return judge(SubmittedFile("output", text.encode(), style=style), self.rules.impossible, puzzle)

    def _with_complaint(self, judgement: Judgement, run: ProgramRun, complaint: Complaint, lingers: bool) -> Judgement:
        diagnostic, file = complaint
        if _stands(judgement, run, lingers):
            warning = _after_the_answer(diagnostic, run)
            return judgement._replace(diagnostics=[warning.localised()], text=render([warning], ""))
        if run.ending.was_dismissed and run.misread:  # it failed for want of input, after the game was lost
            return judgement
        verdict = "fault" if diagnostic.code == FAULT_CODE else "wrong"
        failure = _pointing(verdict, diagnostic, file, self.program.source(file))
        # One that waits may be waiting for the reply to a move that could not be read.
        if not (is_about_an_answer(judgement) and (lingers or run.ending.cut in (None, "waiting"))):
            return judgement._replace(status=verdict, diagnostics=failure.diagnostics, text=failure.text, credit=0)
        # It gave an answer first, and what is wrong with that matters too.
        diagnostics = [*failure.diagnostics, *judgement.diagnostics]
        return judgement._replace(status=verdict, diagnostics=diagnostics, text=f"{failure.text}\n{judgement.text}")


def limits_of(rules: Rules) -> Limits:
    return Limits(seconds=rules.seconds, waiting=rules.waiting, memory=rules.memory)


def isolation_of(rules: Rules) -> Isolation:
    """Raises `NotRunnable`. The machines of a cluster may differ, so each one answers for itself."""
    if rules.isolate == "require" and (gap := this_system().isolation_gap()):
        raise NotRunnable("fault", not_isolated(gap))
    return Isolation(rules.isolate != "off", rules.hidden)


def not_isolated(gap: str) -> Diagnostic:
    message = Message("programs cannot be isolated here: {reason}", reason=gap)
    hint = Message(
        "grade on Linux, or on Windows under WSL; or add --isolate off, and then a program can do whatever you can"
    )
    return Diagnostic(code="not-isolated", message=message, help=hint)


def is_about_an_answer(judgement: Judgement) -> bool:
    """Whether the kind points at a line of the output, which it does not where that is nothing like an answer."""
    return any(each.line is not None for each in judgement.diagnostics[:1])


def refusal(error: NotRunnable, files: Mapping[str, bytes]) -> Judgement:
    return _pointing(error.verdict, error.diagnostic, error.file, files.get(error.file, b""))


def _stands(judgement: Judgement, run: ProgramRun, lingers: bool) -> bool:
    """Whether an answer counts although the program then ended badly."""
    cut = run.ending.cut
    if cut in ("memory", "processes") or judgement.status not in ("correct", CLAIM):
        return False
    # In the chatter of a search that ran out of time, "no solution" may be said of one branch.
    is_chatter = cut in ("time", "output") and len(run.ending.output) > _SHORT_OUTPUT and not lingers
    return judgement.status == "correct" or not is_chatter


def _pointing(verdict: str, diagnostic: Diagnostic, file: str, data: bytes) -> Judgement:
    """A judgement that shows a line of the student's source."""
    source = Source(PurePosixPath(file), data) if file else None
    return Judgement(verdict, [diagnostic.localised()], render([diagnostic], file, source), file or None)


def _after_the_answer(diagnostic: Diagnostic, run: ProgramRun) -> Diagnostic:
    if run.ending.cut:
        message = Message("the program did not end after its answer, and was stopped")
        hint = Message("let it end at the end of its input, without a pause or a menu")
        return Diagnostic(severity="warning", code="after-the-answer", message=message, help=hint)
    message = Message("the answer counts, but after it {failure}", failure=diagnostic.message)
    return Diagnostic(severity="warning", code="after-the-answer", message=message, help=diagnostic.help)


def _transcript(run: ProgramRun, answer: str) -> str:
    """All that the program printed or wrote, for the teacher."""
    printed, errors = readable(run.ending.output), readable(run.ending.errors)
    parts = dict.fromkeys(filter(str.strip, [printed, run.answers[0], "" if answer in printed else answer, errors]))
    return "\n".join(shortened(part, _KEPT_CHARACTERS) for part in parts)
