"""The Minesweeper kind, as the driver sees it. The rest of the package is imported when it is needed."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from batch import (
    Answer,
    Command,
    Exercise,
    Feed,
    Job,
    Kind,
    Maker,
    Message,
    Option,
    Outcome,
    Picture,
    Reporter,
    Verdict,
    builtin_schema,
    did_you_mean,
    hookimpl,
    lazy,
)

KIND = "minesweeper"


@hookimpl
def batch_kinds() -> list[Kind]:
    parse, review = lazy("batch_minesweeper.parse:parse"), lazy("batch_minesweeper.judge:review")
    nouns = ("board", "field", "grid", "game", "поле", "поля", "игр*", "сапер*")
    ways_on = ("safe move*", "safe cell*", "безопасн* ход*", "безопасн* клет*", "безопасн* яче*")
    schema = builtin_schema(KIND)
    return [Kind(name=KIND, schema=schema, parse=parse, review=review, nouns=nouns, solution_nouns=ways_on)]


@hookimpl
def batch_options() -> list[Option]:
    return [
        Option(
            name="must_win", type=bool, help=Message("reject a Minesweeper game that is not won"), listed_for=("run",)
        ),
        Option(name="audit", type=bool, help=Message("list the guesses of each Minesweeper game"), listed_for=("run",)),
    ]


@hookimpl
def batch_commands() -> list[Command]:
    purpose = Message("play Minesweeper in a window, and record the game")
    main = lazy("batch_minesweeper.play.command:main")
    return [Command(name="play", help=purpose, example="play beginner --record game.yaml", main=main)]


@hookimpl
def batch_reporters() -> list[Reporter]:
    return [Reporter(name="ranking", run=lazy("batch_minesweeper.ranking:report"), listed_for=("run",))]


@hookimpl
def batch_makers() -> list[Maker]:
    levels = Message("beginner (the default), intermediate or expert")
    options = [
        Option(name="level", type=str, metavar="LEVEL", check=_check_level, help=levels),
        Option(name="rows", type=int, metavar="R", check=_check_count, help=Message("the rows of the board")),
        Option(name="cols", type=int, metavar="C", check=_check_count, help=Message("the columns of the board")),
        Option(name="mines", type=int, metavar="M", check=_check_count, help=Message("the number of mines")),
    ]
    make, suite = lazy("batch_minesweeper.make.assignments:make"), lazy("batch_minesweeper.make.suite:suite")
    purpose = Message("boards that logic alone wins, or tests for engines")
    titles = Path(__file__).parent / "make/titles.toml"
    return [Maker(name=KIND, help=purpose, extension=".yaml", make=make, suite=suite, options=options, titles=titles)]


@hookimpl(trylast=True)  # so that any other plugin can replace the verifier
def batch_process(job: Job) -> Outcome | None:
    if _is_game(job):
        outcome: Outcome = lazy("batch_minesweeper.verify:verify")(job)
        return outcome
    return lazy("batch_minesweeper.assignment:solve")(job) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_judge(job: Job, answer: Answer) -> Verdict | None:
    return lazy("batch_minesweeper.judge:judge")(job, answer) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_feed(job: Job) -> Feed | None:
    return lazy("batch_minesweeper.feed:feed")(job) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_describe(job: Job, feed: Feed) -> Exercise | None:
    return lazy("batch_minesweeper.rules:exercise")(job, feed) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_draw(job: Job, result: Outcome | Verdict) -> Picture | None:
    return lazy("batch_minesweeper.draw:draw")(job.puzzle, result) if job.kind == KIND else None


@hookimpl(trylast=True)
def batch_shrink(job: Job) -> Iterable[Mapping[str, object]] | None:
    return lazy("batch_minesweeper.make.examples:shrink")(job) if _is_game(job) else None


@hookimpl(trylast=True)
def batch_disguise(job: Job) -> Iterable[Mapping[str, object]] | None:
    return lazy("batch_minesweeper.make.examples:disguise")(job) if _is_game(job) else None


def _is_game(job: Job) -> bool:
    return job.kind == KIND and job.puzzle.moves is not None


def _check_level(level: str) -> None:
    from batch_minesweeper.board import LEVELS

    if level.lower() not in LEVELS:
        raise ValueError(did_you_mean(level, LEVELS))


def _check_count(count: int) -> None:
    if count < 1:
        raise ValueError(Message("it must be 1 or more"))
