"""Gives each student's program a folder to run in."""

import os
from collections.abc import Sequence
from pathlib import Path

from batch._api.diagnostic import Diagnostic, Malformed, quote
from batch._grading.answers import Absent
from batch._grading.students import Submission
from batch._grading.uploads import MAX_STUDENT_BYTES, Allowance, Upload, about
from batch._pipeline.inputs import is_hidden


def workspace(submission: Submission, spare: Path, command: Sequence[str]) -> str | Absent:
    """The student's own folder; or, for work in zips and downloads, `spare` with a copy of it."""
    files = [upload for upload in submission.uploads if not upload.is_folder]
    if not files:
        return Absent("missing", [Diagnostic(code="no-answer", message="no program was found")])
    if submission.folder and not all(upload.is_archive for upload in files):
        return _innermost(submission.folder, command)
    allowance = Allowance()
    for upload in allowance.unpacked(files):
        try:
            _copy(upload, allowance.read(upload, MAX_STUDENT_BYTES), spare)
        except Malformed as error:
            return Absent("unreadable", about(upload.name, error))
    if not spare.exists():
        nothing = Diagnostic(code="bad-archive", message="the archive holds no file")
        return Absent("unreadable", allowance.problems[:20] or [nothing])
    return _innermost(str(spare), command)


def _copy(upload: Upload, data: bytes, folder: Path) -> None:
    path = Path(os.path.normpath(folder.joinpath(*upload.parts)))
    try:
        if not path.is_relative_to(folder):  # on Windows, a name such as C:x
            raise ValueError(upload.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o755)  # a zip made on Windows does not say which files are programs
    except (OSError, ValueError) as error:
        raise Malformed(f"no file can be named {quote(upload.parts[-1])}", code="bad-archive") from error
    path.write_bytes(data)


def _innermost(folder: str, command: Sequence[str]) -> str:
    """Go down through folders that only wrap the work, unless the command names a path from here."""
    named = {Path(part).parts[0] for part in command if Path(part).parts}
    while True:
        try:
            entries = [entry for entry in os.scandir(folder) if not is_hidden(entry.name)]
        except OSError:
            return folder
        if len(entries) != 1 or not entries[0].is_dir(follow_symlinks=False) or entries[0].name in named:
            return folder
        folder = entries[0].path
