"""The entry point: load the plugins, find the command, and turn whatever goes wrong into an exit code."""

import argparse
import os
import sys
import traceback
from collections.abc import Sequence

from batch._api.declarations import Command, ProductCommand
from batch._api.diagnostic import Malformed, UsageError, did_you_mean, os_reason, quote
from batch._api.hookspecs import lazy
from batch._api.message import Message, localise, speaking
from batch._cli import ExitCode
from batch._cli.parser import Parser, add_plugin_flags, early_parser
from batch._cli.terminal import Terminal, fail, prepare_streams, program_name, say
from batch._core.session import Session
from batch._pipeline.files import full_disk
from batch._pipeline.options import language_in
from batch._pipeline.render import render
from batch._plugins.loading import Setup, installed, select
from batch._plugins.registry import Registry
from batch._system import system_language
from batch._version import VERSION


def _own(name: str, about: str, example: str) -> ProductCommand:
    return ProductCommand(name=name, help=about, example=example, main=lazy(f"batch._cli.{name}:main"))


_FIRST_COMMANDS = (
    _own("run", Message("solve or verify puzzles, and write solutions and error reports"), "run samples --report html"),
    _own("check", Message("read and validate puzzles, and write nothing"), "check samples"),
)
_LAST_COMMANDS = (
    _own("convert", Message("write a puzzle in another format"), "convert first.txt first.yaml"),
    _own("schema", Message("print a JSON Schema"), "schema batch"),
    _own("plugins", Message("list the compilers and the plugins, and what is missing or has failed"), "plugins"),
)

# They decide what commands and flags there are, so any command takes them.
PLUGIN_FLAGS = {
    "--plugin FILE.py": Message("load a plugin file"),
    "--disable-plugin NAME": Message("leave an installed plugin out"),
    "--debug": Message("add the traceback to the report of a fault"),
}


def commands_of(registry: Registry) -> dict[str, Command]:
    """By name, in the order of `--help`."""
    built_in = [each for each in registry.commands if isinstance(each, ProductCommand)]
    own = {each.name: each for each in (*_FIRST_COMMANDS, *built_in, *_LAST_COMMANDS)}
    return {**own, **{each.name: each for each in registry.commands if each.name not in own}}


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    line = _read_start(sys.argv[1:] if arguments is None else arguments)
    # The system's language is followed only on a terminal, so that a script always gets English.
    usual_language = os.environ.get("BATCH_LANG") or (system_language() if sys.stdout.isatty() else "en")
    with speaking(language_in({"lang": Parser.peek(line.arguments, "lang") or usual_language})):
        try:
            return _dispatch(line)
        except KeyboardInterrupt:
            return ExitCode.INTERRUPTED
        except Exception as error:
            code = _explain(error, debug=line.debug)
    # Without the files of --plugin, since one of them may be what has failed.
    command = installed(line.disable_plugin).registry.commands.items.get(line.command)
    return command.failure_code(line.arguments, code) if isinstance(command, ProductCommand) else code


def _read_start(arguments: Sequence[str]) -> argparse.Namespace:
    """The flags for plugins, which decide what commands and flags there are; the `command`; and its `arguments`."""
    parser = early_parser()
    add_plugin_flags(parser)
    line, rest = parser.parse_known_args(_without_double_dash(list(arguments)))
    parser = early_parser()
    parser.add_argument("--lang")
    parser.add_argument("command", nargs="?")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    line, flags_before = parser.parse_known_args(rest, line)
    line.command = next(iter(flags_before), line.command)  # such as --help
    line.arguments += [f"--lang={line.lang}"] if line.lang else []
    return line


def _explain(error: Exception, *, debug: bool) -> int:
    """Say what stopped the command, and give the exit code."""
    if isinstance(error, UsageError):
        if error.report:
            say(error.report, sys.stderr)
        fail(str(error), error.help)
    elif isinstance(error, Malformed):
        say(render(error.diagnostics, "").rstrip(), sys.stderr)
    elif full := full_disk(error):
        fail(full.message, full.help)
    elif isinstance(error, OSError):
        fail(Message.joined(": ", [str(error.filename), os_reason(error)]) if error.filename else str(error))
    elif isinstance(error, MemoryError):
        fail(Message("there is not enough memory"), Message("give it more memory, or split the work"))
        return ExitCode.FAULT
    else:
        if debug:
            say(traceback.format_exc(), sys.stderr)
        hint = Message("report this with the traceback from --debug")
        fail(Message.joined(": ", [type(error).__name__, str(error)]), hint)
        return ExitCode.FAULT
    return ExitCode.USAGE


def _dispatch(line: argparse.Namespace) -> int:
    name = line.command
    if name == "--version":
        say(f"puzzle-batch {VERSION}")
        return ExitCode.OK
    setup = select(line.plugin, line.disable_plugin, debug=line.debug)
    if name in (None, "-h", "--help", "help"):
        say(_overview(setup.registry), sys.stdout if name else sys.stderr)
        return ExitCode.OK if name else ExitCode.USAGE
    commands = commands_of(setup.registry)
    if name not in commands:
        raise UsageError(Message("unknown command {name}", name=quote(name)), help=did_you_mean(str(name), commands))
    if isinstance(command := commands[name], ProductCommand):
        return command.main(line.arguments, Parser(setup, command))
    return _plugin_command(setup, command, line.arguments)


def _plugin_command(setup: Setup, command: Command, arguments: list[str]) -> int:
    from batch._cli.host import TerminalHost

    owner = setup.registry.commands.owners[command.name]
    with Session(setup, (), {}, Terminal()) as session:
        return setup.registry.guarded(owner, command.main, arguments, TerminalHost(session, command))


def _without_double_dash(arguments: list[str]) -> list[str]:
    """argparse drops `--` on its first pass, so a path after it is spelt so that it cannot be a flag."""
    if "--" not in arguments:
        return arguments
    end = arguments.index("--")
    return [*arguments[:end], *(f"./{path}" if path[:1] == "-" != path else path for path in arguments[end + 1 :])]


def _overview(registry: Registry) -> str:
    return Message(
        "usage: {program} COMMAND [ARGUMENTS]\n\n"
        "Solve, verify and grade puzzles, a folder at a time.\n\n"
        "commands:\n{commands}\n"
        "flags that any command takes:\n{flags}\n"
        "`{program} COMMAND --help` describes a command, and `{program} --version` gives the version.",
        program=program_name(),
        commands="".join(f"  {name:<9} {localise(each.help)}\n" for name, each in commands_of(registry).items()),
        flags="".join(f"  {flag:<22} {localise(about)}\n" for flag, about in PLUGIN_FLAGS.items()),
    )
