"""A zero needs evidence. An answer that earns nothing without it becomes a `fault`, which is held for the teacher.

This is the one place that decides it. It lists what counts as evidence, so whatever nobody foresaw is held.
"""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from batch import Diagnostic, Message
from batch_grader.answers.judgement import CLAIM, Judgement
from batch_grader.assignment.flags import GradeFlags
from batch_grader.classes.students import Submission
from batch_grader.judging.grader import Grader

_NEVER_SOLVES = Diagnostic(
    code="never-solves",
    message=Message("the program solved no puzzle that has a solution, so saying that there is none earns nothing"),
)


class ProgramFacts(NamedTuple):
    """The puzzles whose way the teacher has `declared`, and the `doubts` that the work holds no better program."""

    declared: Container[str]
    doubts: Sequence[Diagnostic]


def hold(grader: Grader, works: Sequence[Submission], programs: Mapping[int, ProgramFacts] | None = None) -> None:
    """Call it once every claim is settled. Without `programs`, the answers were sent as files."""
    answers = [_settled(grader, number, is_program=programs is not None) for number in range(len(works))]
    class_solves = any(map(_solves, answers))
    for number, (work, own) in enumerate(zip(works, answers, strict=True)):
        sent_nothing = all(upload.is_folder for upload in work.uploads)
        facts = programs.get(number) if programs else None
        for path, judgement in own.items():
            if judgement.status == "correct" or sent_nothing:
                is_evident = True
            elif facts:
                is_evident = _program_failed(
                    own, path, facts, is_alone=grader.session.flags_of(GradeFlags).single, class_solves=class_solves
                )
                judgement = judgement.with_remarks(facts.doubts)
            else:
                is_evident = _file_failed(own, path)
            grader.judgements[number, path] = judgement if is_evident else judgement._replace(status="fault", credit=0)


def _file_failed(own: Mapping[str, Judgement], path: str) -> bool:
    """Its file was read and judged. Or there is none, while the student's other files were understood."""
    if own[path].status == "missing":
        codes = {why.code for each in own.values() for why in each.diagnostics}
        return any(each.answer for each in own.values()) or "ambiguous-answer" in codes
    return own[path].answer is not None


def _program_failed(
    own: Mapping[str, Judgement], path: str, facts: ProgramFacts, *, is_alone: bool, class_solves: bool
) -> bool:
    """It solves another puzzle, so it is run as it should be. Or the teacher has said how, and that is seen to work."""
    if facts.doubts:
        return False
    if _solves(own):
        return True
    if path not in facts.declared or any(each.status in ("fault", "missing") for each in own.values()):
        return False
    was_run = own[path].seconds is not None  # a build may fail by the compiler's fault
    return is_alone or (was_run and class_solves)


def _solves(own: Mapping[str, Judgement]) -> bool:
    """Where the right answer is nothing, a program that was never given its input is right too."""
    return any(each.status == "correct" and each.output for each in own.values())


def _settled(grader: Grader, number: int, *, is_program: bool) -> dict[str, Judgement]:
    """A program that calls everything impossible is right now and then, and has earned nothing by it."""
    own = {path: grader.judgements[number, path] for path in grader.assigned[number].values()}
    if is_program and not _solves(own) and any(grader.solvable.get(path) is True for path in own):
        true_claims = [path for path in own if own[path].status == CLAIM and grader.solvable[path] is False]
        own |= {path: own[path].overruled("wrong", _NEVER_SOLVES) for path in true_claims}
    return {path: grader.settled(path, judgement) for path, judgement in own.items()}
