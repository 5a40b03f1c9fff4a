"""The files that students sent, on disk or inside archives, and the limits on reading them."""

import os
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from batch import Diagnostic, Malformed, Message
from batch.engine import about, check_size, is_hidden, is_under, read_limited, walk
from batch_grader.classes.archives import IsAnswerName, archive_stem, decode_names, list_members
from batch_grader.classes.members import MAX_NAME_LENGTH, Member

MAX_ANSWER_BYTES = 16 << 20
MAX_STUDENT_BYTES = 256 << 20
MAX_MEMBERS = 50_000
MAX_NESTING = 3
_CLASS_FACTOR = 16  # a class's archive may hold this many times what one student's may


@dataclass(frozen=True)
class Upload:
    """One file or folder that a student sent."""

    parts: tuple[str, ...]  # its path, as the student would write it
    is_folder: bool = False
    disk: str | None = None  # its path on disk, unless it is inside an archive
    member: Member | None = None
    typed: bytes | None = None  # an answer that was typed into a course system's editor
    heading: str = ""  # the line above a typed answer that names its puzzle
    is_untitled: bool = False  # its name is that of no puzzle, so it could answer any

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_archive(self) -> bool:
        return not self.is_folder and archive_stem(self.parts[-1]) != self.parts[-1]

    def at(self, *parts: str) -> "Upload":
        return replace(self, parts=parts)


@dataclass
class SizeBudget:
    """Reads one student's files, and stops at the limits for one student."""

    is_answer_name: IsAnswerName = lambda name: False
    bytes_left: int = MAX_STUDENT_BYTES
    members_left: int = MAX_MEMBERS
    problems: list[Diagnostic] = field(default_factory=list)  # the archives that could not be opened
    room_left: int = MAX_STUDENT_BYTES  # for the open archives, which are held in memory

    def read(self, upload: Upload, limit: int = MAX_ANSWER_BYTES) -> bytes:
        """Raises `Malformed`."""
        if upload.typed is not None:  # its page is already counted
            return upload.typed
        if self.bytes_left <= 0:
            message = Message("the work is over {limit} MiB, unpacked", limit=MAX_STUDENT_BYTES >> 20)
            raise Malformed(message, code="too-large")
        if upload.member:
            if upload.member.levels_up > len(upload.parts):
                raise _leads_outside()
            check_size(upload.member.info.file_size, limit)
            self.bytes_left -= upload.member.info.file_size
            return upload.member.read()
        data = _read_disk(upload, limit)
        self.bytes_left -= len(data)
        return data

    def unpacked(self, uploads: Iterable[Upload], depth: int = 1) -> Iterator[Upload]:
        """All the files. Those in an archive come as if it were a folder of the same name."""
        for upload in uploads:
            if upload.is_archive:
                yield from self.unpacked(self.open(upload, depth), depth + 1)
            elif not upload.is_folder:
                yield upload

    def open(self, archive: Upload, depth: int = 1) -> list[Upload]:
        """What an archive holds. If it cannot be opened, the list is empty and the reason is added to `problems`."""
        *folders, name = archive.parts
        try:
            if depth > MAX_NESTING:
                message = Message("archives are nested more than {limit} deep", limit=MAX_NESTING)
                raise Malformed(message, code="too-large")
            data = self.read(archive, MAX_STUDENT_BYTES)
            members = list_members(data, self.is_answer_name, self.room_left, self.members_left)
        except Malformed as error:
            self.problems += problems_in(archive.name, error)
            return []
        self.members_left -= len(members)
        self.room_left -= sum(info.compress_size for info in {member.info for member in members})
        return [each.at(*folders, archive_stem(name), *each.parts) for each in _as_uploads(members)]


def problems_in(name: str, error: Malformed) -> list[Diagnostic]:
    """The error's diagnostics, each with the name of the file that it is about."""
    return [about(name, each) for each in error.diagnostics]


def list_folder(root: str, leave_out: Container[str], is_answer_name: IsAnswerName) -> list[Upload]:
    """Everything under a folder, without following links. `leave_out` holds absolute paths."""
    uploads = []
    for parts, folder, files, folders in walk(root):
        above = tuple(_disk_name(part, is_answer_name) for part in parts)
        if files is None:  # an unreadable folder counts as an archive that will not open, so that it is reported
            uploads.append(Upload((*above, f"{os.path.basename(folder)}.zip"), disk=folder))
            continue
        # A link to a folder is listed as a file, which will not open: nobody's work may vanish unreported.
        others = set(os.listdir(folder)).difference(folders)
        paths = {name: os.path.join(folder, name) for name in [*others, *folders] if not is_hidden(name)}
        folders[:] = [name for name in folders if name in paths and os.path.abspath(paths[name]) not in leave_out]
        for names, is_folder in ((others & paths.keys(), False), (folders, True)):
            uploads += [Upload((*above, _disk_name(name, is_answer_name)), is_folder, paths[name]) for name in names]
    return sorted(uploads, key=lambda upload: upload.parts)


def list_archive(path: str, is_answer_name: IsAnswerName) -> list[Upload]:
    """Everything in a class's archive. Raises `Malformed`."""
    limits = _CLASS_FACTOR * MAX_STUDENT_BYTES, _CLASS_FACTOR * MAX_MEMBERS
    return list(_as_uploads(list_members(path, is_answer_name, *limits)))


def _as_uploads(members: Iterable[Member]) -> Iterator[Upload]:
    for member in members:
        name = member.name.replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if parts and len(name) <= MAX_NAME_LENGTH and not any(map(is_hidden, parts)):  # `..` is hidden too
            yield Upload(parts, is_folder=name.endswith("/"), member=member)


def _disk_name(name: str, is_answer_name: IsAnswerName) -> str:
    """A zip from Windows that was unpacked here may have left its names in their code page."""
    return name if name.isascii() else decode_names([os.fsencode(name)], is_answer_name)[0]


def _read_disk(upload: Upload, limit: int) -> bytes:
    assert upload.disk
    if os.path.islink(upload.disk):
        above = Path(os.path.abspath(upload.disk)).parents
        if not is_under(upload.disk, above[min(len(upload.parts), len(above)) - 1]):
            raise _leads_outside()
    return read_limited(upload.disk, limit)


def _leads_outside() -> Malformed:
    """Such a link is never followed, since it could lead to a classmate's answer or to the teacher's."""
    return Malformed(Message("it is a link to a file outside the student's work"), code="outside-folder")
