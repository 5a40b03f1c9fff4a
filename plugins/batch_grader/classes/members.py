"""A member is a file inside an archive. It may be a link to another member, or impossible to unpack."""

import posixpath
import stat
import sys
import zipfile
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from batch import Diagnostic, Malformed, Message
from batch_grader.classes.repack import Failure

MAX_NAME_LENGTH = 600  # no real archive has longer paths, and matching or unpacking them could take for ever

_MOST_LINKS_IN_A_ROW = 8
_ENCRYPTED = 0x1
_PACK_AGAIN = Message("send a plain .zip, made again with no password")
_UNPACK_IT = Message("install 7-Zip, unpack the archive with it, and grade the folder")


def _bad_archive(message: str, hint: str) -> Diagnostic:
    return Diagnostic(code="bad-archive", message=message, help=hint)


PROBLEMS = {
    Failure.DAMAGED: _bad_archive(Message("the archive is damaged or cut short"), _PACK_AGAIN),
    Failure.PASSWORD: _bad_archive(Message("it is protected by a password"), _PACK_AGAIN),
    Failure.METHOD: _bad_archive(Message("it is packed by a method that cannot be opened here"), _UNPACK_IT),
    Failure.TOO_SLOW: _bad_archive(Message("the archive takes too long to open"), _UNPACK_IT),
    Failure.NO_ROOM: _bad_archive(
        Message("this computer has too little memory or disk space to open the archive"),
        Message("free some, or unpack the archive and grade the folder"),
    ),
    Failure.NO_LIBRARY: _bad_archive(
        Message("this computer cannot open the archive, since the library pybit7z does not load"),
        Message("install it with: pip install --force-reinstall pybit7z"),
    ),
    Failure.TOO_LARGE: Diagnostic(
        code="too-large", message=Message("the archive holds more files or bytes than the limits allow")
    ),
}
_BROKEN_LINK = _bad_archive(
    Message("it is a link that leads to no file"), Message("send the file itself, not a link to it")
)


class Member(NamedTuple):
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo  # once a link is followed, that of the file it leads to
    problem: Diagnostic | None = None  # why it cannot be read
    name: str = ""
    target: str = ""  # a link's starts from the link's folder, and a copy's from the top of the archive
    levels_up: int = 0  # how far up a link goes to reach its file, where 1 is the link's own folder

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.info.external_attr >> 16)

    def read(self) -> bytes:
        """Raises `Malformed`."""
        if self.problem:
            raise Malformed.of(self.problem)
        if self.info.flag_bits & _ENCRYPTED:
            raise archive_error(Failure.PASSWORD)
        # For the other methods zipfile cannot stop at a size, so a small file could fill the memory.
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise archive_error(Failure.METHOD)
        try:
            with self.archive.open(self.info) as file:
                return file.read(self.info.file_size + 1)
        except Exception as error:  # zipfile lets a dozen kinds of exception through from a damaged file
            raise archive_error(Failure.DAMAGED) from error


def archive_error(failure: Failure) -> Malformed:
    return Malformed.of(PROBLEMS[failure])


def follow_links(members: Iterable[Member]) -> list[Member]:
    """Each link and each copy keeps its name, and gets the content of the file that it stands for."""
    by_path: dict[str, Member] = {}
    listed = []
    for member in members:
        if member.target and not member.is_link:  # a copy, which comes after its original
            broken = member._replace(problem=_BROKEN_LINK, target="")
            member = by_path.get(_path(member.target), broken)._replace(name=member.name)
        by_path[_path(member.name)] = member
        listed.append(member)
    return [_follow(member, by_path) if member.target else member for member in listed]


def _follow(link: Member, by_path: Mapping[str, Member]) -> Member:
    start = _path(link.name)
    end = _real_path(start, by_path)
    if end.startswith(("/", "../")):
        return link._replace(levels_up=sys.maxsize)
    found = by_path.get(end)
    if found is None or found.target or found.info.is_dir():
        return link._replace(problem=_BROKEN_LINK)
    shared = posixpath.commonpath([posixpath.dirname(start), end])
    return found._replace(name=link.name, levels_up=start.removeprefix(shared).lstrip("/").count("/") + 1)


def _real_path(path: str, by_path: Mapping[str, Member]) -> str:
    """The path with each link in it replaced by its target. A circle of links ends at one of them."""
    for _ in range(_MOST_LINKS_IN_A_ROW):
        starts = accumulate(path[:MAX_NAME_LENGTH].split("/"), lambda folder, name: f"{folder}/{name}")
        link = next((start for start in starts if start in by_path and by_path[start].target), None)
        if link is None:
            break
        target = posixpath.join(posixpath.dirname(link), by_path[link].target.replace("\\", "/"))
        path = posixpath.normpath(target + path.removeprefix(link))
    return path


def _path(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/").lstrip("/"))
