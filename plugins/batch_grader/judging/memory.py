"""Keeps judgements in the journal of the output folder, so that `grade --resume` need not make them again."""

from typing import Any

from batch.engine import OutputFolder
from batch_grader.answers.submitted import digest
from batch_grader.assignment.assignment import Assignment


class Memory:
    """A value is kept under a key that is made of all that it depends on, so nothing here is ever out of date."""

    def __init__(self, assignment: Assignment, folder: OutputFolder | None = None) -> None:
        self._assignment = assignment
        self._folder = folder if folder and folder.path and not assignment.student_may_look else None

    def key(self, paths: list[str], *more: object) -> str:
        """For a value that depends on the assignment's settings, on the puzzles at these paths, and on `more`."""
        puzzles = [self._assignment.puzzles[path].fingerprint for path in paths]
        return digest(b"", (self._assignment.stamp, puzzles, more))

    def get(self, key: str) -> Any:
        """What an earlier grading put there, or None."""
        return self._folder.journal.value(key) if self._folder and self._assignment.flags.resume else None

    def put(self, key: str, value: object) -> None:
        if self._folder:
            with self._folder.writing():
                self._folder.journal.add_value(key, value)
