"""What `grade --resume` keeps of the work that was done, in the journal of the output folder."""

from typing import Any

from batch.engine import OutputFolder
from batch_grader.answers.judgement import Judgement
from batch_grader.assignment.assignment import Assignment


class Memory:
    """Values by key. A key stands for all that went into its value, so nothing here is ever out of date."""

    def __init__(self, assignment: Assignment, folder: OutputFolder | None = None) -> None:
        self._assignment = assignment
        self._folder = folder if folder and folder.path and not assignment.student_may_look else None

    def get(self, key: str) -> Any:
        """What an earlier grading put there, or None."""
        return self._folder.journal.value(key) if self._folder and self._assignment.flags.resume else None

    def put(self, key: str, value: object) -> None:
        if self._folder:
            with self._folder.writing():
                self._folder.journal.add_value(key, value)

    def judgement(self, path: str, fingerprint: str) -> Judgement | None:
        """An earlier grading's judgement of the answer that has this fingerprint, to the puzzle at this path."""
        packed = self.get(self._key(path, fingerprint))
        return Judgement.unpacked(packed) if packed else None

    def keep(self, path: str, fingerprint: str, judgement: Judgement) -> None:
        """A fault is not kept, since its cause may be gone the next time."""
        if judgement.status != "fault":
            self.put(self._key(path, fingerprint), judgement.packed())

    def _key(self, path: str, fingerprint: str) -> str:
        return f"{self._assignment.stamp} {self._assignment.puzzles[path].fingerprint} {fingerprint}"
