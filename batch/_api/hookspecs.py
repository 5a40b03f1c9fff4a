"""The hooks. A plugin implements any of them with `@hookimpl`."""
# mypy: disable-error-code="empty-body"

import pluggy

from batch._api.declarations import Command, Executor, Format, Kind, Option, Reporter
from batch._api.job import Answer, Job, Outcome, Verdict
from batch._api.picture import Picture

hookspec = pluggy.HookspecMarker("batch")
hookimpl = pluggy.HookimplMarker("batch")

# Declaring hooks are called once in each process. Every command waits for them, so heavy imports
# belong in the functions that they declare.


@hookspec
def batch_formats() -> list[Format]:
    """Declare input formats."""


@hookspec
def batch_kinds() -> list[Kind]:
    """Declare kinds of puzzle."""


@hookspec
def batch_options() -> list[Option]:
    """Declare flags and their keys in `batch.yaml`."""


@hookspec
def batch_commands() -> list[Command]:
    """Declare subcommands."""


@hookspec
def batch_reporters() -> list[Reporter]:
    """Declare values of `--report`."""


@hookspec
def batch_executors() -> list[Executor]:
    """Declare values of `--executor`."""


# Dispatching hooks are called in the workers. The first result wins, and None means "not my kind".


@hookspec(firstresult=True)
def batch_process(job: Job) -> Outcome | None:
    """Solve or verify a puzzle."""


@hookspec(firstresult=True)
def batch_judge(job: Job, answer: Answer) -> Verdict | None:
    """Judge a student's answer. `Malformed` makes it `unreadable`. The job is reused: do not change it."""


@hookspec(firstresult=True)
def batch_draw(job: Job, result: Outcome | Verdict) -> Picture | None:
    """Draw what `batch_process` or `batch_judge` returned. Called only if a reporter asks for pictures."""
