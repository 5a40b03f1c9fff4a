"""A zero needs evidence. An answer that earns nothing without it becomes a `fault`, which is held for the teacher.

This is the one place that decides it. It lists what counts as evidence, so whatever nobody foresaw is held.
"""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from batch import Diagnostic, Message
from batch_grader.answers.judgement import CLAIM, Judgement
from batch_grader.classes.students import Submission
from batch_grader.judging.claims import Solvable, settled

Answers = Mapping[str, Judgement]
"""One student's, by the puzzle's path."""

_NEVER_SOLVES = Diagnostic(
    code="never-solves",
    message=Message("the program solved no puzzle that has a solution, so saying that there is none earns nothing"),
)


class ProgramFacts(NamedTuple):
    """The puzzles whose way the teacher has `declared`, and the `doubts` that the work holds no better program."""

    declared: Container[str]
    doubts: Sequence[Diagnostic]


def hold_files(work: Submission, own: Answers, solvable: Solvable) -> Answers:
    """The final verdicts on one student's answer files."""
    own = _settled(own, solvable)
    return {path: _held_unless(not work.has_files or _file_failed(own, path), each) for path, each in own.items()}


def hold_programs(
    works: Sequence[Submission],
    answers: Sequence[Answers],
    facts: Mapping[int, ProgramFacts],
    solvable: Solvable,
    *,
    is_alone: bool,
) -> list[Answers]:
    """The final verdicts on a class's programs."""
    answers = [_settled(_without_empty_claims(own, solvable), solvable) for own in answers]
    class_solves = any(map(_solves, answers))

    def final(number: int, path: str) -> Judgement:
        judgement = answers[number][path]
        if judgement.status == "correct" or not works[number].has_files:
            return judgement
        is_evident = _program_failed(answers[number], path, facts[number], is_alone=is_alone, class_solves=class_solves)
        return _held_unless(is_evident, judgement.with_remarks(facts[number].doubts))

    return [{path: final(number, path) for path in own} for number, own in enumerate(answers)]


def _held_unless(is_evident: bool, judgement: Judgement) -> Judgement:
    return judgement if is_evident or judgement.status == "correct" else judgement._replace(status="fault", credit=0)


def _settled(own: Answers, solvable: Solvable) -> Answers:
    return {path: settled(judgement, solvable.get(path)) for path, judgement in own.items()}


def _without_empty_claims(own: Answers, solvable: Solvable) -> Answers:
    """A program that calls everything impossible is right now and then, and has earned nothing by it."""
    if _solves(own) or not any(solvable.get(path) is True for path in own):
        return own
    true_claims = [path for path in own if own[path].status == CLAIM and solvable[path] is False]
    return {**own, **{path: own[path].overruled("wrong", _NEVER_SOLVES) for path in true_claims}}


def _file_failed(own: Answers, path: str) -> bool:
    """Its file was read and judged. Or there is none, while the student's other files were understood."""
    if own[path].status == "missing":
        codes = {why.code for each in own.values() for why in each.diagnostics}
        return any(each.answer for each in own.values()) or "ambiguous-answer" in codes
    return own[path].answer is not None


def _program_failed(own: Answers, path: str, facts: ProgramFacts, *, is_alone: bool, class_solves: bool) -> bool:
    """It solves another puzzle, so it is run as it should be. Or the teacher has said how, and that is seen to work."""
    if facts.doubts:
        return False
    if _solves(own):
        return True
    if path not in facts.declared or any(each.status in ("fault", "missing") for each in own.values()):
        return False
    was_run = own[path].seconds is not None  # a build may fail by the compiler's fault
    return is_alone or (was_run and class_solves)


def _solves(own: Answers) -> bool:
    """Where the right answer is nothing, a program that was never given its input is right too."""
    return any(each.status == "correct" and each.output for each in own.values())
