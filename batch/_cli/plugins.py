"""`batch plugins`."""

from collections.abc import Iterator, Sequence

from batch._api.declarations import Option
from batch._api.language import Language
from batch._api.message import Message
from batch._cli import ExitCode
from batch._cli.parser import Parser
from batch._cli.terminal import say, warn
from batch._pipeline.options import LANG
from batch._plugins.registry import HOW_TO_CHOOSE, Plugin, Registry

_HOOKS = Option(name="hooks", type=bool, help=Message("also list the hooks through which each plugin works on puzzles"))


def main(arguments: Sequence[str], parser: Parser) -> int:
    parser.add_flags(Message("output"), [_HOOKS, LANG])
    with_hooks = "hooks" in parser.given(parser.parse_args(arguments))
    registry = parser.setup.registry
    if languages := list(registry.languages):
        say(Message.joined("\n  ", [Message("languages of students' programs"), *map(_availability, languages)]))
    for plugin in registry.plugins:
        heading = Message("{name}, from {origin}", name=plugin.name, origin=plugin.origin)
        say(Message.joined("\n  ", [heading, *_lines_about(plugin, with_hooks)]))
    for clash in [*registry.clashes, *_shared_extensions(registry)]:
        warn(clash, HOW_TO_CHOOSE)
    return ExitCode.OK


def _lines_about(plugin: Plugin, with_hooks: bool) -> list[str]:
    if plugin.disabled:
        return [Message("disabled")]
    if plugin.failure:
        return [Message("failed to load: {why}", why=plugin.failure)]
    hooks = [Message("hook {name}", name=name) for name in plugin.hooks if with_hooks]
    return plugin.provides + hooks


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
