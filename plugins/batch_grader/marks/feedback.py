"""What a student reads: their file in `feedback/`, the terminal of `--single`, and the comment in a course system."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from batch import Grade, Message, Student, localise, printable, reader_language
from batch_grader.answers.judgement import shortened

# The verdicts as words to translate. In English they are the same as their codes.
VERDICTS = {
    "correct": Message("correct"),
    "wrong": Message("wrong"),
    "unreadable": Message("unreadable"),
    "missing": Message("missing"),
    "fault": Message("fault"),
}
_SORTS_OF_WAY = (Message("stdin"), Message("dialog"), Message("name"), Message("argument"), Message("files"))
_DETAILS = re.compile(r'"[^"]*"|\d+')  # the quoted words and the numbers in a message
_PASSED_NAMES = 10
_NAME_CHARACTERS = 40
_REPORT_CHARACTERS = 200


def feedback(student: Student, room: int = 4000) -> str:
    """What passed, and then each cause of failure once. `room` is how long a quoted text or a list may be."""
    blocks = [[*_summary(student)], [*_teachers_comments(student)], *_failures(student, room)]
    if example := student.example:
        blocks += [
            _quoted(Message("A small puzzle that your program fails:"), example.puzzle, room),
            _quoted(Message("Your program printed:"), example.output, room),
            _quoted(Message("A right answer:"), example.solution, room),
        ]
    return "\n".join("".join(f"{localise(line)}\n" for line in block) for block in blocks if block)


def how_it_ran(program: Mapping[str, Any]) -> str:
    """How a program was built and run, in a few words: `c, lab.c, dialog, windows-1251`."""
    parts = [printable(program.get(key, "")) for key in ("language", "entry")]
    parts += [each for each in _SORTS_OF_WAY if each == program.get("io")]
    parts.append(printable(program.get("encoding", "")))
    if "build" in program:
        parts.append(Message("built without optimisation"))
    return Message.joined(", ", [part for part in parts if part not in ("", "utf-8")])


def _summary(student: Student) -> Iterator[str]:
    if student.is_decided:
        yield Message.joined(": ", [student.name, _out_of(student.score, student.max_score)])
    else:
        yield Message("{name}: no mark yet. Your teacher will look at the work and decide.", name=student.name)
    if student.mark is not None:
        yield Message("Mark: {mark}", mark=printable(student.mark))
    if student.override is None and student.total is not None:
        lost = round(sum(grade.score or 0 for grade in student.answers) - student.total, 2)
        yield Message("The work was late, which cost {lost:g} of its points.", lost=float(lost))
    if student.program:
        yield Message("Program: {how}", how=how_it_ran(student.program))
    for name, score in student.groups.items():
        own = [grade for grade in student.answers if grade.group == name]
        if all(grade.score is not None for grade in own) and (score or student.is_decided):
            result = _out_of(score, sum(grade.max_score for grade in own))
            yield Message("Group {name}: {score}", name=printable(student.titles.get(name, name)), score=result)
    if passed := [grade for grade in student.answers if grade.verdict == "correct" and grade.override is None]:
        yield Message("Passed: {names}", names=_names(student, passed, _PASSED_NAMES))


def _teachers_comments(student: Student) -> Iterator[str]:
    if student.override is not None:
        yield Message.joined(" ", filter(None, [Message("Your teacher set the total."), student.override]))
    if student.comment:
        yield Message("Your teacher says: {comment}", comment=student.comment)
    for comment in dict.fromkeys(grade.override for grade in student.answers if grade.override is not None):
        grades = [grade for grade in student.answers if grade.override == comment]
        words = filter(None, [Message("Your teacher set this score."), comment])
        yield Message.joined(": ", [_names(student, grades, len(grades)), Message.joined(" ", words)])
    for grade in student.answers:
        if grade.comment:
            says = Message("Your teacher says: {comment}", comment=grade.comment)
            yield Message.joined(": ", [_name(student, grade), says])


def _failures(student: Student, room: int) -> Iterator[list[str]]:
    """A block of lines for each cause, failures before warnings. The first failed run shows its input and output."""
    causes: dict[Hashable, list[Grade]] = defaultdict(list)
    for grade in sorted(student.answers, key=lambda grade: grade.verdict == "correct"):
        if grade.text and not (_is_unmarked_part(grade) and student.is_decided):
            causes[_cause(student, grade)].append(grade)
    most, run = room // _NAME_CHARACTERS + 1, None
    for first, *others in causes.values():
        verdict = Message("not graded") if first.verdict == "fault" else VERDICTS[first.verdict]
        heading = [_name(student, first), *([verdict] if first.override is None and student.override is None else [])]
        if _is_unmarked_part(first):
            yield [Message.joined(": ", [_names(student, [first, *others], most), first.diagnostics[0].message])]
            continue
        yield [Message.joined(": ", heading), _reasons(first, room)]
        if not run and _shows_a_mistake(first):
            run = first
            yield _quoted(Message("Your program was given:"), run.given, room) if run.given else []
            yield _quoted(Message("Your program printed:"), run.written, room)
        yield [Message("For the same reason: {names}", names=_names(student, others, most))] if others else []
    unexplained = [grade for grade in student.answers if grade.override is None and not grade.text]
    if failed := [grade for grade in unexplained if grade.hidden and grade.verdict not in ("correct", "fault")]:
        yield [Message("Not passed, and hidden, so there are no details: {names}", names=_names(student, failed, most))]
    if held := [grade for grade in unexplained if grade.verdict == "fault" and not student.is_decided]:
        yield [Message("Not graded yet: {names}", names=_names(student, held, _PASSED_NAMES))]


def _is_unmarked_part(grade: Grade) -> bool:
    return any(each.code == "by-hand" for each in grade.diagnostics[:1])


def _shows_a_mistake(grade: Grade) -> bool:
    """Whether this run's input and output are worth showing. A right "impossible" that earned nothing is not."""
    is_wrong = grade.verdict != "correct" and all(each.code != "never-solves" for each in grade.diagnostics)
    return is_wrong and grade.seconds is not None and not grade.hidden


def _reasons(grade: Grade, room: int) -> str:
    """The error reports on one answer. If a program makes the same mistake many times, only the first is shown."""
    reports: dict[str, str] = {}
    for report in grade.text.rstrip().split("\n\n"):
        reports.setdefault(report if grade.seconds is None else _DETAILS.sub("", report.partition("\n")[0]), report)
    return _without_codes("\n\n".join([*reports.values()][: room // _REPORT_CHARACTERS + 1]))


def _cause(student: Student, grade: Grade) -> Hashable:
    """A key that is the same for grades that have one cause."""
    if not grade.diagnostics:
        return grade.text
    first = grade.diagnostics[0]
    if grade.answer in student.sources and first.line:
        return first.code, grade.answer, first.line
    if grade.seconds is not None and grade.verdict != "correct":
        # One bug in a program is reported with other words and numbers on each puzzle.
        return first.code, _DETAILS.sub("", first.message)
    return first.code, first.message, grade.answer if first.line else None


def _name(student: Student, grade: Grade) -> str:
    """The puzzle's name, with its score if the verdict does not tell that. A held student is shown no zero."""
    name = printable(student.titles.get(grade.puzzle, grade.puzzle))
    needs_score = grade.override is not None or grade.verdict != "correct"
    if needs_score and (grade.score or (grade.override is not None and student.is_decided)):
        return f"{name} ({localise(_out_of(grade.score or 0, grade.max_score))})"
    return name


def _names(student: Student, grades: Sequence[Grade], most: int) -> str:
    names = "; ".join(_name(student, grade) for grade in grades[:most])
    return Message("{names} and {more:,} more", names=names, more=len(grades) - most) if grades[most:] else names


def _quoted(heading: str, text: str, room: int) -> list[str]:
    lines = shortened(text, room).splitlines() if text.strip() else [localise(Message("(nothing)"))]
    return [heading, *(f"    {printable(line.expandtabs())}" for line in lines)]


def _out_of(score: float, most: float) -> str:
    return Message("{score:g} of {most:g}", score=round(score, 2), most=round(most, 2))


def _without_codes(report: str) -> str:
    """The report with its codes replaced by words, unless the student reads English, which the codes are in."""
    if reader_language() == "en":
        return report
    words = {
        r"^error\[\S*\]": Message("error"),
        r"^warning\[\S*\]": Message("warning"),
        r"(?<=--> )output(?=:|$)": Message("output"),
    }
    for pattern, word in words.items():
        report = re.sub(pattern, localise(word), report, flags=re.MULTILINE)
    return report
