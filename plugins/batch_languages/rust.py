"""Rust, without Cargo and its crates."""

import os
import shutil
import subprocess
from contextlib import suppress

from batch import Language
from batch_languages import common


def _compiler(name: str) -> str | None:
    """The real compiler. What rustup puts on the path only looks it up, in the teacher's own settings."""
    if not (path := shutil.which(name)):
        return None
    with suppress(OSError, subprocess.SubprocessError):
        home = subprocess.run([path, "--print", "sysroot"], capture_output=True, check=True, timeout=60).stdout
        return shutil.which(name, path=os.path.join(os.fsdecode(home.strip()), "bin")) or path
    return None


RUST = Language(
    name="rust",
    extensions=(".rs",),
    build=[
        f"rustc -O -A warnings -C strip=symbols --error-format short --edition {edition} --crate-name program"
        " -o {program} {entry}"
        for edition in (2021, 2024, 2015)
    ],
    run="{program}",
    sample='fn main() { println!("ok"); }\n',
    main=r"\bfn\s+main\s*\(",
    imports=r"\bmod\s+(\w+)\s*;",
    looks_like=r"^fn main\(",
    comments=common.SLASH_COMMENTS,
    strings=r""""(?:\\(?s:.)|[^"\\])*"|'(?:\\.|[^'\\\n])'""",
    find=_compiler,
    error=r"^(?P<file>[^:\n]+):(?P<line>\d+):\d+: error(?:\[\w+\])?: (?P<text>.*)",
    exception=r"panicked at (?:.*:\n)?(?P<text>.*)|^thread .* (?P<text_>has overflowed its stack)",
    place=r"(?:panicked at |', )(?P<file>[^:'\n]+):(?P<line>\d+)",
    out_of_memory=r"memory allocation of \d+ bytes failed",
    misread=r"ParseIntError|kind: NotFound",
    hints={
        "out of bounds|out of range": common.BAD_INDEX,
        "`None` value": common.NO_VALUE,
        "ParseIntError": common.NOT_A_NUMBER,
        "overflowed its stack": common.DEEP_RECURSION,
        "divide by zero": common.DIVISION,
    },
    doubts={
        r"unresolved import `(?!std|crate|self|super)|can't find crate|un\w+ed crate": common.NO_LIBRARY,
        r"error\[E0658\]": common.TOO_NEW,
    },
)
