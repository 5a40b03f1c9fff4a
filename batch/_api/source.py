"""A file's content, as a format or a kind gets it."""

from collections.abc import Callable
from functools import cached_property
from pathlib import PurePath

from batch._api.diagnostic import Diagnostic
from batch._api.text import decode


class Source:
    """The bytes of one file. Read `data` or `text`, never `path`: the file may be on another machine."""

    def __init__(
        self,
        path: PurePath,
        data: bytes,
        *,
        encoding: str | None = None,
        report: Callable[[Diagnostic], None] = lambda diagnostic: None,
    ) -> None:
        self.path = path
        self.data = data
        self.encoding = encoding  # as `--encoding` gave it
        self._report = report

    @cached_property
    def text(self) -> str:
        """The decoded text, with `\\n` for every line end. Raises `Malformed` if the file is not text."""
        text, guess = decode(self.data, self.encoding)
        if guess:
            self.report(
                Diagnostic(
                    severity="warning",
                    code="encoding-guessed",
                    message=f"the file is not UTF-8, and was read as {guess}",
                    help="save it as UTF-8, or name its encoding with --encoding",
                )
            )
        return text

    def report(self, diagnostic: Diagnostic) -> None:
        """Note a warning, or an error after which reading can go on to find more."""
        self._report(diagnostic)
