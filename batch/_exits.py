"""Exit codes, and the error that ends a command before or outside the work on any one file."""

OK = 0
FAILED = 1
USAGE = 2
FAULT = 3
INTERRUPTED = 130


class UsageError(Exception):
    """Something that the user must put right. `report` is a rendered error report to show first."""

    def __init__(self, message: str, *, help: str | None = None, report: str = "") -> None:
        super().__init__(message)
        self.help = help
        self.report = report
