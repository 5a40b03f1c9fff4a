"""Follows the links and copies among an archive's members."""

import posixpath
import sys
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from batch import Message
from batch_grader.classes.members import Member

MAX_NAME_LENGTH = 600  # no real archive has longer paths, and matching or unpacking them could take for ever

_MOST_HOPS = 8
_NO_FILE = Message("it is a link that leads to no file")


class Entry(NamedTuple):
    """A link's `target` starts from the link's folder, and a copy's from the top of the archive."""

    name: str
    member: Member
    target: str = ""


def followed(entries: Sequence[Entry]) -> list[tuple[str, Member]]:
    """Each entry's name, with the member that holds its content."""
    by_path: dict[str, Entry] = {}
    resolved = []
    for entry in entries:
        if entry.target and not entry.member.is_link:  # a copy comes after its original
            lost = Entry(entry.name, entry.member._replace(problem=_NO_FILE))
            entry = by_path.get(_path(entry.target), lost)._replace(name=entry.name)
        by_path[_path(entry.name)] = entry
        resolved.append(entry)
    return [(each.name, _linked(each, by_path) if each.target else each.member) for each in resolved]


def _linked(link: Entry, by_path: Mapping[str, Entry]) -> Member:
    start = _path(link.name)
    end = _real_path(start, by_path)
    if end.startswith(("/", "../")):
        return link.member._replace(reach=sys.maxsize)
    found = by_path.get(end)
    if found is None or found.target or found.member.info.is_dir():
        return link.member._replace(problem=_NO_FILE)
    shared = posixpath.commonpath([posixpath.dirname(start), end])
    return found.member._replace(reach=start.removeprefix(shared).lstrip("/").count("/") + 1)


def _real_path(path: str, by_path: Mapping[str, Entry]) -> str:
    """With each link on the way replaced by its target. A circle of links ends at one of them."""
    for _ in range(_MOST_HOPS):
        starts = accumulate(path[:MAX_NAME_LENGTH].split("/"), lambda folder, name: f"{folder}/{name}")
        link = next((start for start in starts if start in by_path and by_path[start].target), None)
        if link is None:
            break
        target = posixpath.join(posixpath.dirname(link), by_path[link].target.replace("\\", "/"))
        path = posixpath.normpath(target + path.removeprefix(link))
    return path


def _path(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/").lstrip("/"))
