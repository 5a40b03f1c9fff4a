"""Tells the students apart in a folder, a zip, or a Canvas or Moodle download."""

import os
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from batch._api.diagnostic import Diagnostic, Malformed, UsageError, printable, quote
from batch._api.message import Message
from batch._grading.matching import Matcher
from batch._grading.uploads import Allowance, Upload, list_folder, list_zip
from batch._pipeline.inputs import is_readme, portable

_MOST_WRAPPERS = 3
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?P<name>[^A-Z.]*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?:(?P<file_id>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)


@dataclass
class Submission:
    """One student's work. `folders` are those on disk that hold it: Moodle gives one for each sort of upload."""

    name: str
    id: str | None = None
    late: bool = False
    uploads: list[Upload] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    study_group: str | None = None
    row: int | None = None  # in the roster's cells, from 0


class _Sender(NamedTuple):
    name: str
    id: str | None
    late: bool
    inner: tuple[str, ...]  # the upload's path within this student's work


def one_student(path: str, leave_out: Container[str], matcher: Matcher) -> Submission:
    name = portable(os.path.basename(os.path.abspath(path)))
    if os.path.isdir(path):
        return Submission(name, uploads=list_folder(path, leave_out, matcher.knows), folders=[path])
    return Submission(os.path.splitext(name)[0], uploads=[Upload((name,), disk=path)])


def find_students(
    path: str, leave_out: Container[str], matcher: Matcher, *, programs: bool
) -> tuple[list[Submission], list[Diagnostic]]:
    """The submissions, and a notice of each file that is nobody's."""
    try:
        uploads = list_folder(path, leave_out, matcher.knows) if os.path.isdir(path) else list_zip(path, matcher.knows)
    except Malformed as error:
        message = Message("{path} is neither a folder nor a whole zip", path=portable(path))
        raise UsageError(message, help=Message("download it again")) from error
    for _ in range(_MOST_WRAPPERS):
        inner = _inside_lone_folder(uploads, matcher)
        if not _is_class(inner, matcher, programs):
            break
        uploads = inner
    found: dict[tuple[str, str | None], Submission] = {}
    notices = []
    for upload in uploads:
        sender = _sender(upload)
        if sender is None:
            message = Message("{file} belongs to no student, and was not graded", file=quote(upload.name))
            hint = Message("put each student's files in a folder or a zip; for one student's work, use --single")
            notices.append(Diagnostic(severity="warning", code="stray-file", message=message, help=hint))
            continue
        submission = found.setdefault((sender.name, sender.id), Submission(sender.name, sender.id))
        submission.late |= sender.late
        if sender.inner:
            submission.uploads.append(upload.at(*sender.inner))
        elif upload.is_folder and upload.disk:
            submission.folders.append(upload.disk)
    if not found:
        hint = Message("give each student a folder or a zip; for one student's work, add --single")
        raise UsageError(Message("there is no student's work in {path}", path=portable(path)), help=hint)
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
    canvas = _CANVAS.fullmatch(top)
    # `hw_25_12_name.zip` has a date where Canvas has its long ids, and is a student of its own.
    if canvas and (not upload.is_archive or re.fullmatch(r"[1-9]\d{2,}", canvas["file_id"])):
        return _Sender(canvas["name"], canvas["id"], bool(canvas["late"]), (canvas["file"] or top,))
    if upload.is_archive:
        return _Sender(os.path.splitext(top)[0].removesuffix(".tar"), None, False, (top,))
    return None


def _inside_lone_folder(uploads: Sequence[Upload], matcher: Matcher) -> list[Upload]:
    """What the only folder or zip holds, if there is only one and it is not named as a student's."""
    senders = [(upload, sender) for upload in uploads if (sender := _sender(upload))]
    if len({sender.name for _, sender in senders}) != 1 or any(sender.id for _, sender in senders):
        return []
    first = senders[0][0]
    if len(senders) == 1 and first.is_archive and len(first.parts) == 1:
        return [each.at(*each.parts[1:]) for each in Allowance(matcher.knows).open(first)]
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
        return all(is_readme(upload.name) for upload in loose)
    answering = {s.name for upload, s in senders if s and (upload.is_archive or matcher.may_answer(upload))}
    return len(answering) > 1 or not any(map(matcher.may_answer, loose))
