"""A worker's step: asks a puzzle's kind for its verdict on one answer, from a file or from a program."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from batch import Context, Diagnostic, Job, Malformed, Message, Outcome, Picture, Source, Verdict, quote
from batch.engine import Attempt, Findings, Record, diagnostic_json, in_order, render
from batch_grader.answers.reading import read_answer
from batch_grader.answers.submitted import SubmittedFile, content_key
from batch_grader.notices import notice, some_of
from batch_grader.text import is_utf8, readable, readings

CLAIM = "correct-if-unsolvable"  # the status of an answer which says that there is no solution

_SHOWN_CHARACTERS = 4000
_LAST_CHARACTERS = 200


class Judgement(NamedTuple):
    """A verdict or `CLAIM` as `status`, with its feedback. The fields that `Grade` has too are copied into that."""

    status: str
    diagnostics: Sequence[Diagnostic] = ()
    text: str = ""
    answer: str | None = None
    file: str | None = None
    picture: Picture | None = None
    written: str = ""
    credit: float = 0
    seconds: float | None = None
    given: str = ""
    provisional: bool = False
    """The verdict rests on a default that the teacher has not confirmed."""
    output: str = ""
    """All that a program printed."""
    overran: bool = False
    """The program went past its limit of time or of output."""
    possible_claim: str = ""
    """The last line of a failed answer that does not look like a solution. It may be a claim in unknown words."""

    @property
    def is_solution(self) -> bool:
        """Whether a program has solved the puzzle. A claim or an empty output shows nothing, even where it is right."""
        return self.status == "correct" and bool(self.output)

    @property
    def points_at_a_line(self) -> bool:
        """A kind points at a line only in a text that looks like an answer."""
        return bool(self.diagnostics) and self.diagnostics[0].line is not None

    @classmethod
    def of(cls, status: str, diagnostics: Sequence[Diagnostic], name: str = "", data: bytes = b"") -> "Judgement":
        """`name` and `data` are those of the file that the diagnostics point into, if there is one."""
        text = render(diagnostics, name, Source(PurePosixPath(name), data) if data else None)
        return cls(status, [each.localised() for each in diagnostics], text, name or None)

    @classmethod
    def of_failure(cls, failure: Record | None) -> "Judgement":
        """The `fault` for a task that gave no value. A traceback, from `--debug`, follows its first error."""
        assert failure
        judgement = cls.of("fault", failure.result().diagnostics[:1])
        _, start, trace = failure.text.partition("\nTraceback")
        return judgement._replace(text=judgement.text + start + trace)

    def overruled(self, status: str, why: Diagnostic) -> "Judgement":
        return self._replace(status=status, diagnostics=[why.localised()], text=render([why], self.answer or ""))

    def held(self, why: Diagnostic | None = None) -> "Judgement":
        """A `fault` with no credit. The reason, if one is given, comes before all that was said of the answer."""
        judgement = self._replace(status="fault", credit=0)
        if why is None or why.localised() in self.diagnostics:
            return judgement
        return judgement.after(Judgement.of("fault", [why], self.answer or ""))

    def after(self, other: "Judgement") -> "Judgement":
        """This judgement with the other's status, and with the other's feedback before its own."""
        text = "\n".join(filter(None, [other.text, self.text]))
        return self._replace(status=other.status, diagnostics=[*other.diagnostics, *self.diagnostics], text=text)

    def with_remarks(self, remarks: Sequence[Diagnostic]) -> "Judgement":
        new = [each.localised() for each in remarks if each.localised() not in self.diagnostics]
        text = "\n".join(filter(None, [self.text, render(new, "")]))
        return self._replace(diagnostics=[*self.diagnostics, *new], text=text)

    def packed(self) -> list[object]:
        """As JSON, for `--resume`."""
        diagnostics: Any = [diagnostic_json(each) for each in self.diagnostics]
        picture: Any = self.picture and self.picture.packed()
        return list(self._replace(diagnostics=diagnostics, picture=picture))

    @classmethod
    def unpacked(cls, packed: Sequence[Any]) -> "Judgement":
        fields: Any = cls(*packed)
        diagnostics = [Diagnostic(**each) for each in fields.diagnostics]
        return cls(*packed)._replace(
            diagnostics=diagnostics, picture=fields.picture and Picture.unpacked(fields.picture)
        )


def judge(sent: SubmittedFile, impossible: Sequence[str], puzzle: Attempt) -> Judgement:
    """`impossible` holds the teacher's further lines that claim that there is no solution."""
    if (key := copy_key(puzzle)) and content_key(sent.data, None) == key:
        copy = Diagnostic(code="no-answer", message=Message("the answer is a copy of the puzzle"))
        return Judgement.of("wrong", [copy], sent.name)
    verdict, source = _verdict_in_any_encoding(sent, impossible, puzzle)
    if doubts := _other_possible_answer(sent, verdict, impossible, puzzle):
        return Judgement.of("unreadable", doubts)
    found = list(verdict.diagnostics)
    if sent.passed_over and _failed(verdict):
        message = Message(
            "{name} was graded, and not {others}", name=quote(sent.name), others=some_of(sent.passed_over)
        )
        found.append(notice("other-answer", message))
    found = [each.localised() for each in in_order(found)]
    judgement = Judgement(
        status=verdict.status,
        diagnostics=found,
        text=render(found, sent.name, source) if found else "",
        answer=sent.name,
        file=sent.file,
        picture=puzzle.draw(puzzle.load(), verdict),
        written=_shown(source) if puzzle.setup.pictures else "",
        credit=verdict.credit,
        provisional=verdict.provisional,
    )
    return judgement._replace(possible_claim=_possible_claim(judgement, source)) if _failed(verdict) else judgement


def has_solution(puzzle: Attempt) -> bool:
    outcome = puzzle.dispatch("batch_process", Outcome, replace(afresh(puzzle), existence_only=True))
    if outcome.status not in ("solved", "unsolvable"):
        puzzle.registry.switch(puzzle.registry.answered)
        raise ValueError(f"asked whether there is a solution, the solver said {outcome.status}")
    return outcome.status == "solved"


def afresh(puzzle: Attempt, seconds: float | None = None) -> Job:
    """The puzzle's job with a new deadline, since the worker may have read the puzzle long ago."""
    job, deadline = puzzle.load(), time.monotonic() + (seconds or puzzle.input.options["timeout"])
    return replace(job, context=replace(job.context, deadline=deadline))


_puzzle_key = lru_cache(maxsize=256)(content_key)


def copy_key(puzzle: Attempt) -> str | None:
    """The `content_key` of an answer that is a mere copy of the puzzle, unless such an answer may be right."""
    if puzzle.registry.kinds.items[puzzle.load().kind].judges_any_text or puzzle.source is None:
        return None
    return _puzzle_key(puzzle.source.data, puzzle.input.options["encoding"])


def _verdict_in_any_encoding(sent: SubmittedFile, impossible: Sequence[str], puzzle: Attempt) -> tuple[Verdict, Source]:
    """An answer that fails is read again in each other encoding that it may be in, so no zero rests on a guess."""
    verdict_on = partial(_verdict, sent, impossible, puzzle, afresh(puzzle))
    # A file is in one encoding. A program's prompts may be in another than its data.
    first = readable(sent.data).encode() if sent.printed_in and not is_utf8(sent.data) else sent.data
    verdict, source = verdict_on(first, puzzle.input.options["encoding"])
    if not _failed(verdict) or sent.data.isascii():
        return verdict, source
    in_its_way = [] if sent.printed_in in ("", "utf-8") else [sent.data.decode(sent.printed_in, "replace")]
    texts = (text.encode() for text in chain(readings(sent.data), in_its_way))
    others = (verdict_on(text, None) for text in texts if text != first)
    return next((other for other in others if not _failed(other[0])), (verdict, source))


def _verdict(
    sent: SubmittedFile, impossible: Sequence[str], puzzle: Attempt, job: Job, data: bytes, encoding: str | None
) -> tuple[Verdict, Source]:
    """The kind's verdict on `data`, and the source that its diagnostics point into."""
    findings = Findings()
    source = Source(PurePosixPath(sent.name), data, encoding=encoding, report=findings.report)
    context = replace(job.context, report=findings.report, file=partial(_teachers_file, job.context))
    try:
        answer, source = read_answer(puzzle.registry, job.kind, source, impossible)
        verdict = puzzle.dispatch(
            "batch_judge", Verdict, replace(job, context=context), answer=replace(answer, style=sent.style)
        )
    except Malformed as error:
        puzzle.registry.switch("")
        verdict = Verdict(status="unreadable", diagnostics=error.diagnostics)
    if findings.errors and not _failed(verdict):
        verdict = replace(verdict, status="wrong")
    findings.extend(verdict.diagnostics)
    if _failed(verdict) and not findings.errors:
        findings.extend(
            [Diagnostic(code=verdict.status, message=Message("the answer is {verdict}", verdict=verdict.status))]
        )
    return replace(verdict, diagnostics=findings.diagnostics) if findings.diagnostics else verdict, source


def _other_possible_answer(
    sent: SubmittedFile, verdict: Verdict, impossible: Sequence[str], puzzle: Attempt
) -> Sequence[Diagnostic]:
    """The reasons to think that a better answer lies elsewhere in the work, if there are any."""
    if verdict.status == "correct":
        return ()
    better = ("correct", CLAIM) if _failed(verdict) else ("correct",)
    for other in sent.alternatives:
        if judge(other, impossible, puzzle).status in better:
            message = Message("{name} may hold a right answer, but was not read as the answer", name=quote(other.name))
            return [
                Diagnostic(code="ambiguous-answer", message=message, help=Message("send one file for it, in UTF-8"))
            ]
    return sent.unopened if _failed(verdict) else ()


def shortened(text: str, most: int = _SHOWN_CHARACTERS) -> str:
    """Leaves out the middle of a long text. The end is kept, since an answer comes last."""
    return text if len(text) <= most else f"{text[: most // 2]}\n…\n{text[-most // 2 :]}"


def _possible_claim(failed: Judgement, source: Source) -> str:
    *earlier, last = _shown(source).strip().split("\n")
    looks_like_a_solution = earlier and failed.points_at_a_line
    return "" if looks_like_a_solution else last.strip()[-_LAST_CHARACTERS:]


def _shown(source: Source) -> str:
    try:
        return shortened(source.text)
    except Malformed:  # it is binary
        return ""


def _teachers_file(context: Context, name: str) -> Source:
    try:
        return context.file(name)
    except Malformed as error:  # which would be taken for a fault of the answer
        raise OSError(str(error)) from error


def _failed(verdict: Verdict) -> bool:
    return verdict.status in ("wrong", "unreadable")
