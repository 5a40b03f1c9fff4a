"""Writes `grades.json`, and a file of feedback for each student."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from batch._api.diagnostic import printable
from batch._api.message import Message, localise
from batch._api.results import Gradebook, Output, Student
from batch._pipeline.inputs import file_name
from batch._pipeline.record import diagnostic_json, to_json

GRADES_VERSION = 1


def write_gradebook(book: Gradebook, output: Output) -> None:
    for student, file in zip(book.students, _feedback_files(book.students), strict=True):
        output.write(file, [feedback(student)])
    output.write("grades.json", grades_json(book))


def feedback(student: Student) -> str:
    blocks = [f"{student.name}: {_out_of(student.score, student.max_score)}\n"]
    for grade in student.answers:
        blocks.append(f"{printable(grade.puzzle)}: {grade.verdict} ({_out_of(grade.score, grade.max_score)})\n")
        if grade.verdict == "fault":
            blocks.append(
                localise(Message("The grader could not decide. This is not your doing: tell your teacher.")) + "\n"
            )
        if grade.text:
            blocks.append(grade.text)
    return "\n".join(blocks)


def grades_json(book: Gradebook) -> Iterator[str]:
    head = {"version": GRADES_VERSION, "notices": [diagnostic_json(notice) for notice in book.notices]}
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "students": ['
    for index, (student, file) in enumerate(zip(book.students, _feedback_files(book.students), strict=True)):
        yield (",\n" if index else "\n") + to_json(_student_json(student, file))
    yield "\n]}\n"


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
            "score": grade.score,
            "max_score": grade.max_score,
            "answer": grade.answer,
            "diagnostics": [diagnostic_json(diagnostic) for diagnostic in grade.diagnostics],
        }
        for grade in student.answers
    ]
    return {
        "name": student.name,
        "id": student.id,
        "late": student.late,
        "score": student.score,
        "max_score": student.max_score,
        "feedback": file,
        "answers": answers,
    }
