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
class Submission:
    """One student's work. `folders` are those on disk that hold it, of which a course system may give several.

    `course` is the system that named it, and `sender` what that name said. `row` is the student's place among the
    roster's rows, from 0. Students with the same `team` share one piece of work. `is_loose` work is a file that lay
    by itself among the students. `notices` are for the teacher. `puzzles` has the path of each puzzle that it is to
    answer, by the name that the student knows.
    """

    name: str
    id: str | None = None
    late: bool = False
    uploads: list[Upload] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    study_group: str | None = None
    row: int | None = None
    course: str | None = None
    sender: Sender = Sender("")  # noqa: RUF009
    team: str | None = None
    is_loose: bool = False
    notices: list[Diagnostic] = field(default_factory=list)
    puzzles: Mapping[str, str] = field(default_factory=dict)

    @property
    def has_files(self) -> bool:
        return any(not upload.is_folder for upload in self.uploads)


@dataclass(frozen=True)
class Downloads:
    """Asks the course systems about the files of a download. `support` says how well the roster bears a sender out."""

    registry: Registry
    support: Callable[[Sender], int] = lambda sender: 0

    def by_sender(self, uploads: Iterable[Upload]) -> tuple[list[Submission], list[Upload]]:
        """A folder's content with each entry taken for a student's, and the files whose names say nothing."""
        entries: dict[tuple[str, bool], list[Upload]] = {}
        for upload in uploads:
            entries.setdefault((upload.parts[0], not upload.parts[1:] and not upload.is_folder), []).append(upload)
        named = {entry: self._read_name(*entry) for entry in entries}
        prefixes = Counter(name.removesuffix(sender.file) for (name, _), (_, sender) in named.items() if sender)
        found: dict[tuple[str, str | None], Submission] = {}
        loose = []
        for (name, is_file), (course, sender) in named.items():
            is_archive = is_file and archive_stem(name) != name
            # A system that numbers the files gives no two one number: `lab_3_2024_one.zip` is a student's own name.
            if is_archive and sender and not sender.needs_name:
                sender = sender if sender.sure and prefixes[name.removesuffix(sender.file)] == 1 else None
            if is_file and not (sender or is_archive):
                loose += entries[name, is_file]
                continue
            sender = sender or Sender(archive_stem(name) if is_file else name, sure=False)
            work = found.setdefault((sender.name, sender.id), Submission(sender.name, sender.id, sender=sender))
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
        """What gives the text of a page that was typed into a course system's editor, if this is one."""
        courses = (course for course in self.registry.courses if re.fullmatch(course.typed_page, upload.parts[-1]))
        return next((course.read_page for course in courses), None)

    def _read_name(self, name: str, is_file: bool) -> tuple[str | None, Sender | None]:
        courses = self.registry.courses
        for course in courses:
            if senders := self.registry.guarded(courses.owners[course.name], course.read_name, name, is_file):
                return course.name, max(senders, key=self.support) if senders[1:] else senders[0]
        return None, None
