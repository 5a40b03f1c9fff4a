"""A zero needs evidence, and so does a mark. An answer without it becomes a `fault`, which is held for the teacher.

This is the one place that decides it. It lists what counts as evidence, so whatever nobody foresaw is held.
"""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from batch import Diagnostic, Message, quote
from batch_grader.answers.judgement import CLAIM, Judgement
from batch_grader.assignment.assignment import Assignment
from batch_grader.classes.senders import Submission
from batch_grader.judging.claims import Solvable, settled

Answers = Mapping[str, Judgement]
"""One student's, by the puzzle's path."""

_OTHER_LETTERS = "other-letters"  # a kind's code for an answer that differs only in letters outside ASCII
_NEVER_SOLVES = Diagnostic(
    code="never-solves",
    message=Message("the program solved no puzzle that has a solution, so saying that there is none earns nothing"),
)
_CLAIM_IN_PASSING = Diagnostic(
    code="unclear-claim",
    message=Message("the program said that there is no solution, but then went on until it was stopped"),
)


class ProgramFacts(NamedTuple):
    declared: Container[str]
    """The puzzles whose way the teacher has declared."""
    doubts: Sequence[Diagnostic]
    """The reasons to think that the work may deserve more."""
    gave_up: bool
    """It ran out of time so often that it was not run on every puzzle."""
    has_guessed_encoding: bool


def hold_files(
    assignment: Assignment, works: Sequence[Submission], answers: Sequence[Answers], solvable: Solvable
) -> list[Answers]:
    """The final verdicts on a class's answer files."""
    unconfirmed = _unconfirmed_encodings(assignment, answers)
    final: list[Answers] = []
    for work, own in zip(works, answers, strict=True):
        verdicts = {}
        for path, judgement in own.items():
            if judgement.last_words and solvable.get(path) is False:
                judgement = _held(judgement, _unknown_claim(judgement.last_words))
            judgement = _held_if_unsure(assignment, path, settled(judgement, solvable.get(path)), unconfirmed)
            verdicts[path] = _held_unless(not work.has_files or _file_failed(own, path), judgement)
        final.append(verdicts)
    return final


def hold_programs(
    assignment: Assignment,
    works: Sequence[Submission],
    answers: Sequence[Answers],
    facts: Sequence[ProgramFacts],
    solvable: Solvable,
) -> list[Answers]:
    """The final verdicts on a class's programs."""
    unconfirmed, class_solves = _unconfirmed_encodings(assignment, answers), any(map(_solves, answers))
    is_alone = assignment.flags.single
    final: list[Answers] = []
    for work, own, known in zip(works, answers, facts, strict=True):
        verdicts = {}
        for path, judgement in _with_claims_settled(own, solvable).items():
            guessed = known.has_guessed_encoding
            judgement = _held_if_unsure(assignment, path, judgement, unconfirmed, source_was_guessed=guessed)
            if judgement.status != "correct" and work.has_files:
                is_evident = _program_failed(own, path, known, is_alone=is_alone, class_solves=class_solves)
                judgement = _held_unless(is_evident, judgement.with_remarks(known.doubts))
            verdicts[path] = judgement
        final.append(verdicts)
    return final


def hold_alone(assignment: Assignment, path: str, judgement: Judgement, solvable: Solvable) -> Judgement:
    """The final verdict on one answer, for a contest system."""
    unconfirmed = _unconfirmed_encodings(assignment, [{path: judgement}])
    return _held_if_unsure(assignment, path, settled(judgement, solvable.get(path)), unconfirmed)


def _file_failed(own: Answers, path: str) -> bool:
    """Its file was read and judged. Or there is none, while the student's other files were understood."""
    if own[path].status == "missing":
        codes = {why.code for each in own.values() for why in each.diagnostics}
        return any(each.answer for each in own.values()) or "ambiguous-answer" in codes
    return own[path].answer is not None


def _program_failed(own: Answers, path: str, facts: ProgramFacts, *, is_alone: bool, class_solves: bool) -> bool:
    """It solves another puzzle, so it is run as it should be. Or the teacher has said how, and that is seen to work."""
    if facts.doubts or (facts.gave_up and not is_alone):
        return False
    if _solves(own, beyond_doubt=not is_alone):
        return True
    if path not in facts.declared or any(each.status in ("fault", "missing") for each in own.values()):
        return False
    was_run = own[path].seconds is not None  # a build may fail by the compiler's fault
    return is_alone or (was_run and class_solves and not any(each.provisional for each in own.values()))


def _solves(own: Answers, *, beyond_doubt: bool = False) -> bool:
    return any(each.is_solution and not (beyond_doubt and each.provisional) for each in own.values())


def _with_claims_settled(own: Answers, solvable: Solvable) -> Answers:
    solved = [judgement for judgement in own.values() if judgement.is_solution]
    has_had_its_chance = any(solvable.get(path) is True for path in own)

    def on_unsolvable(judgement: Judgement) -> Judgement:
        if judgement.status == CLAIM and not solved and has_had_its_chance:
            return judgement.overruled("wrong", _NEVER_SOLVES)  # it calls everything impossible
        # A search may say it of one branch. It is the answer only if the program does not end after a solution either.
        if judgement.status == CLAIM and judgement.overran and not any(each.overran for each in solved):
            return judgement.overruled("fault", _CLAIM_IN_PASSING)
        # What it prints beside a solution too is a greeting or a prompt.
        if judgement.last_words and solved and not all(judgement.last_words in each.written for each in solved):
            return _held(judgement, _unknown_claim(judgement.last_words))
        return judgement

    checked = {path: on_unsolvable(each) if solvable.get(path) is False else each for path, each in own.items()}
    return {path: settled(judgement, solvable.get(path)) for path, judgement in checked.items()}


def _unknown_claim(line: str) -> Diagnostic:
    message = Message("the puzzle has no solution, and that may be what {line} means", line=quote(line))
    hint = Message("if it is, list the line under `impossible` in batch.yaml, or set the score with --overrides")
    return Diagnostic(code="unclear-claim", message=message, help=hint)


def _unconfirmed_encodings(assignment: Assignment, answers: Sequence[Answers]) -> dict[str, str]:
    """By a puzzle's path, an encoding that was guessed for it, and in which nobody has solved any puzzle."""
    solved = {path for own in answers for path, judgement in own.items() if judgement.status == "correct"}
    confirmed = {encoding for path in solved for encoding in assignment.puzzles[path].guessed}
    guessed = {path: set(puzzle.guessed) - confirmed for path, puzzle in assignment.puzzles.items()}
    return {path: min(encodings) for path, encodings in guessed.items() if encodings}


def _held_if_unsure(
    assignment: Assignment,
    path: str,
    judgement: Judgement,
    unconfirmed: Mapping[str, str],
    *,
    source_was_guessed: bool = False,
) -> Judgement:
    """Holds a verdict that rests on a guessed encoding, or on a default which the teacher has not confirmed."""
    hint = Message("name the puzzles' `encoding` in batch.yaml, or save them as UTF-8")
    if path in unconfirmed and judgement.answer is not None:
        message = Message(
            "the puzzle was read as {encoding}, and no right answer confirms that guess", encoding=unconfirmed[path]
        )
        return _held(judgement, Diagnostic(code="encoding-unconfirmed", message=message, help=hint))
    has_other_letters = any(each.code == _OTHER_LETTERS for each in judgement.diagnostics)
    if has_other_letters and (source_was_guessed or assignment.puzzles[path].guessed):
        message = Message("the letters may differ only because the encoding of a file had to be guessed")
        hint = Message("save the program's source as UTF-8") if source_was_guessed else hint
        return _held(judgement, Diagnostic(code="encoding-unconfirmed", message=message, help=hint))
    if judgement.status == "correct" and judgement.provisional:
        has_no_teacher = assignment.flags.single
        return judgement._replace(diagnostics=(), text="") if has_no_teacher else judgement._replace(status="fault")
    return judgement


def _held(judgement: Judgement, why: Diagnostic) -> Judgement:
    """With the reason before all that was said of the answer."""
    held = judgement.overruled("fault", why)
    text = "\n".join(filter(None, [held.text, judgement.text]))
    return held._replace(diagnostics=[*held.diagnostics, *judgement.diagnostics], text=text, credit=0)


def _held_unless(is_evident: bool, judgement: Judgement) -> Judgement:
    return judgement if is_evident or judgement.status == "correct" else judgement._replace(status="fault", credit=0)
