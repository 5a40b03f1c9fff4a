"""What a system is asked, and what it tells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol


class Access(NamedTuple):
    """An isolated program writes in `scratch` alone. It reads that, the system and `tools`, but nothing `hidden`."""

    scratch: str
    tools: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Launch:
    """A program to start. The caller watches its limits: these, in seconds and bytes, are for a system's backstop."""

    command: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    errors: int | None  # an open file for standard error, or None to have it with standard output
    seconds: float
    memory: int
    file_size: int
    access: Access | None = None
    line_by_line: bool = False  # input is handed over as a keyboard would
    terminal: bool = False  # standard output is a terminal, where the system has any, and not a pipe


class Usage(NamedTuple):
    """What a program uses, with all that it has started. It `is_busy` if it runs, or would if it had a core."""

    seconds: float
    memory: int = 0
    processes: int = 1
    is_busy: bool = True


class Exit(NamedTuple):
    """`code` is minus the number of a signal, if one ended the program. `memory` is its peak."""

    code: int
    seconds: float
    memory: int = 0
    read: int | None = None  # the bytes of its input that it took, where the system can tell


class Process(Protocol):
    """A running program. No method waits for it, except as it says."""

    def send(self, data: bytes) -> None:
        """Add to its standard input."""

    def close_input(self) -> None:
        """End its standard input, after all that was sent."""

    def receive(self, seconds: float) -> bytes | None:
        """Wait at most this long for more of its output. None once it has ended and all is received."""

    def usage(self) -> Usage: ...

    def end(self) -> Exit:
        """End it if it still runs, and all that it started. Called once."""


class System(Protocol):
    def scratch(self) -> str:
        """The folder in which scratch folders are made."""

    def isolation_gap(self) -> str | None:
        """Why programs cannot be isolated here, or None if they can."""

    def start(self, launch: Launch) -> Process:
        """Raises OSError if the program cannot be started."""
