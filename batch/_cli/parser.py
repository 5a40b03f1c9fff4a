"""Turns a command's `Option`s into flags, and a command line into a session."""

import argparse
import signal
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal, NoReturn

from batch._api.declarations import Option, Reporter
from batch._api.diagnostic import UsageError, did_you_mean, quote
from batch._api.message import Message, localise
from batch._cli import terminal
from batch._cli.progress import observer
from batch._core.flags import OUT, REPORT
from batch._core.session import Session, flag
from batch._pipeline.options import all_options, option_values
from batch._plugins.loading import Setup

_SHORT = {"out": "-o", "jobs": "-j", "quiet": "-q"}
_GIVEN = "given:"  # keeps the values of flags apart from a command's other arguments
# argparse's own sentences, which it passes through gettext. They stand here for the catalogue's sake.
_ARGPARSE = (
    Message("usage: "),
    Message("options"),
    Message("positional arguments"),
    Message("show this help message and exit"),
    Message("the following arguments are required: %s"),
    Message("argument %(argument_name)s: %(message)s"),
    Message("expected one argument"),
    Message("unrecognized arguments: %s"),
    Message("invalid %(type)s value: %(value)r"),
    Message("invalid choice: %(value)r (choose from %(choices)s)"),
    Message("ignored explicit argument %r"),
    Message("%(prog)s: error: %(message)s\n"),
)


def translate_argparse() -> None:
    """For the whole process, so that the commands of plugins are served too."""
    sentences: dict[str, str] = {sentence: sentence for sentence in _ARGPARSE}
    vars(argparse)["_"] = lambda text: text and localise(sentences.get(text) or text)


class Parser(argparse.ArgumentParser):
    """A command's parser. Add its arguments, then `add_flags`, and take the `session`."""

    def __init__(self, setup: Setup, command: str, about: str = "", example: str = "") -> None:
        about = localise(about)
        shown = f"\n\n{localise(Message('example:'))}\n  puzzle-batch {example}" if example else ""
        super().__init__(
            prog=f"batch {command}",
            description=f"{about[:1].upper()}{about[1:]}.{shown}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # or any new flag could break somebody's script
        )
        self.setup, self.command = setup, command
        self._flags: list[Option] = []
        add_plugin_flags(self)

    @staticmethod
    def peek(arguments: Sequence[str], name: str) -> str | None:
        """The value of a flag that must be known before the command's own parser can be made."""
        parser = early_parser()
        parser.add_argument(flag(name), dest="value", nargs="?")
        value: str | None = parser.parse_known_args(arguments)[0].value
        return value

    def error(self, message: str) -> NoReturn:
        raise UsageError(message, help=Message("see `{command} --help`", command=self.prog))

    def add_word(self, name: str, metavar: str, about: str, nargs: str | None = None) -> None:
        """An argument that is no flag."""
        how: dict[str, Any] = {"nargs": nargs} if nargs else {}
        self.add_argument(name, metavar=metavar, help=localise(about), **how)

    def add_flags(self, title: str, flags: Sequence[Option]) -> None:
        """A group of the command's own flags."""
        group = self.add_argument_group(localise(title))
        self._flags += flags
        for option in flags:
            self._add(group, option, "store_true")

    def add_options(self, *, for_files_only: bool = False) -> None:
        """A flag for each `Option` of the plugins. Call it last, so that they can displace no other."""
        groups = {
            True: self.add_argument_group(localise(Message("reading and judging files (also keys of batch.yaml)"))),
            False: self.add_argument_group(localise(Message("other options of plugins"))),
        }
        for option in all_options(self.setup.registry):
            try:
                if option.for_files or not for_files_only:
                    self._add(groups[option.for_files], option, argparse.BooleanOptionalAction)
            except argparse.ArgumentError as error:
                owner = self.setup.registry.options.owners.get(option.name)
                terminal.warn(Message("the plugin {name} cannot have its flag: {why}", name=owner, why=str(error)))

    def report_flag(self, subject: Literal["run", "grade"]) -> Option:
        """`--report`, with the reporters that can write about a run, or about a grading."""
        reporters = filter(self._lists, self.setup.registry.reporters)
        names = ", ".join(reporter.name for reporter in reporters if getattr(reporter, subject))
        return replace(REPORT, help=Message("also write: {names}", names=names))

    def _lists(self, declared: Option | Reporter) -> bool:
        """Whether it bears on this command, and so belongs in its help. It is accepted all the same."""
        return not declared.listed_for or self.command in declared.listed_for

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        words = [action.metavar for action in self._get_positional_actions() if action.nargs != "*"]
        self.usage = " ".join(["%(prog)s", *map(str, words), localise(Message("[FLAGS]"))])
        self._action_groups.append(self._action_groups.pop(2))  # the flags for plugins are shown last
        values, unknown = self.parse_known_intermixed_args(arguments)
        if unknown and unknown[0].startswith("-"):
            flags = [flag for action in self._actions for flag in action.option_strings]
            raise UsageError(
                Message("unknown flag {flag}", flag=quote(unknown[0])), help=did_you_mean(unknown[0], flags)
            )
        if unknown:
            self.error(Message("one argument too many: {argument}", argument=quote(unknown[0])))
        return values

    def given(self, values: argparse.Namespace) -> dict[str, object]:
        """The flags that were typed, by name."""
        return {key.removeprefix(_GIVEN): value for key, value in vars(values).items() if key.startswith(_GIVEN)}

    @contextmanager
    def session(self, values: argparse.Namespace, defaults: Mapping[str, object] | None = None) -> Iterator[Session]:
        given = ({"out": "batch-out"} if OUT in self._flags else {}) | self.given(values)
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # a cancelled CI job counts as Ctrl-C
        try:
            with Session(self.setup, self._flags, given, observer(quiet="quiet" in given), defaults) as session:
                yield session
        finally:
            signal.signal(signal.SIGTERM, before)

    def _add(self, group: argparse._ArgumentGroup, option: Option, switch: str | type[argparse.Action]) -> None:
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
        about = localise(option.help).replace("%", "%%") if self._lists(option) else argparse.SUPPRESS
        # No default, so that what the command line did not say can be left to batch.yaml.
        group.add_argument(
            *short, flag(option.name), dest=_GIVEN + option.name, default=argparse.SUPPRESS, help=about, **how
        )


def early_parser() -> argparse.ArgumentParser:
    return argparse.ArgumentParser(prog="batch", add_help=False, allow_abbrev=False)


def add_plugin_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(localise(Message("plugins"))).add_argument
    add("--plugin", action="append", default=[], metavar="FILE.py", help=localise(Message("load a plugin file")))
    about = localise(Message("leave an installed plugin out"))
    add("--disable-plugin", action="append", default=[], metavar="NAME", help=about)
    add("--debug", action="store_true", help=localise(Message("add the traceback to the report of a fault")))
