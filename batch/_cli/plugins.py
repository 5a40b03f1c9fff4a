"""`batch plugins`."""

from collections.abc import Sequence

from batch import _exits
from batch._cli.app import App
from batch._cli.arguments import Parser
from batch._output.terminal import complain, say
from batch._plugins.registry import HOW_TO_CHOOSE, Registry


def main(app: App, parser: Parser, arguments: Sequence[str]) -> int:
    parser.read(arguments)
    for plugin in app.registry.plugins:
        trouble = ["disabled"] if plugin.disabled else [f"failed to load: {plugin.failure}"]
        lines = trouble if plugin.disabled or plugin.failure else plugin.provides
        say(f"{plugin.name}, from {plugin.origin}" + "".join(f"\n  {line}" for line in lines))
    for clash in [*app.registry.clashes, *_shared_extensions(app.registry)]:
        complain("warning", clash, HOW_TO_CHOOSE)
    return _exits.OK


def _shared_extensions(registry: Registry) -> list[str]:
    extensions = registry.extensions()
    owners = {each: [registry.formats.owners[f.name] for f in registry.claimants(each)] for each in extensions}
    return [f"the plugins {' and '.join(names)} both claim {each}" for each, names in owners.items() if names[1:]]
