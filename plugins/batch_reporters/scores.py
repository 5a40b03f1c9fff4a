"""How a score is put into words."""

from collections.abc import Iterator

from batch import Grade, Message, Student, localise, printable


def total_remarks(student: Student) -> Iterator[str]:
    """Why the total is not the sum of the grades, the teacher's comment, and the mark."""
    if student.override is not None:
        yield _by_teacher(student.override)
    elif student.late and (penalty := round(sum(grade.score or 0 for grade in student.answers) - student.score, 6)):
        yield localise(Message("The work was late: {points:g} taken off.", points=penalty))
    if student.comment:
        yield _comment(student.comment)
    if student.mark:
        yield localise(Message("Mark: {mark}", mark=printable(student.mark)))


def remarks(grade: Grade) -> Iterator[str]:
    """What the grade's own text does not say about its score."""
    if grade.comment:
        yield _comment(grade.comment)
    if grade.override is not None:
        yield _by_teacher(grade.override)
    elif grade.score is None:
        yield localise(Message("Not graded yet: your teacher will decide."))
    elif grade.hidden and grade.verdict != "correct":
        yield localise(Message("This puzzle is hidden, so there are no details."))


def _comment(text: str) -> str:
    return localise(Message("Your teacher says: {comment}", comment=printable(text)))


def _by_teacher(comment: str) -> str:
    return f"{localise(Message('The teacher set this score.'))} {printable(comment)}".rstrip()
