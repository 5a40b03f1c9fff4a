"""Reads who sent a file or a folder from its name, as a teacher or a course system gives it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from batch import Diagnostic, Sender
from batch.engine import Registry
from batch_grader.classes.archives import archive_stem
from batch_grader.classes.uploads import Upload


@dataclass
class Work:
    """One student's work, with what is known of the student."""

    name: str
    id: str | None = None
    late: bool = False
    uploads: list[Upload] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)  # where it is on disk; a course system may give several
    study_group: str | None = None
    row: int | None = None  # the student's place among the roster's rows, from 0
    course: str | None = None  # the course system that named the work
    sender: Sender = Sender("")  # what that name said  # noqa: RUF009
    team: str | None = None  # students with the same team share one work
    is_loose: bool = False  # it is a file that lay by itself among the students' folders
    notices: list[Diagnostic] = field(default_factory=list)
    puzzles: Mapping[str, str] = field(default_factory=dict)  # each one's path, by the name that the student knows

    @property
    def has_files(self) -> bool:
        return any(not upload.is_folder for upload in self.uploads)


@dataclass(frozen=True)
class Downloads:
    """Asks the course systems what the names of the files in a download mean."""

    registry: Registry
    roster_fit: Callable[[Sender], int] = lambda sender: 0  # chooses between several readings of one name

    def by_sender(self, uploads: Iterable[Upload]) -> tuple[list[Work], list[Upload]]:
        """A work for each sender in a folder, and the loose files, whose names tell no sender."""
        entries: dict[tuple[str, bool], list[Upload]] = {}
        for upload in uploads:
            entries.setdefault((upload.parts[0], not upload.parts[1:] and not upload.is_folder), []).append(upload)
        named = {entry: self._read_name(*entry) for entry in entries}
        prefixes = Counter(name.removesuffix(sender.file) for (name, _), (_, sender) in named.items() if sender)
        found: dict[tuple[str, str | None], Work] = {}
        loose = []
        for (name, is_file), (course, sender) in named.items():
            is_archive = is_file and archive_stem(name) != name
            # A course system never repeats a file's number. If it is repeated, the students chose these names.
            if is_archive and sender and not sender.needs_name:
                sender = sender if sender.sure and prefixes[name.removesuffix(sender.file)] == 1 else None
            if is_file and not (sender or is_archive):
                loose += entries[name, is_file]
                continue
            sender = sender or Sender(archive_stem(name) if is_file else name, sure=False)
            work = found.setdefault((sender.name, sender.id), Work(sender.name, sender.id, sender=sender))
            work.late |= sender.late
            work.course = work.course or (course if sender.sure else None)
            for upload in entries[name, is_file]:
                if inner := (sender.file or name,) if is_file else upload.parts[1:]:
                    work.uploads.append(upload.at(*inner))
                elif upload.disk:
                    work.folders.append(upload.disk)
        return list(found.values()), loose

    def is_link(self, upload: Upload) -> bool:
        return any(re.fullmatch(course.link_page, upload.parts[-1]) for course in self.registry.courses)

    def page_reader(self, upload: Upload) -> Callable[[str], str] | None:
        """If this page was typed into a course system's editor, the function that gives its text."""
        courses = (course for course in self.registry.courses if re.fullmatch(course.typed_page, upload.parts[-1]))
        return next((course.read_page for course in courses), None)

    def _read_name(self, name: str, is_file: bool) -> tuple[str | None, Sender | None]:
        courses = self.registry.courses
        for course in courses:
            if senders := self.registry.guarded(courses.owners[course.name], course.read_name, name, is_file):
                return course.name, max(senders, key=self.roster_fit) if senders[1:] else senders[0]
        return None, None
