"""Lists an archive's members under the names that their sender gave them. Nothing is ever unpacked by name.

A zip is read in place, since a class's may hold gigabytes that nobody asks for. Any other is first repacked as a zip.
"""

import io
import re
import struct
import subprocess
import sys
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Sequence
from typing import BinaryIO, NamedTuple
from urllib.parse import unquote_to_bytes

from batch import Malformed, Message
from batch_grader.classes import repack

MAX_NAME_LENGTH = 600  # no real archive has longer paths, and matching or unpacking them could take for ever

_SUFFIX = re.compile(r"(?i)\.(zip|rar|7z|t[gx]z|tbz2?|tar(\.(gz|bz2|xz|zst))?|gz|bz2|xz|zst)\Z")
_RUSSIAN_CODE_PAGES = ("cp866", "windows-1251", "koi8-r")
_REPACK_SECONDS = 120
_UTF8_NAME = 0x800
_UNICODE_PATH = 0x7075
_ENCRYPTED = 0x1
_PACK_AGAIN = Message("send a plain .zip, made again with no password")

# Whether a file's name is that of an answer.
Knows = Callable[[str], bool]


class Member(NamedTuple):
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo

    def read(self) -> bytes:
        """Raises `Malformed`."""
        if self.info.flag_bits & _ENCRYPTED:
            raise _bad_archive(Message("it is protected by a password"))
        # For the other methods zipfile cannot stop at a size, so a small file could fill the memory.
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _bad_archive(Message("it is packed by a method other than Deflate"))
        try:
            with self.archive.open(self.info) as file:
                return file.read(self.info.file_size + 1)
        except Exception as error:
            raise _bad_archive(Message("it is damaged inside its zip")) from error


def archive_stem(name: str) -> str:
    """The name without an archive's extensions, if it has any."""
    return _SUFFIX.sub("", name)


def list_members(file: str | bytes, knows: Knows, most_bytes: int, most_members: int) -> list[tuple[str, Member]]:
    """Of the archive at this path, or with these bytes, whatever its extension says. Raises `Malformed`."""
    with io.BytesIO(file) if isinstance(file, bytes) else open(file, "rb") as stream:
        repacked = None if stream.read(2) == b"PK" else _repacked(stream, most_bytes, most_members)
    # Counted in the bytes, since opening a zip already builds an object for each member.
    if isinstance(file, bytes) and not repacked and file.count(b"PK\x01\x02") > most_members:
        raise _too_large()
    try:
        source = repacked or file
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except Exception as error:  # zipfile lets a dozen kinds of exception through from a damaged file
        raise _bad_archive(Message("the zip is damaged or cut short")) from error
    members = archive.infolist()
    names = [unquote_to_bytes(each.filename) if repacked else _name_in_zip(each) for each in members]
    return [(name, Member(archive, each)) for name, each in zip(spelt(names, knows), members, strict=True)]


def spelt(names: Sequence[str | bytes], knows: Knows) -> list[str]:
    """Those that are bytes share an encoding: the one in which most of them name answers, or else the likeliest."""
    sample = [name for name in names if isinstance(name, bytes) and not name.isascii() and len(name) <= MAX_NAME_LENGTH]

    def answers_named(encoding: str) -> int:
        return sum(knows(re.split(r"[/\\]", name.decode(encoding, "replace"))[-1]) for name in sample)

    encoding = max([_likeliest(b" ".join(sample)), *_RUSSIAN_CODE_PAGES, "cp437"], key=answers_named)
    texts = (name.decode(encoding, "replace") if isinstance(name, bytes) else name for name in names)
    return [unicodedata.normalize("NFC", text) for text in texts]  # macOS spells й as two characters


def _likeliest(names: bytes) -> str:
    if names.decode(errors="ignore").encode() == names:
        return "utf-8"
    # Latin words with a few accents. In CP866 the same bytes would be Russian capitals.
    if re.sub(r"(?<=[a-zA-Z])[À-ÿ]{1,2}|[À-ÿ]{1,2}(?=[a-zA-Z])", "", names.decode("cp437")).isascii():
        return "cp437"
    import chardet

    guess = chardet.detect(names, include_encodings=_RUSSIAN_CODE_PAGES, no_match_encoding="cp866")
    return guess["encoding"] or "cp866"


def _repacked(stream: BinaryIO, most_bytes: int, most_members: int) -> bytes:
    stream.seek(0)
    command = [sys.executable, "-P", "-X", "utf8", repack.__file__, str(most_bytes), str(most_members)]
    try:
        done = subprocess.run(command, input=stream.read(), capture_output=True, timeout=_REPACK_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        if isinstance(error, subprocess.CalledProcessError) and error.returncode == repack.TOO_LARGE:
            raise _too_large() from error
        raise _bad_archive(Message("the archive is damaged, cut short or protected by a password")) from error
    return done.stdout


def _name_in_zip(member: zipfile.ZipInfo) -> str | bytes:
    """As text if the zip has it in UTF-8: so flagged, or in the Unicode Path field that WinRAR and 7-Zip add."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    plain = member.orig_filename.encode("cp437")
    # The field holds a checksum of the plain name, by which a rename in an older program shows.
    start = struct.pack("<BI", 1, zlib.crc32(plain))
    extra = io.BytesIO(member.extra)
    while len(head := extra.read(4)) == 4:
        sort, size = struct.unpack("<HH", head)
        body = extra.read(size)
        if sort == _UNICODE_PATH and body.startswith(start):
            return body.removeprefix(start).decode(errors="replace")
    return plain


def _bad_archive(message: str) -> Malformed:
    return Malformed(message, code="bad-archive", help=_PACK_AGAIN)


def _too_large() -> Malformed:
    return Malformed(Message("the archive holds more files or bytes than the limits allow"), code="too-large")
