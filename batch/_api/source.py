"""A file's content, as a format or a kind gets it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import PurePath
from typing import Any

from batch._api.diagnostic import Diagnostic, Malformed, quote
from batch._api.message import Message
from batch._api.text import decode


class Source:
    """The bytes of one file. Read `data` or `text`, never `path`: the file may be on another machine."""

    def __init__(
        self,
        path: PurePath | str,
        data: bytes,
        *,
        encoding: str | None = None,
        report: Callable[[Diagnostic], None] = lambda diagnostic: None,
        options: Mapping[str, Any] | None = None,
        file: Callable[[str], "Source"] | None = None,
    ) -> None:
        self._path = path
        self.data = data
        self.encoding = encoding  # as `--encoding` gave it
        self.options = options or {}  # as in `Context`, for a puzzle's own file
        self.guessed_encoding: str | None = None  # once `text` has been read
        self.report = report  # notes a warning, or an error after which reading can go on to find more
        self._file = file

    @cached_property
    def path(self) -> PurePath:
        return PurePath(self._path) if isinstance(self._path, str) else self._path

    @cached_property
    def text(self) -> str:
        """The decoded text, with `\\n` for every line end. Raises `Malformed` if the file is not text."""
        text, guess = decode(self.data, self.encoding)
        if guess:
            self.guessed_encoding = guess
            word = quote(next((word for word in text.split(maxsplit=100_000) if not word.isascii()), ""))
            message = Message("the file is not UTF-8, and was read as {encoding}: {word}", encoding=guess, word=word)
            hint = Message("save it as UTF-8, or name its encoding with --encoding")
            self.report(Diagnostic(severity="warning", code="encoding-guessed", message=message, help=hint))
        return text

    def file(self, name: str) -> "Source":
        """As `Context.file`, for a puzzle's own file."""
        if self._file is None:
            raise Malformed(Message("there is no file {file}", file=name), code="unreadable")
        return self._file(name)
