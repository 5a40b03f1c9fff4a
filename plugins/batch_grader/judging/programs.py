"""`--programs` and `--command`: a task for each student, and then the verdicts that depend on the whole class."""

import io
import os
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from batch import Diagnostic, Message, UsageError, localise
from batch.engine import Attempt, OutputFolder, Session, Task, output_name, portable
from batch_grader.answers.judgement import Judgement
from batch_grader.answers.submitted import digest
from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.works import Class
from batch_grader.classes.senders import Work
from batch_grader.file_names import file_names
from batch_grader.judging.claims import find_solvable, known_solvable
from batch_grader.judging.holds import FinalVerdicts
from batch_grader.judging.memory import Memory
from batch_grader.judging.program_notices import teachers_notices
from batch_grader.judging.student import judge_student
from batch_grader.judging.verdicts import Answers, ProgramReport, Verdicts
from batch_grader.notices import notice
from batch_grader.programs.command import TeachersCommand
from batch_grader.programs.declaring import rules_by_student
from batch_grader.programs.entries import no_program
from batch_grader.programs.feeding import outlines_of
from batch_grader.programs.judge import StudentPuzzle
from batch_grader.programs.rules import Rules
from batch_grader.programs.tools import not_isolated
from batch_grader.programs.work import WorkFiles, read_work, source_extensions, source_texts
from batch_grader.sandbox.names import join_command
from batch_grader.sandbox.processes import this_system

_WORKS_IN_MEMORY = 100


def judge_programs(session: Session, assignment: Assignment, sent: Class, out: OutputFolder) -> Verdicts:
    works, rules = sent.works, Rules.of(assignment, sent.path)
    if assignment.flags.command:
        names = {upload.parts[-1] for work in works for upload in work.uploads}
        rules = replace(rules, command=TeachersCommand.of(assignment.flags.command, names))
    notices = _check_isolation(session, assignment, rules)
    reports, fields = [ProgramReport(answers={})] * len(works), {}
    for number, files, report in _Dispatcher(session, assignment, works, rules, Memory(assignment, out)).reports():
        reports[number] = report
        fields[number] = {
            "program": report.program,
            "sources": report.sources,
            "example": report.example,
            "try_command": _try_command(session, assignment, works[number], files, report, out),
        }
    answers = [report.answers for report in reports]
    from_workers = {path: known for report in reports for path, known in report.solvable.items()}
    solvable = find_solvable(session, assignment, answers, from_workers)
    held = map(FinalVerdicts(assignment, answers, solvable).on_program, works, reports)
    final = [_with_warnings(assignment, own, report) for own, report in zip(held, reports, strict=True)]
    _write_outputs(assignment, works, final, out)
    return Verdicts(final, solvable, fields, [*notices, *teachers_notices(works, reports, final, rules.command)])


class _Dispatcher:
    """Gets each student's report: from an earlier grading, or from a worker."""

    def __init__(
        self, session: Session, assignment: Assignment, works: Sequence[Work], rules: Rules, memory: Memory
    ) -> None:
        """Raises `UsageError` if a puzzle cannot be given to a program, or a declared way cannot be used."""
        self._session, self._assignment, self._memory = session, assignment, memory
        self._works, self._command = works, rules.command
        outlines, solvable = outlines_of(session, assignment, rules), known_solvable(assignment)
        self._rules = rules_by_student(session, assignment, rules, [work.name for work in works], outlines.values())
        self._puzzles = {
            path: StudentPuzzle(
                input=puzzle.input,
                outline=outlines[path],
                points=puzzle.points,
                is_hidden=assignment.hides(path),
                known_solvable=solvable.get(path),
                token=assignment.token,
            )
            for path, puzzle in assignment.puzzles.items()
        }

    def reports(self) -> Iterator[tuple[int, Mapping[str, bytes], ProgramReport]]:
        """Yields the number of each work, its files and its report, in any order."""
        extensions = source_extensions(self._session.registry.languages)
        numbers = [number for number, work in enumerate(self._works) if work.puzzles]
        for start in range(0, len(numbers), _WORKS_IN_MEMORY):
            some = numbers[start : start + _WORKS_IN_MEMORY]
            read = {number: read_work(self._works[number], None if self._command else extensions) for number in some}
            for number, report in self._judged(read):
                work = read[number]
                sources = source_texts(work.files, extensions) if self._command else report.sources
                yield number, work.files, replace(report, sources=sources, doubts=[*work.problems, *report.doubts])

    def _judged(self, read: Mapping[int, WorkFiles]) -> Iterator[tuple[int, ProgramReport]]:
        tasks = []
        for number, work in read.items():
            paths, rules = list(self._works[number].puzzles.values()), self._rules[self._works[number].name]
            files = sorted((name, digest(data)) for name, data in work.files.items())
            key = self._memory.key(paths, files, rules.fingerprint, list(map(self._assignment.hides, paths)))
            if not work.files:
                yield (
                    number,
                    self._same_for_all(number, Judgement.of("missing", work.problems or [no_program(work.names)])),
                )
            elif earlier := self._memory.get(key):
                yield number, ProgramReport.unpacked(earlier)
            else:
                tasks.append(self._task(work, paths, rules, (number, key)))
        for reply in self._session.do(tasks, len(tasks), Message("Running")):
            number, key = cast(tuple[int, str], reply.key)
            report = reply.value or self._same_for_all(number, Judgement.of_failure(reply.failure))
            # The cause of a fault or a doubt may be gone the next time.
            if not report.doubts and all(each.status != "fault" for each in report.answers.values()):
                self._memory.put(key, report.packed())
            yield number, report

    def _task(self, work: WorkFiles, paths: Sequence[str], rules: Rules, key: tuple[int, str]) -> Task[ProgramReport]:
        puzzles = [self._assignment.puzzles[path] for path in paths]
        needs = [puzzle.input.ref(name) for puzzle in puzzles for name in puzzle.files]
        step = partial(judge_student, work.files, [self._puzzles[path] for path in paths], rules)
        return Task(puzzles[0].input, step, key, extra_seconds=rules.limits.wall_seconds, needs=needs)

    def _same_for_all(self, number: int, judgement: Judgement) -> ProgramReport:
        return ProgramReport(answers=dict.fromkeys(self._works[number].puzzles.values(), judgement))


def _check_isolation(session: Session, assignment: Assignment, rules: Rules) -> list[Diagnostic]:
    """Asks a worker, which may be on another machine. Raises `UsageError` if required isolation is missing."""
    if rules.isolation.mode == "off":
        return []
    task = Task(next(iter(assignment.puzzles.values())).input, _isolation_gap)
    (reply,) = session.do([task], 1, Message("Checking isolation"))
    gap = Judgement.of_failure(reply.failure).diagnostics[0].message if reply.failure else reply.value
    if not gap:
        return []
    why = not_isolated(gap)
    if rules.isolation.mode == "require":
        raise UsageError(why.message, help=why.help)
    hint = Message("a program can do whatever you can, such as read the puzzles: use a machine that you can wipe")
    return [notice(why.code, why.message, hint)]


def _isolation_gap(puzzle: Attempt) -> str:
    return localise(this_system().isolation_gap() or "")


def _with_warnings(assignment: Assignment, own: Answers, report: ProgramReport) -> Answers:
    """A warning about a whole program is shown with the student's first answer that is not hidden."""
    if not report.warnings:
        return own
    path = min(own, key=assignment.hides)
    return {**own, path: own[path].with_remarks(report.warnings)}


def _try_command(
    session: Session,
    assignment: Assignment,
    work: Work,
    files: Mapping[str, bytes],
    report: ProgramReport,
    out: OutputFolder,
) -> str:
    """The command with which the teacher can try the program, if possible on an open puzzle that it failed."""
    if not report.program:
        return ""
    places = work.folders or [upload.disk or "" for upload in work.uploads]
    place = places[0] if len(places) == 1 and places[0] else _copy_out(work.name, files, out)
    path = min(report.answers, key=lambda path: (assignment.hides(path), report.answers[path].status == "correct"))
    words = ["puzzle-batch", "try", portable(place), portable(assignment.puzzles[path].input.file)]
    if report.has_other_programs:
        words += ["--entry", report.program["entry"]]
    return join_command([*words, *_format_flags(session, assignment)])


def _copy_out(student: str, files: Mapping[str, bytes], out: OutputFolder) -> str:
    """Writes a work that has no folder or file of its own into the output folder, and gives its path."""
    name, copy = f"programs/{file_names([student])[0]}.zip", io.BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, data in files.items():
            archive.writestr(zipfile.ZipInfo(file), data)
    out.write_bytes(name, [copy.getvalue()])
    return os.path.join(out.path, name)


def _format_flags(session: Session, assignment: Assignment) -> Iterator[str]:
    """`try` reads no `batch.yaml`, so it must be told which format to use, and how that pairs or reads files."""
    for option in session.chosen_options() if session.registry.chosen_formats(assignment.options) else ():
        value, flag = assignment.options[option.key], "--" + option.name.replace("_", "-")
        if value is True:
            yield flag
        elif isinstance(value, dict):
            yield from (flag, ",".join(f"{key}={each}" for key, each in value.items()))


def _write_outputs(
    assignment: Assignment, works: Sequence[Work], answers: Sequence[Answers], out: OutputFolder
) -> None:
    """A program can print its puzzle, so what it prints for a hidden one is kept apart from what is handed out.

    With `--single` that is not written at all, since the whole output folder may be the student's own.
    """
    for number, folder in enumerate(file_names([work.name for work in works])):
        for name, path in works[number].puzzles.items():
            output = answers[number][path].output
            if output and not (assignment.flags.single and assignment.hides(path)):
                top = "hidden-outputs" if assignment.hides(path) else "outputs"
                out.write(f"{top}/" + output_name(f"{folder}/{name}", ".txt"), [output])
