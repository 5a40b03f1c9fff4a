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
    """Raises `UsageError` if the text names a file that cannot be handed out, or one of the `secret_files`."""

    def __init__(self, assignment: Assignment, secret_files: Collection[str]) -> None:
        self._assignment = assignment
        self._root = Path(os.path.realpath(assignment.inputs[0].root))
        self._secret_files = secret_files
        self.files: dict[str, bytes] = {}  # by their names in the handout
        self.html = to_html(assignment.config.get("statement", ""), self._hand_out)

    def has(self, path: str) -> bool:
        """Whether the file at this path inside the assignment's folder is handed out."""
        return f"{_FOLDER}/{path}" in self.files

    def _hand_out(self, address: str) -> str:
        """Add a file to the handout, and return its new address. An address on the web or within the page stays."""
        parts = urlsplit(address)
        has_drive = len(parts.scheme) == 1
        if not has_drive and (parts.scheme or parts.netloc or not parts.path):
            return address
        written = unquote(address if has_drive else parts.path)
        path = self._path_of(written)
        try:
            self.files[f"{_FOLDER}/{path}"] = (self._root / path).read_bytes()
        except OSError as error:
            raise _cannot_hand_out(written, os_reason(error)) from error
        return parts._replace(path=quote(f"{_FOLDER}/{path}")).geturl()

    def _path_of(self, written: str) -> str:
        """The file's path inside the assignment's folder, once all links are followed."""
        given = PureWindowsPath(written)  # which takes both sorts of slash
        file = Path(os.path.realpath(self._root.joinpath(*given.parts)))
        if given.anchor or not file.is_relative_to(self._root):
            hint = Message("put it beside batch.yaml, and name it by its path from there")
            raise _cannot_hand_out(written, Message("it is outside the assignment's folder"), hint)
        if not os.path.isfile(file):
            hint = Message("put it beside batch.yaml; an address on the web begins with https://")
            raise _cannot_hand_out(written, Message("there is no such file"), hint)
        path = file.relative_to(self._root).as_posix()
        if self._is_hidden(path) or any(map(file.samefile, self._secret_files)):
            hint = Message("if students may see it, link to a copy that no hidden group matches")
            raise _cannot_hand_out(written, Message("it is hidden from students"), hint)
        return path

    def _is_hidden(self, path: str) -> bool:
        """`batch.yaml` counts as hidden, since it says what is expected of the hidden puzzles."""
        is_private = path.lower() == CONFIG_NAME or any(map(is_hidden, path.split("/")))
        return is_private or self._assignment.hides(path)


def _cannot_hand_out(file: str, reason: str, hint: str | None = None) -> UsageError:
    message = Message("the statement names {file}, which cannot be handed out: {reason}", file=file, reason=reason)
    return UsageError(message, help=hint)
