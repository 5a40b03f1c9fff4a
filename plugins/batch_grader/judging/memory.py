"""What `grade --resume` keeps of the work that was done, in the journal of the output folder."""

from typing import Any

from batch.engine import OutputFolder


class Memory:
    """Values by key. A key stands for all that went into its value, so nothing here is ever out of date."""

    def __init__(self, folder: OutputFolder | None = None, *, resume: bool = False) -> None:
        self._folder, self._resume = folder if folder and folder.path else None, resume

    def get(self, key: str) -> Any:
        """What an earlier grading put there, or None."""
        return self._folder.journal.value(key) if self._folder and self._resume else None

    def put(self, key: str, value: object) -> None:
        if self._folder:
            with self._folder.writing():
                self._folder.journal.add_value(key, value)
