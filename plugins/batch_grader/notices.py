"""What the teacher is told beside the marks."""

from collections.abc import Iterable, Sequence

from batch import Diagnostic, quote

_NAMES_SHOWN = 5


def notice(code: str, message: str, hint: str | None = None, students: Iterable[str] = ()) -> Diagnostic:
    """A warning that points at no line."""
    return Diagnostic(severity="warning", code=code, message=message, help=hint, students=tuple(students))


def some_of(names: Sequence[str]) -> str:
    return ", ".join([*map(quote, names[:_NAMES_SHOWN]), *["…"] * (len(names) > _NAMES_SHOWN)])
