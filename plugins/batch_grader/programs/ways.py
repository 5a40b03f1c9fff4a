"""A way says how a program is started and given its puzzle. It is plain data, in `batch.yaml` as in reports."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from string import Formatter
from typing import Any, Self

from batch import Conversation, Message, localise
from batch_grader.text import excerpt

INPUT_FILE, OUTPUT_FILE = "input.txt", "output.txt"
PUZZLE = "{puzzle}"
START_FOLDER = "\0"
"""In an argument, it is replaced by the whole path of the folder in which the program starts."""


@dataclass(frozen=True, kw_only=True)
class RunInput:
    """All that a program gets for one puzzle: a way with its parts filled in."""

    arguments: Sequence[str] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    stdin: bytes = b""
    line_by_line: bool = False
    environment: Mapping[str, str] = field(default_factory=dict)
    answer: str | None = None
    terminal: bool = False
    conversation: Conversation | None = None

    def shown(self) -> str:
        """The input as a text for a person to read. If it has several files, each stands under its name."""
        pieces = {**self.files, localise(Message("standard input")): self.stdin}
        texts = {name: excerpt(data) for name, data in pieces.items() if data.strip()}
        if len(texts) == 1:
            return "".join(texts.values())
        return "\n".join(f"{name}:\n{text.rstrip()}\n" for name, text in texts.items())


@dataclass(frozen=True, kw_only=True)
class Way:
    """`arguments`, `stdin` and the values of `files` and `environment` are templates, with parts in braces.

    With `line_by_line`, standard input comes as a person types it: the next line only once the last was read.
    The answer is the file that `answer` names, or else what the program prints. It prints into a pipe, or with
    `terminal` to a terminal, where standard error is a part of the text. None leaves the choice to us.
    """

    entry: str | None = None
    arguments: Sequence[str] = field(default_factory=list)
    files: Mapping[str, str] = field(default_factory=dict)
    stdin: str = ""
    line_by_line: bool = False
    environment: Mapping[str, str] = field(default_factory=dict)
    answer: str | None = None
    terminal: bool | None = None
    encoding: str = "utf-8"
    style: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> Self:
        """From YAML. If that does not say where the puzzle goes, it goes to standard input."""
        says_where = "stdin" in data or cls(**data).parts
        return cls(**data) if says_where else cls(**data, stdin=PUZZLE)

    def data(self) -> dict[str, Any]:
        """The way as it is written in YAML, without the keys that have their defaults."""
        return {key: value for key, value in vars(self).items() if value != getattr(_DEFAULTS, key)}

    @property
    def parts(self) -> set[str]:
        templates = [*self.arguments, *self.files.values(), self.stdin, *self.environment.values()]
        return {name for template in templates for name in parts_in(template)}

    def covers(self, parts: Collection[str]) -> bool:
        """Whether a puzzle with these parts can be given in this way."""
        return self.parts.issubset(parts)

    @property
    def io(self) -> str:
        """Where the puzzle goes, in the words of `--io`."""
        if any(name in argument for name in self.files for argument in self.arguments):
            return "argument"
        if self.files:
            return "name" if any(name in self.stdin for name in self.files) else "files"
        return "stdin" if self.parts <= {"puzzle", "file"} else "dialog"

    def filled(self, parts: Mapping[str, str], conversation: Conversation | None = None) -> RunInput:
        """Puts a puzzle's parts into the templates. In a game, whatever `stdin` has after `{puzzle}` is left out."""
        stdin = self.stdin.partition(PUZZLE)[0] + PUZZLE if conversation else self.stdin
        return RunInput(
            arguments=[each.format_map(parts) for each in self.arguments],
            files={name: self._encoded(text.format_map(parts)) for name, text in self.files.items()},
            stdin=self._encoded(stdin.format_map(parts)),
            line_by_line=self.line_by_line,
            environment={name: value.format_map(parts) for name, value in self.environment.items()},
            answer=self.answer,
            terminal=conversation is not None if self.terminal is None else self.terminal,
            conversation=conversation,
        )

    def _encoded(self, text: str) -> bytes:
        """Raises `UnicodeEncodeError` for a letter that the way's encoding lacks."""
        return text.encode(self.encoding, "surrogateescape")


_DEFAULTS = Way()


@lru_cache(maxsize=256)
def parts_in(template: str) -> list[str]:
    """The whole text in each pair of braces, so `{grid:5}` is not `grid`. Raises ValueError for a lone brace."""
    fields = (each for each in Formatter().parse(template) if each[1] is not None)
    return [f"{name}{f'!{how}' if how else ''}{f':{form}' if form else ''}" for _, name, form, how in fields]


def literal(text: str) -> str:
    """The template that gives just this text."""
    return text.replace("{", "{{").replace("}", "}}")
