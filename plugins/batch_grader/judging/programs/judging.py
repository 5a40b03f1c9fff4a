"""`--programs` and `--command` from start to end."""

import io
import os
import zipfile
from collections.abc import Sequence

from batch import Diagnostic, Example, Message, UsageError, localise
from batch.engine import Attempt, OutputFolder, Session, Task, output_name, portable
from batch_grader.answers.judgement import Judgement
from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.works import Class
from batch_grader.classes.students import Submission
from batch_grader.file_names import file_names
from batch_grader.judging.claims import with_claims_checked
from batch_grader.judging.holds import Answers, ProgramFacts, hold_programs
from batch_grader.judging.memory import Memory
from batch_grader.judging.programs import notices
from batch_grader.judging.programs.builds import not_isolated
from batch_grader.judging.programs.command import TeachersCommand
from batch_grader.judging.programs.marking import Marked, Marking
from batch_grader.judging.programs.rules import Rules
from batch_grader.judging.verdicts import Verdicts
from batch_grader.notices import notice
from batch_grader.sandbox.names import join_command
from batch_grader.sandbox.processes import this_system


def judge_programs(session: Session, assignment: Assignment, sent: Class, out: OutputFolder) -> Verdicts:
    works, rules = sent.works, Rules.of(assignment, sent.path)
    names = {upload.parts[-1] for work in works for upload in work.uploads}
    command = TeachersCommand.of(typed, names) if (typed := assignment.flags.command) else None
    found = _check_isolation(session, assignment, rules)
    marking = Marking(session, assignment, works, rules, command, Memory(assignment, out))
    students, fields = [], {}
    for student in marking.mark():
        summary, work, own = student.summary, works[student.number], marking.answers[student.number]
        students.append(student._replace(work=student.work._replace(files={})))  # a class would not fit in memory
        fields[student.number] = {
            "program": summary.program,
            "sources": summary.sources,
            "example": summary.example and Example(**summary.example),
            "try_command": _try_command(assignment, student, own, work, out) if summary.program else "",
        }
    solvable = with_claims_checked(session, assignment, marking.rounds.solvable, marking.answers)
    facts = {each.number: ProgramFacts(each.declared, notices.doubts(each)) for each in students}
    answers = hold_programs(works, marking.answers, facts, solvable, is_alone=assignment.flags.single)
    for student in students:
        # A warning about a whole program goes to the student's first open answer.
        own_answers, path = answers[student.number], min(student.paths, key=assignment.hides)
        answers[student.number] = {**own_answers, path: own_answers[path].with_remarks([*notices.warnings(student)])}
    _write_outputs(assignment, works, answers, out)
    return Verdicts(answers, solvable, fields, [*found, *notices.about_programs(answers, students, works, command)])


def _check_isolation(session: Session, assignment: Assignment, rules: Rules) -> list[Diagnostic]:
    """Ask where the programs will run. Raises `UsageError` if isolation is required, and is not to be had."""
    if rules.isolate == "off":
        return []
    task = Task(next(iter(assignment.puzzles.values())).input, _isolation_gap)
    (reply,) = session.do([task], 1, Message("Checking isolation"))
    if not (gap := Judgement.of_failure(reply.failure).diagnostics[0].message if reply.failure else reply.value):
        return []
    why = not_isolated(gap)
    if rules.isolate == "require":
        raise UsageError(why.message, help=why.help)
    hint = Message("a program can do whatever you can, such as read the puzzles: use a machine that you can wipe")
    return [notice(why.code, why.message, hint)]


def _isolation_gap(puzzle: Attempt) -> str:
    return localise(this_system().isolation_gap() or "")


def _try_command(assignment: Assignment, student: Marked, own: Answers, work: Submission, out: OutputFolder) -> str:
    """On an open puzzle that the program failed. Work that has no place of its own on the disk is copied out."""
    places = work.folders or [upload.disk or "" for upload in work.uploads]
    if len(places) != 1 or not places[0]:
        name, copy = f"programs/{file_names([work.name])[0]}.zip", io.BytesIO()
        with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as archive:
            for file, data in student.work.files.items():
                archive.writestr(zipfile.ZipInfo(file), data)
        out.write_bytes(name, [copy.getvalue()])
        places = [os.path.join(out.path, name)]
    path = min(student.paths, key=lambda path: (assignment.hides(path), own[path].status == "correct"))
    entry = ["--entry", str((student.summary.program or {})["entry"])] if len(student.summary.entries) > 1 else []
    return join_command(
        ["puzzle-batch", "try", portable(places[0]), portable(assignment.puzzles[path].input.file), *entry]
    )


def _write_outputs(
    assignment: Assignment, works: Sequence[Submission], answers: Sequence[Answers], out: OutputFolder
) -> None:
    """A program can print its puzzle, so what it prints for a hidden one is kept apart from what is handed out.

    With `--single` the whole output folder may be the student's own.
    """
    for number, folder in enumerate(file_names([work.name for work in works])):
        for name, path in works[number].puzzles.items():
            output = answers[number][path].output
            if output and not (assignment.flags.single and assignment.hides(path)):
                top = "hidden-outputs" if assignment.hides(path) else "outputs"
                out.write(f"{top}/" + output_name(f"{folder}/{name}", ".txt"), [output])
