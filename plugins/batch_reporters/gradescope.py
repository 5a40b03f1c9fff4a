"""`results.json` as Gradescope's autograder takes it."""

import json

from batch import Grade, Gradebook, Message, Output, Student, feedback, localise, printable
from batch_reporters.cases import of_grade
from batch_reporters.scores import remarks


def grade(book: Gradebook, output: Output) -> None:
    (student,) = book.students
    held = Message("Your work is held for the teacher to look at, so this score is not final.")
    lines = [*([] if student.is_decided else [localise(held)]), feedback(student)]
    results = {
        "score": student.score,
        "output": "\n".join(lines),
        # The default for the summary renders HTML, and the feedback quotes the student's files.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [_test(student, grade) for grade in student.answers],
    }
    output.write("results.json", [json.dumps(results, indent=1, allow_nan=False), "\n"])


def _test(student: Student, grade: Grade) -> dict[str, object]:
    """A held answer gets no score, so that Gradescope shows it as information."""
    verdict = [] if grade.score is None else [grade.verdict]
    scores = {} if grade.score is None else {"score": grade.score, "max_score": grade.max_score}
    return {
        "name": printable(grade.puzzle),
        "status": "failed" if of_grade(student, grade).failed else "passed",
        "output": "\n\n".join([*verdict, *remarks(grade), grade.text]).rstrip(),
        **scores,
    }
