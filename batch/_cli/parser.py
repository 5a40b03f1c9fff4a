"""Turns a command's `Option`s into flags and their help, and a command line into a session."""

import argparse
import re
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, Literal, NoReturn

from batch._api.declarations import Command, Option, Reporter
from batch._api.diagnostic import UsageError, did_you_mean, quote
from batch._api.message import Message, localise
from batch._cli.progress import ProgressBar
from batch._cli.terminal import Terminal, is_fancy, program_name, warn
from batch._core.flags import OUT, REPORT
from batch._core.session import Session, flag
from batch._pipeline.options import all_options, option_values
from batch._plugins.loading import Setup

_SHORT = {"out": "-o", "jobs": "-j", "quiet": "-q"}
_GIVEN = "given:"  # keeps the values of flags apart from a command's other arguments
# The phrases of which argparse makes its errors. It takes translations only from a file on disk.
_ARGPARSE = (
    Message("the following arguments are required"),
    Message("expected one argument"),
    Message("invalid int value"),
    Message("invalid choice"),
    Message("choose from"),
    Message("ignored explicit argument"),
)


class Parser(argparse.ArgumentParser):
    """A command's parser, which speaks the reader's language. Its help lists the flags in the order of their adding."""

    def __init__(self, setup: Setup, command: Command) -> None:
        super().__init__(
            prog=f"{program_name()} {command.name}",
            usage=argparse.SUPPRESS,  # `format_help` writes a shorter one
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
            allow_abbrev=False,  # or any new flag could break somebody's script
        )
        self.setup, self.command = setup, command
        self.actions: list[argparse.Action] = []
        self.words: list[str] = []  # what the usage names: the arguments that are no flags, and the required flags
        self._flags: list[Option] = []
        self._group = cache(lambda title: self.add_argument_group(localise(title)))
        self.add_argument("-h", "--help", action="help", help=argparse.SUPPRESS)
        add_plugin_flags(self)

    @staticmethod
    def peek(arguments: Sequence[str], name: str) -> str | None:
        """The value of a flag that must be known before the command's own parser can be made."""
        parser = early_parser()
        parser.add_argument(flag(name), dest="value", nargs="?")
        value: str | None = parser.parse_known_args(arguments)[0].value
        return value

    def add_argument(self, *names: str, title: str = "", help: str = "", **how: Any) -> argparse.Action:  # type: ignore[override]
        """As argparse's, but `help` may be a `Message`. `title` is the heading that it stands under."""
        words, flags = self._group(Message("arguments")), self._group(title or Message("options"))
        group = flags if names[0].startswith("-") else words
        shown = argparse.SUPPRESS if help == argparse.SUPPRESS else localise(help).replace("%", "%%")
        action = group.add_argument(*names, help=shown, **how)
        self.actions.append(action)
        word = " ".join([*action.option_strings, str(action.metavar or action.dest)])
        if group is words and action.nargs == "?":
            self.words.append(f"[{word}]")
        elif action.required and action.nargs != "*":
            self.words.append(word)
        return action

    def add_flags(self, title: str, flags: Sequence[Option]) -> None:
        """A group of the command's own flags."""
        self._flags += flags
        for option in flags:
            self._add_option(title, option, "store_true")

    def add_options(self, *, for_files_only: bool = False, **helps: str) -> None:
        """A flag for each `Option` of the plugins. Call it last, so that they can displace no other.

        `helps` describe anew the options that mean something else in this command.
        """
        options = [each for each in all_options(self.setup.registry) if each.for_files or not for_files_only]
        for option in sorted(options, key=lambda option: not option.for_files):
            owner = self.setup.registry.options.owners.get(option.name)
            about = helps.get(option.name, option.help) if self._lists(option) else argparse.SUPPRESS
            try:
                self._add_option(_heading(option, owner), replace(option, help=about), argparse.BooleanOptionalAction)
            except argparse.ArgumentError as error:
                warn(Message("the plugin {name} cannot have its flag: {why}", name=owner, why=str(error)))

    def report_flag(self, subject: Literal["run", "grade"]) -> Option:
        """`--report`, with the reporters that can write about a run, or about a grading."""
        reporters = filter(self._lists, self.setup.registry.reporters)
        names = ", ".join(reporter.name for reporter in reporters if getattr(reporter, subject))
        return replace(REPORT, help=Message("also write: {names}", names=names))

    def parse_args(self, arguments: Sequence[str]) -> argparse.Namespace:  # type: ignore[override]
        values, unknown = self.parse_known_intermixed_args(arguments)
        if unknown and unknown[0].startswith("-"):
            hint = did_you_mean(unknown[0], [flag for action in self.actions for flag in action.option_strings])
            raise UsageError(Message("unknown flag {flag}", flag=quote(unknown[0])), help=hint)
        if unknown:
            message = Message("one argument too many: {argument}", argument=quote(unknown[0]))
            raise UsageError(message, help=Message("put a value that has spaces in quotes"))
        return values

    def error(self, message: str) -> NoReturn:
        message = localise(message)
        for phrase in _ARGPARSE:
            message = message.replace(phrase, localise(phrase))
        if found := re.fullmatch(r"argument (\S+): (.*)", message):
            message = Message("argument {flag}: {problem}", flag=found[1], problem=found[2])
        raise UsageError(message, help=Message("see `{command} --help`", command=self.prog))

    def format_help(self) -> str:
        about, example = localise(self.command.help), self.command.example
        paragraphs = [
            Message("usage: {command} [FLAGS]", command=" ".join([self.prog, *self.words])),
            f"{about[:1].upper()}{about[1:]}.",
            example and Message("example:\n  {program} {example}", program=program_name(), example=example),
            super().format_help().strip(),
            Message("`{program} --help` has the flags that any command takes.", program=program_name()),
        ]
        return "\n\n".join(localise(paragraph) for paragraph in paragraphs if paragraph) + "\n"

    def given(self, values: argparse.Namespace) -> dict[str, object]:
        """The flags that were typed, by name."""
        return {key.removeprefix(_GIVEN): value for key, value in vars(values).items() if key.startswith(_GIVEN)}

    @contextmanager
    def session(self, values: argparse.Namespace, defaults: Mapping[str, object] | None = None) -> Iterator[Session]:
        given = ({"out": "batch-out"} if OUT in self._flags else {}) | self.given(values)
        observer = ProgressBar() if is_fancy(sys.stderr) and "quiet" not in given else Terminal()
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # a cancelled CI job counts as Ctrl-C
        try:
            with Session(self.setup, self._flags, given, observer, defaults) as session:
                yield session
        finally:
            signal.signal(signal.SIGTERM, before)

    def _lists(self, declared: Option | Reporter) -> bool:
        """Whether it bears on this command, and so belongs in its help. It is accepted all the same."""
        return not declared.listed_for or self.command.name in declared.listed_for

    def _add_option(self, title: str, option: Option, switch: str | type[argparse.Action]) -> None:
        def checked(text: str) -> str:
            try:
                option_values(option, text)
            except ValueError as error:
                raise argparse.ArgumentTypeError(localise(str(error))) from error
            return text

        how: dict[str, Any] = {"action": "store_true" if option.name.startswith("no_") else switch}  # not a negation
        if option.type is not bool:
            repeats = option.plural or option.type is dict
            how = {"action": "append" if repeats else "store", "type": checked, "metavar": option.metavar or "VALUE"}
        short = [_SHORT[option.name]] if option in self._flags and option.name in _SHORT else []
        # No default, so that what the command line did not say can be left to batch.yaml.
        how |= {"dest": _GIVEN + option.name, "default": argparse.SUPPRESS}
        self.add_argument(*short, flag(option.name), title=title, help=option.help, **how)


def _heading(option: Option, plugin: str | None) -> str:
    if not option.for_files:
        return Message("other options of plugins")
    if plugin:
        return Message("the plugin {name} (also keys of batch.yaml)", name=plugin)
    return Message("any puzzle (also keys of batch.yaml)")


def early_parser() -> argparse.ArgumentParser:
    return argparse.ArgumentParser(prog=program_name(), add_help=False, allow_abbrev=False)


def add_plugin_flags(parser: argparse.ArgumentParser) -> None:
    """Any command takes these, so the program's own help describes them."""
    parser.add_argument("--plugin", action="append", default=[], help=argparse.SUPPRESS)
    parser.add_argument("--disable-plugin", action="append", default=[], help=argparse.SUPPRESS)
    parser.add_argument("--debug", action="store_true", help=argparse.SUPPRESS)
