"""A script that turns any archive that libarchive reads into a zip, from standard input to standard output.

It runs as a process of its own, because C code may crash or hang on a damaged archive. It imports nothing of the
driver, so that it starts quickly. Its arguments are the most bytes and the most members that it may unpack.
"""

import bz2
import gzip
import io
import locale
import os
import stat
import sys
import warnings
import zipfile
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import quote

TOO_LARGE = 3  # the exit code at either limit

# libarchive does not check the sum of the one, and needs an outside program for the other.
_COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open}


def repack(data: bytes, bytes_left: int, members_left: int) -> int:
    """Each name is percent-encoded, since its bytes may be in any code page."""
    import archi  # the driver imports this file for its name, and must not load the library

    if decompress := _COMPRESSIONS.get(data[:2]):
        with decompress(io.BytesIO(data)) as file:
            data = file.read(bytes_left + 1)
        if len(data) > bytes_left:
            return TOO_LARGE
    if data.startswith(b"Rar!") or data[257:262] == b"ustar":
        # Cut short between two members, these would pass for whole. Now only their end mark stops the reader in time.
        data += b"\xff" * 65536
    with zipfile.ZipFile(sys.stdout.buffer, "w") as repacked:
        archive = archi.Archive(io.BytesIO(data))  # it reads `data` in place, and holds no reference to it
        for entry in archive:
            bytes_left, members_left = bytes_left - entry.size, members_left - 1
            if min(bytes_left, members_left) < 0:
                return TOO_LARGE
            if stat.S_ISREG(entry.mode) or stat.S_ISDIR(entry.mode):
                name = quote(os.fsencode(entry.filename)) + "/" * stat.S_ISDIR(entry.mode)
                repacked.writestr(zipfile.ZipInfo(name), entry.read())
    return 0


if __name__ == "__main__":
    for name in ("en_US.UTF-8", "C.UTF-8", ".UTF-8"):  # libarchive spells names in the locale's encoding
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
    warnings.filterwarnings("error", ".*(CRC|checksum)")  # archi only warns of a wrong sum
    sys.exit(repack(sys.stdin.buffer.read(), *map(int, sys.argv[1:])))
