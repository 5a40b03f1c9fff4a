"""What the teacher, and each student, should know about the programs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from batch import Diagnostic, Message, quote
from batch_grader.classes.students import Submission
from batch_grader.judging.holds import Answers
from batch_grader.judging.programs.command import TeachersCommand
from batch_grader.judging.programs.marking import Marked
from batch_grader.judging.programs.rounds import MOST_PROGRAMS
from batch_grader.notices import notice
from batch_grader.programs.entries import listed

_MOST_NAMES = 12


def doubts(student: Marked) -> list[Diagnostic]:
    """The reasons to think that a better program may be in the work."""
    entries = student.summary.entries
    if all(list(entries.values())[MOST_PROGRAMS:]):
        return list(student.work.problems)
    message = Message("the work holds more programs than are tried: {files}", files=listed(list(entries)))
    hint = Message("send one, or call it main; the teacher can choose one with --entry")
    return [*student.work.problems, Diagnostic(code="ambiguous-program", message=message, help=hint)]


def about_programs(
    answers: Sequence[Answers],
    students: Sequence[Marked],
    works: Sequence[Submission],
    command: TeachersCommand | None,
) -> Iterator[Diagnostic]:
    """The teacher's notices."""
    for student in students:
        name = works[student.number].name
        for warning in warnings(student):
            yield notice(warning.code, Message.joined(": ", [name, warning.message]), warning.help, [name])
    ran = [each for each in students if each.summary.keys and (command or "way" in (each.summary.program or {}))]
    held = [each for each in ran if all(answers[each.number][path].status == "fault" for path in each.paths)]
    names = [works[each.number].name for each in held]
    if command and held and len(held) == len(ran):
        yield _command_fails(command, ran, names)
    elif held and not command:
        message = Message("no way of reading gave a right answer from: {students}", students=_listed(names))
        yield notice("solves-nothing", message, Message("if you know a program's way, give it with --ways"), names)
    yield from _same_work(students, works)


def warnings(student: Marked) -> Iterator[Diagnostic]:
    summary = student.summary
    entry = (summary.program or {}).get("entry")
    if others := [name for name, is_aside in summary.entries.items() if name != entry and not is_aside]:
        yield notice(
            "other-program", Message("{name} was graded, and not {others}", name=quote(entry), others=listed(others))
        )
    if summary.has_other_way:
        yield notice(
            "other-way", Message("the program does not read as the assignment says, but its own way was found")
        )


def _command_fails(command: TeachersCommand, students: Sequence[Marked], names: Sequence[str]) -> Diagnostic:
    message, hint = (
        Message("--command gave no right answer for anybody, so the command itself is the likely cause"),
        None,
    )
    if command.own_files and not any(each.declared for each in students):
        hint = Message("no student has the file {name}", name=quote(command.own_files[0]))
    return notice("command-fails", message, hint, names)


def _same_work(students: Sequence[Marked], works: Sequence[Submission]) -> Iterator[Diagnostic]:
    alike: dict[str, list[Submission]] = defaultdict(list)
    for student in students:
        if student.summary.fingerprint:
            alike[student.summary.fingerprint].append(works[student.number])
    for group in alike.values():
        if len(names := [work.name for work in group]) > 1:
            message = Message(
                "these students sent the same program, apart from spacing and comments: {students}",
                students=_listed(names),
            )
            yield notice("same-work", message, Message("no mark was changed"), names)


def _listed(names: Iterable[str]) -> str:
    every = list(names)
    shown = ", ".join(every[:_MOST_NAMES])
    return (
        Message("{names} and {number:,} more", names=shown, number=len(every) - _MOST_NAMES)
        if every[_MOST_NAMES:]
        else shown
    )
