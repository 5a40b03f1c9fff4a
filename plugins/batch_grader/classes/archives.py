"""Lists an archive's members under the names that their sender gave them. Nothing is ever unpacked by name.

A zip is read in place, since a class's may hold gigabytes that nobody asks for. Any other is first repacked as a zip.
"""

import io
import os
import re
import struct
import subprocess
import sys
import unicodedata
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO
from urllib.parse import unquote_to_bytes

from batch import Malformed
from batch_grader.classes import repack
from batch_grader.classes.members import MAX_NAME_LENGTH, PROBLEMS, Member, archive_error, follow_links
from batch_grader.classes.repack import Failure
from batch_grader.text import is_utf8

_SUFFIX = re.compile(r"(?i)\.(zip|rar|7z|t[gx]z|tbz2?|tar(\.(gz|bz2|xz|zst))?|gz|bz2|xz|zst)\Z")
_CODE_PAGES = ("cp866", "windows-1251", "koi8-r", "cp437")
_REPACK_SECONDS = 120
_KEPT_IN_MEMORY = 8 << 20  # a student may send more small archives than there can be open files
_UTF8_NAME = 0x800
_UNICODE_PATH = 0x7075
_PROBLEMS_BY_COMMENT = {failure.name.encode(): problem for failure, problem in PROBLEMS.items()}

IsAnswerName = Callable[[str], bool]


def archive_stem(name: str) -> str:
    """The name without an archive's extensions, if it has any."""
    return _SUFFIX.sub("", name)


def list_members(file: str | bytes, is_answer_name: IsAnswerName, most_bytes: int, most_members: int) -> list[Member]:
    """`file` is the archive's path or its bytes. Its content decides how it is read. Raises `Malformed`."""
    with io.BytesIO(file) if isinstance(file, bytes) else open(file, "rb") as stream:
        start = stream.read(1024)
    if start.startswith(b"PK") and not repack.is_tar(start):
        found = _list_zip(file, most_members)
    else:
        found = list(_list_repacked(_repack(file, most_bytes, most_members)))
    texts = decode_names([text for _, name, target in found for text in (name, target)], is_answer_name)
    named = zip(found, texts[::2], texts[1::2], strict=True)
    return follow_links(member._replace(name=name, target=target) for (member, *_), name, target in named)


def decode_names(names: Sequence[str | bytes], is_answer_name: IsAnswerName) -> list[str]:
    """The names as text. Those that are still bytes are all read in one encoding."""
    sample = [name for name in names if isinstance(name, bytes) and not name.isascii() and len(name) <= MAX_NAME_LENGTH]
    encoding = _encoding_of(sample, is_answer_name)
    texts = (name.decode(encoding, "replace") if isinstance(name, bytes) else name for name in names)
    return [unicodedata.normalize("NFC", text) for text in texts]  # macOS spells й as two characters


def _encoding_of(names: Sequence[bytes], is_answer_name: IsAnswerName) -> str:
    """The encoding in which most files are named after puzzles. A guess only breaks a tie: no mark may rest on it."""

    def answers_named(encoding: str) -> int:
        return sum(is_answer_name(re.split(r"[/\\]", name.decode(encoding, "replace"))[-1]) for name in names)

    return max([_guess(b" ".join(names)), *_CODE_PAGES], key=answers_named)


def _guess(names: bytes) -> str:
    if is_utf8(names):
        return "utf-8"
    import chardet

    return chardet.detect(names, include_encodings=_CODE_PAGES, no_match_encoding="cp866")["encoding"] or "cp866"


def _list_zip(file: str | bytes, most_members: int) -> Sequence[tuple[Member, str | bytes, bytes]]:
    """Each member with its name, and with its target if it is a link. Neither is decoded yet."""
    # Counted in the bytes, since opening a zip already builds an object for each member.
    if isinstance(file, bytes) and file.count(b"PK\x01\x02") > most_members:
        raise archive_error(Failure.TOO_LARGE)
    archive = _open_zip(io.BytesIO(file) if isinstance(file, bytes) else file)
    members = (Member(archive, info) for info in archive.infolist())
    return [(each, _name_in_zip(each.info), _target(each) if each.is_link else b"") for each in members]


def _list_repacked(file: IO[bytes]) -> Iterator[tuple[Member, bytes, bytes]]:
    """The same for a zip that `repack.py` wrote, whose comments say which members are copies, or failed."""
    archive = _open_zip(file)
    weakref.finalize(archive, file.close)
    for info in archive.infolist():
        member = Member(archive, info, _PROBLEMS_BY_COMMENT.get(info.comment))
        target = _target(member) if member.is_link or info.comment == repack.COPY else b""
        yield member, unquote_to_bytes(info.filename), target


def _open_zip(file: str | IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except Exception as error:  # zipfile lets a dozen kinds of exception through from a damaged file
        raise archive_error(Failure.DAMAGED) from error


def _target(link: Member) -> bytes:
    """The path that a link or a copy leads to. If that cannot be read, a path that no member has."""
    try:
        return (link.info.file_size <= 4 * MAX_NAME_LENGTH and link.read()) or b"\0"
    except Malformed:
        return b"\0"


def _repack(file: str | bytes, *limits: int) -> IO[bytes]:
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, TemporaryFile() as repacked:
            if isinstance(file, bytes):
                Path(scratch, "archive").write_bytes(file)
            path = os.path.join(scratch, "archive") if isinstance(file, bytes) else file
            subprocess.run(
                [sys.executable, "-P", "-X", "utf8", repack.__file__, path, scratch, *map(str, limits)],
                env=os.environ | {"LC_ALL": "C.UTF-8"},  # 7-Zip reads an old archive's names in the locale's encoding
                stdin=subprocess.DEVNULL,
                stdout=repacked,
                stderr=subprocess.DEVNULL,
                timeout=_REPACK_SECONDS,
                check=True,
            )
            if repacked.seek(0, os.SEEK_END) > _KEPT_IN_MEMORY:
                return open(os.dup(repacked.fileno()), "rb")
            repacked.seek(0)
            return io.BytesIO(repacked.read())
    except subprocess.CalledProcessError as error:
        raise archive_error(next((each for each in Failure if each == error.returncode), Failure.DAMAGED)) from error
    except subprocess.TimeoutExpired as error:
        raise archive_error(Failure.TOO_SLOW) from error
    except OSError as error:
        raise archive_error(Failure.NO_ROOM) from error


def _name_in_zip(member: zipfile.ZipInfo) -> str | bytes:
    """The name as text if the zip has it in UTF-8, by a flag or in the Unicode Path field. Otherwise its bytes."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    plain = member.orig_filename.encode("cp437")
    # WinRAR and 7-Zip add the field. Its checksum of the plain name shows if an older program has renamed the file.
    start = struct.pack("<BI", 1, zlib.crc32(plain))
    extra = io.BytesIO(member.extra)
    while len(head := extra.read(4)) == 4:
        sort, size = struct.unpack("<HH", head)
        body = extra.read(size)
        if sort == _UNICODE_PATH and body.startswith(start):
            return body.removeprefix(start).decode(errors="replace")
    return plain
