"""Exit codes."""

OK = 0
FAILED = 1
USAGE = 2
FAULT = 3
INTERRUPTED = 130
