"""The crossword kind, as the driver sees it. The rest of the package is imported when it is needed."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from batch import (
    Answer,
    Command,
    Context,
    Diagnostic,
    Feed,
    Host,
    Job,
    Kind,
    Option,
    Outcome,
    Picture,
    Value,
    Verdict,
    builtin_schema,
    hookimpl,
)

KIND = "crossword"


@hookimpl
def batch_kinds() -> list[Kind]:
    return [Kind(name=KIND, schema=builtin_schema(KIND), parse=_parse, file_keys=("dictionary",), review=_review)]


@hookimpl
def batch_options() -> list[Option]:
    return [
        Option(name="dictionary", type=Path, metavar="FILE", help="words for crosswords that have none"),
        Option(name="fold", type=dict, metavar="A=B", check=_check_fold, help="read a letter as another: Ё=Е"),
        Option(name="count", type=int, metavar="N", check=_check_count, help="count a crossword's fills, up to N"),
        Option(name="unique", type=bool, help="reject a crossword with a second fill"),
        Option(name="use_all_words", type=bool, help="reject a crossword with a spare word"),
    ]


@hookimpl
def batch_commands() -> list[Command]:
    return [Command(name="new", help="type a crossword in a dialog, save it and solve it", main=_new)]


@hookimpl(trylast=True)  # so that any other plugin can replace the solver
def batch_process(job: Job) -> Outcome | None:
    if job.kind != KIND:
        return None
    from batch_crossword.solve import solve

    return solve(job)


@hookimpl(trylast=True)
def batch_judge(job: Job, answer: Answer) -> Verdict | None:
    if job.kind != KIND:
        return None
    from batch_crossword.judge import judge

    return judge(job.puzzle, answer)


@hookimpl(trylast=True)
def batch_feed(job: Job, format: str, text: str) -> Feed | None:
    if job.kind != KIND:
        return None
    from batch_crossword.feed import feed

    return feed(job, format, text)


@hookimpl(trylast=True)
def batch_draw(job: Job, result: Outcome | Verdict) -> Picture | None:
    if job.kind != KIND:
        return None
    from batch_crossword.draw import draw

    return draw(job.puzzle.grid, result.details)


def _parse(document: Value, context: Context) -> object:
    from batch_crossword.parse import parse

    return parse(document, context)


def _review(job: Job) -> Iterator[Diagnostic]:
    if job.puzzle.use_all_words:
        message = "use_all_words is a check for publishers: in grading, a fill may leave words over"
        yield job.document.warning("words-left-over", message)


def _new(arguments: Sequence[str], host: Host) -> int:
    from batch_crossword.dialog import main

    return main(arguments, host)


def _check_count(count: int) -> None:
    if count < 1:
        raise ValueError("it must be 1 or more")


def _check_fold(pairs: Mapping[str, str]) -> None:
    from batch_crossword.words import fold_table

    fold_table(pairs)
