"""`batch run`: the reports on the terminal, then one line that sums them up."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from batch._api.diagnostic import printable
from batch._api.message import Message
from batch._api.results import PASSING
from batch._cli import ExitCode
from batch._cli.parser import Parser
from batch._cli.terminal import BAD, GOOD, json_output, say
from batch._cli.tour import show_tour
from batch._core.flags import EXECUTOR, JOBS, JSON, NO_CONFIG, OUT, QUIET, RESUME
from batch._core.run import SHARD, Results, run
from batch._pipeline.attempt import Attempt
from batch._pipeline.inputs import portable
from batch._pipeline.record import Record
from batch._system import expand

_SKIPPED_NAMES = 5
_FULL_REPORTS_OF_A_CODE = 5


def main(arguments: Sequence[str], parser: Parser) -> int:
    add_paths(parser)
    parser.add_flags(Message("output"), [OUT, parser.report_flag("run"), QUIET, JSON])
    parser.add_flags(Message("how the work is done"), [RESUME, JOBS, NO_CONFIG, SHARD, EXECUTOR])
    parser.add_options()
    return show_run(parser, parser.parse_args(arguments), Attempt.process)


def add_paths(parser: Parser) -> None:
    parser.add_argument(
        "paths", metavar="PATH...", nargs="+", help=Message("puzzle files, or folders of them; - is standard input")
    )


def show_run(parser: Parser, values: argparse.Namespace, step: Callable[[Attempt], Record]) -> int:
    paths = [each for path in values.paths for each in expand(path)]
    with (
        parser.session(values) as session,
        json_output(session.flags.json) as print_json,
        run(session, session.find(paths), paths, step) as results,
    ):
        print_json(results.json())
        out, quiet = session.flags.out, session.flags.quiet
        if results.interrupted:
            message = Message("Interrupted: {files}{counts}. Add --resume to do the rest.", **_sum(results))
            say(message if out else "", style=BAD)
            return ExitCode.INTERRUPTED
        tour = session.settings.config.get("tour") if out and len(paths) == 1 else None
        if quiet:
            _show_reports(results, passed=False, shorten=bool(out))
        elif tour and exit_code(results) == ExitCode.OK:
            show_tour(tour, list(results), paths[0])
        else:
            _show_all(results, shorten=bool(out))
        if not quiet or exit_code(results):
            say(_last_line(results, out), style=BAD if exit_code(results) else GOOD)
        return exit_code(results)


def exit_code(results: Results) -> int:
    if results.interrupted:
        return ExitCode.INTERRUPTED
    failed = {entry.status for entry in results.folder.entries.values() if not entry.passed}
    if "error" in failed:
        return ExitCode.FAULT
    return ExitCode.FAILED if failed else ExitCode.OK


def _show_all(results: Results, *, shorten: bool) -> None:
    _show_reports(results, passed=True, shorten=shorten)
    _show_reports(results, passed=False, shorten=shorten)
    _show_skipped(results)
    if len(results) == 1 and results[0].status in ("solved", "verified"):
        say(results[0].text)


def _show_reports(results: Results, *, passed: bool, shorten: bool) -> None:
    """With `shorten`, only the first few reports of each code are shown in full, so that a rare one is seen."""
    counts: Counter[str] = Counter()
    full, short = [], []
    for path, entry in sorted(results.folder.entries.items()):
        if entry.code and entry.passed == passed:
            counts[entry.code] += 1
            if shorten and counts[entry.code] > _FULL_REPORTS_OF_A_CODE:
                short.append(f"{entry.status} {printable(path)}: {entry.code}\n")
            else:
                full.append(path)
    if short:
        say("".join(short))
    for path in full:
        say(results.folder.record(path).report)
    if not passed and counts.total() > _FULL_REPORTS_OF_A_CODE:
        say(Message("by code: {counts}", counts=_tally(counts.most_common())))


def _show_skipped(results: Results) -> None:
    if skipped := sorted(path for path, entry in results.folder.entries.items() if entry.status == "skipped"):
        names = ", ".join(skipped[:_SKIPPED_NAMES])
        if more := len(skipped[_SKIPPED_NAMES:]):
            names = Message("{names} and {more:,} more", names=names, more=more)
        say(Message("skipped, as no puzzle: {names}", names=names))


def _last_line(results: Results, out: str | None) -> str:
    if failed := sum(not entry.passed for entry in results.folder.entries.values()):
        line = Message.counted(
            "Failed: {failed:,} of {count:,} file{counts}.",
            "Failed: {failed:,} of {count:,} files{counts}.",
            len(results),
            failed=failed,
            counts=_sum(results)["counts"],
        )
    else:
        line = Message("Passed: {files}{counts}.", **_sum(results))
    return Message("{summary} Output: {out}", summary=line, out=portable(out)) if out else line


def _sum(results: Results) -> dict[str, str]:
    """The number of files, and in brackets the number of each status."""
    counts = _tally(results.summary.items())
    if expected := sum(entry.passed and entry.status not in PASSING for entry in results.folder.entries.values()):
        counts = Message("{counts}; {expected:,} failed as expected", counts=counts, expected=expected)
    files = Message.counted("{count:,} file", "{count:,} files", len(results))
    return {"files": files, "counts": Message.joined("", [" (", counts, ")"] if counts else [])}


def _tally(counts: Iterable[tuple[str, int]]) -> str:
    return Message.joined(", ", (Message("{number:,} {label}", number=number, label=label) for label, number in counts))
