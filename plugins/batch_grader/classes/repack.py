"""A script that turns any archive into a plain zip, which it writes to standard output.

It runs as a process of its own, because C code may crash or hang on a damaged archive. It imports nothing of the
product, so that it starts quickly. Its arguments are the archive, a scratch folder, and the most bytes and the most
members that it may unpack.
"""

import io
import os
import re
import shutil
import stat
import sys
import tarfile
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from importlib import import_module
from typing import IO, TYPE_CHECKING, Any
from urllib.parse import quote

if TYPE_CHECKING:
    from pybit7z import BitArchiveItemInfo, BitArchiveReader

COPY = b"copy"  # the comment of a member that holds only the path of an earlier one with the same content

_DECOMPRESSORS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
# 7-Zip opens documents and programs too, whose parts must not pass for a student's files.
_ARCHIVES = ("SevenZip", "Rar", "Rar5", "Zip", "Arj", "Cab", "Cpio", "Deb", "Iso", "Lzh", "Udf", "Xar")
_LZ4_SIGNATURE = b"\x04\x22\x4d\x18"  # 7-Zip does not recognise this one by itself
_RAR4_END, _RAR4_END_BYTES = re.compile(rb"(?s)\x7b..[\x07-\x14]\0"), 20
_ESCAPED_BYTES = {0xEF00 + byte: 0xDC00 + byte for byte in range(128, 256)}  # 7-Zip's escapes, to Python's
_LONGEST_NAME = 4096
_CHUNK = 1 << 20
_LONGEST_TAR_HEADER = 2 << 20

_Opener = Callable[[str, str], IO[bytes]]


class Failure(IntEnum):
    """Why an archive does not open, as the script's exit code. If only one member fails, its comment has the name."""

    DAMAGED = 1
    TOO_LARGE = 3
    PASSWORD = 4
    METHOD = 5
    NO_ROOM = 6
    NO_LIBRARY = 7
    TOO_SLOW = 8


class _OutputZip:
    """The zip that is being written. Each name is percent-encoded, since its bytes may be in any code page."""

    def __init__(self, file: zipfile.ZipFile, bytes_left: int, members_left: int) -> None:
        self._file, self.bytes_left, self._members_left = file, bytes_left, members_left

    def reserve(self, size: int, members: int) -> None:
        self.bytes_left -= size
        self._members_left -= members
        if min(self.bytes_left, self._members_left) < 0:
            sys.exit(Failure.TOO_LARGE)

    def add(self, name: bytes, content: IO[bytes] | bytes = b"", mode: int = 0, comment: bytes = b"") -> None:
        info = zipfile.ZipInfo(quote(name[:_LONGEST_NAME]) + "/" * stat.S_ISDIR(mode))
        info.external_attr, info.comment = mode << 16, comment
        with self._file.open(info, "w", force_zip64=True) as member:
            shutil.copyfileobj(io.BytesIO(content) if isinstance(content, bytes) else content, member, _CHUNK)


def is_tar(start: bytes) -> bool:
    """A tar has no signature. It begins with a file's name, which may look like the signature of another archive."""
    try:
        return bool(tarfile.TarInfo.frombuf(start[: tarfile.BLOCKSIZE], "latin-1", "strict"))
    except tarfile.HeaderError:
        return False


def repack(path: str, scratch: str, out: _OutputZip) -> None:
    with open(path, "rb") as file:
        start = file.read(tarfile.BLOCKSIZE)
    if is_tar(start):
        _repack_tar(open, path, out)
    elif opener := _decompressor(start):
        _repack_tar(opener, path, out)
    else:
        _repack_with_7zip(path, start, scratch, out)


def _decompressor(start: bytes) -> _Opener | None:
    modules = (import_module(name) for signature, name in _DECOMPRESSORS.items() if start.startswith(signature))
    with suppress(ImportError):  # some builds of Python have no lzma
        return next((module.open for module in modules), None)
    return None


class _TarStream:
    """Guards against two faults of tarfile: it reads a header of any size, and takes a broken one for the end."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self.seek, self.tell = stream, stream.seek, stream.tell
        self.is_at_end_mark = False
        self.bytes_allowed = _LONGEST_TAR_HEADER

    def read(self, size: int) -> bytes:
        if not 0 <= size <= self.bytes_allowed:
            sys.exit(Failure.TOO_LARGE)
        self.bytes_allowed -= size
        data = self._stream.read(size)
        self.is_at_end_mark = data == bytes(tarfile.BLOCKSIZE)
        return data


def _repack_tar(opener: _Opener, path: str, out: _OutputZip) -> None:
    with opener(path, "rb") as stream:
        if holds_tar := is_tar(stream.read(tarfile.BLOCKSIZE)):
            stream.seek(0)
            _repack_members(stream, out)
        while rest := stream.read(_CHUNK):  # the checksum of a compressed file comes at its end
            out.reserve(len(rest), 0)
        if not holds_tar:
            sys.exit(Failure.METHOD if stream.tell() else Failure.DAMAGED)


def _repack_members(stream: IO[bytes], out: _OutputZip) -> None:
    watched: Any = _TarStream(stream)
    with tarfile.TarFile(fileobj=watched, encoding="utf-8") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]
            out.reserve(member.size, 1)
            name, target = _as_bytes(member.name), _as_bytes(member.linkname[:_LONGEST_NAME])
            if member.isdir():
                out.add(name, mode=stat.S_IFDIR)
            elif member.issym():
                out.add(name, target, mode=stat.S_IFLNK)
            elif member.islnk():
                out.add(name, target, comment=COPY)
            elif content := archive.extractfile(member):
                watched.bytes_allowed = member.size
                out.add(name, content)
            watched.bytes_allowed = _LONGEST_TAR_HEADER
    if not watched.is_at_end_mark:
        sys.exit(Failure.DAMAGED)


def _repack_with_7zip(path: str, start: bytes, scratch: str, out: _OutputZip) -> None:
    import pybit7z

    library = pybit7z.Bit7zLibrary(pybit7z.default_lib7zip())
    library.load_plugins([pybit7z.default_plugin_dir()])
    if not path.isprintable():  # it takes no path that is not Unicode
        path = shutil.copyfile(path, os.path.join(scratch, "archive"))
    lz4, zstd = map(library.get_external_in_format, ("lz4", "zstd"))
    compressions = (pybit7z.FormatLzma, pybit7z.FormatXz, pybit7z.FormatZ, lz4, zstd)
    archive = pybit7z.BitArchiveReader(library, path, lz4 if start.startswith(_LZ4_SIGNATURE) else pybit7z.FormatAuto)
    if _is_cut_short(archive):
        sys.exit(Failure.DAMAGED)
    sort, most = archive.detected_format(), out.bytes_left
    if sort in (pybit7z.FormatRar5, *compressions):  # these need not state their size
        archive.set_ratio_callback(lambda _, unpacked: _stop_past(most, unpacked))
    if sort in compressions:
        archive.extract_to(folder := os.path.join(scratch, "tar"))
        _repack_tar(open, os.path.join(folder, *os.listdir(folder)), out)
    elif sort in (getattr(pybit7z, f"Format{name}") for name in _ARCHIVES):
        _repack_items(archive, out)
    else:
        sys.exit(Failure.DAMAGED)


def _is_cut_short(archive: "BitArchiveReader") -> bool:
    from pybit7z import BitProperty, FormatRar

    errors = archive.archive_property(BitProperty.ErrorFlags)
    if errors.is_uint32() and errors.get_uint64():
        return True
    if archive.detected_format() != FormatRar:
        return False
    offset, size = map(archive.archive_property, (BitProperty.Offset, BitProperty.PhySize))
    end = size.get_uint64() + (offset.get_uint64() if offset.is_uint64() else 0)
    with open(archive.archive_path(), "rb") as file:  # 7-Zip does not insist on the last block of a RAR 4
        file.seek(max(0, end - _RAR4_END_BYTES))
        return not _RAR4_END.search(file.read(_RAR4_END_BYTES))


def _stop_past(most: int, unpacked: int) -> None:
    if unpacked > most:
        os._exit(Failure.TOO_LARGE)  # no exception gets through 7-Zip


def _repack_items(archive: "BitArchiveReader", out: _OutputZip) -> None:
    from pybit7z import BitException

    out.reserve(0, archive.items_count())
    out.reserve(archive.size(), 0)
    items, unpacked = archive.items(), {}
    if archive.is_solid():  # unpack all at once, or each member would be unpacked from the archive's start
        with suppress(BitException, MemoryError):
            unpacked = archive.extract_to()
    path_counts = Counter(item.path() for item in items)
    for item in items:
        name = _as_bytes(item.path())
        if item.is_dir():
            out.add(name, mode=stat.S_IFDIR)
        elif target := _link(item, "CopyLink") or _link(item, "HardLink"):
            out.add(name, target, comment=COPY)
        elif target := _link(item, "SymLink"):
            out.add(name, target, mode=stat.S_IFLNK)
        else:
            content = unpacked.pop(item.path(), None) if path_counts[item.path()] == 1 else None
            try:
                out.add(name, archive.extract_to(item.index()) if content is None else content, item.attributes() >> 16)
            except BitException as error:
                out.add(name, comment=(Failure.PASSWORD if item.is_encrypted() else _failure_of(error)).name.encode())


def _link(item: "BitArchiveItemInfo", sort: str) -> bytes:
    from pybit7z import BitProperty

    target = item.item_property(getattr(BitProperty, sort))
    return _as_bytes(target.get_string()) if target.is_string() else b""


def _as_bytes(name: str) -> bytes:
    return name.translate(_ESCAPED_BYTES).encode(errors="surrogateescape")


def _failure_of(error: Exception) -> Failure:
    if isinstance(error, ImportError):
        return Failure.NO_LIBRARY
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno):
        return Failure.NO_ROOM
    # 7-Zip's errors differ only in their words.
    words = {"password": Failure.PASSWORD, "unsupported": Failure.METHOD, "memory|space": Failure.NO_ROOM}
    return next((failure for word, failure in words.items() if re.search(word, str(error), re.I)), Failure.DAMAGED)


if __name__ == "__main__":
    try:
        with zipfile.ZipFile(sys.stdout.buffer, "w") as repacked:
            repack(sys.argv[1], sys.argv[2], _OutputZip(repacked, int(sys.argv[3]), int(sys.argv[4])))
    except Exception as failure:
        os._exit(_failure_of(failure))  # on a full disk, a last flush would change the code
