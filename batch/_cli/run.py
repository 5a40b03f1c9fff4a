"""`batch run`."""

import argparse
import re
from collections.abc import Sequence

from batch import _exits
from batch._api.results import Run, passes
from batch._cli import writing
from batch._cli.app import App
from batch._cli.arguments import Parser
from batch._cli.crew import Crew, add_crew_flags
from batch._cli.finding import add_config_flag, find_inputs, no_puzzles
from batch._output.folder import OutputFolder
from batch._output.results import StoredResults, summarise, write_results
from batch._output.resume import Stamps, take_over
from batch._output.summary import Row, exit_code, show_reports, summary_line
from batch._output.terminal import say
from batch._pipeline.discover import in_shard
from batch._pipeline.inputs import Input, portable
from batch._pipeline.named import NamedFiles
from batch._pipeline.process import ProcessTask, SurveyTask, skipped
from batch._pipeline.read import may_be_claimed
from batch._pipeline.record import Record, pack, unpack


def main(app: App, parser: Parser, arguments: Sequence[str]) -> int:
    values = _parse(app, parser, arguments)
    reporters = writing.choose_reporters(app, values.report, "run")
    everything = find_inputs(app, values, values.paths)
    inputs = [input for input in everything if not values.shard or in_shard(input.path, *values.shard)]
    crew = Crew(app, values, pictures=any(reporter.pictures for reporter in reporters))
    with writing.open_output(values.out, "run", everything) as folder:
        folder.remove_reports()
        try:
            with crew:
                _Processing(app, crew, folder, everything).process(inputs, resume=values.resume)
        except KeyboardInterrupt:
            write_results(folder, interrupted=True)
            say(f"{summary_line(_rows(folder), 'Interrupted')}. Add --resume to do the rest.")
            return _exits.INTERRUPTED
        write_results(folder)
        rows = _rows(folder)
        run = Run(results=StoredResults(folder, inputs), summary=summarise(folder), options=app.options(values))
        try:
            writing.report(app, reporters, "run", run, folder)
            _show(folder, rows)
        finally:
            folder.tidy()
    if not values.shard and all(row.status == "skipped" for row in rows):
        raise no_puzzles(app, values.paths)
    say(f"{summary_line(rows)}. Output: {portable(values.out)}")
    return exit_code(rows)


class _Processing:
    def __init__(self, app: App, crew: Crew, folder: OutputFolder, everything: Sequence[Input]) -> None:
        self._registry = app.registry
        self._stamps = Stamps(crew.setup.bench())
        self._crew = crew
        self._folder = folder
        self._everything = everything
        self._named = NamedFiles(everything)

    def process(self, inputs: Sequence[Input], *, resume: bool) -> None:
        left = []
        for input in inputs:
            if not may_be_claimed(self._registry, input.file):
                self._skip(input)
            elif resume and (record := take_over(self._folder, input, self._stamps.of(input))):
                self._named.note(record.path, record.names)
            else:
                left.append(input)
        tasks = (ProcessTask(input, self._stamps.of(input)) for input in left)
        for record in self._crew.do(tasks, len(left), "Working"):
            self._folder.add(record)
            self._named.note(record.path, record.names)
        self._survey_other_shards()
        for input in self._named.among(inputs):
            self._skip(input)

    def _survey_other_shards(self) -> None:
        """A file that is no puzzle of any kind may be the dictionary of a puzzle in another shard."""
        entries = self._folder.entries
        malformed = (self._folder.journal.record(e.offset) for e in entries.values() if e.status == "malformed")
        if len(entries) < len(self._everything) and any(unpack(record, "").kind is None for record in malformed):
            others = [each for each in self._everything if each.path not in entries]
            tasks = [SurveyTask(each) for each in others if may_be_claimed(self._registry, each.file)]
            for path, names in self._crew.do(tasks, len(tasks), "Looking for dictionaries"):
                self._named.note(path, names)

    def _skip(self, input: Input) -> None:
        self._folder.add(pack(skipped(input), "", [], {}))


def _parse(app: App, parser: Parser, arguments: Sequence[str]) -> argparse.Namespace:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="puzzle files, or folders of them")
    writing.add_output_flags(app, parser, "run")
    add_crew_flags(parser)
    add_config_flag(parser)
    parser.add_argument("--resume", action="store_true", help="keep the results that still hold")
    parser.add_argument("--shard", type=_shard, metavar="I/N", help="take part I of N of the inputs")
    app.add_options(parser)
    return parser.read(arguments)


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError("write it as I/N with I from 1 to N, such as 1/4")
    return int(match[1]), int(match[2])


def _rows(folder: OutputFolder) -> list[Row]:
    return [
        Row(path, entry.status, passes(entry.status, entry.expected), entry.code)
        for path, entry in sorted(folder.entries.items())
    ]


def _show(folder: OutputFolder, rows: Sequence[Row]) -> None:
    def stored(path: str) -> Record:
        return folder.journal.record(folder.entries[path].offset)

    show_reports(rows, lambda path: stored(path).report, shorten=True)
    if len(rows) == 1 and rows[0].status in ("solved", "verified"):
        say(stored(rows[0].path).text)
