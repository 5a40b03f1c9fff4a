"""One plain run of a build on one puzzle, and the verdict on its one answer."""

from collections.abc import Callable

from batch import Diagnostic, Message
from batch.engine import Attempt
from batch_grader.answers.judgement import CLAIM, Judgement, judge, shortened
from batch_grader.answers.submitted import SubmittedFile
from batch_grader.programs.building import Build
from batch_grader.programs.endings import FAULT_CODE, Complaint
from batch_grader.programs.feeding import input_for
from batch_grader.programs.rules import Rules
from batch_grader.programs.running import Run, run
from batch_grader.programs.sources import search
from batch_grader.programs.watching import Onlooker
from batch_grader.programs.ways import Way
from batch_grader.text import excerpt

_KEPT_BYTES = 16_000  # at each end of what a program printed


def judged_run(
    build: Build, way: Way, rules: Rules, is_right: Callable[[Judgement], bool], puzzle: Attempt
) -> tuple[Judgement, Run]:
    """`is_right` also knows whether a claim of no solution is right. Raises `NotRunnable`."""
    run_input = input_for(way, rules, puzzle)

    def has_answered(answer: bytes) -> bool:
        # Printing nothing may be the right answer, but only from a program that ends well.
        return bool(answer.strip()) and is_right(judge_output(answer, way, rules, puzzle))

    done = run(build, run_input, rules.limits, Onlooker(has_answered))
    judgement = judge_output(done.answer, way, rules, puzzle)
    possible_claim = _possible_claim(judgement, done)
    if done.complaint:
        judgement = _with_complaint(judgement, done, done.complaint, build)
    output = _transcript(done)
    return judgement._replace(
        seconds=round(done.ending.seconds, 3),
        output=output,
        written=shortened(output),
        given=shortened(run_input.shown()),
        overran=done.ending.stop_reason in ("time", "output"),
        possible_claim=possible_claim,
    ), done


def judge_output(answer: bytes, way: Way, rules: Rules, puzzle: Attempt) -> Judgement:
    return judge(SubmittedFile("output", answer, style=way.style, printed_in=way.encoding), rules.impossible, puzzle)


def _with_complaint(judgement: Judgement, done: Run, complaint: Complaint, build: Build) -> Judgement:
    """For a run that ended badly. A right answer still counts, except past the limit of memory or processes."""
    ending, diagnostic, stop_reason = done.ending, complaint.diagnostic, done.ending.stop_reason
    has_answered = judgement.status in ("correct", CLAIM) and done.answer.strip()
    if has_answered and stop_reason not in ("memory", "processes"):
        return judgement if stop_reason == "disk" else judgement.with_remarks([_after_the_answer(diagnostic, done)])
    if ending.was_dismissed and search(build.language.misread, excerpt(ending.errors or ending.output)):
        return judgement  # it failed for want of input, after the game was lost
    verdict = "fault" if diagnostic.code == FAULT_CODE else "wrong"
    failure = Judgement.of(verdict, [diagnostic], complaint.file, build.source(complaint.file))
    # If it gave an answer first, what is wrong with that matters too. It may be waiting after a move that was not read.
    if judgement.points_at_a_line and stop_reason in (None, "waiting"):
        return judgement.after(failure)
    return judgement._replace(status=verdict, diagnostics=failure.diagnostics, text=failure.text, credit=0)


def _after_the_answer(diagnostic: Diagnostic, done: Run) -> Diagnostic:
    if done.ending.stop_reason:
        message = Message("the program did not end after its answer, and was stopped")
        hint = Message("let it end at the end of its input, without a pause or a menu")
        return Diagnostic(severity="warning", code="after-the-answer", message=message, help=hint)
    message = Message("the answer counts, but after it {failure}", failure=diagnostic.message)
    return Diagnostic(severity="warning", code="after-the-answer", message=message, help=diagnostic.help)


def _possible_claim(judgement: Judgement, done: Run) -> str:
    """A program may give up on standard error, as with `sys.exit("No solution")`. A crash is not giving up."""
    if not done.complaint or judgement.status in ("correct", CLAIM):
        return judgement.possible_claim
    if done.complaint.crashed:
        return ""
    elsewhere = done.ending.errors.strip() or (b"" if done.answer.strip() else done.ending.output.strip())
    return excerpt(elsewhere, 200).rpartition("\n")[2] or judgement.possible_claim


def _transcript(done: Run) -> str:
    """For the teacher: what the program printed, its answer if that is another text, and its standard error."""
    parts = dict.fromkeys(filter(bytes.strip, [done.ending.output, done.answer, done.ending.errors]))
    return "\n".join(excerpt(part, _KEPT_BYTES) for part in parts)
