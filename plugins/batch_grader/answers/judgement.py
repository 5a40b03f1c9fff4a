"""A worker's step: has a puzzle's kind judge one answer."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from batch import Context, Diagnostic, Job, Malformed, Message, Outcome, Picture, Source, Verdict, quote
from batch.engine import Attempt, Findings, Record, diagnostic_json, in_order, render
from batch_grader.answers.reading import present
from batch_grader.answers.submitted import NoAnswer, SubmittedFile, content_key
from batch_grader.text import is_utf8, readable, readings

CLAIM = "correct-if-unsolvable"

_SHOWN_CHARACTERS = 4000
_LAST_CHARACTERS = 200


class Judgement(NamedTuple):
    """`status` is a verdict, or `correct-if-unsolvable`. The fields up to `given` become those of the `Grade`."""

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
    """As in the kind's `Verdict`."""
    output: str = ""
    """All that a program printed."""
    overran: bool = False
    """The program went past its limit of time or of output."""
    last_words: str = ""
    """The last line of an answer that is no attempt at a solution. It may be a claim that was not understood."""

    @property
    def is_solution(self) -> bool:
        """Where the right answer is nothing, a program that was never given its input is right too."""
        return self.status == "correct" and bool(self.output)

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
    job, encoding = puzzle.load(), puzzle.input.options["encoding"]
    if (key := copy_key(puzzle)) and content_key(sent.data, None) == key:
        copy = Diagnostic(code="no-answer", message=Message("the answer is a copy of the puzzle"))
        return Judgement.of("wrong", [copy], sent.name)
    weigh = partial(_verdict, puzzle, job, impossible, time.monotonic() + puzzle.input.options["timeout"], sent)
    # A file is in one encoding. A program's prompts may be in another than its data.
    first = readable(sent.data).encode() if sent.printed_in and not is_utf8(sent.data) else sent.data
    verdict, read = weigh(first, encoding)
    if _failed(verdict) and not sent.data.isascii():
        own = [] if sent.printed_in in ("", "utf-8") else [sent.data.decode(sent.printed_in, "replace")]
        texts = (text.encode() for text in chain(readings(sent.data), own))
        others = (weigh(text, None) for text in texts if text != first)
        verdict, read = next((other for other in others if not _failed(other[0])), (verdict, read))
    for spare in sent.spares if verdict.status != "correct" else ():
        if doubt := _doubt(spare, impossible, puzzle, has_failed=_failed(verdict)):
            return Judgement.of("unreadable", doubt)
    found = [each.localised() for each in in_order([*verdict.diagnostics, *_passed_over(sent, verdict)])]
    text = render(found, sent.name, read) if found else ""
    written = _shown(read) if puzzle.setup.pictures else ""
    picture = puzzle.draw(job, verdict)
    return Judgement(
        verdict.status,
        found,
        text,
        sent.name,
        sent.file,
        picture,
        written,
        verdict.credit,
        provisional=verdict.provisional,
        last_words=_last_words(verdict, found, read),
    )


def has_solution(puzzle: Attempt) -> bool:
    outcome = puzzle.dispatch("batch_process", Outcome, replace(afresh(puzzle), existence_only=True))
    if outcome.status not in ("solved", "unsolvable"):
        puzzle.registry.switch(puzzle.registry.answered)
        raise ValueError(f"asked whether there is a solution, the solver said {outcome.status}")
    return outcome.status == "solved"


def afresh(puzzle: Attempt, seconds: float | None = None) -> Job:
    """The puzzle's job with time of its own, however long ago the worker read it."""
    job, deadline = puzzle.load(), time.monotonic() + (seconds or puzzle.input.options["timeout"])
    return replace(job, context=replace(job.context, deadline=deadline))


_puzzle_key = lru_cache(maxsize=256)(content_key)


def copy_key(puzzle: Attempt) -> str | None:
    """The `content_key` of an answer that is a mere copy of the puzzle, unless such an answer may be right."""
    if puzzle.source is None or puzzle.registry.kinds.items[puzzle.load().kind].judges_any_text:
        return None
    return _puzzle_key(puzzle.source.data, puzzle.input.options["encoding"])


def _verdict(
    puzzle: Attempt,
    job: Job,
    impossible: Sequence[str],
    deadline: float,
    sent: SubmittedFile,
    data: bytes,
    encoding: str | None,
) -> tuple[Verdict, Source]:
    findings = Findings()
    source = Source(PurePosixPath(sent.name), data, encoding=encoding, report=findings.report)
    context = replace(job.context, deadline=deadline, report=findings.report, file=partial(_teachers_file, job.context))
    try:
        answer, source = present(puzzle.registry, job.kind, source, impossible)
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


def _doubt(
    spare: SubmittedFile | NoAnswer, impossible: Sequence[str], puzzle: Attempt, *, has_failed: bool
) -> Sequence[Diagnostic]:
    """Why the real answer may be this one. Where the file that was graded only makes a claim, it must be right."""
    if isinstance(spare, NoAnswer):
        return spare.diagnostics if has_failed else ()
    if judge(spare, impossible, puzzle).status not in (("correct", CLAIM) if has_failed else ("correct",)):
        return ()
    message = Message("{name} may hold a right answer, but was not read as the answer", name=quote(spare.name))
    return [Diagnostic(code="ambiguous-answer", message=message, help=Message("send one file for it, in UTF-8"))]


def _passed_over(sent: SubmittedFile, verdict: Verdict) -> list[Diagnostic]:
    if not (sent.beaten and _failed(verdict)):
        return []
    others = ", ".join(map(quote, sent.beaten[:5]))
    message = Message("{name} was graded, and not {others}", name=quote(sent.name), others=others)
    return [Diagnostic(severity="warning", code="other-answer", message=message)]


def shortened(text: str, most: int = _SHOWN_CHARACTERS) -> str:
    """With its middle left out, since an answer comes last."""
    return text if len(text) <= most else f"{text[: most // 2]}\n…\n{text[-most // 2 :]}"


def _last_words(verdict: Verdict, found: Sequence[Diagnostic], read: Source) -> str:
    """Where the kind points at a line of a longer text, it has found an attempt at a solution there."""
    *earlier, last = _shown(read).strip().split("\n")
    is_an_attempt = earlier and any(each.line is not None for each in found[:1])
    return "" if is_an_attempt or not _failed(verdict) else last.strip()[-_LAST_CHARACTERS:]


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
