"""One file inside an archive, and why it or its archive may not open."""

import stat
import zipfile
from typing import NamedTuple

from batch import Malformed, Message
from batch_grader.classes.repack import Trouble

_ENCRYPTED = 0x1
_PACK_AGAIN = Message("send a plain .zip, made again with no password")
_UNPACK_IT = Message("install 7-Zip, unpack the archive with it, and grade the folder")
_EXPLANATIONS = {
    Trouble.DAMAGED: (Message("the archive is damaged or cut short"), _PACK_AGAIN),
    Trouble.PASSWORD: (Message("it is protected by a password"), _PACK_AGAIN),
    Trouble.METHOD: (Message("it is packed by a method that cannot be opened here"), _UNPACK_IT),
    Trouble.TOO_SLOW: (Message("the archive takes too long to open"), _UNPACK_IT),
    Trouble.NO_ROOM: (
        Message("this computer has too little memory or disk space to open the archive"),
        Message("free some, or unpack the archive and grade the folder"),
    ),
    Trouble.NO_LIBRARY: (
        Message("this computer cannot open the archive, since the library pybit7z does not load"),
        Message("install it with: pip install --force-reinstall pybit7z"),
    ),
}


class Damaged(Malformed):
    """The fault is in the archive's bytes, so another copy of it may do."""


class Member(NamedTuple):
    """For a link, `info` is that of the file it leads to, and `reach` says how far up it goes: 1 is its own folder.

    `problem` is why a link leads to no file. `trouble` is why the member could not be unpacked.
    """

    archive: zipfile.ZipFile
    info: zipfile.ZipInfo
    trouble: Trouble | None = None
    problem: Message | None = None
    reach: int = 0

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.info.external_attr >> 16)

    def read(self) -> bytes:
        """Raises `Malformed`."""
        if self.problem:
            raise Malformed(self.problem, code="bad-archive", help=Message("send the file itself, not a link to it"))
        if self.trouble:
            raise refusal(self.trouble)
        if self.info.flag_bits & _ENCRYPTED:
            raise refusal(Trouble.PASSWORD)
        # For the other methods zipfile cannot stop at a size, so a small file could fill the memory.
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise refusal(Trouble.METHOD)
        try:
            with self.archive.open(self.info) as file:
                return file.read(self.info.file_size + 1)
        except Exception as error:  # zipfile lets a dozen kinds of exception through from a damaged file
            raise refusal(Trouble.DAMAGED) from error


def refusal(trouble: Trouble) -> Malformed:
    if trouble is Trouble.TOO_LARGE:
        return Malformed(Message("the archive holds more files or bytes than the limits allow"), code="too-large")
    message, hint = _EXPLANATIONS[trouble]
    return (Damaged if trouble is Trouble.DAMAGED else Malformed)(message, code="bad-archive", help=hint)
