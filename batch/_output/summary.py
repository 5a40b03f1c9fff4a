"""The end of a run on the terminal: the reports, then one line that sums it up."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from batch import _exits
from batch._api.diagnostic import plural
from batch._api.results import PASSING, STATUSES
from batch._output.terminal import say

_SKIPPED_NAMES = 5


class Row(NamedTuple):
    path: str
    status: str
    passed: bool
    has_report: bool


def show_reports(rows: Sequence[Row], report: Callable[[str], str], most: int | None) -> None:
    """Failures come last, where the eye is. Past `most` of either sort, a report shrinks to one line."""
    for passed in (True, False):
        paths = [row.path for row in rows if row.has_report and row.passed == passed]
        for path in paths[:most]:
            say(report(path))
        if rest := paths[len(paths[:most]) :]:
            say("".join(f"{_one_line(report(path))}\n" for path in rest))
    if skipped := [row.path for row in rows if row.status == "skipped"]:
        more = f" and {len(skipped) - _SKIPPED_NAMES:,} more" if len(skipped) > _SKIPPED_NAMES else ""
        say(f"skipped, as no puzzle: {', '.join(skipped[:_SKIPPED_NAMES])}{more}")


def summary_line(rows: Sequence[Row], verdict: str | None = None) -> str:
    counts = Counter(row.status for row in rows)
    parts = ", ".join(f"{counts[status]:,} {status}" for status in ("valid", *STATUSES) if counts[status])
    failed = sum(not row.passed for row in rows)
    expected = sum(row.passed and row.status not in (*PASSING, "valid") for row in rows)
    files = plural(len(rows), "file")
    head = f"{verdict}: {files}" if verdict else f"Failed: {failed:,} of {files}" if failed else f"Passed: {files}"
    return head + (f" ({parts}{f'; {expected:,} failed as expected' if expected else ''})" if parts else "")


def exit_code(rows: Sequence[Row]) -> int:
    failed = {row.status for row in rows if not row.passed}
    return _exits.FAULT if "error" in failed else _exits.FAILED if failed else _exits.OK


def _one_line(report: str) -> str:
    heading, _, first, *_ = report.split("\n", 3)
    return f"{heading}: {first}"
