"""Why a student's program cannot be run at all."""

from batch import Diagnostic
from batch_grader.answers.judgement import Judgement


class NotRunnable(Exception):
    """Each of the student's answers gets this verdict. The diagnostic may point into `source`, whose name is `file`."""

    def __init__(self, verdict: str, diagnostic: Diagnostic, file: str = "", source: bytes = b"") -> None:
        super().__init__(verdict, diagnostic, file, source)
        self.verdict, self.diagnostic = verdict, diagnostic
        self.judgement = Judgement.of(verdict, [diagnostic], file, source)
