"""Turns students' names into names for files and folders."""

import re
from collections import Counter
from collections.abc import Sequence

from batch.engine import hashed

_UNFIT_FOR_WINDOWS = re.compile(r'[<>:"/\\|?*]|^[ .]|[ .]$|^(?i:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)')


def file_name(name: str, *, has_case_twin: bool = False) -> str:
    """A name that any disk takes, and that no other name gives. A case twin differs from it only in letter case."""
    fit = _UNFIT_FOR_WINDOWS.sub("_", name.encode()[:150].decode(errors="ignore"))
    return hashed(fit, name, 150) if fit != name or "~" in name or has_case_twin else name


def file_names(names: Sequence[str]) -> list[str]:
    """A name for each student's file or folder."""
    alike = Counter(name.casefold() for name in names)
    return [file_name(name, has_case_twin=alike[name.casefold()] > 1) for name in names]
