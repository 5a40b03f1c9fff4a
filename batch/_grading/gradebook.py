"""Writes `grades.json`, and a file of feedback for each student."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from batch._api.diagnostic import printable
from batch._api.results import Gradebook, Output, Student
from batch._pipeline.record import diagnostic_json, to_json

GRADES_VERSION = 1

_UNFIT_FOR_WINDOWS = re.compile(r'[<>:"/\\|?*]|^[ .]|[ .]$|^(?i:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)')
_MAX_NAME_BYTES = 150


def write_gradebook(book: Gradebook, output: Output) -> None:
    files = _feedback_files(book.students)
    for student, file in zip(book.students, files, strict=True):
        output.write(file, [feedback(student)])
    output.write("grades.json", _grades_json(book, files))


def feedback(student: Student) -> str:
    blocks = [f"{student.name}: {student.score:g} of {student.max_score:g}\n"]
    for grade in student.answers:
        score = "not graded" if grade.score is None else f"{grade.score:g} of {grade.max_score:g}"
        blocks.append(f"{printable(grade.puzzle)}: {grade.verdict} ({score})\n")
        if grade.verdict == "fault":
            blocks.append("The grader could not decide. This is not your doing: tell your teacher.\n")
        if grade.text:
            blocks.append(grade.text)
    return "\n".join(blocks)


def _feedback_files(students: Sequence[Student]) -> list[str]:
    """A name is the student's to choose, so it is made fit for any disk, and kept apart from all others."""
    alike = Counter(student.name.casefold() for student in students)
    files = []
    for student in students:
        name = _UNFIT_FOR_WINDOWS.sub("_", student.name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore"))
        if name != student.name or "~" in name or alike[student.name.casefold()] > 1:
            name += "~" + hashlib.sha256(student.name.encode()).hexdigest()[:12]
        files.append(f"feedback/{name}.txt")
    return files


def _grades_json(book: Gradebook, files: Sequence[str]) -> Iterator[str]:
    head = {"version": GRADES_VERSION, "notices": [diagnostic_json(notice) for notice in book.notices]}
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "students": ['
    for index, (student, file) in enumerate(zip(book.students, files, strict=True)):
        yield (",\n" if index else "\n") + to_json(_student_json(student, file))
    yield "\n]}\n"


def _student_json(student: Student, file: str) -> dict[str, Any]:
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
