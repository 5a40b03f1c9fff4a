"""The crossword kind, as the driver sees it. The rest of the package is imported when it is needed."""

import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from batch import (
    Answer,
    Command,
    Diagnostic,
    Exercise,
    Feed,
    Job,
    Kind,
    Maker,
    Message,
    Option,
    Outcome,
    Picture,
    Verdict,
    builtin_schema,
    hookimpl,
    lazy,
)

KIND = "crossword"


_NOUNS = (
    *("crosswords", "cross word", "grid", "board", "pattern", "template", "words", "cells"),
    *("кроссворд*", "кросворд*", "сетк*", "шаблон*", "поле", "поля", "клетки", "слов", "слова", "словами"),
)


@hookimpl
def batch_kinds() -> list[Kind]:
    parse = lazy("batch_crossword.parse:parse")
    return [
        Kind(
            name=KIND,
            schema=builtin_schema(KIND),
            parse=parse,
            file_keys=("dictionary",),
            review=_review,
            nouns=_NOUNS,
            solution_nouns=("fill", "fills", "filling*", "заполнени*"),
            export=lazy("batch_crossword.export:export"),
        )
    ]


@hookimpl
def batch_options() -> list[Option]:
    return [
        Option(
            name="dictionary",
            type=Path,
            metavar="FILE",
            plural="dictionaries",
            help=Message("words for crosswords that have none; may be repeated"),
        ),
        Option(name="words", type=Path, metavar="FILE", help=Message("the same, but a word listed twice counts twice")),
        Option(
            name="min_score",
            type=float,
            metavar="N",
            check=_check_score,
            help=Message("leave out the words with a score below N"),
        ),
        Option(
            name="best",
            type=bool,
            help=Message("spend the --timeout on raising a fill's mean score"),
            listed_for=("run", "convert"),
        ),
        Option(
            name="seed",
            type=int,
            metavar="N",
            help=Message("pick another fill, the same on every run"),
            listed_for=("run", "convert"),
        ),
        Option(name="unique", type=bool, help=Message("reject a crossword with a second fill"), listed_for=("run",)),
        Option(
            name="count",
            type=int,
            metavar="N",
            check=_check_count,
            help=Message("count a crossword's fills, up to N"),
            listed_for=("run",),
        ),
        Option(
            name="use_all_words", type=bool, help=Message("reject a crossword with a spare word"), listed_for=("run",)
        ),
        Option(
            name="no_near_repeats",
            type=bool,
            help=Message("allow no two entries such as PART and PARTS"),
            listed_for=("run", "convert", "grade", "publish", "judge"),
        ),
        Option(name="fold", type=dict, metavar="A=B", check=_check_fold, help=Message("read a letter as another: Ё=Е")),
        Option(name="block", type=str, metavar="CHAR", check=_check_block, help=Message("another sign for a block")),
        Option(name="free", type=str, metavar="CHAR", check=_check_free, help=Message("another sign for a free cell")),
    ]


@hookimpl
def batch_commands() -> list[Command]:
    return [
        Command(
            name="new",
            help=Message("type a crossword in a dialog, save it and solve it"),
            example="new mine.txt",
            main=lazy("batch_crossword.dialog:main"),
        ),
        Command(
            name="refill",
            help=Message("take words out of a crossword's fill, and change few others"),
            example="refill mine.yaml better.yaml --without ERNE,ESNE --dictionary words.txt",
            main=lazy("batch_crossword.revising.command:main"),
        ),
    ]


@hookimpl
def batch_makers() -> list[Maker]:
    shared = [option for option in batch_options() if option.name in ("fold", "min_score", "best", "no_near_repeats")]
    options = [
        Option(
            name="size",
            type=int,
            metavar="N",
            check=_check_size,
            help=Message("the side of the grid (default: 9, or 15 with --american); with --suite, of the largest"),
        ),
        Option(
            name="dictionary",
            plural="dictionaries",
            type=Path,
            metavar="FILE",
            help=Message("words to choose from (default: built-in nouns)"),
        ),
        Option(name="words", type=Path, metavar="FILE", help=Message("your own words, all of which are laid")),
        Option(name="american", type=bool, help=Message("make a newspaper's grid and fill it from the --dictionary")),
        Option(name="theme", type=Path, metavar="FILE", help=Message("with --american: phrases that must be in it")),
    ]
    return [
        Maker(
            name=KIND,
            help=Message("crosswords with exactly one fill, or with a newspaper's grid"),
            extension=".txt",
            make=lazy("batch_crossword.make.maker:make"),
            suite=lazy("batch_crossword.make.maker:suite"),
            options=[*options, *shared],
            titles=Path(__file__).parent / "make/titles.toml",
            points={"ordinary": 60},  # more than all the other tests: a solver must first of all solve crosswords
        )
    ]


@hookimpl(trylast=True)  # so that any other plugin can replace the solver
def batch_process(job: Job) -> Outcome | None:
    return lazy("batch_crossword.solve:solve")(job) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_judge(job: Job, answer: Answer) -> Verdict | None:
    return lazy("batch_crossword.judge:judge")(job.puzzle, answer) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_feed(job: Job, style: Mapping[str, str]) -> Feed | None:
    return lazy("batch_crossword.feed:feed")(job, style) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_describe(job: Job, feed: Feed, style: Mapping[str, str]) -> Exercise | None:
    return lazy("batch_crossword.rules:exercise")(job, feed, style) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_draw(job: Job, result: Outcome | Verdict) -> Picture | None:
    return lazy("batch_crossword.draw:draw")(job, result) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_shrink(job: Job) -> Iterable[Mapping[str, object]] | None:
    return lazy("batch_crossword.make.examples:shrink")(job) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_disguise(job: Job) -> Iterable[Mapping[str, object]] | None:
    return lazy("batch_crossword.make.examples:disguise")(job) if job.kind == KIND else None


def _review(job: Job) -> Iterator[Diagnostic]:
    if job.puzzle.use_all_words:
        message = Message("use_all_words is a check for publishers: in grading, a fill may leave words over")
        yield job.document.warning("words-left-over", message)


def _check_size(size: int) -> None:
    from batch_crossword.grid import MAX_SIDE

    if not 3 <= size <= MAX_SIDE:
        raise ValueError(Message("it must be from {least} to {most}", least=3, most=MAX_SIDE))


def _check_count(count: int) -> None:
    if count < 1:
        raise ValueError(Message("it must be 1 or more"))


def _check_score(score: float) -> None:
    if not math.isfinite(score):
        raise ValueError(Message("it must be a number"))


def _check_fold(pairs: Mapping[str, str]) -> None:
    from batch_crossword.words import Alphabet

    Alphabet(pairs.items())


def _check_block(sign: str) -> None:
    from batch_crossword.signs import check

    check(sign, "block")


def _check_free(sign: str) -> None:
    from batch_crossword.signs import check

    check(sign, "free")
