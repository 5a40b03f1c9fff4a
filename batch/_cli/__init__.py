"""The command line: a module for each command, which parses flags and prints."""

from enum import IntEnum


class ExitCode(IntEnum):
    OK = 0
    FAILED = 1
    USAGE = 2
    FAULT = 3
    INTERRUPTED = 130
