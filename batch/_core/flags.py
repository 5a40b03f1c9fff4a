"""The flags that several commands share. An `Option` declares each, and `Flags` has their values."""

from dataclasses import dataclass

from batch._api.declarations import Option
from batch._api.message import Message
from batch._pipeline.options import ENCODING, LANG, TIMEOUT, check_positive

OUT = Option(name="out", type=str, metavar="DIR", help=Message("where to write (default: batch-out)"))
REPORT = Option(name="report", type=str, plural="reports", metavar="NAME", help="")
JOBS = Option(
    name="jobs", type=int, metavar="N", check=check_positive, help=Message("worker processes (default: all cores)")
)
EXECUTOR = Option(name="executor", type=str, metavar="NAME", help=Message("do the work elsewhere: dask, or a plugin's"))
NO_CONFIG = Option(name="no_config", type=bool, help=Message("ignore batch.yaml"))
RESUME = Option(name="resume", type=bool, help=Message("keep the results that still hold"))
JSON = Option(name="json", type=bool, help=Message("print the results as JSON, and nothing else, on standard output"))
QUIET = Option(name="quiet", type=bool, help=Message("print only what failed"))

_SHARED = {
    each.name: each for each in (OUT, REPORT, JOBS, EXECUTOR, NO_CONFIG, RESUME, JSON, QUIET, TIMEOUT, ENCODING, LANG)
}


@dataclass(frozen=True)
class Flags:
    """A flag that was not given has its default here."""

    out: str | None = None
    reports: tuple[str, ...] = ()
    json: bool = False
    quiet: bool = False
    jobs: int | None = None
    executor: str | None = None
    no_config: bool = False
    resume: bool = False


def shared_flags(*names: str) -> list[Option]:
    return [_SHARED[name] for name in names]
