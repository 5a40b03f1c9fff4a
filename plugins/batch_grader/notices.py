"""Notices are the warnings that a teacher gets beside the marks."""

from collections.abc import Iterable, Sequence

from batch import Diagnostic, Message, UsageError, quote

_NAMES_SHOWN = 5


def notice(code: str, message: str, hint: str | None = None, students: Iterable[str] = ()) -> Diagnostic:
    """A warning that belongs to no line of a file."""
    return Diagnostic(severity="warning", code=code, message=message, help=hint, students=tuple(students))


def usage_error(where: str, problem: Diagnostic) -> UsageError:
    """Stops the command for a problem in a file that the teacher gave."""
    return UsageError(Message.joined(": ", [where, problem.message]), help=problem.help)


def some_of(names: Sequence[str]) -> str:
    """The first few names in quotes, with an ellipsis for the rest."""
    return ", ".join([*map(quote, names[:_NAMES_SHOWN]), *["…"] * (len(names) > _NAMES_SHOWN)])
