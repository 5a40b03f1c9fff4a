"""Tells the students apart in a folder, a zip, or a Canvas or Moodle download."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from batch._api.diagnostic import Diagnostic, printable, quote
from batch._grading.matching import Matcher
from batch._grading.uploads import Allowance, Upload

_MOST_WRAPPERS = 3
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(r"(?P<name>[^A-Z.]*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?:\d+_(?P<file>.+)|(?:text|link)\.html)")


@dataclass
class Submission:
    """One student's work. `folder` is set where it is all in one folder on disk."""

    name: str
    id: str | None = None
    late: bool = False
    uploads: list[Upload] = field(default_factory=list)
    folder: str | None = None


class _Sender(NamedTuple):
    name: str
    id: str | None
    late: bool
    inner: tuple[str, ...]  # the upload's path within this student's work


def find_students(
    uploads: Sequence[Upload], matcher: Matcher, *, programs: bool
) -> tuple[list[Submission], list[Diagnostic]]:
    """The submissions, and a notice of each file that is nobody's."""
    for _ in range(_MOST_WRAPPERS):
        inner = _inside_lone_folder(uploads)
        uploads = inner if _is_class(inner, matcher, programs) else uploads
    found: dict[tuple[str, str | None], Submission] = {}
    notices = []
    for upload in uploads:
        sender = _sender(upload)
        if sender is None:
            message = f"{quote(upload.name)} belongs to no student, and was not graded"
            hint = "put each student's files in a folder or a zip; for one student's work, use --single"
            notices.append(Diagnostic(severity="warning", code="stray-file", message=message, help=hint))
            continue
        submission = found.setdefault((sender.name, sender.id), Submission(sender.name, sender.id))
        submission.late |= sender.late
        if sender.inner:
            submission.uploads.append(upload.at(*sender.inner))
        elif upload.is_folder:
            submission.folder = upload.disk
    return list(found.values()), notices


def with_unique_names(submissions: Iterable[Submission]) -> list[Submission]:
    """Sorted by name, with the id after the name of each namesake."""
    submissions = [replace(each, name=printable(each.name) or each.id or "unnamed") for each in submissions]
    namesakes = Counter(each.name for each in submissions)
    taken: set[str] = set()
    for each in sorted(submissions, key=lambda each: (each.name, each.id or "")):
        base = f"{each.name} ({each.id})" if namesakes[each.name] > 1 and each.id else each.name
        names = (base if number == 1 else f"{base} ({number})" for number in range(1, len(taken) + 2))
        each.name = next(name for name in names if name not in taken)
        taken.add(each.name)
    return sorted(submissions, key=lambda each: (each.name.casefold(), each.name))


def _sender(upload: Upload) -> _Sender | None:
    top, *inner = upload.parts
    is_file = not inner and not upload.is_folder
    if moodle := _MOODLE.fullmatch(top):
        return _Sender(moodle["name"], moodle["id"], False, (moodle["file"] or top,) if is_file else tuple(inner))
    if not is_file:
        return _Sender(top, None, False, tuple(inner))
    if canvas := _CANVAS.fullmatch(top):
        return _Sender(canvas["name"], canvas["id"], bool(canvas["late"]), (canvas["file"] or top,))
    if upload.is_archive:
        return _Sender(os.path.splitext(top)[0].removesuffix(".tar"), None, False, (top,))
    return None


def _inside_lone_folder(uploads: Sequence[Upload]) -> list[Upload]:
    """What the only folder or zip holds, if there is only one and it is not named as a student's."""
    senders = [(upload, sender) for upload in uploads if (sender := _sender(upload))]
    if len({sender.name for _, sender in senders}) != 1 or any(sender.id for _, sender in senders):
        return []
    first = senders[0][0]
    if len(senders) == 1 and first.is_archive and len(first.parts) == 1:
        return [each.at(*each.parts[1:]) for each in Allowance().open(first)]
    return [upload.at(*upload.parts[1:]) for upload, _ in senders if upload.parts[1:]]


def _is_class(uploads: Sequence[Upload], matcher: Matcher, programs: bool) -> bool:
    """Whether a lone folder holds the students, and is not itself the work of the only one."""
    senders = [(upload, _sender(upload)) for upload in uploads]
    if any(sender and sender.id for _, sender in senders):
        return True
    names = {sender.name for _, sender in senders if sender}
    if not names or any(map(matcher.is_puzzle_folder, names)):
        return False
    loose = [upload for upload, sender in senders if sender is None]
    if programs:
        return all(upload.name.upper().startswith("README") for upload in loose)
    answering = {s.name for upload, s in senders if s and (upload.is_archive or matcher.may_answer(upload))}
    return len(answering) > 1 or not any(map(matcher.may_answer, loose))
