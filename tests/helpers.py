"""Small puzzles, and ways to put them on disk."""

import io
import json
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BATCH = [sys.executable, "-m", "batch"]

WINDOWS = sys.platform == "win32"
QUICK_LANGUAGES = ("python", "py", "c")  # by name and by extension

posix_only = pytest.mark.skipif(WINDOWS, reason="it needs the links, the names of files or the shell of POSIX")
windows_only = pytest.mark.skipif(not WINDOWS, reason="it is for Windows")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs the signals and the files of Linux")


def in_language(language, *values, **keys):
    """A case for `parametrize`, which is slow unless its language is Python or C."""
    return pytest.param(*values, marks=[] if language in QUICK_LANGUAGES else pytest.mark.slow, **keys)


FRAME = ["___", "_#_", "___"]
FRAME_WORDS = ["sun", "sea", "nut", "art"]
FRAME_FILL = "SUN\nE#U\nART\n"


def crossword_text(rows=FRAME, words=FRAME_WORDS):
    return "\n".join([f"{len(rows)} {len(rows[0])}", *rows, *words]) + "\n"


def crossword(**keys):
    return {"kind": "crossword", "grid": FRAME, "words": FRAME_WORDS} | keys


def game(board, *moves, **keys):
    return {"kind": "minesweeper", "board": board, "moves": list(moves)} | keys


def assignment(board, start=(1, 1), **keys):
    return {"kind": "minesweeper", "board": board, "start": list(start)} | keys


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content, ensure_ascii=False, indent=1)
    return content if isinstance(content, bytes) else content.encode()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def is_alive(pid):
    """On Linux or Windows. A process that has ended but that nobody has reaped is not alive."""
    if WINDOWS:
        return _is_alive_on_windows(int(pid))
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def _is_alive_on_windows(pid):
    import _winapi

    try:
        process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
    except OSError:
        return False
    try:
        return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
    finally:
        _winapi.CloseHandle(process)


def codes(result):
    return [diagnostic.code for diagnostic in result.diagnostics]


def places(result):
    return [(diagnostic.code, diagnostic.line, diagnostic.column) for diagnostic in result.diagnostics]
