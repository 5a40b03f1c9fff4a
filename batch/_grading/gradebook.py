"""Writes `grades.json`, and a file of feedback for each student."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from batch._api.diagnostic import printable, quote
from batch._api.message import Message, localise
from batch._api.results import Grade, Gradebook, Output, Student
from batch._pipeline.inputs import file_name
from batch._pipeline.record import diagnostic_json, to_json

GRADES_VERSION = 1


def write_feedback(book: Gradebook, output: Output) -> None:
    for student, file in zip(book.students, _feedback_files(book.students), strict=True):
        output.write(file, [feedback(student)])


def feedback(student: Student) -> str:
    head = [f"{student.name}: {_out_of(student.score, student.max_score)}", *_totals(student)]
    blocks = ["".join(f"{localise(line)}\n" for line in head)]
    for grade in student.answers:
        lines = [
            f"{printable(grade.puzzle)}: {grade.verdict} ({_out_of(grade.score, grade.max_score)})",
            *_remarks(grade),
        ]
        blocks += [f"{localise(line)}\n" for line in lines]
        if grade.text:
            blocks.append(grade.text)
    return "\n".join(blocks)


def grades_json(book: Gradebook) -> Iterator[str]:
    head = {"version": GRADES_VERSION, "notices": [diagnostic_json(notice) for notice in book.notices]}
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "students": ['
    for index, (student, file) in enumerate(zip(book.students, _feedback_files(book.students), strict=True)):
        yield (",\n" if index else "\n") + to_json(_student_json(student, file))
    yield "\n]}\n"


def _totals(student: Student) -> Iterator[str]:
    if student.mark is not None:
        yield Message("Mark: {mark}", mark=printable(student.mark))
    for name, score in student.groups.items():
        most = sum(grade.max_score for grade in student.answers if grade.group == name)
        yield Message("Group {name}: {score}", name=printable(name), score=_out_of(score, most))
    if student.override is not None:
        yield Message.joined(" ", filter(None, [Message("Your teacher set the total."), student.override]))
    elif student.total is not None:
        lost = round(sum(grade.score or 0 for grade in student.answers) - student.total, 6)
        yield Message("The work was late, which cost {lost:g} of its points.", lost=lost)


def _remarks(grade: Grade) -> Iterator[str]:
    if grade.override is not None:
        yield Message.joined(" ", filter(None, [Message("Your teacher set this score."), grade.override]))
    elif grade.verdict == "fault":
        yield Message("The grader could not decide. This is not your doing: tell your teacher.")
    elif grade.hidden and grade.verdict != "correct":
        yield Message("This puzzle is hidden, so there are no details.")
    elif grade.hidden and grade.max_score and not grade.score:
        yield Message("the group {name} gives its points only if all its answers are correct", name=quote(grade.group))


def _out_of(score: float | None, most: float) -> str:
    return localise(
        Message("not graded") if score is None else Message("{score:g} of {most:g}", score=score, most=most)
    )


def _feedback_files(students: Sequence[Student]) -> list[str]:
    alike = Counter(student.name.casefold() for student in students)
    return [f"feedback/{file_name(each.name, has_twin=alike[each.name.casefold()] > 1)}.txt" for each in students]


def _student_json(student: Student, file: str) -> dict[str, object]:
    answers = [
        {
            "puzzle": grade.puzzle,
            "verdict": grade.verdict,
            "score": grade.score and round(grade.score, 6),
            "max_score": round(grade.max_score, 6),
            "group": grade.group,
            "override": grade.override,
            "answer": grade.answer,
            "diagnostics": [diagnostic_json(diagnostic) for diagnostic in grade.diagnostics],
        }
        for grade in student.answers
    ]
    fields = {
        "name": student.name,
        "id": student.id,
        "late": student.late,
        "score": student.score,
        "max_score": student.max_score,
        "class": student.study_group,
        "mark": student.mark,
        "groups": student.groups,
        "override": student.override,
        "feedback": file,
        "answers": answers,
    }
    return fields | {name: score for name, score in student.groups.items() if name not in fields}
