"""The teacher's own part of the statement, and the files that it shows or links to."""

import os
from collections.abc import Collection
from pathlib import Path, PureWindowsPath
from urllib.parse import quote, unquote, urlsplit

from batch import Message, UsageError
from batch.engine import CONFIG_NAME, is_hidden, os_reason
from batch_grader.assignment.assignment import Assignment
from batch_grader.publishing.markdown import to_html

_FOLDER = "files"  # so that no file of the teacher's can take the place of a test or an example


class Preface:
    """`files` go by their names in the handout. Raises `UsageError` for one that cannot or must not be handed out.

    `secrets` are the puzzles' files that some student does not get.
    """

    def __init__(self, assignment: Assignment, secrets: Collection[str]) -> None:
        self._assignment = assignment
        self._root = Path(os.path.realpath(assignment.inputs[0].root))
        self._secrets = secrets
        self.files: dict[str, bytes] = {}
        self.html = to_html(assignment.config.get("statement", ""), self._take_along)

    def has(self, path: str) -> bool:
        """Whether the file at this path inside the assignment's folder goes along."""
        return f"{_FOLDER}/{path}" in self.files

    def _take_along(self, address: str) -> str:
        """Returns the address that the file has in the handout. One on the web, or in the page itself, stays."""
        parts = urlsplit(address)
        has_drive = len(parts.scheme) == 1
        if not has_drive and (parts.scheme or parts.netloc or not parts.path):
            return address
        written = unquote(address if has_drive else parts.path)
        path = self._path_of(written)
        try:
            self.files[f"{_FOLDER}/{path}"] = (self._root / path).read_bytes()
        except OSError as error:
            raise _refusal(written, os_reason(error)) from error
        return parts._replace(path=quote(f"{_FOLDER}/{path}")).geturl()

    def _path_of(self, written: str) -> str:
        """Inside the assignment's folder, once all links are followed."""
        spelt = PureWindowsPath(written)  # which takes both sorts of slash
        file = Path(os.path.realpath(self._root.joinpath(*spelt.parts)))
        if spelt.anchor or not file.is_relative_to(self._root):
            hint = Message("put it beside batch.yaml, and name it by its path from there")
            raise _refusal(written, Message("it is outside the assignment's folder"), hint)
        if not os.path.isfile(file):
            hint = Message("put it beside batch.yaml; an address on the web begins with https://")
            raise _refusal(written, Message("there is no such file"), hint)
        path = file.relative_to(self._root).as_posix()
        if self._is_hidden(path) or any(map(file.samefile, self._secrets)):
            hint = Message("if students may see it, link to a copy that no hidden group matches")
            raise _refusal(written, Message("it is hidden from students"), hint)
        return path

    def _is_hidden(self, path: str) -> bool:
        """`batch.yaml` says what is expected of the hidden puzzles."""
        is_private = path.lower() == CONFIG_NAME or any(map(is_hidden, path.split("/")))
        return is_private or self._assignment.hides(path)


def _refusal(file: str, reason: str, hint: str | None = None) -> UsageError:
    message = Message("the statement names {file}, which cannot be handed out: {reason}", file=file, reason=reason)
    return UsageError(message, help=hint)
