"""`batch plugins`."""

from collections.abc import Iterator, Sequence

from batch._api.language import Language
from batch._api.message import Message
from batch._cli import ExitCode
from batch._cli.parser import Parser
from batch._cli.terminal import say, warn
from batch._pipeline.options import LANG
from batch._plugins.registry import HOW_TO_CHOOSE, Registry


def main(arguments: Sequence[str], parser: Parser) -> int:
    parser.add_flags(Message("output"), [LANG])
    parser.read(arguments)
    registry = parser.setup.registry
    for plugin in registry.plugins:
        trouble = Message("disabled") if plugin.disabled else Message("failed to load: {why}", why=plugin.failure)
        lines = [trouble] if plugin.disabled or plugin.failure else plugin.provides
        say(Message.joined("\n  ", [Message("{name}, from {origin}", name=plugin.name, origin=plugin.origin), *lines]))
    if languages := list(registry.languages):
        say(Message.joined("\n  ", [Message("languages of students' programs"), *map(_availability, languages)]))
    for clash in [*registry.clashes, *_shared_extensions(registry)]:
        warn(clash, HOW_TO_CHOOSE)
    return ExitCode.OK


def _availability(language: Language) -> str:
    if missing := language.missing_tools():
        return Message("{language}: {tools} is not installed", language=language.name, tools=missing[0])
    return Message("{language}: can be built here", language=language.name)


def _shared_extensions(registry: Registry) -> Iterator[str]:
    for extension in registry.extensions():
        *others, last = [registry.formats.owners[format.name] for format in registry.claimants(extension)]
        if others:
            names = {"first": ", ".join(others), "second": last, "extension": extension}
            yield Message("the plugins {first} and {second} both claim {extension}", **names)
