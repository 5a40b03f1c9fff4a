"""A zero needs evidence, and so does a mark. An answer without it becomes a `fault`, which is held for the teacher.

This is the one place that decides it. It lists what counts as evidence, so whatever nobody foresaw is held.
"""

from collections.abc import Sequence

from batch import Diagnostic, Message, quote
from batch_grader.answers.judgement import CLAIM, Judgement
from batch_grader.assignment.assignment import Assignment
from batch_grader.classes.senders import Work
from batch_grader.judging.claims import with_claim_checked
from batch_grader.judging.verdicts import Answers, ProgramReport, Solvable

_OTHER_LETTERS = "other-letters"  # a kind's code for an answer that differs only in letters outside ASCII
_NEVER_SOLVES = Diagnostic(
    code="never-solves",
    message=Message("it is right that there is no solution, but that counts only if the program solves another puzzle"),
)
_CLAIM_IN_PASSING = Diagnostic(
    code="unclear-claim",
    message=Message("the program said that there is no solution, but then went on until it was stopped"),
)


class FinalVerdicts:
    """Checks claims and holds answers. It needs all the class's `answers`, which are evidence about the puzzles."""

    def __init__(self, assignment: Assignment, answers: Sequence[Answers], solvable: Solvable) -> None:
        self._puzzles, self._solvable = assignment.puzzles, solvable
        self._has_teacher = not assignment.flags.single
        self._anybody_has_solved = any(each.is_solution for own in answers for each in own.values())
        correct = {path for own in answers for path, each in own.items() if each.status == "correct"}
        self._confirmed_encodings = {encoding for path in correct for encoding in self._puzzles[path].guessed}

    def on_files(self, work: Work, own: Answers) -> Answers:
        final = {}
        for path, judgement in own.items():
            if judgement.possible_claim and self._solvable.get(path) is False:
                judgement = _held_as_unclear_claim(judgement)
            judgement = self.on_answer(path, judgement)
            if judgement.status != "correct" and work.has_files and not _file_has_failed(own, path):
                judgement = judgement.held()
            final[path] = judgement
        return final

    def on_program(self, work: Work, report: ProgramReport) -> Answers:
        final = {}
        for path, judgement in report.answers.items():
            if self._solvable.get(path) is False:
                judgement = self._on_unsolvable_puzzle(judgement, report.answers)
            judgement = self.on_answer(path, judgement, source_was_guessed=report.has_guessed_encoding)
            if judgement.status != "correct" and work.has_files:
                for doubt in reversed(report.doubts):
                    judgement = judgement.held(doubt)
                judgement = judgement if self._program_has_failed(report, path) else judgement.held()
            final[path] = judgement
        return final

    def on_answer(self, path: str, judgement: Judgement, *, source_was_guessed: bool = False) -> Judgement:
        """Holds a verdict that rests on a guessed encoding, or on a default which the teacher has not confirmed."""
        judgement = with_claim_checked(judgement, self._solvable.get(path))
        guessed = set(self._puzzles[path].guessed)
        hint = Message("name the puzzles' `encoding` in batch.yaml, or save them as UTF-8")
        if (unconfirmed := guessed - self._confirmed_encodings) and judgement.answer is not None:
            message = Message(
                "the puzzle was read as {encoding}, and no right answer confirms that guess", encoding=min(unconfirmed)
            )
            return judgement.held(Diagnostic(code="encoding-unconfirmed", message=message, help=hint))
        if (guessed or source_was_guessed) and any(each.code == _OTHER_LETTERS for each in judgement.diagnostics):
            message = Message("the letters may differ only because the encoding of a file had to be guessed")
            hint = Message("save the program's source as UTF-8") if source_was_guessed else hint
            return judgement.held(Diagnostic(code="encoding-unconfirmed", message=message, help=hint))
        if judgement.status != "correct" or not judgement.provisional:
            return judgement
        return judgement._replace(status="fault") if self._has_teacher else judgement._replace(diagnostics=(), text="")

    def _on_unsolvable_puzzle(self, judgement: Judgement, own: Answers) -> Judgement:
        """What a program says of a puzzle with no solution is read in the light of its other answers."""
        solutions = [each for each in own.values() if each.is_solution]
        if judgement.status == CLAIM and not solutions and any(self._solvable.get(path) is True for path in own):
            return judgement.overruled("wrong", _NEVER_SOLVES)
        # A search may print "no solution" for one branch, and go on. So the claim of a program that had to be stopped
        # counts only if the program does not end after a solution either.
        if judgement.status == CLAIM and judgement.overran and not any(each.overran for each in solutions):
            return judgement.overruled("fault", _CLAIM_IN_PASSING)
        # A line that it prints beside every solution too is a greeting or a prompt.
        if judgement.possible_claim and not all(judgement.possible_claim in each.written for each in solutions):
            return _held_as_unclear_claim(judgement)
        return judgement

    def _program_has_failed(self, report: ProgramReport, path: str) -> bool:
        """Whether the failure on this puzzle is the program's own, and cannot come from how we ran it."""
        own = report.answers.values()
        if report.gave_up and self._has_teacher:
            return False
        # A program that solves another puzzle is being run as it should be.
        if any(each.is_solution and not (each.provisional and self._has_teacher) for each in own):
            return True
        # Otherwise the teacher must have declared the way, and some program of the class must work.
        if path not in report.declared or any(each.status in ("fault", "missing") for each in own):
            return False
        if not self._has_teacher:
            return True
        was_run = report.answers[path].seconds is not None  # a build may fail by the compiler's fault
        return was_run and self._anybody_has_solved and not any(each.provisional for each in own)


def _file_has_failed(own: Answers, path: str) -> bool:
    """Whether the puzzle's file was read and judged, or is missing while the student's other files were understood."""
    if own[path].status == "missing":
        codes = {why.code for each in own.values() for why in each.diagnostics}
        return any(each.answer for each in own.values()) or "ambiguous-answer" in codes
    return own[path].answer is not None


def _held_as_unclear_claim(judgement: Judgement) -> Judgement:
    line = quote(judgement.possible_claim)
    message = Message("the puzzle has no solution, and that may be what {line} means", line=line)
    hint = Message(
        "a student should write `impossible` as the answer; a teacher can list the line under that key in batch.yaml, "
        "or use --overrides if the line was not written where the program's other answers are"
    )
    return judgement.held(Diagnostic(code="unclear-claim", message=message, help=hint))
