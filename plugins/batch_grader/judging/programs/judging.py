"""`--programs` and `--command` from start to end."""

import io
import os
import zipfile
from collections.abc import Callable, Mapping, Sequence

from batch import Diagnostic, Example, Message, UsageError, localise
from batch.engine import Attempt, OutputFolder, Task, output_name, portable
from batch_grader.assignment.flags import GradeFlags
from batch_grader.classes.students import Submission
from batch_grader.file_names import file_names
from batch_grader.judging.grader import Grader, fault
from batch_grader.judging.holds import ProgramFacts, hold
from batch_grader.judging.programs import notices
from batch_grader.judging.programs.builds import not_isolated
from batch_grader.judging.programs.command import TeachersCommand
from batch_grader.judging.programs.marking import Marked, Marking
from batch_grader.judging.programs.rules import Rules
from batch_grader.notices import notice
from batch_grader.sandbox.names import join_command
from batch_grader.sandbox.processes import this_system


def judge_programs(
    grader: Grader, works: Sequence[Submission], out: OutputFolder, secrets: Sequence[str], hides: Callable[[str], bool]
) -> tuple[Mapping[int, Mapping[str, object]], list[Diagnostic]]:
    """Judge every answer. Returns the fields that each `Student` gains, and the notices for the teacher.

    No program may read the paths in `secrets`. `hides` says whether a puzzle is in a hidden group.
    """
    session = grader.session
    rules = Rules.of(session, secrets, grader.impossible)
    sent = {upload.parts[-1] for work in works for upload in work.uploads}
    command = TeachersCommand.of(typed, sent) if (typed := session.flags_of(GradeFlags).command) else None
    found = _check_isolation(grader, rules)
    students, fields = [], {}
    for student in Marking(grader, works, rules, hides, command).mark():
        summary, work = student.summary, works[student.number]
        students.append(student._replace(work=student.work._replace(files={})))  # a class would not fit in memory
        fields[student.number] = {
            "program": summary.program,
            "sources": summary.sources,
            "example": summary.example and Example(**summary.example),
            "try_command": _try_command(grader, student, work, out, hides) if summary.program else "",
        }
    grader.settle()
    facts = {each.number: ProgramFacts(each.declared, notices.doubts(each)) for each in students}
    hold(grader, works, facts)
    _write_outputs(grader, works, out, hides)
    return fields, [*found, *notices.about_programs(grader, students, works, hides, command)]


def _check_isolation(grader: Grader, rules: Rules) -> list[Diagnostic]:
    """Ask where the programs will run. Raises `UsageError` if isolation is required, and is not to be had."""
    if rules.isolate == "off":
        return []
    task = Task(grader.inputs[next(iter(grader.puzzles))], _isolation_gap)
    (reply,) = grader.session.do([task], 1, Message("Checking isolation"))
    if not (gap := fault(reply.failure).diagnostics[0].message if reply.failure else reply.value):
        return []
    why = not_isolated(gap)
    if rules.isolate == "require":
        raise UsageError(why.message, help=why.help)
    hint = Message("a program can do whatever you can, such as read the puzzles: use a machine that you can wipe")
    return [notice(why.code, why.message, hint)]


def _isolation_gap(puzzle: Attempt) -> str:
    return localise(this_system().isolation_gap() or "")


def _try_command(
    grader: Grader, student: Marked, work: Submission, out: OutputFolder, hides: Callable[[str], bool]
) -> str:
    """On an open puzzle that the program failed. Work that has no place of its own on the disk is copied out."""
    places = work.folders or [upload.disk or "" for upload in work.uploads]
    if len(places) != 1 or not places[0]:
        name, copy = f"programs/{file_names([work.name])[0]}.zip", io.BytesIO()
        with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as archive:
            for file, data in student.work.files.items():
                archive.writestr(zipfile.ZipInfo(file), data)
        out.write_bytes(name, [copy.getvalue()])
        places = [os.path.join(out.path, name)]
    path = min(
        student.paths, key=lambda path: (hides(path), grader.judgements[student.number, path].status == "correct")
    )
    entry = ["--entry", str((student.summary.program or {})["entry"])] if len(student.summary.entries) > 1 else []
    return join_command(["puzzle-batch", "try", portable(places[0]), portable(grader.inputs[path].file), *entry])


def _write_outputs(
    grader: Grader, works: Sequence[Submission], out: OutputFolder, hides: Callable[[str], bool]
) -> None:
    """A program can print its puzzle, so what it prints for a hidden one is kept apart from what is handed out.

    With `--single` the whole output folder may be the student's own.
    """
    for number, folder in enumerate(file_names([work.name for work in works])):
        for name, path in grader.assigned[number].items():
            output = grader.judgements[number, path].output
            if output and not (grader.session.flags_of(GradeFlags).single and hides(path)):
                top = "hidden-outputs" if hides(path) else "outputs"
                out.write(f"{top}/" + output_name(f"{folder}/{name}", ".txt"), [output])
