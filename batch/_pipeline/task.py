"""The one envelope in which work crosses to a worker, and in which whatever happens there becomes a reply."""

import traceback
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from batch._api.diagnostic import Diagnostic, Malformed
from batch._api.job import OutOfTime
from batch._api.message import Message, speaking
from batch._pipeline.attempt import Attempt, Unclaimed
from batch._pipeline.files import Content, FileRef, fetch, full_disk
from batch._pipeline.inputs import Input
from batch._pipeline.options import language_in
from batch._pipeline.read import FormatClash
from batch._pipeline.record import Record
from batch._plugins.loading import Setup
from batch._plugins.registry import blame, culprit

V = TypeVar("V")

_KEPT_BYTES = 16 << 20
_kept: dict[tuple[str, str], Attempt] = {}


class _NotCarried(BaseException):
    """Not an Exception, so that no plugin takes it for a fault of the file."""


class Reply(NamedTuple, Generic[V]):
    """The step's `value`, or else the `failure` that stopped it. `names` are the files that the puzzle points to.

    On a cluster, a task that lacks a file comes back as `again`, to be sent once more with it.
    """

    key: Hashable
    value: V | None
    failure: Record | None = None
    names: Sequence[str] = ()
    again: "Task[V] | None" = None


@dataclass(frozen=True)
class Task(Generic[V]):
    """A `step` to take with an input. It can be pickled, gives one reply under its `key`, and writes nothing.

    Tasks with the same `reuse` token share the puzzle that a worker has read once. `extra_seconds` is time
    beyond the input's own limit. On a cluster `carried` holds each file, or why it could not be read.

    A step may run further tasks `within` its attempt. Each then has its own time, and fails alone. `needs` names
    their files, so that a cluster gets them all at once.
    """

    input: Input
    step: Callable[[Attempt], V]
    key: Hashable = None
    reuse: str = ""
    extra_seconds: float = 0
    needs: Sequence[FileRef] = ()
    carried: Mapping[FileRef, Content | tuple[Diagnostic, ...]] | None = None

    @property
    def timeout(self) -> float:
        return float(self.input.options["timeout"] + self.extra_seconds)

    def run(self, setup: Setup, within: Attempt | None = None) -> Reply[V]:
        attempt = self._attempt(setup)
        attempt.fetch = within.fetch if within else fetch if self.carried is None else self._fetch_carried
        attempt.registry.on_task(self.timeout)
        attempt.registry.switch("")
        with speaking(language_in(self.input.options)):
            try:
                return Reply(self.key, self.step(attempt), None, attempt.names)
            except _NotCarried as missing:
                if within:
                    _kept.pop((self.reuse, self.input.path), None)
                    raise
                again = replace(self, carried={**(self.carried or {}), missing.args[0]: ()})
                reply: Reply[V] = Reply(self.key, None, again=again)
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # a plugin may even call sys.exit
                reply = Reply(self.key, None, _stopped(attempt, error), attempt.names)
        _kept.pop((self.reuse, self.input.path), None)
        return reply

    def fail(self, setup: Setup, why: Diagnostic) -> Reply[V]:
        """The reply in place of the one that a dead or stuck worker did not give. `--resume` tries again."""
        with speaking(language_in(self.input.options)):
            attempt = Attempt(setup, self.input._replace(stamp=""))
            return Reply(self.key, None, attempt.record("timeout" if why.code == "timeout" else "error", [why]))

    def _attempt(self, setup: Setup) -> Attempt:
        key = self.reuse, self.input.path
        attempt = _kept.get(key) or Attempt(setup, self.input)
        if self.reuse and key not in _kept:
            if sum(each.bytes_read for each in _kept.values()) > _KEPT_BYTES:
                _kept.clear()
            _kept[key] = attempt
        return attempt

    def _fetch_carried(self, ref: FileRef) -> Content:
        if not self.carried or ref not in self.carried:
            raise _NotCarried(ref)
        content = self.carried[ref]
        if not isinstance(content, Content):
            raise Malformed.of(*content)
        return content


def out_of_time(seconds: float, stuck_in: str = "") -> Diagnostic:
    message = Message("not decided in {seconds:g} s", seconds=seconds)
    if stuck_in:
        message = Message("{what}, and the plugin {plugin} had to be stopped", what=message, plugin=stuck_in)
    return Diagnostic(code="timeout", message=message, help=Message("allow more time with --timeout"))


def died(plugin: str, exit_code: int | None) -> Diagnostic:
    message = Message(
        "the worker process died (exit code {code}) while {who} was working on this file",
        code=exit_code,
        who=culprit(plugin),
    )
    hint = Message("it crashed, or the system ended it for want of memory")
    return Diagnostic(code="worker-died", message=message, help=hint)


def _stopped(attempt: Attempt, error: BaseException) -> Record:
    if isinstance(error, Unclaimed):
        return attempt.record("skipped")
    if isinstance(error, Malformed):
        return attempt.record("error" if isinstance(error, FormatClash) else "malformed", error.diagnostics)
    if isinstance(error, OutOfTime):
        own = Diagnostic(code="timeout", message=str(error))
        return attempt.record("timeout", [own if error.args else out_of_time(attempt.input.options["timeout"])])
    if full := full_disk(error):
        return attempt.record("error", [full])
    if isinstance(error, MemoryError):
        traceback.clear_frames(error.__traceback__)  # they hold what has filled the memory
        hint = Message("give it more memory, run fewer --jobs, or make the file smaller")
        lack = Diagnostic(code="out-of-memory", message=Message("there is not enough memory for this file"), help=hint)
        return attempt.record("error", [lack])
    hint = Message("this is a fault of the program, not of the file: report it with the traceback from --debug")
    fault = Diagnostic(code="plugin-fault", message=blame(attempt.registry.running, error), help=hint)
    trace = "".join(traceback.format_exception(error)) if attempt.setup.debug else ""
    return attempt.record("error", [fault], text=trace)
