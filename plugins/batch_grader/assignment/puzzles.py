"""Checks the teacher's puzzles before anybody is graded."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from batch import Diagnostic, Malformed, Message, Outcome, OutOfTime, UsageError
from batch.engine import Attempt, Input, Session, Task, in_order, is_readme, named_inputs, render
from batch_grader.answers.judgement import afresh, copy_key
from batch_grader.answers.submitted import digest


class Puzzle(NamedTuple):
    """What the grader knows of a puzzle without reading it again."""

    input: Input
    points: float
    warnings: Sequence[Diagnostic]
    copy_key: str | None
    fingerprint: str
    """A digest of all the files that it reads."""
    files: Sequence[str | None]
    """The names of those files, where None is the puzzle's own."""
    guessed: Collection[str]
    """The encodings that were guessed for them."""
    status: str
    """What `batch run` says of it, if `batch.yaml` has an `expect` for it. Any other is not solved, and is `valid`."""


def review_puzzles(
    session: Session, inputs: Sequence[Input], token: str, *, student_may_look: bool
) -> tuple[dict[str, Puzzle], list[str]]:
    """The puzzles by path, and the paths of the files that are none. Raises `UsageError` if a puzzle is broken."""
    by_path = {input.path: input for input in inputs}
    tasks = (Task(each, _review, each.path, token, each.options["timeout"] * bool(each.expected)) for each in inputs)
    replies = {str(reply.key): reply for reply in session.do(tasks, len(inputs), Message("Reading puzzles"))}
    for input in named_inputs(inputs, {path: reply.names for path, reply in replies.items()}):
        del replies[input.path]
    puzzles, skipped, broken = {}, [], {}
    for path, (_, puzzle, failure, *_) in sorted(replies.items()):
        input = by_path[path]
        if puzzle and (surprise := input.surprise(puzzle.status)):
            broken[path] = render([surprise], path)
        elif puzzle:
            puzzles[path] = puzzle
        elif failure and not failure.passed:
            broken[path] = failure.reasons
        elif not (input.expected or is_readme(path) or input.looks_like_output):
            skipped.append(path)
    if broken:
        raise _broken_puzzles(broken, student_may_look=student_may_look)
    return puzzles, skipped


def _broken_puzzles(reports: Mapping[str, str], *, student_may_look: bool) -> UsageError:
    """If a student may see the error, it names the puzzles but quotes none of them, since they may be hidden."""
    message = Message.counted(
        "{count:,} puzzle has an error, so nobody was graded",
        "{count:,} puzzles have errors, so nobody was graded",
        len(reports),
    )
    hint = Message("if a file is no puzzle, list it under `exclude` in batch.yaml")
    if not student_may_look:
        return UsageError(message, help=hint, report="\n".join(reports.values()))
    withheld = Message("the details could give a hidden puzzle away: see them with `puzzle-batch run`")
    named = Message.joined(": ", [message, ", ".join(reports)])
    return UsageError(named, help=Message.joined("; ", [hint, withheld]))


def _review(puzzle: Attempt) -> Puzzle:
    job, registry = puzzle.load(), puzzle.registry
    status = "valid"
    if puzzle.input.expected in ("solved", "verified", "unsolvable", "rejected"):
        with suppress(OutOfTime):  # running out of time contradicts no `expect`
            status = puzzle.dispatch("batch_process", Outcome, job).status
        job = afresh(puzzle)
    if puzzle.source and registry.kinds.items[job.kind].judges_any_text:
        with suppress(Malformed):
            _ = puzzle.source.text  # programs get this text, so note if its encoding is a guess
    if review := registry.kinds.items[job.kind].review:
        puzzle.findings.extend(registry.call(registry.kinds.owners[job.kind], lambda: list(review(job))))
    if puzzle.findings.errors:
        raise Malformed.of()
    return Puzzle(
        input=puzzle.input,
        points=job.document.data.get("points", 1),
        warnings=in_order(puzzle.findings.diagnostics),
        copy_key=copy_key(puzzle),
        fingerprint=digest(b"", (puzzle.input.path, puzzle.reads)),
        files=list(puzzle.reads),
        guessed=puzzle.guessed,
        status="valid" if status == "timeout" else status,
    )
