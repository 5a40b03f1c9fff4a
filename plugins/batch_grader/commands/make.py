"""`batch make`."""

import argparse
from collections.abc import Sequence
from dataclasses import replace

from batch import Maker, Message, UsageError
from batch.engine import ExitCode, Parser, Registry, portable, say, shared_flags
from batch_grader.making.command import OUT, SET_FLAGS, MadeSet, make


def main(arguments: Sequence[str], parser: Parser) -> int:
    makers = parser.setup.registry.makers
    named = _named(parser.setup.registry, arguments)
    listing = Message.joined("; ", (Message.joined(": ", [each.name, each.help]) for each in makers))
    parser.add_word("maker", named.name if named else "KIND", named.help if named else listing)
    parser.add_flags(Message("the set"), SET_FLAGS)
    parser.add_flags(Message("output"), [OUT, parser.report_flag("run"), *shared_flags("quiet")])
    *usual, lang = shared_flags("jobs", "timeout", "encoding", "lang")
    lang = replace(lang, help=Message("the language of messages, and of built-in words"))
    parser.add_flags(Message("how the work is done"), [*usual, lang])
    if named:
        _add_own_flags(parser, named)
    values = parser.read(arguments)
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


def _add_own_flags(parser: Parser, maker: Maker) -> None:
    try:
        parser.add_flags(Message("each puzzle"), maker.options)
    except argparse.ArgumentError as error:
        owner = parser.setup.registry.makers.owners[maker.name]
        raise UsageError(
            Message("the plugin {name} cannot have its flag: {why}", name=owner, why=str(error))
        ) from error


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
