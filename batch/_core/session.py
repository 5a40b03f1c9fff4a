"""The session: the plugins, the options and the workers of one command, from a shell or from Python."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from batch._api.declarations import Option, Reporter
from batch._api.diagnostic import UsageError, did_you_mean, quote
from batch._api.message import Message, localise, reader_language, speaking
from batch._api.results import Output, Run
from batch._core.discover import find
from batch._core.flags import Flags
from batch._output.folder import OutputFolder, holds_other_files, open_folder
from batch._pipeline.attempt import Attempt
from batch._pipeline.files import is_under
from batch._pipeline.inputs import Input, portable
from batch._pipeline.options import all_options, defaults, language_in, option_values
from batch._pipeline.read import is_passed_over, may_be_claimed
from batch._pipeline.settings import Settings, read_config, read_yaml
from batch._pipeline.task import Reply, Task
from batch._plugins.loading import Setup
from batch._plugins.registry import HOW_TO_CHOOSE, PluginFault
from batch._system.capacity import worker_count
from batch._version import VERSION
from batch._workers.pool import Pool

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from batch._workers.remote import Remote

V = TypeVar("V")
F = TypeVar("F", bound="DataclassInstance")


class Observer:
    """Hears how the work goes. This one says nothing; the command line's shows it on the terminal."""

    def warn(self, message: str, hint: str | None = None) -> None:
        """Something that the user should know, and that belongs to no result."""

    def track(self, items: Iterator[V], total: int, label: str) -> Iterator[V]:
        return items

    def tick(self) -> None:
        """Called now and then while no reply comes."""

    def close(self) -> None:
        """The work is over, or has been stopped."""


class Session:
    """`flags` are those that commands share, `flags_of` gives a command's own, and plugins see the `options`.
    `own_defaults` are the command's, for flags or options whose usual default does not suit it.

    Within its `with` block it speaks the reader's language, and at the end of it the workers are gone.
    """

    def __init__(
        self,
        setup: Setup,
        flags: Sequence[Option],
        given: Mapping[str, object],
        observer: Observer | None = None,
        own_defaults: Mapping[str, object] | None = None,
    ) -> None:
        self.registry, self.observer = setup.registry, observer or Observer()
        options = all_options(self.registry)
        _check_names(given, [option.name for option in (*flags, *options)])
        self.flag_values: dict[str, Any] = defaults(flags) | dict(own_defaults or {}) | _values(flags, given)
        self.flags = self.flags_of(Flags)
        self.given = _values([option for option in options if option.name not in {o.name for o in flags}], given)
        self._defaults = defaults(options) | {"lang": reader_language()}
        self._defaults |= {name: value for name, value in (own_defaults or {}).items() if name in self._defaults}
        self.settings = Settings(self.options)  # of the folder that was looked into last
        self.setup = replace(setup, writes=self.flags.out is not None)
        self.reporters: list[Reporter] = []
        self._stack = ExitStack()
        self._workers: Pool | Remote | None = None
        self._check_plugins()

    def __enter__(self) -> Self:
        self._stack.enter_context(speaking(language_in(self.options, reader_language())))
        return self

    def __exit__(self, sort: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, UsageError):  # it may be read where the language is no longer known
            error.args, error.help = (localise(str(error)),), error.help and localise(error.help)
        with self._stack:
            self.stop_workers()

    @property
    def options(self) -> dict[str, Any]:
        """As the defaults and the command line have them. Each input has its folder's `batch.yaml` too."""
        return self._defaults | self.given

    def flags_of(self, record: type[F]) -> F:
        """The flags that a dataclass has fields for. One that was not given keeps the field's default."""
        values = {field.name: self.flag_values.get(field.name) for field in fields(record)}
        return record(**{name: value for name, value in values.items() if value is not None})

    def find(self, paths: Sequence[str]) -> list[Input]:
        """The inputs under these paths. Raises `UsageError` if none could be a puzzle."""
        inputs = find(paths, self._settings_of, self.flags.out)
        inputs = [input for input in inputs if not is_passed_over(self.registry, input)]
        if not any(may_be_claimed(self.registry, input) for input in inputs):
            raise self.no_puzzles(paths)
        self._stack.enter_context(speaking(language_in(inputs[0].options, reader_language())))
        return inputs

    def no_puzzles(self, paths: Sequence[str]) -> UsageError:
        hint = Message("puzzle files end in {extensions}", extensions=" ".join(self.registry.extensions()))
        return UsageError(Message("there is no puzzle in {paths}", paths=", ".join(paths)), help=hint)

    def stamp(self, options: Mapping[str, Any], *more: object) -> str:
        """A short text for all that bears on a result apart from the content of its files, for `--resume`."""
        watched = {o.name: options[o.key] for o in all_options(self.registry) if o.for_files}
        product = [VERSION, self.registry.versions(), self.setup.pictures, self.setup.debug]
        text = json.dumps([product, watched, *more], sort_keys=True, default=str)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def warm_up(self) -> None:
        """Have a worker get ready while this process does something else. Call it once the reporters are chosen."""
        if not (self._workers or self.flags.executor):
            self._workers = self._pool()
            self._workers.add_worker()

    def do(self, tasks: Iterable[Task[V]], total: int, label: str) -> Iterator[Reply[V]]:
        """One reply for each task, in any order."""
        if not self._workers:
            self._workers = self._remote(self.flags.executor) if self.flags.executor else self._pool()
        return self.observer.track(self._workers.map(tasks), total, label)

    def take(self, path: Path, step: Callable[[Attempt], V], given: Mapping[str, object] | None = None) -> V:
        """Take a step with one file and any further options, in this process. Raises `UsageError` if it is at fault."""
        require_file(path)
        options = dict(given or {}) | self.options | _values(all_options(self.registry), given or {})
        reply = Task(Input.of(path, options), step).run(self.setup)
        if (failure := reply.failure) is None:
            assert reply.value is not None
            return reply.value
        if failure.status == "skipped":
            raise UsageError(
                Message("no format claims {file}", file=failure.path), help=Message("see `puzzle-batch plugins`")
            )
        if failure.status == "error":
            raise PluginFault(failure.report)
        message = Message("{file} is {status}", file=failure.path, status=failure.status)
        raise UsageError(message, report=failure.reasons)

    def stop_workers(self) -> None:
        """Stop at once, and leave no process behind."""
        self.observer.close()
        if self._workers:
            self._workers.close()

    def choose_reporters(self, command: str, always: Iterable[str] = ()) -> None:
        """Take the reporters of `--report`, which must serve `run` or `grade`. Call it before any task."""
        if self.flags.reports and not self.setup.writes:
            raise UsageError(Message("a report needs a folder to be written to"), help=Message("add out=FOLDER"))
        names = [*(name for name in always if name in self.registry.reporters.items), *self.flags.reports]
        self.reporters = [self.registry.reporters.pick(name) for name in dict.fromkeys(names)]
        for reporter in self.reporters:
            if getattr(reporter, command) is None:
                message = Message(
                    "the report {name} is not for `puzzle-batch {command}`", name=reporter.name, command=command
                )
                raise UsageError(message)
        self.setup = replace(self.setup, pictures=any(reporter.pictures for reporter in self.reporters))

    def with_each_reporter(self, call: Callable[[Reporter], object]) -> None:
        """A reporter that fails costs no other its turn."""
        errors = []
        for reporter in self.reporters:
            try:
                self.registry.guarded(self.registry.reporters.owners[reporter.name], call, reporter)
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def report(self, run: Run, out: Output) -> None:
        self.with_each_reporter(lambda reporter: reporter.run and reporter.run(run, out))

    def read_yaml(self, file: str, schema: Mapping[str, Any]) -> dict[str, Any]:
        """A user's file of keys, held to a schema. Raises `UsageError`."""
        return read_yaml(self.registry, file, schema, self.settings.options["encoding"])

    def chosen_options(self) -> list[Option]:
        """The options for files that `batch.yaml` or a flag has set to something other than their default."""
        options = [option for option in all_options(self.registry) if option.for_files]
        usual = defaults(options)
        return [option for option in options if self.settings.options[option.key] != usual[option.key]]

    def open_output(self, command: str, inputs: Sequence[Input]) -> AbstractContextManager[OutputFolder]:
        out, roots = self.flags.out, {input.root for input in inputs}
        hides_files = out and holds_other_files(out) and not any(is_under(root, out) for root in roots)
        if out and hides_files and any(os.path.isdir(root) and is_under(out, root) for root in roots):
            self.observer.warn(
                Message("{out} is the output folder, so no puzzle is looked for in it", out=portable(out))
            )
        return open_folder(out, command, inputs)

    def _settings_of(self, folder: str | None) -> Settings:
        if folder is None or self.flags.no_config:
            return Settings(self.options)
        found = read_config(self.registry, folder, self.options["encoding"])
        self.settings = Settings(self._defaults | dict(found.options) | self.given, found.config)
        return self.settings

    def _pool(self) -> Pool:
        return Pool(self.setup, self.flags.jobs or worker_count(), self.observer.tick)

    def _remote(self, executor: str) -> "Remote":
        from batch._workers.remote import Remote

        options = self.options | {"jobs": self.flags.jobs or worker_count()}
        return Remote(self.setup, self.registry.executors.pick(executor), options)

    def _check_plugins(self) -> None:
        for plugin in self.registry.plugins:
            if plugin.failure:
                self.observer.warn(
                    Message("the plugin {name} ({origin}) failed to load: {failure}", **vars(plugin)),
                    Message(
                        "disable it with --disable-plugin {name}, or set BATCH_DISABLE_PLUGINS={name}", name=plugin.name
                    ),
                )
            elif plugin.origin in dict(self.setup.files) and not (plugin.provides or plugin.hooks):
                message = Message("the plugin {name} declares nothing", name=plugin.name)
                self.observer.warn(message, Message("put @hookimpl above each of its functions such as batch_formats"))
        if self.registry.clashes:
            raise UsageError(Message.joined("; ", self.registry.clashes), help=HOW_TO_CHOOSE)
        chosen = self.flags.executor and self.registry.executors.pick(self.flags.executor)
        for executor in self.registry.executors:
            if executor is not chosen and (idle := self.given.keys() & executor.own_options):
                raise UsageError(Message("{flag} needs --executor {name}", flag=flag(min(idle)), name=executor.name))


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _check_names(given: Iterable[str], known: Sequence[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        raise UsageError(Message("unknown flag {flag}", flag=quote(unknown[0])), help=did_you_mean(unknown[0], known))


def _values(options: Iterable[Option], given: Mapping[str, object]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for option in options:
        try:
            values |= {} if given.get(option.name) is None else option_values(option, given[option.name])
        except ValueError as error:
            message = Message("argument {flag}: {problem}", flag=flag(option.name), problem=str(error))
            raise UsageError(message) from error
    return values


def require_file(path: Path) -> None:
    if not path.is_file():
        raise UsageError(Message("there is no file {file}", file=portable(str(path))))
