"""`--programs` and `--command`: a task for each student, and then the verdicts that depend on the whole class."""

import io
import os
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from batch import Diagnostic, Example, Message, UsageError, localise
from batch.engine import Attempt, OutputFolder, Session, Task, diagnostic_json, output_name, portable
from batch_grader.answers.judgement import Judgement
from batch_grader.answers.submitted import digest
from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.works import Class
from batch_grader.classes.senders import Submission
from batch_grader.file_names import file_names
from batch_grader.judging.claims import Solvable, known_solvable, with_claims_checked
from batch_grader.judging.holds import Answers, ProgramFacts, hold_programs
from batch_grader.judging.memory import Memory
from batch_grader.judging.program_notices import command_fails, solves_nothing
from batch_grader.judging.student import Order, Report, judge_student
from batch_grader.judging.verdicts import Verdicts
from batch_grader.notices import notice
from batch_grader.programs.command import TeachersCommand
from batch_grader.programs.declaring import Declared, declared_ways
from batch_grader.programs.entries import no_program
from batch_grader.programs.feeding import outlines_of
from batch_grader.programs.judge import StudentPuzzle
from batch_grader.programs.rules import Rules
from batch_grader.programs.tools import not_isolated
from batch_grader.programs.work import Work, read_work, source_extensions, source_texts
from batch_grader.sandbox.names import join_command
from batch_grader.sandbox.processes import this_system

_AT_ONCE = 100  # students whose files are held in memory


def judge_programs(session: Session, assignment: Assignment, sent: Class, out: OutputFolder) -> Verdicts:
    works, rules = sent.works, _rules(assignment, sent)
    notices = _check_isolation(session, assignment, rules)
    dispatcher = _Dispatcher(session, assignment, works, rules, Memory(assignment, out))
    reports, fields = dict.fromkeys(range(len(works)), Report(answers={})), {}
    for number, files, report in dispatcher.reports():
        reports[number] = report
        fields[number] = {
            "program": report.program,
            "sources": report.sources,
            "example": report.example and Example(**report.example),
            "try_command": _try_command(session, assignment, works[number], files, report, out)
            if report.program
            else "",
        }
    answers = [report.answers for report in reports.values()]
    solvable = with_claims_checked(session, assignment, dispatcher.solvable, answers)
    facts = [
        ProgramFacts(each.declared, each.doubts, each.gave_up, each.has_guessed_encoding) for each in reports.values()
    ]
    final = hold_programs(assignment, works, answers, facts, solvable)
    final = [_with_warnings(assignment, own, report) for own, report in zip(final, reports.values(), strict=True)]
    _write_outputs(assignment, works, final, out)
    return Verdicts(final, solvable, fields, [*notices, *_notices(works, list(reports.values()), final, rules.command)])


class _Dispatcher:
    """Gets each student's report: from `--resume`, or from a worker."""

    def __init__(
        self, session: Session, assignment: Assignment, works: Sequence[Submission], rules: Rules, memory: Memory
    ) -> None:
        """Raises `UsageError` if a puzzle cannot be given to a program, or a declared way cannot be used."""
        self._session, self._assignment, self._works, self._rules, self._memory = (
            session,
            assignment,
            works,
            rules,
            memory,
        )
        self._outlines = outlines_of(session, assignment, rules)
        names = [work.name for work in works]
        if rules.command:
            self._declared = dict.fromkeys(names, Declared(rules.command.way, is_only=True))
        else:
            self._declared = declared_ways(session, assignment, names, self._outlines.values())
        self._extensions = source_extensions(session.registry.languages)
        self.solvable: Solvable = known_solvable(assignment)

    def reports(self) -> Iterator[tuple[int, Mapping[str, bytes], Report]]:
        """With the number of each work, and its files."""
        numbers = [number for number, work in enumerate(self._works) if work.puzzles]
        for start in range(0, len(numbers), _AT_ONCE):
            wanted = None if self._rules.command else self._extensions
            read = {number: read_work(self._works[number], wanted) for number in numbers[start : start + _AT_ONCE]}
            for number, report in self._judged(read):
                work = read[number]
                self.solvable = {**self.solvable, **report.solvable}
                sources = source_texts(work.files, self._extensions) if self._rules.command else report.sources
                yield number, work.files, replace(report, sources=sources, doubts=[*work.problems, *report.doubts])

    def _judged(self, read: Mapping[int, Work]) -> Iterator[tuple[int, Report]]:
        orders = {number: self._order(self._works[number], work) for number, work in read.items()}
        keys, tasks = {number: self._key(order) for number, order in orders.items()}, []
        for number, order in orders.items():
            if not order.files:
                reasons = read[number].problems or [no_program(read[number].names)]
                yield number, _same_for_all(order, Judgement.of("missing", reasons))
            elif kept := self._memory.get(keys[number]):
                yield number, _unpacked(kept)
            else:
                tasks.append(self._task(number, order))
        for reply in self._session.do(tasks, len(tasks), Message("Running")):
            number = int(str(reply.key))
            report = reply.value or _same_for_all(orders[number], Judgement.of_failure(reply.failure))
            # The cause of a fault or a doubt may be gone the next time.
            if not report.doubts and all(each.status != "fault" for each in report.answers.values()):
                self._memory.put(keys[number], _packed(report))
            yield number, report

    def _order(self, submission: Submission, work: Work) -> Order:
        declared = self._declared[submission.name]
        rules = replace(self._rules, entry=declared.entry or self._rules.entry)
        puzzles = [self._case(path) for path in submission.puzzles.values()]
        return Order(work.files, puzzles, declared, rules, self._assignment.flags.explain)

    def _case(self, path: str) -> StudentPuzzle:
        puzzle, known = self._assignment.puzzles[path], self.solvable.get(path)
        return StudentPuzzle(
            input=puzzle.input,
            outline=self._outlines[path],
            points=puzzle.points,
            is_hidden=self._assignment.hides(path),
            known_solvable=known if isinstance(known, bool) else None,
            token=self._assignment.token,
        )

    def _task(self, number: int, order: Order) -> Task[Report]:
        puzzles = [self._assignment.puzzles[puzzle.input.path] for puzzle in order.puzzles]
        needs = [puzzle.input.ref(name) for puzzle in puzzles for name in puzzle.files]
        seconds = self._rules.limits.wall_seconds
        return Task(puzzles[0].input, partial(judge_student, order), number, extra_seconds=seconds, needs=needs)

    def _key(self, order: Order) -> str:
        """It stands for all that goes into a report."""
        files = sorted((name, digest(data)) for name, data in order.files.items())
        puzzles = [
            (self._assignment.puzzles[puzzle.input.path].fingerprint, puzzle.is_hidden) for puzzle in order.puzzles
        ]
        settings = (self._assignment.stamp, order.rules.fingerprint, order.declared, order.explains)
        return digest(b"", (files, puzzles, settings))


def _rules(assignment: Assignment, sent: Class) -> Rules:
    rules, typed = Rules.of(assignment, sent.path), assignment.flags.command
    names = {upload.parts[-1] for work in sent.works for upload in work.uploads}
    return replace(rules, command=TeachersCommand.of(typed, names)) if typed else rules


def _check_isolation(session: Session, assignment: Assignment, rules: Rules) -> list[Diagnostic]:
    """Ask where the programs will run. Raises `UsageError` if isolation is required, and is not to be had."""
    if rules.isolation.mode == "off":
        return []
    task = Task(next(iter(assignment.puzzles.values())).input, _isolation_gap)
    (reply,) = session.do([task], 1, Message("Checking isolation"))
    if not (gap := Judgement.of_failure(reply.failure).diagnostics[0].message if reply.failure else reply.value):
        return []
    why = not_isolated(gap)
    if rules.isolation.mode == "require":
        raise UsageError(why.message, help=why.help)
    hint = Message("a program can do whatever you can, such as read the puzzles: use a machine that you can wipe")
    return [notice(why.code, why.message, hint)]


def _isolation_gap(puzzle: Attempt) -> str:
    return localise(this_system().isolation_gap() or "")


def _same_for_all(order: Order, judgement: Judgement) -> Report:
    return Report(answers={puzzle.input.path: judgement for puzzle in order.puzzles})


def _packed(report: Report) -> dict[str, Any]:
    """As JSON, for `--resume`."""
    answers = {path: judgement.packed() for path, judgement in report.answers.items()}
    return vars(report) | {
        "answers": answers,
        "warnings": [diagnostic_json(each.localised()) for each in report.warnings],
    }


def _unpacked(packed: dict[str, Any]) -> Report:
    answers = {path: Judgement.unpacked(each) for path, each in packed["answers"].items()}
    return replace(Report(**packed), answers=answers, warnings=[Diagnostic(**each) for each in packed["warnings"]])


def _with_warnings(assignment: Assignment, own: Answers, report: Report) -> Answers:
    """A warning about a whole program goes to the student's first open answer."""
    if not report.warnings:
        return own
    path = min(own, key=assignment.hides)
    return {**own, path: own[path].with_remarks(report.warnings)}


def _notices(
    works: Sequence[Submission], reports: Sequence[Report], final: Sequence[Answers], command: TeachersCommand | None
) -> Iterator[Diagnostic]:
    ran, held = [], []
    for work, report, own in zip(works, reports, final, strict=True):
        for warning in report.warnings:
            yield notice(warning.code, Message.joined(": ", [work.name, warning.message]), warning.help, [work.name])
        if any(judgement.seconds is not None for judgement in own.values()):
            ran.append(report)
            if all(judgement.status == "fault" for judgement in own.values()) and not _is_near(report):
                held.append(work.name)
    if command and held and len(held) == len(ran):
        yield command_fails(command, held, has_its_file=any(report.declared for report in ran))
    elif held and not command:
        yield solves_nothing(held)


def _is_near(report: Report) -> bool:
    """Whether the program has right answers, which are held for a reason of their own."""
    return any(judgement.is_solution for judgement in report.answers.values())


def _try_command(
    session: Session,
    assignment: Assignment,
    work: Submission,
    files: Mapping[str, bytes],
    report: Report,
    out: OutputFolder,
) -> str:
    """On an open puzzle that the program failed. Work that has no place of its own on the disk is copied out."""
    places = work.folders or [upload.disk or "" for upload in work.uploads]
    if len(places) != 1 or not places[0]:
        name, copy = f"programs/{file_names([work.name])[0]}.zip", io.BytesIO()
        with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as archive:
            for file, data in files.items():
                archive.writestr(zipfile.ZipInfo(file), data)
        out.write_bytes(name, [copy.getvalue()])
        places = [os.path.join(out.path, name)]
    path = min(report.answers, key=lambda path: (assignment.hides(path), report.answers[path].status == "correct"))
    entry = ["--entry", report.program["entry"]] if report.program and report.has_rivals else []
    puzzle = assignment.puzzles[path].input.file
    return join_command(
        ["puzzle-batch", "try", portable(places[0]), portable(puzzle), *entry, *_format_flags(session, assignment)]
    )


def _format_flags(session: Session, assignment: Assignment) -> Iterator[str]:
    """`try` reads no `batch.yaml`, so it must be told which format to use, and how that pairs or reads files."""
    for option in session.chosen_options() if session.registry.chosen_formats(assignment.options) else ():
        value, flag = assignment.options[option.key], "--" + option.name.replace("_", "-")
        if value is True:
            yield flag
        elif isinstance(value, dict):
            yield from (flag, ",".join(f"{key}={each}" for key, each in value.items()))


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
