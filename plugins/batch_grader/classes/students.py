"""Finds the students in a folder, an archive, or a course system's download."""

import os
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from batch import Diagnostic, Malformed, Message, UsageError, printable, quote
from batch.engine import portable
from batch_grader.classes.layout import Folder, Layout
from batch_grader.classes.matching import Matcher
from batch_grader.classes.members import Damaged
from batch_grader.classes.senders import Submission
from batch_grader.classes.uploads import Upload, list_archive, list_folder
from batch_grader.notices import notice, some_of

__all__ = ["Submission", "find_students", "notices_about", "one_student", "with_unique_names"]


def one_student(path: str, leave_out: Container[str], matcher: Matcher) -> Submission:
    name = portable(os.path.basename(os.path.abspath(path)))
    if os.path.isdir(path):
        return Submission(name, uploads=list_folder(path, leave_out, matcher.knows), folders=[path])
    return Submission(os.path.splitext(name)[0].removesuffix(".tar"), uploads=[Upload((name,), disk=path)])


def find_students(
    path: str, leave_out: Container[str], layout: Layout, depth: int | None = None
) -> tuple[list[Submission], list[Diagnostic]]:
    """The submissions, and notices of what is nobody's."""
    knows = layout.matcher.knows
    try:
        uploads = list_folder(path, leave_out, knows) if os.path.isdir(path) else list_archive(path, knows)
    except Damaged as error:
        message = Message("{path} is neither a folder nor a whole archive", path=portable(path))
        raise UsageError(message, help=Message("download it again")) from error
    except Malformed as error:
        problem = error.diagnostics[0]
        raise UsageError(Message.joined(": ", [portable(path), problem.message]), help=problem.help) from error
    root = Folder(Submission("", uploads=uploads), layout)
    if depth:
        layout.take(root, depth)
    else:
        layout.survey(root)
    if not layout.students:
        hint = Message("give each student a folder or a zip; for one student's work, add --single")
        if depth:
            hint = Message("--student-depth is 1 for students directly inside, and 2 for students in study groups")
        raise UsageError(Message("there is no student's work in {path}", path=portable(path)), help=hint)
    _note_close_calls(layout)
    _note_work_without_files(layout)
    return [folder.work for folder in layout.students], list(map(_stray, layout.strays))


def with_unique_names(submissions: Iterable[Submission]) -> list[Submission]:
    """Sorted by name, with the id or the study group after the name of each namesake."""
    submissions = [_printable(each) for each in submissions]
    namesakes = Counter(each.name for each in submissions)
    taken: set[str] = set()
    for each in sorted(submissions, key=lambda each: (each.name, each.id or "", each.study_group or "")):
        mark = each.id or each.study_group
        base = f"{each.name} ({mark})" if namesakes[each.name] > 1 and mark else each.name
        names = (base if number == 1 else f"{base} ({number})" for number in range(1, len(taken) + 2))
        each.name = next(name for name in names if name not in taken)
        taken.add(each.name)
    return sorted(submissions, key=lambda each: (each.name.casefold(), each.name))


def notices_about(works: Iterable[Submission]) -> list[Diagnostic]:
    """Each notice once, with the names of all whom it is about."""
    students: dict[Diagnostic, list[str]] = {}
    for work in works:
        for each in work.notices:
            students.setdefault(each, []).append(work.name)
    return sorted(
        (replace(each, students=tuple(names)) for each, names in students.items()), key=lambda each: each.code
    )


def _printable(submission: Submission) -> Submission:
    name = printable(submission.name or submission.id or "unnamed")
    return replace(submission, name=name, study_group=submission.study_group and printable(submission.study_group))


def _stray(upload: Upload) -> Diagnostic:
    message = Message("{file} belongs to no student, and was not graded", file=quote(upload.name))
    hint = Message("put each student's files in a folder or a zip; for one student's work, use --single")
    return notice("stray-file", message, hint)


def _note_close_calls(layout: Layout) -> None:
    if kept := [folder.path for folder in layout.kept]:
        message = Message("taken for one student each, but may hold several: {folders}", folders=_listed(kept))
        _note_close_call(layout, set(kept), message, len(kept[0]) + 1)
    if split := [folder.path for folder in layout.split]:
        message = Message("taken to hold several students, but may be one each: {folders}", folders=_listed(split))
        _note_close_call(layout, set(split), message, len(split[0]))


def _note_close_call(layout: Layout, paths: set[tuple[str, ...]], message: str, depth: int) -> None:
    hint = Message("if that is wrong, add --student-depth {depth}, or a --roster", depth=depth)
    inside = [each for each in layout.students if any(each.path[: n + 1] in paths for n in range(len(each.path)))]
    for student in inside or layout.students:  # a lone student's folder may lie above the unclear one
        student.work.notices.append(notice("unclear-folders", message, hint))


def _listed(paths: Iterable[Sequence[str]]) -> str:
    return some_of(["/".join(path) for path in paths])


def _note_work_without_files(layout: Layout) -> None:
    """Some handed in on time, but in a form that cannot be graded."""
    downloads = layout.downloads
    for work in (folder.work for folder in layout.students):
        files = [upload for upload in work.uploads if not upload.is_folder]
        if files and all(
            downloads.is_link(each) or (layout.programs and downloads.page_reader(each)) for each in files
        ):
            message = Message("{name} sent a link or typed text, and no file to grade", name=quote(work.name))
            work.notices.append(notice("no-files", message, Message("look at the work yourself, or ask for its files")))
