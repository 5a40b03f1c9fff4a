"""What the teacher, and each student, should know about the programs."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from batch import Diagnostic, Message, quote
from batch_grader.notices import notice, some_of
from batch_grader.programs.command import TeachersCommand
from batch_grader.programs.sources import Sources
from batch_grader.programs.ways import Way

_MOST_NAMES = 12

OTHER_WAY = notice("other-way", Message("the program does not read as the assignment says, but its own way was found"))


def other_programs(graded: Sources | None, programs: Sequence[Sources]) -> Iterator[Diagnostic]:
    if graded and (others := [each.entry for each in programs if each.entry != graded.entry and not each.is_aside]):
        message = Message("{name} was graded, and not {others}", name=quote(graded.entry), others=some_of(others))
        yield notice("other-program", message)


def too_many_programs(programs: Sequence[Sources], most: int) -> Iterator[Diagnostic]:
    if not all(each.is_aside for each in programs[most:]):
        files = some_of([each.entry for each in programs])
        message = Message("the work holds more programs than are tried: {files}", files=files)
        hint = Message("send one, or call it main; the teacher can choose one with --entry")
        yield Diagnostic(code="ambiguous-program", message=message, help=hint)


def unproven_way(way: Way) -> Diagnostic:
    """The name of its answer file is left out. The program chose that, and could tell a hidden puzzle by it."""
    shown = json.dumps(replace(way, answer=None).data(), ensure_ascii=False)
    message = Message("the program solved a puzzle in another way, but too few to prove it: {way}", way=shown)
    return Diagnostic(code="unproven-way", message=message, help=Message("if that is its way, give it with --ways"))


def solves_nothing(names: Sequence[str]) -> Diagnostic:
    shown = ", ".join(names[:_MOST_NAMES])
    if more := len(names[_MOST_NAMES:]):
        shown = Message("{names} and {number:,} more", names=shown, number=more)
    message = Message("no way of reading gave a right answer from: {students}", students=shown)
    return notice("solves-nothing", message, Message("if you know a program's way, give it with --ways"), names)


def command_fails(command: TeachersCommand, names: Sequence[str], *, has_its_file: bool) -> Diagnostic:
    message = Message("--command gave no right answer for anybody, so the command itself is the likely cause")
    hint = None if has_its_file else Message("no student has the file {name}", name=quote(command.own_files[0]))
    return notice("command-fails", message, hint, names)
