"""Finds the students in a folder, an archive, or a course system's download."""

import os
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import replace

from batch import Diagnostic, Malformed, Message, UsageError, printable, quote
from batch.engine import portable
from batch_grader.classes.layout import Folder, Layout
from batch_grader.classes.matching import Matcher
from batch_grader.classes.members import PROBLEMS
from batch_grader.classes.repack import Failure
from batch_grader.classes.senders import Work
from batch_grader.classes.uploads import Upload, list_archive, list_folder
from batch_grader.notices import notice, some_of, usage_error


def one_student(path: str, leave_out: Container[str], matcher: Matcher) -> Work:
    name = portable(os.path.basename(os.path.abspath(path)))
    if os.path.isdir(path):
        return Work(name, uploads=list_folder(path, leave_out, matcher.mentions_puzzle), folders=[path])
    return Work(os.path.splitext(name)[0].removesuffix(".tar"), uploads=[Upload((name,), disk=path)])


def find_students(
    path: str, leave_out: Container[str], layout: Layout, depth: int | None = None
) -> tuple[list[Work], list[Diagnostic]]:
    """The works, and a notice of each file that is nobody's. Raises `UsageError`."""
    is_answer = layout.matcher.mentions_puzzle
    try:
        uploads = list_folder(path, leave_out, is_answer) if os.path.isdir(path) else list_archive(path, is_answer)
    except Malformed as error:
        if error.diagnostics[0] is PROBLEMS[Failure.DAMAGED]:
            message = Message("{path} is neither a folder nor a whole archive", path=portable(path))
            raise UsageError(message, help=Message("download it again")) from error
        raise usage_error(portable(path), error.diagnostics[0]) from error
    root = Folder(Work("", uploads=uploads), layout)
    if depth:
        layout.find_at_depth(root, depth)
    else:
        layout.find(root)
    if not layout.students:
        hint = Message("give each student a folder or a zip; for one student's work, add --single")
        if depth:
            hint = Message("--student-depth is 1 for students directly inside, and 2 for students in study groups")
        raise UsageError(Message("there is no student's work in {path}", path=portable(path)), help=hint)
    _note_doubtful_folders(layout)
    _note_work_without_files(layout)
    return [folder.work for folder in layout.students], list(map(_stray_notice, layout.strays))


def with_unique_names(works: Iterable[Work]) -> list[Work]:
    """The works, sorted by name. Students who share a name get their id or study group after it."""
    works = [_printable(each) for each in works]
    namesakes = Counter(each.name for each in works)
    taken: set[str] = set()
    for each in sorted(works, key=lambda each: (each.name, each.id or "", each.study_group or "")):
        detail = each.id or each.study_group
        base = f"{each.name} ({detail})" if namesakes[each.name] > 1 and detail else each.name
        names = (base if number == 1 else f"{base} ({number})" for number in range(1, len(taken) + 2))
        each.name = next(name for name in names if name not in taken)
        taken.add(each.name)
    return sorted(works, key=lambda each: (each.name.casefold(), each.name))


def notices_about(works: Iterable[Work]) -> list[Diagnostic]:
    """Each notice of the works once, with the names of all the students whom it is about."""
    students: dict[Diagnostic, list[str]] = {}
    for work in works:
        for each in work.notices:
            students.setdefault(each, []).append(work.name)
    return [replace(each, students=tuple(students[each])) for each in sorted(students, key=lambda each: each.code)]


def _printable(work: Work) -> Work:
    name = printable(work.name or work.id or "unnamed")
    return replace(work, name=name, study_group=work.study_group and printable(work.study_group))


def _stray_notice(upload: Upload) -> Diagnostic:
    message = Message("{file} belongs to no student, and was not graded", file=quote(upload.name))
    hint = Message("put each student's files in a folder or a zip; for one student's work, use --single")
    return notice("stray-file", message, hint)


def _note_doubtful_folders(layout: Layout) -> None:
    if folders := layout.maybe_several:
        message = Message("taken for one student each, but may hold several: {folders}", folders=_listed(folders))
        _note_doubt(layout, folders, message, len(folders[0].path) + 1)
    if folders := layout.maybe_one:
        message = Message("taken to hold several students, but may be one each: {folders}", folders=_listed(folders))
        _note_doubt(layout, folders, message, len(folders[0].path))


def _note_doubt(layout: Layout, folders: Iterable[Folder], message: str, depth: int) -> None:
    hint = Message("if that is wrong, add --student-depth {depth}, or a --roster", depth=depth)
    paths = {folder.path for folder in folders}
    inside = [each for each in layout.students if any(each.path[: n + 1] in paths for n in range(len(each.path)))]
    for student in inside or layout.students:  # a lone student's folder may lie above the unclear one
        student.work.notices.append(notice("unclear-folders", message, hint))


def _listed(folders: Iterable[Folder]) -> str:
    return some_of(["/".join(folder.path) for folder in folders])


def _note_work_without_files(layout: Layout) -> None:
    """A student may have handed in on time, but in a form that cannot be graded."""
    is_link, is_typed = layout.downloads.is_link, layout.downloads.page_reader
    for work in (folder.work for folder in layout.students):
        files = [upload for upload in work.uploads if not upload.is_folder]
        if files and all(is_link(each) or (layout.programs and is_typed(each)) for each in files):
            message = Message("{name} sent a link or typed text, and no file to grade", name=quote(work.name))
            work.notices.append(notice("no-files", message, Message("look at the work yourself, or ask for its files")))
