"""What the teacher is told about the class's programs."""

from collections.abc import Iterator, Sequence

from batch import Diagnostic, Message, quote
from batch_grader.classes.senders import Work
from batch_grader.judging.verdicts import Answers, ProgramReport
from batch_grader.notices import notice
from batch_grader.programs.command import TeachersCommand

_MOST_NAMES = 12


def teachers_notices(
    works: Sequence[Work],
    reports: Sequence[ProgramReport],
    final: Sequence[Answers],
    command: TeachersCommand | None,
) -> Iterator[Diagnostic]:
    """Each student's warnings, and then one notice about all who are held because they solved nothing."""
    ran, held = [], []
    for work, report, own in zip(works, reports, final, strict=True):
        for warning in report.warnings:
            yield notice(warning.code, Message.joined(": ", [work.name, warning.message]), warning.help, [work.name])
        if any(judgement.seconds is not None for judgement in own.values()):
            ran.append(report)
            has_solved = any(judgement.is_solution for judgement in report.answers.values())
            if not has_solved and all(judgement.status == "fault" for judgement in own.values()):
                held.append(work.name)
    if command and held and len(held) == len(ran):
        yield _command_fails(command, held, has_its_file=any(report.declared for report in ran))
    elif held and not command:
        yield _solves_nothing(held)


def _solves_nothing(names: Sequence[str]) -> Diagnostic:
    shown = ", ".join(names[:_MOST_NAMES])
    if more := len(names[_MOST_NAMES:]):
        shown = Message("{names} and {number:,} more", names=shown, number=more)
    message = Message("these students' programs passed no test: {students}", students=shown)
    hint = Message("see why with `try`; if a program only reads its input otherwise, say how with --ways")
    return notice("solves-nothing", message, hint, names)


def _command_fails(command: TeachersCommand, names: Sequence[str], *, has_its_file: bool) -> Diagnostic:
    message = Message("--command gave no right answer for anybody, so the command itself is the likely cause")
    hint = None if has_its_file else Message("no student has the file {name}", name=quote(command.students_files[0]))
    return notice("command-fails", message, hint, names)
