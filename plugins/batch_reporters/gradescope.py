"""`results.json` as Gradescope's autograder takes it."""

import json
from typing import Any

from batch import Grade, Gradebook, Message, Output, localise, printable


def grade(book: Gradebook, output: Output) -> None:
    (student,) = book.students
    results = {
        "score": student.score,
        "output": localise(Message("{score:g} of {most:g}", score=student.score, most=student.max_score)),
        # The default for the summary renders HTML, and the feedback quotes the student's files.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [_test(grade) for grade in student.answers],
    }
    output.write("results.json", [json.dumps(results, indent=1, allow_nan=False), "\n"])


def _test(grade: Grade) -> dict[str, Any]:
    test = {
        "name": printable(grade.puzzle),
        "status": "passed" if grade.verdict == "correct" else "failed",
        "output": f"{grade.verdict}\n\n{grade.text}".rstrip(),
    }
    if grade.score is None:  # with no scores, Gradescope shows it as information
        excuse = localise(Message("Not graded, through no fault of yours: tell your teacher."))
        return test | {"output": f"{excuse}\n\n{grade.text}"}
    return test | {"score": grade.score, "max_score": grade.max_score}
