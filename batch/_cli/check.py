"""`batch check`."""

from collections.abc import Sequence

from batch._cli.app import App
from batch._cli.arguments import Parser
from batch._cli.crew import Crew, add_crew_flags
from batch._cli.finding import add_config_flag, find_inputs, no_puzzles
from batch._output.summary import Row, exit_code, show_reports, summary_line
from batch._output.terminal import say
from batch._pipeline.named import NamedFiles
from batch._pipeline.process import CheckTask, checked, skipped
from batch._pipeline.read import may_be_claimed


def main(app: App, parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="puzzle files, or folders of them")
    add_crew_flags(parser)
    add_config_flag(parser)
    app.add_options(parser)
    values = parser.read(arguments)
    inputs = find_inputs(app, values, values.paths)
    tasks = [CheckTask(input) for input in inputs if may_be_claimed(app.registry, input.file)]
    with Crew(app, values) as crew:
        replies = {reply.path: reply for reply in crew.do(tasks, len(tasks), "Checking")}
    named = NamedFiles(inputs)
    for reply in replies.values():
        named.note(reply.path, reply.names)
    for input in [*named.among(inputs), *(input for input in inputs if input.path not in replies)]:
        replies[input.path] = checked(skipped(input))
    rows = [Row(path, each.status, each.passed, each.code) for path, each in sorted(replies.items())]
    if all(row.status == "skipped" for row in rows):
        raise no_puzzles(app, values.paths)
    show_reports(rows, lambda path: replies[path].report, shorten=False)
    say(f"{summary_line(rows)}.")
    return exit_code(rows)
