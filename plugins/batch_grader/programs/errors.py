"""Why a student's work cannot be run at all."""

from typing import Literal

from batch import Diagnostic


class NotRunnable(Exception):
    """Gives each of the student's answers this verdict. `file` is the source that the diagnostic points into."""

    def __init__(
        self, verdict: Literal["missing", "unreadable", "wrong", "fault"], diagnostic: Diagnostic, file: str = ""
    ) -> None:
        super().__init__(verdict, diagnostic, file)
        self.verdict, self.diagnostic, self.file = verdict, diagnostic, file
