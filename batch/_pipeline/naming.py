"""The name of an input's output file."""

import hashlib
import os
import re

_MAX_NAME_BYTES = 255
# With the output folder before it, a path must stay within the 260 of Windows, or the 1,024 of macOS.
_MAX_PATH_BYTES = 160 if os.name == "nt" else 900
# An input folder with such a name would stand in the way of a file that the run writes.
_OUTPUT_LIKE = re.compile(r"(?i).*\.(solution|error)\.txt|(results|grades|junit|report)\.\w+")


def output_name(path: str, ending: str) -> str:
    """The path with the ending, shortened with a hash wherever a disk could not take it."""
    if len(path.encode()) > _MAX_PATH_BYTES:
        return _hashed(path.rpartition("/")[2], path) + ending
    *folders, name = path.rstrip("/").split("/")
    if len((name + ending).encode()) > _MAX_NAME_BYTES:
        name = _hashed(name, name)
    folders = [_hashed(folder, folder) if _is_awkward(folder) else folder for folder in folders]
    return "/".join([*folders, name + ending])


def _is_awkward(folder: str) -> bool:
    return len(folder.encode()) > _MAX_NAME_BYTES or bool(_OUTPUT_LIKE.fullmatch(folder))


def _hashed(name: str, identity: str) -> str:
    return f"{name.encode()[:120].decode(errors='ignore')}~{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
