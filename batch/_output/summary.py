"""The end of a run on the terminal: the reports, then one line that sums it up."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from batch import _exits
from batch._api.diagnostic import printable
from batch._api.message import Message
from batch._api.results import PASSING, STATUSES
from batch._output.terminal import say

_SKIPPED_NAMES = 5
_FULL_REPORTS_OF_A_CODE = 5


class Row(NamedTuple):
    path: str
    status: str
    passed: bool
    code: str | None  # of the first diagnostic in its report, if it has one


def show_reports(rows: Sequence[Row], report: Callable[[str], str], *, shorten: bool) -> None:
    """Failures come last, where the eye is. With `shorten`, a frequent code cannot bury a rare one."""
    for passed in (True, False):
        counts: Counter[str] = Counter()
        full, short = [], []
        for row in rows:
            if row.code and row.passed == passed:
                counts[row.code] += 1
                if shorten and counts[row.code] > _FULL_REPORTS_OF_A_CODE:
                    short.append(f"{row.status} {printable(row.path)}: {row.code}\n")
                else:
                    full.append(row.path)
        if short:
            say("".join(short))
        for path in full:
            say(report(path))
        if not passed and counts.total() > _FULL_REPORTS_OF_A_CODE:
            say("by code: " + ", ".join(f"{count:,} {code}" for code, count in counts.most_common()))
    _show_skipped(rows)


def _show_skipped(rows: Sequence[Row]) -> None:
    if skipped := [row.path for row in rows if row.status == "skipped"]:
        more = f" and {len(skipped) - _SKIPPED_NAMES:,} more" if len(skipped) > _SKIPPED_NAMES else ""
        say(f"skipped, as no puzzle: {', '.join(skipped[:_SKIPPED_NAMES])}{more}")


def summary_line(rows: Sequence[Row], verdict: str | None = None) -> str:
    counts = Counter(row.status for row in rows)
    parts = ", ".join(f"{counts[status]:,} {status}" for status in ("valid", *STATUSES) if counts[status])
    failed = sum(not row.passed for row in rows)
    expected = sum(row.passed and row.status not in (*PASSING, "valid") for row in rows)
    files = Message.counted("{count:,} file", "{count:,} files", len(rows))
    head = f"{verdict}: {files}" if verdict else f"Failed: {failed:,} of {files}" if failed else f"Passed: {files}"
    return head + (f" ({parts}{f'; {expected:,} failed as expected' if expected else ''})" if parts else "")


def exit_code(rows: Sequence[Row]) -> int:
    failed = {row.status for row in rows if not row.passed}
    return _exits.FAULT if "error" in failed else _exits.FAILED if failed else _exits.OK
