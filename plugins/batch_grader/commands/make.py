"""`batch make`."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from textwrap import fill, indent

from batch import Maker, Message, UsageError, localise
from batch.engine import ExitCode, Parser, Registry, portable, say, shared_flags
from batch_grader.making.command import OUT, SET_FLAGS, MadeSet, make


def main(arguments: Sequence[str], parser: Parser) -> int:
    makers = parser.setup.registry.makers
    if named := _named(parser.setup.registry, arguments):
        parser.command = replace(parser.command, example=parser.command.example.replace("KIND", named.name))
        parser.add_argument("maker", metavar=named.name, help=named.help)
    else:
        parser.add_argument("maker", metavar="KIND", help=Message("one of: {names}", names=", ".join(makers.items)))
        parser.epilog = "\n".join(_summary(maker, parser.prog) for maker in makers)
    try:
        _add_flags(parser, named)
    except argparse.ArgumentError as error:
        owner = named and makers.owners[named.name]
        message = Message("the plugin {name} cannot have its flag: {why}", name=owner, why=str(error))
        raise UsageError(message) from error
    values = parser.parse_args(arguments)
    with parser.session(values) as session:
        summary = make(session, makers.pick(values.maker))
        if not session.flags.quiet:
            _show(summary, portable(str(session.flags.out)))
    return ExitCode.OK


def _named(registry: Registry, arguments: Sequence[str]) -> Maker | None:
    """The maker decides which flags there are, so it is looked for before they are read."""
    makers = registry.makers
    if arguments and not arguments[0].startswith("-"):
        return makers.pick(arguments[0])
    return next((makers.items[word] for word in arguments if word in makers.items), None)


def _summary(maker: Maker, command: str) -> str:
    """What the help says of a maker while none is named."""
    flags = " ".join("--" + option.name.replace("_", "-") for option in maker.options)
    about = indent(f"{localise(maker.help)}\n{fill(flags, break_on_hyphens=False)}", "  ")
    return f"{command} {maker.name} --help:\n{about}\n"


def _add_flags(parser: Parser, maker: Maker | None) -> None:
    parser.add_flags(Message("output"), [OUT, parser.report_flag("run"), *shared_flags("quiet")])
    parser.add_flags(Message("the set"), SET_FLAGS)
    parser.add_flags(Message("each puzzle"), maker.options if maker else ())
    lang, *usual = shared_flags("lang", "timeout", "jobs", "encoding")
    lang = replace(lang, help=Message("the language of messages, and of built-in words"))
    parser.add_flags(Message("how the work is done"), [lang, *usual])


def _show(summary: MadeSet, out: str) -> None:
    if summary.reports:
        say(Message("For the teacher alone, since the answers are there: {files}", files=", ".join(summary.reports)))
    made = Message.counted("{count:,} puzzle", "{count:,} puzzles", summary.puzzles)
    if summary.students:
        made = Message.counted(
            "{made} for {count:,} student", "{made} for {count:,} students", summary.students, made=made
        )
    line = Message("Made: {made}, with --seed {seed}.", made=made, seed=summary.seed)
    say(Message("{summary} Output: {out}", summary=line, out=out))
