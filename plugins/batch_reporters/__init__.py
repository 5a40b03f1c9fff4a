"""Reports for CI systems, spreadsheets and people. No name here is public."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from batch import Option, Output, Reporter, hookimpl


@hookimpl
def batch_reporters() -> list[Reporter]:
    return [
        Reporter(name="junit", run=_later("junit", "run"), grade=_later("junit", "grade")),
        Reporter(name="html", run=_later("html", "run"), grade=_later("html", "grade"), pictures=True),
        Reporter(name="github", run=_later("github", "run"), grade=_later("github", "grade")),
        Reporter(name="csv", run=_later("tables", "run"), grade=_later("tables", "grade")),
        Reporter(name="gradescope", grade=_later("gradescope", "grade"), single_only=True),
    ]


@hookimpl
def batch_options() -> list[Option]:
    about = "the separator in CSV files: ';' for Excel in Russian or German (default: ',')"
    return [
        Option(
            name="csv_delimiter",
            type=str,
            default=",",
            metavar="CHAR",
            help=about,
            check=_check_delimiter,
            for_files=False,
        )
    ]


def _later(module: str, function: str) -> Callable[[Any, Output], None]:
    """A reporter's function, imported only if that report is asked for."""

    def report(subject: Any, output: Output) -> None:
        getattr(import_module(f"{__name__}.{module}"), function)(subject, output)

    return report


def _check_delimiter(delimiter: str) -> None:
    if delimiter not in (",", ";", "\t", "|"):
        raise ValueError("it must be a comma, a semicolon, a tab or |")
