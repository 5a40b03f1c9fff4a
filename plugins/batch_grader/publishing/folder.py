"""Checks `--out`. Students get all that is in that folder, so it must hold nothing that is for the teacher alone."""

import json
import os
from pathlib import Path

from batch import Message, UsageError
from batch.engine import JOURNAL_SUFFIX, is_hidden, portable, walk
from batch_grader.grading import HANDOUT_JOURNAL


def check_out(out: str | None) -> None:
    """Raises `UsageError` unless the folder is new, or an earlier handout with no results in it."""
    if not out:
        raise UsageError(Message("name a folder for what the students get with --out"))
    if not os.path.isdir(out):
        return
    names = os.listdir(out)
    if HANDOUT_JOURNAL not in names and not all(map(is_hidden, names)):
        message = Message("{out} holds other files, which the students would get too", out=portable(out))
        raise UsageError(message, help=Message("choose another --out"))
    for parts, folder, files, folders in walk(out):
        has_results = any(name.endswith(JOURNAL_SUFFIX) and name != HANDOUT_JOURNAL for name in files or ())
        if has_results and parts and _is_a_students_check(folder):
            folders.clear()  # its earlier gradings are of the same sort
        elif has_results:
            message = Message(
                "{folder} holds grades or results, which the students would get too", folder=portable(folder)
            )
            raise UsageError(message, help=Message("move them away, or choose another --out"))


def _is_a_students_check(folder: str) -> bool:
    """Whether this is one work graded on the `tests` beside it, as a teacher leaves it after trying the handout."""
    try:
        (student,) = json.loads(Path(folder, "grades.json").read_bytes())["students"]
        tests = Path(folder).parent / "tests"
        return all((tests / answer["puzzle"]).is_file() for answer in student["answers"])
    except (OSError, ValueError, KeyError, TypeError):
        return False
