"""Verdicts that only all of a program's answers together can give."""

from collections.abc import Iterable

from batch._api.diagnostic import Diagnostic
from batch._api.message import Message
from batch._grading.grader import Grader
from batch._grading.judging import Judgement
from batch._grading.programs.entrant import Entrant
from batch._grading.programs.steps import CLAIM
from batch._programs.endings import cannot_run_here

_NEVER_SOLVES = Diagnostic(
    code="never-solves",
    message=Message("the program solved no puzzle that has a solution, so saying that there is none earns nothing"),
)
_UNSATISFIED = cannot_run_here(Message("it asks for input that the grader does not know how to give"))


def review(grader: Grader, entrant: Entrant) -> None:
    own = {path: grader.judgements[entrant.number, path] for path in entrant.paths}
    if any(each.status == "correct" for each in own.values()):
        return
    if entrant.contestant and entrant.contestant.habits.is_unsatisfied:
        _overrule(grader, entrant, own, "fault", _UNSATISFIED)
        entrant.key = ""  # so that `--resume` does not take over the verdicts from before this one
    elif any(grader.solvable.get(path) is True for path in own):
        # A program that says "impossible" to everything is right now and then, and has earned nothing by it.
        claims = [path for path in own if own[path].status == CLAIM and grader.solvable[path] is not True]
        if undecided := [own[path] for path in own if own[path].status == "fault" and grader.solvable.get(path)]:
            _overrule(grader, entrant, claims, "fault", undecided[0].diagnostics[0])
        else:
            _overrule(grader, entrant, claims, "wrong", _NEVER_SOLVES)


def _overrule(grader: Grader, entrant: Entrant, paths: Iterable[str], verdict: str, why: Diagnostic) -> None:
    new = Judgement.of(verdict, [why])
    for path in paths:
        old = grader.judgements[entrant.number, path]
        grader.enter(entrant.number, path, old._replace(status=verdict, diagnostics=new.diagnostics, text=new.text))
