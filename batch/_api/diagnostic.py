"""What is said about a file, and the means to quote a user's text safely."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from batch._api.message import Message, localise

MAX_MESSAGE = 499
MAX_ERRORS = 20

_OS_REASONS: dict[str, str] = {
    reason: reason
    for reason in (
        Message("No such file or directory"),
        Message("Permission denied"),
        Message("Not a directory"),
        Message("Is a directory"),
        Message("File exists"),
        Message("No space left on device"),
        Message("Read-only file system"),
    )
}


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """One thing that is wrong or doubtful. `line` and `column` count from 1 in the user's own file.

    `students` names those whom a notice to the teacher is about.
    """

    code: str
    message: str
    severity: Literal["error", "warning"] = "error"
    line: int | None = None
    column: int | None = None
    length: int = 1
    help: str | None = None
    students: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # Done here once, so that no plugin can put a terminal code or a megabyte into a report.
        object.__setattr__(self, "message", _one_line(self.message, MAX_MESSAGE))
        if self.help is not None:
            object.__setattr__(self, "help", _one_line(self.help, MAX_MESSAGE))

    def localised(self) -> Self:
        """This diagnostic with its sentences as plain text in the reader's language."""
        return replace(self, message=localise(self.message), help=self.help and localise(self.help))


class Malformed(Exception):
    """Raised by a format or a kind that cannot go on with a file."""

    def __init__(
        self,
        message: str,
        *,
        code: str = "syntax",
        line: int | None = None,
        column: int | None = None,
        length: int = 1,
        help: str | None = None,
    ) -> None:
        super().__init__(message)
        self.diagnostics: tuple[Diagnostic, ...] = (
            Diagnostic(code=code, message=message, line=line, column=column, length=length, help=help),
        )

    @classmethod
    def of(cls, *diagnostics: Diagnostic) -> Self:
        """Stop with these diagnostics, or, given none, with the errors already reported."""
        error = cls(Message.joined("; ", (diagnostic.message for diagnostic in diagnostics)))
        error.diagnostics = diagnostics
        return error


class UsageError(Exception):
    """Ends a command with exit code 2. `report` is a rendered error report to show first."""

    def __init__(self, message: str, *, help: str | None = None, report: str = "") -> None:
        super().__init__(message)
        self.help = help
        self.report = report


class Findings:
    """The diagnostics of one file. Stops the work once more errors would only be noise."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.errors = 0

    def report(self, diagnostic: Diagnostic) -> None:
        self.extend([diagnostic])
        if self.errors >= MAX_ERRORS:
            raise Malformed.of()

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            is_error = diagnostic.severity == "error"
            alike = self.errors if is_error else len(self.diagnostics) - self.errors
            if alike < MAX_ERRORS and diagnostic not in self.diagnostics:
                self.diagnostics.append(diagnostic)
                self.errors += is_error


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Errors before warnings, each from the top of the file down."""
    return sorted(diagnostics, key=lambda each: (each.severity != "error", each.line or 0, each.column or 0))


def about(name: str, diagnostic: Diagnostic) -> Diagnostic:
    """The diagnostic, said of another file than the one in hand."""
    return replace(diagnostic, message=Message.joined(": ", [quote(name), diagnostic.message]))


def os_reason(error: OSError) -> str:
    """What the system said, as a message where the catalogue may know it."""
    return _OS_REASONS.get(error.strerror or "") or error.strerror or str(error)


def printable(text: str) -> str:
    """The text with each control or invisible character, line breaks too, spelt out: `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote(text: object) -> str:
    """A user's text as a message shows it: in quotes, printable and short."""
    return f'"{_one_line(str(text), 60)}"'


def plural(count: int, noun: str) -> str:
    """`1 word`, `2 words`: for English nouns whose plural only adds an s. `Message.counted` suits any language."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A help line that names the choice nearest to what was typed, or else all of them."""
    choices = list(choices)
    if close := nearest(typed, choices):
        return Message("did you mean {choice}?", choice=quote(close))
    return Message("use one of: {choices}", choices=", ".join(choices))


def nearest(typed: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_lower_case = {choice.lower(): choice for choice in choices}
    return next((by_lower_case[close] for close in get_close_matches(typed[:100].lower(), by_lower_case, n=1)), None)


def _one_line(text: str, limit: int) -> str:
    shown = printable(text[: limit + 1].replace("\n", " "))
    shown = shown if len(shown) <= limit else shown[: limit - 1] + "…"
    return text.shown_as(shown) if isinstance(text, Message) else shown
