"""The Minesweeper kind, as the driver sees it. The rest of the package is imported when it is needed."""

from collections.abc import Iterable, Sequence

from batch import (
    Answer,
    Command,
    Context,
    Diagnostic,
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

KIND = "minesweeper"


@hookimpl
def batch_kinds() -> list[Kind]:
    return [Kind(name=KIND, schema=builtin_schema(KIND), parse=_parse, review=_review)]


@hookimpl
def batch_options() -> list[Option]:
    return [
        Option(name="must_win", type=bool, help="reject a Minesweeper game that is not won"),
        Option(name="audit", type=bool, help="list the guesses of each Minesweeper game"),
    ]


@hookimpl
def batch_commands() -> list[Command]:
    return [Command(name="play", help="play Minesweeper in a window, and record the game", main=_play)]


@hookimpl(trylast=True)  # so that any other plugin can replace the verifier
def batch_process(job: Job) -> Outcome | None:
    if job.kind != KIND:
        return None
    if job.puzzle.moves is None:
        from batch_minesweeper.assignment import solve

        return solve(job)
    from batch_minesweeper.verify import verify

    return verify(job)


@hookimpl(trylast=True)
def batch_judge(job: Job, answer: Answer) -> Verdict | None:
    if job.kind != KIND:
        return None
    from batch_minesweeper.judge import judge

    return judge(job, answer)


@hookimpl(trylast=True)
def batch_draw(job: Job, result: Outcome | Verdict) -> Picture | None:
    if job.kind != KIND:
        return None
    from batch_minesweeper.draw import draw

    return draw(job.puzzle, result)


def _parse(document: Value, context: Context) -> object:
    from batch_minesweeper.parse import parse

    return parse(document, context)


def _review(job: Job) -> Iterable[Diagnostic]:
    from batch_minesweeper.judge import review

    return review(job)


def _play(arguments: Sequence[str], host: Host) -> int:
    from batch_minesweeper.play.command import main

    return main(arguments, host)
