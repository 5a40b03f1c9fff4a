"""What differs by system in running a program, behind `System` and `Process`."""

import os
import sys
import threading

from batch_grader.sandbox.interface import Access, Exit, Launch, Process, System, Usage

__all__ = ["Access", "Exit", "Launch", "Process", "System", "Usage", "this_system"]

_local = threading.local()


def this_system() -> System:
    """The system of this thread, which runs one program at a time. A forked process gets its own."""
    if getattr(_local, "owner", None) != os.getpid():
        _local.system, _local.owner = _new_system(), os.getpid()
    system: System = _local.system
    return system


def _new_system() -> System:
    if sys.platform == "linux":
        from batch_grader.sandbox.linux import Linux

        return Linux()
    if sys.platform == "win32":
        from batch_grader.sandbox.windows import Windows

        return Windows()
    from batch_grader.sandbox.portable import Portable

    return Portable()
