"""The entry point: load the plugins, find the command, and turn whatever goes wrong into an exit code."""

import argparse
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module

from batch import _exits
from batch._api.diagnostic import Malformed, UsageError, did_you_mean, quote
from batch._cli.app import App
from batch._cli.arguments import Parser, add_plugin_flags
from batch._output.terminal import complain, prepare_streams, say
from batch._pipeline.render import render
from batch._plugins import loading
from batch._plugins.registry import HOW_TO_CHOOSE, Registry
from batch._version import VERSION

# Each is a module beside this one, imported only when it is asked for.
COMMANDS = {
    "run": "solve or verify puzzles, and write solutions and error reports",
    "check": "read and validate puzzles, and write nothing",
    "grade": "grade submitted solutions",
    "judge": "judge one answer, as a Kattis or DOMjudge output validator",
    "convert": "write a puzzle in another format",
    "schema": "print a JSON Schema",
    "plugins": "list the plugins, where they come from, and what failed",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    prepare_streams()
    try:
        return _dispatch(arguments)
    except UsageError as error:
        if error.report:
            say(error.report, sys.stderr)
        complain("error", str(error), error.help)
    except Malformed as error:
        say(render(error.diagnostics, "").rstrip(), sys.stderr)
    except KeyboardInterrupt:
        return _exits.INTERRUPTED
    except OSError as error:
        complain("error", f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as error:
        if "--debug" in arguments:
            say(traceback.format_exc(), sys.stderr)
        complain("error", f"{type(error).__name__}: {error}", "report this with the traceback from --debug")
        return _exits.FAULT
    return _exits.USAGE


def _dispatch(arguments: list[str]) -> int:
    # The plugins decide which commands and flags there are, so their own flags are taken out first.
    parser = Parser(prog="batch", add_help=False)
    add_plugin_flags(parser)
    early, rest = parser.parse_known_args(_without_double_dash(arguments))
    name = rest.pop(0) if rest else None
    if name == "--version":
        say(f"puzzle-batch {VERSION}")
        return _exits.OK
    app = _load(early)
    if name in (None, "-h", "--help", "help"):
        say(_overview(app.registry), sys.stdout if name else sys.stderr)
        return _exits.OK if name else _exits.USAGE
    if name != "plugins":
        _report_plugin_trouble(app.registry)
    if name in COMMANDS:
        code: int = import_module(f"batch._cli.{name}").main(app, app.parser(name, COMMANDS[name]), rest)
        return code
    if command := app.registry.commands.items.get(str(name)):
        from batch._cli.host import LocalHost

        return app.guarded(app.registry.commands.owners[command.name], command.main, rest, LocalHost(app))
    known = [*COMMANDS, *app.registry.commands.items]
    raise UsageError(f"unknown command {quote(name)}", help=did_you_mean(str(name), known))


def _without_double_dash(arguments: list[str]) -> list[str]:
    """argparse drops `--` on its first pass, so a path after it is spelt so that it cannot be a flag."""
    if "--" not in arguments:
        return arguments
    end = arguments.index("--")
    return [*arguments[:end], *(f"./{path}" if path.startswith("-") else path for path in arguments[end + 1 :])]


def _load(flags: argparse.Namespace) -> App:
    standing = os.environ.get("BATCH_DISABLE_PLUGINS", "").replace(",", " ").split()
    selection = loading.select(flags.plugin, [*flags.disable_plugin, *standing])
    registry = loading.load(selection)
    loading.check_known(registry, flags.disable_plugin)
    return App(registry, selection, flags.debug)


def _report_plugin_trouble(registry: Registry) -> None:
    for plugin in registry.plugins:
        if plugin.failure:
            message = f"the plugin {plugin.name} ({plugin.origin}) failed to load: {plugin.failure}"
            hint = f"disable it with --disable-plugin {plugin.name}, or set BATCH_DISABLE_PLUGINS={plugin.name}"
            complain("warning", message, hint)
    if registry.clashes:
        raise UsageError("; ".join(registry.clashes), help=HOW_TO_CHOOSE)


def _overview(registry: Registry) -> str:
    commands = COMMANDS | {each.name: each.help for each in registry.commands if each.name not in COMMANDS}
    listing = "".join(f"  {name:<9} {about}\n" for name, about in commands.items())
    return (
        "usage: batch COMMAND [ARGUMENTS]\n\n"
        "Solve, verify and grade puzzles, a folder at a time.\n\n"
        f"commands:\n{listing}\n"
        "`batch COMMAND --help` describes a command, and `batch --version` gives the version."
    )
