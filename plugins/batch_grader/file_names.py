"""People's names as the names of files."""

import re
from collections import Counter
from collections.abc import Sequence

from batch.engine import hashed

_UNFIT_FOR_WINDOWS = re.compile(r'[<>:"/\\|?*]|^[ .]|[ .]$|^(?i:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)')


def file_name(name: str, *, has_twin: bool = False) -> str:
    """A person's name, fit for any disk and unlike any other's. A twin's differs only in letter case."""
    fit = _UNFIT_FOR_WINDOWS.sub("_", name.encode()[:150].decode(errors="ignore"))
    return hashed(fit, name, 150) if fit != name or "~" in name or has_twin else name


def file_names(names: Sequence[str]) -> list[str]:
    """The students' names, as those of their files and folders."""
    alike = Counter(name.casefold() for name in names)
    return [file_name(name, has_twin=alike[name.casefold()] > 1) for name in names]
