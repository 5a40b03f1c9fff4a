"""Writes `grades.json`, and a file of feedback for each student."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from batch import Gradebook, Output, Student
from batch.engine import diagnostic_json
from batch_grader.file_names import file_names
from batch_grader.marks.feedback import feedback

GRADES_VERSION = 1


def write_feedback(book: Gradebook, output: Output) -> None:
    for student, file in zip(book.students, _feedback_files(book.students), strict=True):
        output.write(file, [feedback(student)])


def grades_json(book: Gradebook) -> Iterator[str]:
    """The text of `grades.json` in pieces, with each student on a line of their own."""
    head = {"version": GRADES_VERSION, "notices": [diagnostic_json(notice) for notice in book.notices]}
    head["similar"] = [
        {"students": pair.students, "similarity": pair.similarity, "copy": pair.is_copy, "settled": pair.is_settled}
        for pair in book.similar
    ]
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "students": ['
    for index, (student, file) in enumerate(zip(book.students, _feedback_files(book.students), strict=True)):
        yield (",\n" if index else "\n") + json.dumps(_student_json(student, file), ensure_ascii=False, allow_nan=False)
    yield "\n]}\n"


def _feedback_files(students: Sequence[Student]) -> list[str]:
    return [f"feedback/{name}.txt" for name in file_names([student.name for student in students])]


def _student_json(student: Student, file: str) -> dict[str, object]:
    answers = [
        {
            "puzzle": grade.puzzle,
            "verdict": grade.verdict,
            "score": grade.score and round(grade.score, 6),
            "max_score": round(grade.max_score, 6),
            "group": grade.group,
            "override": grade.override,
            "comment": grade.comment or None,
            "answer": grade.answer,
            "seconds": grade.seconds,
            "diagnostics": [diagnostic_json(diagnostic) for diagnostic in grade.diagnostics],
        }
        for grade in student.answers
    ]
    fields = {
        "name": student.name,
        "id": student.id,
        "work": student.work,
        "late": student.late,
        "score": student.score,
        "max_score": student.max_score,
        "class": student.study_group,
        "mark": student.mark,
        "groups": student.groups,
        "override": student.override,
        "comment": student.comment or None,
        "program": student.program,
        "example": student.example and asdict(student.example),
        "feedback": file,
        "answers": answers,
    }
    return fields | {name: score for name, score in student.groups.items() if name not in fields}
